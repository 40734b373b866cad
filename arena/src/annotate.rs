//! Scores a user's games or positions with an engine, in a job that survives being killed.
//!
//! Each game or position is scored by an engine that has forgotten all the others, so the output
//! does not depend on the workers, the shards or where a run was broken off.

mod epd;
mod error;
mod items;
mod record;
mod row;
mod scoring;
mod settings;
mod table;

use std::io::{self, Write};
use std::iter;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use elbowroom_games::output::{Author, Destination, Kind, OutputFile};
use elbowroom_games::{Entry, Reader};
use items::with_items;
use record::{Item, ScoredBatch};
use row::Row;
use scoring::{MAX_FAILURES, Scorer};
use serde::Serialize;
use shakmaty::Chess;
use table::{Columns, Sheet};

pub use self::error::AnnotateError;
pub use self::settings::Settings;
use crate::client::{Connection, Interrupt, Launcher, StartError};
use crate::pool;
use elbowroom_games::output::Journal;

/// How many rows go to the engine at once, for their static scores.
const STATIC_BATCH: usize = 256;
const GAME_KINDS: &[Kind] = &[Kind::Pgn];
const ROW_KINDS: &[Kind] = &[Kind::Csv, Kind::Epd, Kind::Parquet];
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
    /// Positions that got none, because they are illegal, in check, or the engine failed on them.
    pub unscored: u64,
    /// Those of them that have no static score, because they are in check.
    pub in_check: u64,
    /// How many of the scored and unscored positions an earlier run dealt with.
    pub resumed: u64,
    /// The first few restarts and unscored positions.
    pub problems: Vec<String>,
    /// The time that the engines of this run spent searching, all together.
    pub engine_seconds: f64,
    /// What the reader found and skipped, once it has finished.
    pub input: Option<elbowroom_games::Summary>,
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
    let limit = settings.limit;
    let Settings { program, shard, .. } = settings;
    let inputs = [reader.paths(), program.paths()].concat();
    // Whether the name suits games or rows is known once the first is read.
    let author = Author { command: "annotate", force: settings.force };
    let check = |kinds: &[Kind]| Destination::check(output, kinds, &inputs, author);
    let destination = check(&[GAME_KINDS, ROW_KINDS].concat())
        .or_else(|error| check(ROW_KINDS).or(Err(error)))?;
    let launcher = Launcher { program, timeout: settings.timeout, interrupt };
    let name =
        launcher.vet(|engine| if limit.is_some() { Ok(()) } else { require_eval(engine) })?;
    let labeller =
        program.label(&name, &limit.map_or("static".to_owned(), |limit| limit.to_string()));

    // The first release did not record the engine's files.
    let jobs = [program.provenance(), String::new()]
        .map(|files| format!("{labeller}{files}, shard {shard}"));
    let mut journal =
        Journal::<ScoredBatch>::open(destination.partial(), "annotate", &[&jobs[0], &jobs[1]])?;
    let check_for = |first: Option<&Item>| match first.map(|item| &item.entry) {
        Some(Entry::Position { .. }) => check(ROW_KINDS),
        Some(_) => check(GAME_KINDS),
        None => check(&[GAME_KINDS, ROW_KINDS].concat()),
    };
    let mut total = None;
    if reader.is_repeatable() {
        let count = |items: &mut dyn Iterator<Item = Item>| {
            let mut items = items.peekable();
            check_for(items.peek())?;
            Ok(items.map(|item| scoring::positions_in(&item.entry)).sum())
        };
        total = Some(with_items(reader, *shard, interrupt, count)?.0);
    }

    let scorer = Scorer { launcher, limit, strict: settings.strict, labeller: &labeller };
    let mut summary = Summary { labeller: labeller.clone(), ..Summary::default() };
    let mut columns = Columns::default();
    let mut migrated = Vec::new();
    let (destination, input) = with_items(reader, *shard, interrupt, |items| {
        let mut items = items.peekable();
        let destination = check_for(items.peek())?;
        let mut add = |record: &ScoredBatch, summary: &mut Summary| {
            record.rows.iter().for_each(|row| columns.note(row));
            summary.add(record);
        };
        while let Some(mut record) = journal.recall()? {
            let done: Vec<_> = items.by_ref().take(record.items.unwrap_or(1)).collect();
            if !record.is_of(&done) {
                return Err(journal.other_job("other input").into());
            }
            record.rows.extend(record.migrated_row(&done));
            add(&record, &mut summary);
            migrated.extend(record.rows.into_iter().filter(|_| record.items.is_none()));
        }
        summary.resumed = summary.positions + summary.unscored;
        progress(&summary, total);
        let size =
            if limit.is_none() && destination.kind() != Kind::Pgn { STATIC_BATCH } else { 1 };
        let batches = iter::from_fn(|| {
            Some(items.by_ref().take(size).collect::<Vec<_>>()).filter(|batch| !batch.is_empty())
        });
        score_rest(&scorer, settings, batches, |record| {
            journal.append(record)?;
            add(record, &mut summary);
            progress(&summary, total);
            Ok(())
        })?;
        Ok(destination)
    })?;
    summary.input = Some(input);
    if summary.positions == 0 && summary.unscored > 0 {
        journal.remove()?;
        let in_check = || "every position is in check, and so has no static score".to_owned();
        return Err(AnnotateError::Unscorable(summary.problems.pop().unwrap_or_else(in_check)));
    }

    let mut file = destination.open()?;
    let written = write(&mut file, destination.kind(), &migrated, &mut journal, columns, &labeller);
    written.map_err(|cause| file.with_path(cause))?;
    file.commit()?;
    journal.remove()?;
    Ok(summary)
}

