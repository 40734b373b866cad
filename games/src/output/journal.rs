//! The progress of a job: a line that names it, then a line of JSON for each finished piece.
//!
//! Lines are only ever appended. A kill or a full disk can tear the last one, which is then cut off.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

const SIGNATURE: &str = "elbowroom ";
const VERSION: u32 = 1;
const MAX_HEADER_BYTES: u64 = 1 << 20;

/// A job's `.partial` file cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum JournalError {
    #[error("cannot keep the progress in {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("another run is at work on {}", .0.display())]
    Busy(PathBuf),
    #[error(
        "{} is left from a run with {difference}; repeat that run, or delete the file to start afresh",
        path.display()
    )]
    OtherJob { path: PathBuf, difference: String },
}

/// The finished pieces of a job, in a file.
pub struct Journal<Record> {
    /// None for a job that cannot be resumed, whose file has no name.
    path: Option<PathBuf>,
    file: BufReader<File>,
    /// Where the records start, and where the last whole one so far ends.
    start: u64,
    end: u64,
    record: PhantomData<Record>,
}

#[expect(clippy::missing_errors_doc, reason = "each fails when the file cannot be used")]
impl<Record: Serialize + DeserializeOwned> Journal<Record> {
    /// Opens and locks the journal of a job of this `kind`, or starts one. `jobs` holds the job's
    /// settings, separated by commas, and then any older spelling of them.
    pub fn open(path: Option<PathBuf>, kind: &str, jobs: &[&str]) -> Result<Self, JournalError> {
        let file = match &path {
            Some(path) => {
                File::options().read(true).write(true).create(true).truncate(false).open(path)
            }
            None => tempfile::tempfile(),
        };
        let name = path.clone().unwrap_or_else(std::env::temp_dir);
        let with_path = |cause| JournalError::Io { path: name.clone(), cause };
        let mut file = BufReader::new(file.map_err(with_path)?);
        // Some network file systems have no locks, and the job can do without.
        if let Err(TryLockError::WouldBlock) = file.get_ref().try_lock() {
            return Err(JournalError::Busy(name));
        }

        let opening = format!("{SIGNATURE}{kind} {VERSION}: ");
        let header = |job: &str| format!("{opening}{}\n", job.replace('\n', " "));
        let mut found = Vec::new();
        (&mut file).take(MAX_HEADER_BYTES).read_until(b'\n', &mut found).map_err(with_path)?;
        let mut found = String::from_utf8_lossy(&found).into_owned();
        if !found.starts_with(SIGNATURE) && !SIGNATURE.starts_with(&found) {
            return Err(with_path(io::Error::other("some other file has that name")));
        }
        if file.fill_buf().map_err(with_path)?.is_empty() {
            found = header(jobs[0]);
            cut(&mut file, 0).map_err(with_path)?;
            file.get_mut().write_all(found.as_bytes()).map_err(with_path)?;
        } else if !jobs.iter().any(|job| header(job) == found) {
            let other = found.strip_prefix(&opening).unwrap_or(&found).trim();
            let difference = format!("other settings ({})", difference(other, jobs[0]));
            return Err(JournalError::OtherJob { path: name, difference });
        }
        let start = found.len() as u64;
        Ok(Self { path, file, start, end: start, record: PhantomData })
    }

    /// The next record of an earlier run. Once there is none, new ones can be appended.
    pub fn recall(&mut self) -> Result<Option<Record>, JournalError> {
        let mut line = Vec::new();
        self.file.read_until(b'\n', &mut line).map_err(|cause| self.with_path(cause))?;
        let record = serde_json::from_slice(&line).ok().filter(|_| line.ends_with(b"\n"));
        match record {
            Some(_) => self.end += line.len() as u64,
            None => cut(&mut self.file, self.end).map_err(|cause| self.with_path(cause))?,
        }
        Ok(record)
    }

    /// Adds a finished piece.
    pub fn append(&mut self, record: &Record) -> Result<(), JournalError> {
        let mut line = serde_json::to_vec(record).map_err(|cause| self.with_path(cause.into()))?;
        line.push(b'\n');
        self.file.get_mut().write_all(&line).map_err(|cause| self.with_path(cause))
    }

