//! The ways to read: labelled positions, whole games, everything as it stands, and chosen columns.

mod chunker;
mod detect;
mod feed;
mod layout;
mod purpose;
mod run;
mod settings;
mod warnings;

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use self::detect::Detector;
use self::feed::Detected;
use self::layout::Layout;
use self::purpose::Purpose;
use self::run::run;
pub use self::settings::Progress;
use self::settings::Settings;
use crate::error::InputError;
use crate::fault::{Cause, excerpt};
use crate::labels::advice::Advice;
use crate::labels::conventions::Overrides;
use crate::limits::CHUNK_BYTES;
use crate::options::{Options, ResultScale, Side};
use crate::parsing::job::ParseJob;
use crate::parsing::stats::ReadStats;
use crate::pgn;
use crate::record::entry::{Entry, Provenance, Verbatim};
use crate::record::game::Game;
use crate::record::sample::Samples;
use crate::source::Source;
use crate::source::listing::{Listed, Listing};
use crate::summary::Summary;
use crate::table::partition::Partitions;
use crate::table::row::TableRow;

/// Reads a list of sources, in order.
pub struct Reader(pub(crate) Settings);

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.0.options).finish_non_exhaustive()
    }
}

impl Reader {
    /// Nothing is opened until a read starts.
    pub fn new(sources: Vec<Source>, options: Options) -> Self {
        Self(Settings {
            sources,
            options,
            results: Overrides::default(),
            progress: Box::new(|_| ()),
            wording: |advice| advice.to_string(),
            chunk_bytes: CHUNK_BYTES,
        })
    }

    /// Has `wording` turn the advice in warnings and errors into a clause, such as one that names
    /// a flag.
    #[must_use]
    pub fn with_wording(self, wording: fn(Advice) -> String) -> Self {
        Self(Settings { wording, ..self.0 })
    }

    /// Says whose side results are written from, and on what scale, where they are numbers. What is
    /// not said is judged from each file.
    #[must_use]
    pub fn with_results(self, side: Option<Side>, scale: Option<ResultScale>) -> Self {
        Self(Settings { results: Overrides { side, scale }, ..self.0 })
    }

