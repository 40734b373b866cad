//! The three ways to read: labelled positions, whole games, and everything as it stands.

mod run;

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;

use self::run::Purpose;
use super::advice::Wording;
use super::chunker::CHUNK_BYTES;
use super::layout::Layout;
use super::source::{self, Origin};
use super::{Advice, Cause, Entry, Game, InputError, Options, Samples, Source, Summary, pgn};

/// How far a read has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Stored bytes read, in all files.
    pub bytes: u64,
    /// Their total, unless one is a pipe.
    pub total_bytes: Option<u64>,
    /// Games delivered.
    pub games: u64,
    /// Positions delivered.
    pub positions: u64,
    /// Set in the last report of a read, also of one that failed.
    pub finished: bool,
}

/// Reads a list of sources, in order.
pub struct Reader {
    sources: Vec<Source>,
    options: Options,
    progress: Box<dyn Fn(Progress) + Send + Sync>,
    wording: Wording,
    pub(super) chunk_bytes: usize,
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Reader {
    /// Nothing is opened until a read starts.
    pub fn new(sources: Vec<Source>, options: Options) -> Self {
        let wording = |advice: Advice| advice.to_string();
        Self { sources, options, progress: Box::new(|_| ()), wording, chunk_bytes: CHUNK_BYTES }
    }

    /// Has `wording` turn the advice in warnings and errors into a clause, such as one that names
    /// a flag.
    #[must_use]
    pub fn with_wording(self, wording: fn(Advice) -> String) -> Self {
        Self { wording, ..self }
    }

    /// Calls `report` after each chunk.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Box::new(report), ..self }
    }

    /// The filters and overrides in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The files that a read would open, with folders expanded.
    pub fn paths(&self) -> Vec<PathBuf> {
        let files = source::list(&self.sources).unwrap_or_default();
        let path = |origin| if let Origin::File(path) = origin { Some(path) } else { None };
        files.into_iter().filter_map(|file| path(file.origin)).collect()
    }

    /// Whether a second read would see the same bytes: not so with a pipe.
    pub fn is_repeatable(&self) -> bool {
        source::list(&self.sources).is_ok_and(|files| files.iter().all(|file| file.size.is_some()))
    }

    /// Reads labelled positions.
    ///
    /// `map` runs on rayon's threads, and folds the games of one chunk into a fresh batch.
    /// `consume` gets the batches on this thread, in order, and may stop the read. A batch that
    /// was mapped is not always consumed, so `map` should have no other effect.
    ///
    /// # Errors
    /// When a file cannot be read or understood, at a strict read's first fault, and when no
    /// position at all has a label.
    pub fn read_samples<B: Default + Send>(
        &self,
        map: impl Fn(&mut B, Samples<'_>) + Sync,
        consume: impl FnMut(B) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        let summary = self.run(
            Purpose::Samples,
            |layout, job| {
                let mut batch = B::default();
                let deliver = &mut |samples: Samples<'_>| map(&mut batch, samples);
                let stats = match layout {
                    Layout::Pgn => pgn::read_samples(job, deliver),
                    Layout::Rows(rows) => rows.read_samples(job, deliver),
                };
                (batch, stats)
            },
            consume,
        )?;
        if summary.positions == 0 && !summary.stopped_early {
            return Err(InputError::NoPositions(self.explain_emptiness(&summary)));
        }
        Ok(summary)
    }

    /// Reads whole games, scored or not. `map` runs on rayon's threads, and `consume` gets its
    /// results on this thread, in order.
    ///
    /// # Errors
    /// When a file cannot be read or is not PGN, and at a strict read's first fault.
    pub fn read_games<T: Send>(
        &self,
        map: impl Fn(Game) -> T + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        self.run(
            Purpose::Games,
            |_, job| {
                let mut batch = Vec::new();
                let stats = pgn::read_entries(job, &mut |entry| {
                    if let Entry::Game(game) = entry {
                        batch.push(map(game));
                    }
                });
                (batch, stats)
            },
            |batch| batch.into_iter().try_for_each(&mut consume),
        )
    }

    /// Reads games, positions with or without labels, and the text of what was skipped.
    ///
    /// # Errors
    /// When a file cannot be read or understood, and at a strict read's first fault.
    pub fn read_entries(
        &self,
        mut consume: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        self.run(
            Purpose::Entries,
            |layout, job| {
                let mut batch = Vec::new();
                let deliver = &mut |entry| batch.push(entry);
                let stats = match layout {
                    Layout::Pgn => pgn::read_entries(job, deliver),
                    Layout::Rows(rows) => rows.read_entries(job, deliver),
                };
                (batch, stats)
            },
            |batch| batch.into_iter().try_for_each(&mut consume),
        )
    }

    fn explain_emptiness(&self, summary: &Summary) -> String {
        let inputs = match (&self.sources[..], &summary.files[..]) {
            (_, [file]) => file.name.clone(),
            ([Source::Path(path)], _) if path.as_os_str() != "-" => path.display().to_string(),
            _ => "the input".to_owned(),
        };
        let mut lines = vec![format!("no scored positions in {inputs}")];
        lines.extend(summary.skipped.iter().map(|(cause, count)| format!("{cause}: {count}")));
        lines.extend(summary.examples.iter().chain(&summary.warnings).cloned());
        let [annotate, use_results] = [Advice::Annotate, Advice::UseResults].map(self.wording);
        if summary.skipped.contains_key(&Cause::UnscoredGame) {
            lines.push(format!("{annotate}, or {use_results}"));
        } else if summary.skipped.contains_key(&Cause::UnscoredRow) {
            let own = "a table's own must be in a column named cp, eval, evaluation or score";
            lines.push(format!("{annotate}; {own}"));
        }
        lines.join("\n  ")
    }
}
