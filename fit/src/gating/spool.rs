//! Runs of records, in memory while there is room and then in a file with no name.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::GatingError;
use crate::dataset::Record;

/// Some records that a [`Spool`] keeps.
#[derive(Debug)]
pub(super) enum Run {
    Held(Box<[Record]>),
    Written { offset: u64, records: usize },
}

impl Run {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Held(records) => records.len(),
            Self::Written { records, .. } => *records,
        }
    }
}

#[derive(Debug)]
pub(super) struct Spool {
    folder: PathBuf,
    file: Option<File>,
    /// The records that may still be held.
    room: usize,
}

impl Spool {
    pub(super) fn new(folder: &Path, bytes: u64) -> Self {
        let room = usize::try_from(bytes).unwrap_or(usize::MAX) / Record::BYTES;
        Self { folder: folder.to_owned(), file: None, room }
    }

    pub(super) fn has_written(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn keep(&mut self, records: &[Record]) -> Result<Run, GatingError> {
        if let Some(room) = self.room.checked_sub(records.len()) {
            self.room = room;
            return Ok(Run::Held(records.into()));
        }
        let offset = self.append(records).map_err(|cause| self.blame(cause))?;
        Ok(Run::Written { offset, records: records.len() })
    }

    /// Adds the records of `run` to `records`.
    pub(super) fn load(&self, run: &Run, records: &mut Vec<Record>) -> Result<(), GatingError> {
        match *run {
            Run::Held(ref held) => records.extend_from_slice(held),
            Run::Written { offset, records: count } => {
                let bytes = self.read(offset, count).map_err(|cause| self.blame(cause))?;
                records.extend(bytes.as_chunks().0.iter().map(Record::from_bytes));
            }
        }
        Ok(())
    }

    /// As [`load`](Self::load), and frees the memory that the run took.
    pub(super) fn take(&mut self, run: Run, records: &mut Vec<Record>) -> Result<(), GatingError> {
        self.load(&run, records)?;
        if let Run::Held(held) = run {
            self.room += held.len();
        }
        Ok(())
    }

    fn append(&mut self, records: &[Record]) -> io::Result<u64> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile_in(&self.folder)?),
        };
        let offset = file.seek(SeekFrom::End(0))?;
        let bytes: Vec<_> = records.iter().copied().map(Record::to_bytes).collect();
        file.write_all(bytes.as_flattened())?;
        Ok(offset)
    }

    fn read(&self, offset: u64, records: usize) -> io::Result<Vec<u8>> {
        let mut file = self.file.as_ref().ok_or(io::ErrorKind::NotFound)?;
        let mut bytes = vec![0; records * Record::BYTES];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn blame(&self, cause: io::Error) -> GatingError {
        GatingError::Spool { folder: self.folder.clone(), cause }
    }
}
