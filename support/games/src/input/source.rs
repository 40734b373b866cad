//! Where a read starts.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// Somewhere to read from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A file, a folder, or `-` for standard input.
    Path(PathBuf),
    /// The contents of a file.
    Bytes {
        /// What to call it in messages.
        name: String,
        /// Compressed or not.
        bytes: Cow<'static, [u8]>,
    },
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self::Path(path)
    }
}

impl From<&Path> for Source {
    fn from(path: &Path) -> Self {
        Self::Path(path.to_owned())
    }
}
