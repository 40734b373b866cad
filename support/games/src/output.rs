//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct OutputError {
    path: PathBuf,
    cause: io::Error,
}

/// A file that is written beside its destination and takes its name on [`commit`](Self::commit).
/// Dropping it leaves the destination as it was.
///
/// Create it before the work that fills it, so that a bad path fails early.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The draft and the name it will take. A device or a pipe is written directly and has none.
    draft: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Starts the file that will become `path`.
    ///
    /// # Errors
    /// When `path` is a folder, is one of `inputs`, or is in a folder that cannot be written.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self, OutputError> {
        Self::open(path, inputs).map_err(|cause| OutputError { path: path.to_owned(), cause })
    }

    fn open(path: &Path, inputs: &[PathBuf]) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if let Some(metadata) = &existing {
            if metadata.is_dir() {
                return Err(io::Error::other("it is a folder"));
            }
            // `/dev/stdout` may lead to a file that the shell has open, which must not be replaced.
            let is_stream =
                ["/dev", "/dev/fd"].map(|f| Some(Path::new(f))).contains(&path.parent());
            if is_stream || !metadata.is_file() {
                let writer = BufWriter::new(File::options().append(true).open(path)?);
                return Ok(Self { path: path.to_owned(), writer, draft: None });
            }
        }
        // A link keeps pointing at the file, which is replaced where it lies.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
            return Err(io::Error::other("it is also an input"));
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(io::Error::other(format!("there is no folder {}", folder.display())));
        }
        let (file, draft) = tempfile::Builder::new()
            .prefix(".elbowroom-")
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self {
            path: path.to_owned(),
            writer: BufWriter::new(file),
            draft: Some((draft, target)),
        })
    }

    /// Names this file in an error that came from writing to it.
    pub fn blame(&self, cause: io::Error) -> OutputError {
        OutputError { path: self.path.clone(), cause }
    }

    /// Writes `bytes` and commits.
    ///
    /// # Errors
    /// As [`commit`](Self::commit).
    pub fn commit_with(mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.write_all(bytes).map_err(|cause| self.blame(cause))?;
        self.commit()
    }

    /// Puts what was written on disk, under the destination's name.
    ///
    /// # Errors
    /// When the disk is full or the name cannot be taken. The destination is then unchanged.
    pub fn commit(mut self) -> Result<(), OutputError> {
        self.finish().map_err(|cause| self.blame(cause))
    }

    fn finish(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        if let Some((draft, target)) = self.draft.take() {
            self.writer.get_ref().sync_all()?;
            draft.persist(target)?;
        }
        Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stands_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model.json");
        fs::write(&path, "old").unwrap();

        let mut abandoned = OutputFile::create(&path, &[]).unwrap();
        abandoned.write_all(b"half").unwrap();
        drop(abandoned);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");

        OutputFile::create(&path, &[]).unwrap().commit_with(b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn inputs_folders_and_missing_folders_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("games.pgn");
        fs::write(&input, "*").unwrap();
        let refusal = |path: &Path| {
            OutputFile::create(path, std::slice::from_ref(&input)).unwrap_err().to_string()
        };
        assert!(refusal(&folder.path().join("./games.pgn")).contains("also an input"));
        assert!(refusal(folder.path()).contains("is a folder"));
        assert!(refusal(&folder.path().join("a/b.json")).contains("no folder"));
    }
}
