//! What a read yields: games, labelled positions and the cells of tables.

pub(crate) mod cell;
pub(crate) mod entry;
pub(crate) mod game;
pub(crate) mod place;
pub(crate) mod sample;
