//! Keeps a second run away from work whose resume file is replaced as it goes, and so cannot
//! hold a lock itself.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// An empty file beside the resume file, locked until this is dropped. One that a killed run
/// leaves behind is taken over.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Claims the work that `partial` resumes.
    ///
    /// # Errors
    /// When another run has claimed it, or the folder cannot be written.
    pub fn take(partial: &Path) -> io::Result<Self> {
        let path = partial.with_added_extension("lock");
        let file = File::options().append(true).create(true).open(&path)?;
        // Some network file systems have no locks, and the work can do without.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another run is writing it"));
        }
        Ok(Self { path, _file: file })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // If it stays, the next run takes it over.
        let _ = fs::remove_file(&self.path);
    }
}
