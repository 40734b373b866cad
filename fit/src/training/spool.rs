//! Runs of records, in memory while there is room and then in a file with no name.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::TrainingError;
use crate::dataset::Record;

/// The most records of a run. Each has room for so many, so that any can take another's place.
pub(super) const RUN: usize = 512;
const RUN_BYTES: u64 = (RUN * Record::BYTES) as u64;

/// Some records that a [`Spool`] keeps.
#[derive(Debug)]
pub(super) enum Run {
    Held(Vec<Record>),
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
    /// Where the last place in the file ends.
    end: u64,
    /// The runs that memory may still be taken for.
    room: u64,
    /// The places of runs that were taken back. The allocator would not give such memory up.
    free_memory: Vec<Vec<Record>>,
    free_offsets: Vec<u64>,
}

impl Spool {
    pub(super) fn new(folder: &Path, bytes: u64) -> Self {
        Self {
            folder: folder.to_owned(),
            file: None,
            end: 0,
            room: bytes / RUN_BYTES,
            free_memory: Vec::new(),
            free_offsets: Vec::new(),
        }
    }

    pub(super) fn has_written(&self) -> bool {
        self.file.is_some()
    }

    /// Keeps at most [`RUN`] records.
    pub(super) fn keep(&mut self, records: &[Record]) -> Result<Run, TrainingError> {
        if self.free_memory.is_empty() && self.room > 0 {
            self.room -= 1;
            self.free_memory.push(Vec::with_capacity(RUN));
        }
        if let Some(mut held) = self.free_memory.pop() {
            records.clone_into(&mut held);
            return Ok(Run::Held(held));
        }
        let offset = self.free_offsets.pop().unwrap_or(self.end);
        self.end = self.end.max(offset + RUN_BYTES);
        self.write(offset, records).map_err(|cause| self.with_path(cause))?;
        Ok(Run::Written { offset, records: records.len() })
    }

    /// Adds the records of `run` to `records`.
    pub(super) fn load(&self, run: &Run, records: &mut Vec<Record>) -> Result<(), TrainingError> {
        match *run {
            Run::Held(ref held) => records.extend_from_slice(held),
            Run::Written { offset, records: count } => {
                let bytes = self.read(offset, count).map_err(|cause| self.with_path(cause))?;
                records.extend(bytes.as_chunks().0.iter().map(Record::from_bytes));
            }
        }
        Ok(())
    }

    /// As [`load`](Self::load), and frees the run's place.
    pub(super) fn take(
        &mut self,
        run: Run,
        records: &mut Vec<Record>,
    ) -> Result<(), TrainingError> {
        self.load(&run, records)?;
        match run {
            Run::Held(held) => self.free_memory.push(held),
            Run::Written { offset, .. } => self.free_offsets.push(offset),
        }
        Ok(())
    }

    fn write(&mut self, offset: u64, records: &[Record]) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile_in(&self.folder)?),
        };
        file.seek(SeekFrom::Start(offset))?;
        let bytes: Vec<_> = records.iter().copied().map(Record::to_bytes).collect();
        file.write_all(bytes.as_flattened())
    }

    fn read(&self, offset: u64, records: usize) -> io::Result<Vec<u8>> {
        let mut file = self.file.as_ref().ok_or(io::ErrorKind::NotFound)?;
        let mut bytes = vec![0; records * Record::BYTES];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn with_path(&self, cause: io::Error) -> TrainingError {
        TrainingError::Spool { folder: self.folder.clone(), cause }
    }
}
