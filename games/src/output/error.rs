//! Why a file was not written.

use std::io;
use std::path::{Path, PathBuf};

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct OutputError {
    path: PathBuf,
    cause: io::Error,
    source: Option<ForeignFile>,
}

/// The source of an [`OutputError`] for a file that is replaced only by force.
#[derive(Debug, thiserror::Error)]
#[error("it was not written by `{0}`, or has changed since")]
pub struct ForeignFile(&'static str);

impl OutputError {
    pub(super) fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), cause, source: None }
    }

    pub(super) fn foreign(path: &Path, command: &'static str) -> Self {
        let cause = io::Error::new(io::ErrorKind::AlreadyExists, "the file exists");
        Self { source: Some(ForeignFile(command)), ..Self::new(path, cause) }
    }
}
