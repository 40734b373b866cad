//! Scores a user's games or positions with an engine, in a job that survives being killed.
//!
//! Each game or position is scored by an engine that has forgotten all the others, so the output
//! does not depend on the workers, the shards or where a run was broken off.

mod error;
mod journal;
mod markup;
mod scoring;
mod settings;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use elbowroom_games::input::{self, Entry, Options, Reader};
use elbowroom_games::output::OutputFile;
pub use error::AnnotateError;
use journal::{Journal, Record};
use markup::Layout;
use scoring::{MAX_FAILURES, Scorer};
use serde::Serialize;
pub use settings::{Settings, Shard, ShardError};

use crate::client::{Connection, Interrupt};
use crate::{packing, pool};

/// How many entries the reader may be ahead of the workers' own queue.
const READ_AHEAD: usize = 64;
/// How many problems the summary names.
const PROBLEMS_NAMED: usize = 10;

/// What has been scored, in this run and those it resumes.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The engine's name and limit.
    pub labeller: String,
    /// Games scored; none for a list of positions.
    pub games: u64,
    /// Positions that got a score.
    pub positions: u64,
    /// Positions that got none, because they are illegal or the engine failed on them.
    pub unscored: u64,
    /// How many of the scored and unscored positions an earlier run dealt with.
    pub resumed: u64,
    /// The first few restarts and unscored positions.
    pub problems: Vec<String>,
    /// The time that the engines of this run spent searching, all together.
    pub engine_seconds: f64,
    /// What the reader found and skipped, once it has finished.
    pub input: Option<input::Summary>,
}

/// The file in which an unfinished job for `output` keeps its progress.
pub fn journal_path(output: &Path) -> PathBuf {
    output.with_added_extension("partial")
}

/// Scores what `reader` reads into the file `output`, resuming any earlier run of the same job.
/// `progress` is told the summary so far and, unless the input is a stream, how many positions
/// there are in all.
///
/// # Errors
/// When the job cannot start or go on. `output` is then untouched, and the next run resumes.
pub fn run(
    reader: &Reader,
    output: &Path,
    settings: &Settings,
    interrupt: &Interrupt,
    mut progress: impl FnMut(&Summary, Option<u64>),
) -> Result<Summary, AnnotateError> {
    let inputs = reader.paths();
    // A bad path fails now. The file itself is made last, so that a kill leaves no draft behind.
    let early = Some(OutputFile::create(output, &inputs)?).filter(|_| is_stream(output));
    let layout = Layout::of(output).ok_or(AnnotateError::Parquet)?;
    let name = Connection::start(&settings.program, interrupt)?.name().to_owned();
    let labeller = settings.program.label(&name, settings.limit);

    let mut total = None;
    if reader.is_repeatable() {
        let count = |entries: &mut dyn Iterator<Item = Entry>| {
            Ok(entries.map(|entry| scoring::positions_in(&entry)).sum())
        };
        total = Some(with_entries(reader, settings.shard, interrupt, count)?.0);
    }

    let job = format!("{labeller}, shard {}", settings.shard);
    let mut journal = Journal::open(early.is_none().then(|| journal_path(output)), &job)?;
    let scorer = Scorer { settings, labeller: &labeller, layout, interrupt };
    let mut summary = Summary { labeller: labeller.clone(), ..Summary::default() };
    let (has_rows, input) = with_entries(reader, settings.shard, interrupt, |entries| {
        let mut entries = entries.peekable();
        let has_rows = matches!(entries.peek(), Some(Entry::Position { .. }));
        while let Some(record) = journal.recall()? {
            if entries.next().map(|entry| scoring::fingerprint(&entry)) != Some(record.source) {
                return Err(journal.other_job("other input".to_owned()));
            }
            summary.add(&record);
        }
        summary.resumed = summary.positions + summary.unscored;
        progress(&summary, total);
        score_rest(&scorer, entries, |record| {
            journal.append(record)?;
            summary.add(record);
            progress(&summary, total);
            Ok(())
        })?;
        Ok(has_rows)
    })?;
    summary.input = Some(input);
    if summary.positions == 0 && summary.unscored > 0 {
        journal.remove()?;
        return Err(AnnotateError::Unscorable(summary.problems.pop().unwrap_or_default()));
    }

    let mut file = early.map_or_else(|| OutputFile::create(output, &inputs), Ok)?;
    packing::write_through(&mut file, output, |writer| {
        writer.write_all(if has_rows { layout.header() } else { "" }.as_bytes())?;
        journal.copy_text(writer)
    })
    .map_err(|cause| file.blame(cause))?;
    file.commit()?;
    journal.remove()?;
    Ok(summary)
}

