//! The one way to write an output: checked before the work, and whole or not at all.
//!
//! ```
//! use elbowroom_games::output::{Author, Destination, Kind};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("games.pgn.gz");
//! let review = Author { command: "review", force: false };
//! Destination::check(&path, &[Kind::Pgn], &[], review)?.write(b"1. e4 e5 *")?;
//! // One command does not replace another's work, and nothing replaces an input.
//! assert!(Destination::check(&path, &[Kind::Pgn], &[], Author { command: "find", ..review }).is_err());
//! assert!(Destination::check(&path, &[Kind::Pgn], &[path.clone()], review).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod destination;
mod draft;
mod error;
mod file;
mod journal;
mod kind;
mod lock;
mod packing;
mod stamp;
mod target;
#[cfg(test)]
mod tests;

pub use cache::cache_folder;
pub use destination::{Author, Destination};
pub use error::{ForeignFile, OutputError};
pub use file::OutputFile;
pub use journal::{Journal, JournalError};
pub use kind::Kind;
pub use lock::Lock;
