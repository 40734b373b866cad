//! The browser board: a page, and the server that tells it everything about chess.
//!
//! The page holds the game, and sends what is needed with each request. So tabs share nothing, and
//! a restart of the server loses nothing.

mod assets;
mod collection;
mod effect;
mod guard;
mod http;
mod limits;
mod lines;
mod opponents;
mod pgn;
mod refusal;
mod review;
mod routes;
mod searches;
mod shelf;
mod standing;
mod wire;

pub(crate) use self::http::serve;
pub(crate) use self::routes::Routes;
