//! Why a model cannot be read or made.

use std::io;
use std::path::PathBuf;

/// A model cannot be read or made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The file cannot be read.
    #[error("cannot read the model {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The content is wrong. The text names the field or weight, and the file if there is one.
    #[error("{0}")]
    Invalid(String),
}
