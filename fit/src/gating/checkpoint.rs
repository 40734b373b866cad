//! The state of a training run, on disk.
//!
//! The file is a line that names it, a hash of the run's data and settings, the pages and the
//! steps done, and the optimiser's numbers, all little-endian.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use elbowroom_games::output::OutputFile;
use sha2::Digest;

use super::adam::Adam;
use super::network::Network;
use super::{Corpus, GatingError, Settings};

const TITLE: &[u8] = b"elbowroom gates checkpoint 1\n";

pub(super) struct Checkpoint<'a> {
    path: &'a Path,
    /// The title and the hash.
    header: Vec<u8>,
}

impl<'a> Checkpoint<'a> {
    pub(super) fn new(path: &'a Path, corpus: &Corpus, settings: &Settings) -> Self {
        let mut digest = corpus.digest().chain_update(settings.describe().to_string());
        for number in settings.base.weights().iter().chain([&settings.base.centipawns_per_unit()]) {
            digest.update(number.to_le_bytes());
        }
        Self { path, header: [TITLE, &digest.finalize()].concat() }
    }

    /// Restores `adam` if there is a file, and returns the pages done.
    pub(super) fn restore(&self, adam: &mut Adam) -> Result<u64, GatingError> {
        let refuse = |cause: &str| {
            Err(GatingError::Checkpoint { path: self.path.to_owned(), cause: cause.to_owned() })
        };
        let numbers = 3 * adam.weights.numbers().count();
        let length = self.header.len() + 2 * size_of::<u64>() + numbers * size_of::<f32>();
        let mut bytes = Vec::new();
        let file = File::open(self.path);
        match file.and_then(|file| file.take(length as u64 + 1).read_to_end(&mut bytes)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(0),
            Err(cause) => return refuse(&cause.to_string()),
            Ok(_) if !bytes.starts_with(TITLE) => return refuse("it is no checkpoint of gates"),
            Ok(read) if read == length && bytes.starts_with(&self.header) => {}
            Ok(_) if bytes.starts_with(&self.header) => return refuse("it is damaged"),
            Ok(_) => return refuse("it was made with other positions or settings"),
        }
        let (counts, saved) = bytes[self.header.len()..].split_at(2 * size_of::<u64>());
        let [pages, steps] = [0, 1].map(|place| u64::from_le_bytes(counts.as_chunks().0[place]));
        adam.steps = steps;
        let networks = std::iter::once(&mut adam.weights).chain(&mut adam.moments);
        let numbers = networks.flat_map(Network::numbers_mut);
        for (number, bytes) in numbers.zip(saved.as_chunks().0) {
            *number = f32::from_le_bytes(*bytes);
        }
        Ok(pages)
    }

    pub(super) fn save(&self, adam: &Adam, pages: u64) -> Result<(), GatingError> {
        let mut file = OutputFile::create(self.path, &[])?;
        let networks = std::iter::once(&adam.weights).chain(&adam.moments);
        let numbers = networks.flat_map(Network::numbers);
        let bytes: Vec<_> = numbers.map(f32::to_le_bytes).collect();
        let header = [&self.header[..], &pages.to_le_bytes(), &adam.steps.to_le_bytes()].concat();
        file.write_all(&header).map_err(|cause| file.blame(cause))?;
        Ok(file.commit_with(bytes.as_flattened())?)
    }
}