    /// Calls `report` after each chunk.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self(Settings { progress: Box::new(report), ..self.0 })
    }

    /// The filters and overrides in force.
    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// The files that a read would open, with folders expanded.
    pub fn paths(&self) -> Vec<PathBuf> {
        let files = Listing::of(&self.0.sources).unwrap_or_default().files;
        files.iter().filter_map(Listed::path).map(Path::to_owned).collect()
    }

    /// Whether a second read would see the same bytes: not so with a pipe.
    pub fn is_repeatable(&self) -> bool {
        Listing::of(&self.0.sources).is_ok_and(|it| it.files.iter().all(|file| file.size.is_some()))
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
    pub fn read_samples<B: Default + Send + 'static>(
        &self,
        map: impl Fn(&mut B, Samples<'_>) + Sync,
        consume: impl FnMut(B) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        self.read_samples_with(|batch, samples, _| map(batch, samples), consume)
    }

    /// Reads labelled positions, and tells `map` where each game comes from.
    ///
    /// # Errors
    /// As [`read_samples`](Self::read_samples).
    pub fn read_samples_with<B: Default + Send + 'static>(
        &self,
        map: impl Fn(&mut B, Samples<'_>, Provenance) + Sync,
        consume: impl FnMut(B) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        let work = |layout: &Layout, job: ParseJob<'_>| {
            let mut batch = B::default();
            let deliver = &mut |samples: Samples<'_>, origin| map(&mut batch, samples, origin);
            let stats = match layout {
                Layout::Rows(rows) => rows.read_samples(job, deliver),
                _ => pgn::read::read_samples(
                    job,
                    layout.game_rows(job.chunk, &job.conventions.rows),
                    deliver,
                ),
            };
            (batch, stats)
        };
        self.labelled(run(&self.0, Purpose::Samples, work, consume)?)
    }

    /// Reads the labelled rows of tables, which need have no FENs, with the columns that are
    /// `wanted`.
    ///
    /// # Errors
    /// As [`read_samples`](Self::read_samples), and when a file is no table with a header.
    pub fn read_table(
        &self,
        wanted: impl Fn(&str) -> bool + Sync,
        mut consume: impl FnMut(&TableRow) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        let work = |layout: &Layout, job: ParseJob<'_>| {
            let mut batch = Vec::new();
            let Layout::Rows(rows) = layout else { return (batch, ReadStats::default()) };
            let stats = rows.read_table(job, &wanted, &mut batch);
            (batch, stats)
        };
        let consume = |batch: Vec<TableRow>| batch.iter().try_for_each(&mut consume);
        self.labelled(run(&self.0, Purpose::Table(&wanted), work, consume)?)
    }

    /// The names of the columns of the first table. A pipe is not looked into.
    ///
    /// # Errors
    /// When a file that was named cannot be read, or is no table with a header.
    pub fn column_names(&self) -> Result<Vec<String>, InputError> {
        let files = Listing::of(&self.0.sources)?.files;
        let partitions = Partitions::among(&files);
        for file in files.iter().filter(|file| file.size.is_some()) {
            let detector =
                Detector { purpose: Purpose::Table(&|_| true), partitions: &partitions.of(file) };
            match run::probe(file, detector, CHUNK_BYTES) {
                Ok(Detected::Data(_, Layout::Rows(rows))) => return Ok(rows.grid.header),
                Err(error) if !file.in_folder => return Err(error),
                _ => {}
            }
        }
        Ok(Vec::new())
    }

    /// Reads whole games, scored or not. `map` runs on rayon's threads, and `consume` gets its
    /// results on this thread, in order.
    ///
    /// # Errors
    /// When a file cannot be read or holds no games, and at a strict read's first fault.
    pub fn read_games<T: Send + 'static>(
        &self,
        map: impl Fn(Game) -> T + Sync,
        consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        self.read_games_verbatim(|game, _| map(game), consume)
    }

    /// Reads whole games, with what it takes to pass them on as they came.
    ///
    /// # Errors
    /// As [`read_games`](Self::read_games).
    pub fn read_games_verbatim<T: Send + 'static>(
        &self,
        map: impl Fn(Game, Verbatim) -> T + Sync,
        consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        let games = |entry, verbatim| {
            if let Entry::Game(game) = entry { Some(map(game, verbatim)) } else { None }
        };
        self.read_each(Purpose::Games, games, consume)
    }

    /// As [`read_games_verbatim`](Self::read_games_verbatim), but a game with the players and the
    /// moves of an earlier one is counted as skipped.
    ///
    /// # Errors
    /// As [`read_games`](Self::read_games).
    pub fn read_distinct_games<T: Send + 'static>(
        &self,
        map: impl Fn(Game, Verbatim) -> T + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        let mut seen = HashSet::new();
        let mut repeats = 0;
        let mut summary = self.read_games_verbatim(
            |game, verbatim| (game.repeat_key(), map(game, verbatim)),
            |(key, mapped)| {
                if seen.insert(key) {
                    return consume(mapped);
                }
                repeats += 1;
                ControlFlow::Continue(())
            },
        )?;
        summary.games -= repeats;
        summary.skipped.extend((repeats > 0).then_some((Cause::RepeatedGame, repeats)));
        Ok(summary)
    }

    /// Reads games, positions with or without labels, and the text of what was skipped.
    ///
    /// # Errors
    /// When a file cannot be read or understood, and at a strict read's first fault.
    pub fn read_entries(
        &self,
        consume: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        self.read_each(Purpose::Entries, |entry, _| Some(entry), consume)
    }

    /// Reads the same, with what it takes to pass each entry on as it came.
    ///
    /// # Errors
    /// As [`read_entries`](Self::read_entries).
    pub fn read_verbatim(
        &self,
        mut consume: impl FnMut(Entry, Verbatim) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        self.read_each(
            Purpose::Verbatim,
            |entry, verbatim| Some((entry, verbatim)),
            |(entry, verbatim)| consume(entry, verbatim),
        )
    }

    fn read_each<T: Send + 'static>(
        &self,
        purpose: Purpose<'_>,
        map: impl Fn(Entry, Verbatim) -> Option<T> + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        let work = |layout: &Layout, job: ParseJob<'_>| {
            let mut batch = Vec::new();
            let deliver = &mut |entry, verbatim| batch.extend(map(entry, verbatim));
            let stats = if let Layout::Rows(rows) = layout {
                rows.read_entries(job, matches!(purpose, Purpose::Verbatim), deliver)
            } else {
                let rows = layout.game_rows(job.chunk, &job.conventions.rows);
                pgn::read::read_entries(job, rows, deliver)
            };
            (batch, stats)
        };
        run(&self.0, purpose, work, |batch| batch.into_iter().try_for_each(&mut consume))
    }

    /// Refuses a read that found no labels.
    fn labelled(&self, summary: Summary) -> Result<Summary, InputError> {
        if summary.positions == 0 && !summary.stopped_early {
            return Err(InputError::NoPositions(self.explain_emptiness(&summary)));
        }
        Ok(summary)
    }

    fn explain_emptiness(&self, summary: &Summary) -> String {
        let inputs = match (&self.0.sources[..], &summary.files[..]) {
            (_, [file]) => file.name.clone(),
            ([Source::Path(path)], _) if path.as_os_str() != "-" => path.display().to_string(),
            _ => "the input".to_owned(),
        };
        let mut lines = vec![format!("no scored positions in {inputs}")];
        lines.extend(summary.skipped.iter().map(|(cause, count)| format!("{cause}: {count}")));
        lines.extend(summary.examples.iter().chain(&summary.warnings).cloned());
        let [annotate, use_results] = [Advice::Annotate, Advice::UseResults].map(self.0.wording);
        if summary.skipped.contains_key(&Cause::UnscoredGame) {
            lines.push(format!("{annotate}, or {use_results}"));
        } else if summary.skipped.contains_key(&Cause::UnscoredRow) {
            let own = "a table's own must be in a column named cp, eval, evaluation or score";
            lines.push(format!("{annotate}; {own}, or its results in one named result"));
            for file in summary.files.iter().filter(|file| !file.columns.is_empty()).take(3) {
                let columns: Vec<String> = file.columns.iter().map(|name| excerpt(name)).collect();
                lines.push(format!("{} has the columns {}", file.name, columns.join(", ")));
            }
        }
        lines.join("\n  ")
    }
}
