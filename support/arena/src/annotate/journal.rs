//! The progress of a job: a line that names it, then a line of JSON for each finished entry.
//!
//! Lines are only ever appended. A kill or a full disk can tear the last one, which is then cut off.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::AnnotateError;

const SIGNATURE: &str = "elbowroom annotate 1: ";
const MAX_HEADER_BYTES: u64 = 1 << 20;

/// One finished game or position.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// A hash of the entry, to notice a change of input.
    pub(super) source: u64,
    pub(super) is_game: bool,
    pub(super) positions: u64,
    pub(super) unscored: u64,
    pub(super) problems: Vec<String>,
    /// What goes into the output.
    pub(super) text: String,
    /// How many of the unscored positions the engine is to blame for.
    #[serde(skip)]
    pub(super) failures: u64,
    #[serde(skip)]
    pub(super) searching: Duration,
}

pub(super) struct Journal {
    /// None for a job that cannot be resumed, whose file has no name.
    path: Option<PathBuf>,
    file: BufReader<File>,
    /// Where the records start, and where the last whole one so far ends.
    start: u64,
    end: u64,
}

impl Journal {
    /// Opens the journal of `job`, or starts one.
    pub(super) fn open(path: Option<PathBuf>, job: &str) -> Result<Self, AnnotateError> {
        let file = match &path {
            Some(path) => {
                File::options().read(true).write(true).create(true).truncate(false).open(path)
            }
            None => tempfile::tempfile(),
        };
        let name = path.clone().unwrap_or_else(std::env::temp_dir);
        let blame = |cause| AnnotateError::Journal { path: name.clone(), cause };
        let mut file = BufReader::new(file.map_err(blame)?);
        // Some network file systems have no locks, and the job can do without.
        if let Err(TryLockError::WouldBlock) = file.get_ref().try_lock() {
            return Err(AnnotateError::Busy(name));
        }

        let header = format!("{SIGNATURE}{}\n", job.replace('\n', " "));
        let mut found = Vec::new();
        (&mut file).take(MAX_HEADER_BYTES).read_until(b'\n', &mut found).map_err(blame)?;
        let found = String::from_utf8_lossy(&found);
        if found != header {
            let has_work = !file.fill_buf().map_err(blame)?.is_empty();
            match found.strip_prefix(SIGNATURE) {
                Some(other) if has_work => {
                    let difference = format!("other settings ({})", other.trim());
                    return Err(AnnotateError::OtherJob { path: name, difference });
                }
                None if !SIGNATURE.starts_with(&*found) => {
                    return Err(blame(io::Error::other("some other file has that name")));
                }
                _ => {}
            }
            cut(&mut file, 0).map_err(blame)?;
            file.get_mut().write_all(header.as_bytes()).map_err(blame)?;
        }
        Ok(Self { path, file, start: header.len() as u64, end: header.len() as u64 })
    }

    /// The next record of an earlier run. Once there is none, new ones can be appended.
    pub(super) fn recall(&mut self) -> Result<Option<Record>, AnnotateError> {
        let mut line = Vec::new();
        self.file.read_until(b'\n', &mut line).map_err(|cause| self.blame(cause))?;
        let record = serde_json::from_slice(&line).ok().filter(|_| line.ends_with(b"\n"));
        match record {
            Some(_) => self.end += line.len() as u64,
            None => cut(&mut self.file, self.end).map_err(|cause| self.blame(cause))?,
        }
        Ok(record)
    }

    pub(super) fn append(&mut self, record: &Record) -> Result<(), AnnotateError> {
        let mut line = serde_json::to_vec(record).map_err(|cause| self.blame(cause.into()))?;
        line.push(b'\n');
        self.file.get_mut().write_all(&line).map_err(|cause| self.blame(cause))
    }

    /// Writes the text of every record.
    pub(super) fn copy_text(&mut self, writer: &mut dyn Write) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.start))?;
        for line in (&mut self.file).lines() {
            writer.write_all(serde_json::from_str::<Record>(&line?)?.text.as_bytes())?;
        }
        Ok(())
    }

    pub(super) fn remove(mut self) -> Result<(), AnnotateError> {
        let Some(path) = self.path.take() else { return Ok(()) };
        fs::remove_file(&path).map_err(|cause| AnnotateError::Journal { path, cause })
    }

    pub(super) fn other_job(&self, difference: String) -> AnnotateError {
        AnnotateError::OtherJob { path: self.path.clone().unwrap_or_default(), difference }
    }

    fn blame(&self, cause: io::Error) -> AnnotateError {
        AnnotateError::Journal { path: self.path.clone().unwrap_or_else(std::env::temp_dir), cause }
    }
}

impl Drop for Journal {
    /// A job that got nowhere leaves nothing behind.
    fn drop(&mut self) {
        if let Some(path) = &self.path
            && self.file.get_ref().metadata().is_ok_and(|metadata| metadata.len() <= self.start)
        {
            let _ = fs::remove_file(path);
        }
    }
}

fn cut(file: &mut BufReader<File>, length: u64) -> io::Result<()> {
    file.get_ref().set_len(length)?;
    file.seek(SeekFrom::Start(length)).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journal_cut_anywhere_resumes_to_the_same_text() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.partial");
        let texts = ["one\n", "é\"two\"\n\n", "three"];
        let finish = || {
            let mut journal = Journal::open(Some(path.clone()), "job").unwrap();
            let recalled = std::iter::from_fn(|| journal.recall().unwrap()).count();
            for text in &texts[recalled..] {
                journal.append(&Record { text: (*text).to_owned(), ..Record::default() }).unwrap();
            }
            let mut copy = Vec::new();
            journal.copy_text(&mut copy).unwrap();
            assert_eq!(copy, texts.concat().as_bytes());
            recalled
        };
        finish();
        let whole = fs::read(&path).unwrap();
        for length in 0..=whole.len() {
            fs::write(&path, &whole[..length]).unwrap();
            let lines = memchr::memchr_iter(b'\n', &whole[..length]).count();
            assert_eq!(finish(), lines.saturating_sub(1));
        }
    }

    #[test]
    fn other_jobs_other_files_and_second_runs_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.partial");
        let refusal = |job| Journal::open(Some(path.clone()), job).err().unwrap().to_string();

        let mut first = Journal::open(Some(path.clone()), "9 nodes").unwrap();
        first.append(&Record::default()).unwrap();
        assert!(refusal("9 nodes").contains("another run"));
        drop(first);
        assert!(refusal("depth 2").contains("other settings (9 nodes)"));

        fs::write(&path, "1. e4 *").unwrap();
        assert!(refusal("9 nodes").contains("some other file"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "1. e4 *");
    }
}
