//! An output that is being written.

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, IntoInnerError, Write};
use std::path::{Path, PathBuf};

use super::packing::{Packer, Packing};
use super::target::Target;
use super::{OutputError, draft};

/// A file that takes its name on [`commit`](Self::commit). Dropping it, or ending the program,
/// leaves the destination as it was.
pub struct OutputFile {
    path: PathBuf,
    target: Target,
    writer: BufWriter<Packer>,
    /// The command that it is stamped with.
    command: Option<&'static str>,
}

impl fmt::Debug for OutputFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OutputFile").field("path", &self.path).finish_non_exhaustive()
    }
}

impl OutputFile {
    /// Starts the file that will become `path`, with the bytes as they are given.
    /// [`Destination`](super::Destination) also follows the name, and protects other people's files.
    ///
    /// # Errors
    /// When `path` is a folder, is one of `inputs`, or is in a folder that cannot be written.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self, OutputError> {
        let file =
            Target::find(path, inputs).and_then(|it| Self::open(path, it, None, false, None));
        file.map_err(|cause| OutputError::new(path, cause))
    }

    pub(super) fn open(
        path: &Path,
        target: Target,
        packing: Option<Packing>,
        tight: bool,
        command: Option<&'static str>,
    ) -> io::Result<Self> {
        let file = match &target {
            Target::Stream => File::options().append(true).open(path)?,
            Target::File(slot) => draft::start(slot)?,
        };
        let writer = BufWriter::with_capacity(64 << 10, Packer::new(file, packing, tight)?);
        Ok(Self { path: path.to_owned(), target, writer, command })
    }

    /// Names this file in an error that came from writing to it.
    pub fn with_path(&self, cause: io::Error) -> OutputError {
        OutputError::new(&self.path, cause)
    }

    /// Writes `bytes` and commits.
    ///
    /// # Errors
    /// As [`commit`](Self::commit).
    pub fn commit_with(mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.write_all(bytes).map_err(|cause| self.with_path(cause))?;
        self.commit()
    }

    /// Puts what was written on disk, under the destination's name.
    ///
    /// # Errors
    /// When the disk is full, or another program has written the destination meanwhile; the error
    /// then names the file in which this output was kept. The destination is unchanged.
    pub fn commit(self) -> Result<(), OutputError> {
        let wanted = self.path.clone();
        let kept = self.commit_beside()?;
        if kept == wanted {
            return Ok(());
        }
        let cause = format!(
            "another run wrote it meanwhile, or a program holds it open; this one is kept as {}",
            kept.display()
        );
        Err(OutputError::new(&wanted, io::Error::other(cause)))
    }

    /// Commits, and returns the name taken: `model-2.json` if another program has written
    /// `model.json` meanwhile.
    ///
    /// # Errors
    /// When the disk is full.
    pub fn commit_beside(self) -> Result<PathBuf, OutputError> {
        let Self { path, target, writer, command } = self;
        let file = writer.into_inner().map_err(IntoInnerError::into_error).and_then(Packer::finish);
        let other_name = file.and_then(|file| match &target {
            Target::Stream => Ok(None),
            Target::File(slot) => draft::publish(file, slot, command),
        });
        Ok(other_name.map_err(|cause| OutputError::new(&path, cause))?.unwrap_or(path))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
