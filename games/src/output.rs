//! The one way to write an output: checked before the work, and whole or not at all.
//!
//! ```
//! use elbowroom_games::output::{Destination, Kind};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("games.pgn.gz");
//! Destination::check(&path, &[Kind::Pgn], &[])?.write(b"1. e4 e5 *")?;
//! // A page does not replace games, and nothing replaces an input.
//! assert!(Destination::check(&path, &[Kind::Html], &[]).is_err());
//! assert!(Destination::check(&path, &[Kind::Pgn], &[path.clone()]).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod destination;
mod draft;
mod error;
mod file;
mod kind;
mod packing;
mod target;
#[cfg(test)]
mod tests;

pub use destination::Destination;
pub use error::OutputError;
pub use file::OutputFile;
pub use kind::Kind;