fn require_eval(engine: &mut Connection) -> Result<(), StartError> {
    let answer = engine.evaluate([&Chess::new()]);
    answer
        .map(drop)
        .map_err(|fault| StartError::Unusable { engine: engine.name().to_owned(), fault })
}

/// Writes the journal's games, or the `migrated` rows and then the journal's.
fn write(
    file: &mut OutputFile,
    kind: Kind,
    migrated: &[Row],
    journal: &mut Journal<ScoredBatch>,
    columns: Columns,
    labeller: &str,
) -> io::Result<()> {
    if kind == Kind::Pgn {
        return journal.replay(|record| file.write_all(record.text.as_bytes()));
    }
    let mut each_row = |visit: &mut dyn FnMut(&Row) -> io::Result<()>| {
        migrated.iter().try_for_each(&mut *visit)?;
        journal.replay(|record| record.rows.iter().try_for_each(&mut *visit))
    };
    let Some(format) = kind.table_format() else {
        return each_row(&mut |row| epd::write(file, row, labeller));
    };
    let mut sheet = Sheet::new(file, format, columns, labeller)?;
    each_row(&mut |row| sheet.push(row))?;
    sheet.finish()
}

/// Scores `batches` and keeps each record in order.
fn score_rest(
    scorer: &Scorer<'_>,
    settings: &Settings,
    batches: impl Iterator<Item = Vec<Item>>,
    mut keep: impl FnMut(&ScoredBatch) -> Result<(), AnnotateError>,
) -> Result<(), AnnotateError> {
    // Failures are held back until the engine shows that it still works. If it does not, they are
    // not kept, and the next run tries them again.
    let mut held: Vec<ScoredBatch> = Vec::new();
    let mut failures = 0;
    pool::in_order(
        settings.workers,
        scorer.launcher.interrupt,
        batches,
        |engine, batch, interrupt| {
            Scorer { launcher: Launcher { interrupt, ..scorer.launcher }, ..*scorer }
                .score(engine, &batch)
        },
        |record| {
            let record = record?;
            failures = if record.positions > 0 { 0 } else { failures + record.failures };
            if failures >= MAX_FAILURES {
                return Err(scoring::give_up(&record.problems));
            }
            held.push(record);
            if failures == 0 {
                held.drain(..).try_for_each(|record| keep(&record))?;
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    held.iter().try_for_each(keep)
}

impl Summary {
    fn add(&mut self, record: &ScoredBatch) {
        self.games += u64::from(record.is_game);
        self.positions += record.positions;
        self.unscored += record.unscored;
        self.in_check += record.in_check;
        self.engine_seconds += record.searching.as_secs_f64();
        let room = PROBLEMS_NAMED - self.problems.len();
        self.problems.extend(record.problems.iter().take(room).cloned());
    }
}
