//! Keeps the games of a self-play run or a match as they end, so that no stop loses one.
//!
//! After an interrupt the games so far are also written to the output, unless that would replace a
//! file other than an earlier part of the same run.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use elbowroom_games::output::{Author, Destination, Kind, OutputError, OutputFile};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::digest;
use elbowroom_games::output::{Journal, JournalError};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry<Facts> {
    /// Its PGN, and what it adds to the summary.
    Game(String, Facts),
    /// The digest of an output that an unfinished run wrote, and that may therefore be replaced.
    Unfinished(u64),
}

/// Checks the output. It may also replace the games so far that its own journal has recorded.
pub(crate) fn destination(
    path: &Path,
    inputs: &[PathBuf],
    author: Author,
) -> Result<Destination, OutputError> {
    let check = |force| Destination::check(path, &[Kind::Pgn], inputs, Author { force, ..author });
    check(author.force).or_else(|_| check(is_earlier_part(path).unwrap_or(false)))
}

fn is_earlier_part(path: &Path) -> Option<bool> {
    let journal = BufReader::new(File::open(path.with_added_extension("partial")).ok()?);
    let entry = serde_json::to_string(&Entry::<()>::Unfinished(digest::of_file(path)?)).ok()?;
    Some(journal.lines().map_while(Result::ok).any(|line| line == entry))
}

enum Store<Facts> {
    Journal(Journal<Entry<Facts>>),
    /// A pipe or a device gets each game at once, and cannot be resumed.
    Stream(Box<OutputFile>),
}

pub(crate) struct Archive<Facts> {
    destination: Destination,
    store: Store<Facts>,
    games: u64,
    unfinished: Option<u64>,
}

impl<Facts: Serialize + DeserializeOwned> Archive<Facts> {
    /// Starts or resumes a job of up to `games` games, and calls `recall` for each that it has.
    pub(crate) fn open<E: From<JournalError> + From<OutputError>>(
        destination: Destination,
        kind: &str,
        job: &str,
        games: u64,
        mut recall: impl FnMut(&Facts),
    ) -> Result<Self, E> {
        let store = match destination.partial() {
            Some(path) => Store::Journal(Journal::open(Some(path), kind, &[job])?),
            None => Store::Stream(Box::new(destination.open()?)),
        };
        let mut archive = Self { destination, store, games: 0, unfinished: None };
        while let Store::Journal(journal) = &mut archive.store
            && let Some(entry) = journal.recall()?
        {
            match entry {
                Entry::Game(..) if archive.games == games => {
                    return Err(journal.other_job("more games").into());
                }
                Entry::Game(_, facts) => {
                    archive.games += 1;
                    recall(&facts);
                }
                Entry::Unfinished(digest) => archive.unfinished = Some(digest),
            }
        }
        Ok(archive)
    }

    pub(crate) fn add<E: From<JournalError> + From<OutputError>>(
        &mut self,
        pgn: String,
        facts: Facts,
    ) -> Result<(), E> {
        match &mut self.store {
            Store::Journal(journal) => journal.append(&Entry::Game(pgn, facts))?,
            Store::Stream(file) => {
                file.write_all(pgn.as_bytes()).map_err(|cause| file.with_path(cause))?;
            }
        }
        self.games += 1;
        Ok(())
    }

    /// Writes the output. An incomplete job keeps its journal, and writes its games so far only
    /// where that replaces nothing but an earlier part of them.
    pub(crate) fn close<E: From<JournalError> + From<OutputError>>(
        self,
        complete: bool,
    ) -> Result<(), E> {
        let Self { destination, store, games, unfinished } = self;
        let mut journal = match store {
            Store::Journal(journal) => journal,
            Store::Stream(file) => return Ok(file.commit()?),
        };
        let path: &Path = destination.path();
        let replaceable =
            || !path.exists() || unfinished.is_some() && digest::of_file(path) == unfinished;
        if complete || games > 0 && replaceable() {
            let mut file = destination.open()?;
            let copied = journal.replay(|entry| match entry {
                Entry::Game(pgn, _) => file.write_all(pgn.as_bytes()),
                Entry::Unfinished(_) => Ok(()),
            });
            copied.map_err(|cause| file.with_path(cause))?;
            file.commit()?;
            if complete {
                journal.remove()?;
            } else if let Some(digest) = digest::of_file(path) {
                journal.append(&Entry::Unfinished(digest))?;
            }
        }
        Ok(())
    }
}
