//! Asks questions of a collection of games.

pub mod find;
pub mod slater;
pub mod timeline;