/// Whether a path is a device or a pipe, which can be opened only once and has no place beside it.
fn is_stream(path: &Path) -> bool {
    // `/dev/stdout` passes for a plain file when it is redirected to one.
    path.parent().is_some_and(|folder| folder == "/dev" || folder == "/dev/fd")
        || path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// Hands `consume` the shard's games, readable or not, or its positions. Any fault of the input
/// ends them early, and is reported in place of what `consume` makes of that.
fn with_entries<T>(
    reader: &Reader,
    shard: Shard,
    interrupt: &Interrupt,
    consume: impl FnOnce(&mut dyn Iterator<Item = Entry>) -> Result<T, AnnotateError>,
) -> Result<(T, input::Summary), AnnotateError> {
    // Unreadable games are copied through, unless the user asked for only some games.
    let Options { min_rating, max_rating, speeds, .. } = reader.options();
    let unfiltered = min_rating.is_none() && max_rating.is_none() && speeds.is_empty();
    let (sender, entries) = mpsc::sync_channel(READ_AHEAD);
    let read = move || {
        let (mut index, mut usable) = (0, false);
        let (mut kind, mut mixed, mut interrupted) = (None, None, false);
        let summary = reader.read_entries(|entry| {
            let (is_game, place) = match &entry {
                Entry::Game(game) => (true, &game.place),
                Entry::Skipped { is_game: true, place, .. } if unfiltered => (true, place),
                Entry::Position { place, .. } => (false, place),
                Entry::Skipped { .. } => return ControlFlow::Continue(()),
            };
            mixed = (*kind.get_or_insert(is_game) != is_game).then(|| place.clone());
            usable |= !matches!(entry, Entry::Skipped { .. });
            interrupted = interrupt.is_raised();
            let wanted = shard.contains(index);
            index += 1;
            if mixed.is_some() || interrupted || wanted && sender.send(entry).is_err() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        match mixed {
            Some(place) => Err(AnnotateError::Mixed(place)),
            None if interrupted => Ok(None),
            None if usable => Ok(Some(summary)),
            None => Err(AnnotateError::Empty(
                summary.examples.first().map(|first| format!(" ({first})")).unwrap_or_default(),
            )),
        }
    };
    thread::scope(|scope| {
        let reading = scope.spawn(read);
        let result = consume(&mut entries.into_iter());
        let summary = reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        match (result, summary) {
            (Ok(value), Some(summary)) if !interrupt.is_raised() => Ok((value, summary)),
            (Ok(_), _) | (Err(AnnotateError::OtherJob { .. }), None) => {
                Err(AnnotateError::Interrupted)
            }
            (Err(error), _) => Err(error),
        }
    })
}

/// Scores `entries` and keeps each record in order.
fn score_rest(
    scorer: &Scorer<'_>,
    entries: impl Iterator<Item = Entry>,
    mut keep: impl FnMut(&Record) -> Result<(), AnnotateError>,
) -> Result<(), AnnotateError> {
    // Failures are held back until the engine shows that it still works. If it does not, they are
    // not kept, and the next run tries them again.
    let mut held: Vec<Record> = Vec::new();
    let mut failures = 0;
    pool::in_order(
        scorer.settings.workers,
        scorer.interrupt,
        entries,
        |engine, entry| scorer.score(engine, &entry),
        |record| {
            let record = record?;
            failures = if record.positions > 0 { 0 } else { failures + record.failures };
            if failures >= MAX_FAILURES {
                return Err(scoring::give_up(&record.problems));
            }
            held.push(record);
            if failures > 0 { Ok(()) } else { held.drain(..).try_for_each(|record| keep(&record)) }
        },
    )?;
    held.iter().try_for_each(keep)
}

impl Summary {
    fn add(&mut self, record: &Record) {
        self.games += u64::from(record.is_game);
        self.positions += record.positions;
        self.unscored += record.unscored;
        self.engine_seconds += record.searching.as_secs_f64();
        let room = PROBLEMS_NAMED - self.problems.len();
        self.problems.extend(record.problems.iter().take(room).cloned());
    }
}