    /// As [`append`](Self::append), with bytes that follow the record's line as they are.
    pub fn append_with(&mut self, record: &Record, bytes: &[u8]) -> Result<(), JournalError> {
        let entry = serde_json::to_vec(&(bytes.len(), record));
        let mut entry = entry.map_err(|cause| self.with_path(cause.into()))?;
        entry.push(b'\n');
        entry.extend_from_slice(bytes);
        self.file.get_mut().write_all(&entry).map_err(|cause| self.with_path(cause))
    }

    /// As [`recall`](Self::recall), for records that were [appended with](Self::append_with) bytes.
    pub fn recall_with(&mut self) -> Result<Option<Record>, JournalError> {
        let entry = self.copy_entry(&mut io::sink()).map_err(|cause| self.with_path(cause))?;
        match entry {
            Some((_, length)) => self.end += length,
            None => cut(&mut self.file, self.end).map_err(|cause| self.with_path(cause))?,
        }
        Ok(entry.map(|(record, _)| record))
    }

    /// Writes the bytes that were appended with every record.
    pub fn copy_bytes(&mut self, output: &mut impl Write) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.start))?;
        while self.copy_entry(output)?.is_some() {}
        Ok(())
    }

    /// Copies the next record's bytes. If it is whole, returns it and its length in the file.
    fn copy_entry(&mut self, output: &mut impl Write) -> io::Result<Option<(Record, u64)>> {
        let mut line = Vec::new();
        (&mut self.file).take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
        let entry = serde_json::from_slice(&line).ok().filter(|_| line.ends_with(b"\n"));
        let Some((length, record)) = entry else { return Ok(None) };
        let copied = io::copy(&mut (&mut self.file).take(length), output)?;
        Ok((copied == length).then_some((record, line.len() as u64 + length)))
    }

    /// Calls `visit` with every record.
    pub fn replay(&mut self, mut visit: impl FnMut(Record) -> io::Result<()>) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.start))?;
        (&mut self.file).lines().try_for_each(|line| visit(serde_json::from_str(&line?)?))
    }

    /// Deletes the file, once the job is done.
    pub fn remove(mut self) -> Result<(), JournalError> {
        let Some(path) = self.path.take() else { return Ok(()) };
        fs::remove_file(&path).map_err(|cause| JournalError::Io { path, cause })
    }

    /// The error for a journal whose records show that it is of another job.
    pub fn other_job(&self, difference: &str) -> JournalError {
        let path = self.path.clone().unwrap_or_default();
        JournalError::OtherJob { path, difference: difference.to_owned() }
    }

    fn with_path(&self, cause: io::Error) -> JournalError {
        JournalError::Io { path: self.path.clone().unwrap_or_else(std::env::temp_dir), cause }
    }
}

impl<Record> Drop for Journal<Record> {
    /// A job that got nowhere leaves nothing behind.
    fn drop(&mut self) {
        if let Some(path) = &self.path
            && self.file.get_ref().metadata().is_ok_and(|metadata| metadata.len() <= self.start)
        {
            let _ = fs::remove_file(path);
        }
    }
}

/// The settings of the `other` job that this one lacks, or else all of them.
fn difference(other: &str, job: &str) -> String {
    let lacking: Vec<_> =
        other.split(", ").filter(|&part| job.split(", ").all(|own| own != part)).collect();
    if lacking.is_empty() { other.to_owned() } else { lacking.join(", ") }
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
        let texts = ["one\n", "é\"two\"\n\n", "three"].map(String::from);
        let finish = || {
            let mut journal =
                Journal::<String>::open(Some(path.clone()), "test", &["job"]).unwrap();
            let recalled = std::iter::from_fn(|| journal.recall().unwrap()).count();
            for text in &texts[recalled..] {
                journal.append(text).unwrap();
            }
            let mut copy = Vec::new();
            journal.replay(|text| copy.write_all(text.as_bytes())).unwrap();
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
        let open = |kind, job| Journal::<u32>::open(Some(path.clone()), kind, &[job]);
        let refusal = |kind, job| open(kind, job).err().unwrap().to_string();

        let mut first = open("annotate", "E, 9 nodes").unwrap();
        first.append(&1).unwrap();
        assert!(refusal("annotate", "E, 9 nodes").contains("another run"));
        drop(first);
        assert!(refusal("annotate", "E, depth 2").contains("other settings (9 nodes)"));
        assert!(refusal("selfplay", "E, 9 nodes").contains("elbowroom annotate 1"));

        fs::write(&path, "1. e4 *").unwrap();
        assert!(refusal("annotate", "E, 9 nodes").contains("some other file"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "1. e4 *");
    }
}
