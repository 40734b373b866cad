//! Where a read starts: files, folders and archives, and the bytes and text that they hold.

pub(crate) mod listing;
pub(crate) mod shards;
pub(crate) mod stream;
pub(crate) mod text;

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
