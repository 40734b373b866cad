//! The state of a training run, on disk.
//!
//! The file is a line that names it, a hash of the run's data and settings, the pages and the
//! steps done, and the optimiser's numbers, all little-endian.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use elbowroom_games::output::OutputFile;
use sha2::Digest;

use super::descent::Descent;
use super::{Corpus, Settings, TrainingError};

const TITLE: &[u8] = b"elbowroom network checkpoint 1\n";

pub(super) struct Checkpoint<'a> {
    path: &'a Path,
    /// The title and the hash.
    header: Vec<u8>,
}

impl<'a> Checkpoint<'a> {
    pub(super) fn new(path: &'a Path, corpus: &Corpus, settings: &Settings) -> Self {
        let mut digest = corpus.digest().chain_update(settings.describe().to_string());
        if let Some(start) = settings.base.network() {
            for weight in start.input_weights().iter().chain(start.output_weights()) {
                digest.update(weight.to_le_bytes());
            }
        }
        Self { path, header: [TITLE, &digest.finalize()].concat() }
    }

    /// Restores `descent` if there is a file, and returns the pages done.
    pub(super) fn restore(&self, descent: &mut Descent) -> Result<u64, TrainingError> {
        let refuse = |cause: &str| {
            Err(TrainingError::Checkpoint { path: self.path.to_owned(), cause: cause.to_owned() })
        };
        let numbers = descent.numbers().count();
        let length = self.header.len() + 2 * size_of::<u64>() + numbers * size_of::<f32>();
        let mut bytes = Vec::new();
        let file = File::open(self.path);
        match file.and_then(|file| file.take(length as u64 + 1).read_to_end(&mut bytes)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(0),
            Err(cause) => return refuse(&cause.to_string()),
            Ok(_) if !bytes.starts_with(TITLE) => {
                return refuse("it is no checkpoint of a network");
            }
            Ok(read) if read == length && bytes.starts_with(&self.header) => {}
            Ok(_) if bytes.starts_with(&self.header) => return refuse("it is damaged"),
            Ok(_) => return refuse("it was made with other positions or settings"),
        }
        let (counts, saved) = bytes[self.header.len()..].split_at(2 * size_of::<u64>());
        let [pages, steps] = [0, 1].map(|place| u64::from_le_bytes(counts.as_chunks().0[place]));
        descent.steps = steps;
        for (number, bytes) in descent.numbers().zip(saved.as_chunks().0) {
            *number = f32::from_le_bytes(*bytes);
        }
        Ok(pages)
    }

    pub(super) fn save(&self, descent: &mut Descent, pages: u64) -> Result<(), TrainingError> {
        let mut file = OutputFile::create(self.path, &[])?;
        let bytes: Vec<_> = descent.numbers().map(|number| number.to_le_bytes()).collect();
        let header =
            [&self.header[..], &pages.to_le_bytes(), &descent.steps.to_le_bytes()].concat();
        file.write_all(&header).map_err(|cause| file.with_path(cause))?;
        Ok(file.commit_with(bytes.as_flattened())?)
    }
}
