//! Takes each file through the pipeline, and keeps the accounts.

use std::any::Any;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use super::detect::Detector;
use super::feed::{Detected, Feed};
use super::layout::Layout;
use super::purpose::Purpose;
use super::settings::{Progress, Settings};
use super::warnings::FinishedFile;
use crate::error::InputError;
use crate::fault::Cause;
use crate::labels::conventions::Conventions;
use crate::labels::notation::Notation;
use crate::limits::{self, CHUNK_BYTES};
use crate::options::Side;
use crate::parsing::chunk::{Chunk, Edge};
use crate::parsing::job::ParseJob;
use crate::parsing::stats::ReadStats;
use crate::pipeline;
use crate::source::listing::{self, Listed, Listing};
use crate::source::shards;
use crate::source::stream::{self, Checksum, Exact, Stream};
use crate::summary::{FileSummary, Summary};
use crate::table::grid::Grid;
use crate::table::partition::{Partition, Partitions};

/// How much of a file shows, nearly always, that it can be read.
const PROBE_BYTES: usize = 16 << 10;

/// A file on disk or in an archive.
#[derive(Clone, Copy)]
struct Item<'a> {
    name: &'a str,
    /// Where it can be opened again.
    path: Option<&'a Path>,
    size: Option<u64>,
    /// A file that was named must be understood. One that came with others need not be.
    is_optional: bool,
    is_member: bool,
    partitions: &'a [Partition<'a>],
}

/// What a caller has made of one chunk. Its type is hidden so that a read is compiled only once.
type Batch = Box<dyn Any + Send>;
type Work<'a> = dyn Fn(&Layout, ParseJob<'_>) -> (Batch, ReadStats) + Sync + 'a;

/// The state of one read.
struct Run<'a> {
    settings: &'a Settings,
    purpose: Purpose<'a>,
    work: &'a Work<'a>,
    consume: &'a mut dyn FnMut(Batch) -> ControlFlow<()>,
    summary: Summary,
    /// Of the files that are done.
    total: ReadStats,
    progress: Progress,
}

pub(crate) fn run<B: Send + 'static>(
    settings: &Settings,
    purpose: Purpose<'_>,
    work: impl Fn(&Layout, ParseJob<'_>) -> (B, ReadStats) + Sync,
    mut consume: impl FnMut(B) -> ControlFlow<()>,
) -> Result<Summary, InputError> {
    let work = |layout: &Layout, job: ParseJob<'_>| {
        let (batch, stats) = work(layout, job);
        (Box::new(batch) as Batch, stats)
    };
    read_all(settings, purpose, &work, &mut |batch| {
        consume(*batch.downcast().expect("`work` made this batch"))
    })
}

fn read_all(
    settings: &Settings,
    purpose: Purpose<'_>,
    work: &Work<'_>,
    consume: &mut dyn FnMut(Batch) -> ControlFlow<()>,
) -> Result<Summary, InputError> {
    let Listing { mut files, mut warnings } = Listing::of(&settings.sources)?;
    warnings.extend(shards::account(&mut files)?);
    let partitions = Partitions::among(&files);
    // A file that will be refused is refused before those ahead of it are read.
    for file in files.iter().skip(1).filter(|file| !file.in_folder && file.size.is_some()) {
        let detector = Detector { purpose, partitions: &partitions.of(file) };
        probe(file, detector, PROBE_BYTES).or_else(|_| probe(file, detector, CHUNK_BYTES))?;
    }
    let progress =
        Progress { total_bytes: files.iter().map(|file| file.size).sum(), ..Progress::default() };
    let summary = Summary { warnings, ..Summary::default() };
    let mut run =
        Run { settings, purpose, work, consume, summary, total: ReadStats::default(), progress };
    let outcome = files.iter().try_for_each(|file| {
        let item = Item {
            name: &file.name,
            path: file.lasting_path(),
            size: file.size,
            is_optional: file.in_folder,
            is_member: false,
            partitions: &partitions.of(file),
        };
        if run.summary.stopped_early { Ok(()) } else { run.read_item(item, file.open()?) }
    });
    (settings.progress)(Progress { finished: true, ..run.progress });
    outcome?;
    Ok(Summary {
        games: run.total.games,
        positions: run.total.positions,
        skipped: run.total.skipped,
        examples: run.total.examples.into_iter().map(|(_, example)| example).collect(),
        ..run.summary
    })
}

/// Recognises a file and reads no further.
pub(crate) fn probe<'a>(
    file: &Listed<'a>,
    detector: Detector<'_>,
    bytes: usize,
) -> Result<Detected<'a>, InputError> {
    let opened = stream::open(file.open()?, file.lasting_path(), None);
    Detected::in_file(
        &file.name,
        opened.map_err(|cause| unreadable(&file.name, cause))?,
        detector,
        bytes,
    )
}

fn unreadable(name: &str, cause: io::Error) -> InputError {
    InputError::Unreadable { file: name.to_owned(), cause }
}

fn is_foreign(error: &InputError) -> bool {
    match error {
        InputError::Unreadable { cause, .. } => cause.kind() == io::ErrorKind::Unsupported,
        InputError::Unrecognised { .. }
        | InputError::NoRows { .. }
        | InputError::NotGames { .. }
        | InputError::NoColumns { .. } => true,
        _ => false,
    }
}

impl Run<'_> {
    fn warn(&mut self, name: &str, warning: &str) {
        self.summary.warnings.push(format!("{name}: {warning}"));
    }

    fn note_cut(&mut self, name: &str) -> Result<(), InputError> {
        let fault = "the file is cut short (truncated)";
        if self.settings.options.strict {
            return Err(InputError::Strict(format!("{name}: {fault}")));
        }
        self.warn(name, &format!("{fault}; all that is whole before the cut was read"));
        Ok(())
    }

    fn read_item(&mut self, item: Item<'_>, stored: Stream<'_>) -> Result<(), InputError> {
        let checksum = Checksum::default();
        let name = item.name;
        let detector = Detector { purpose: self.purpose, partitions: item.partitions };
        let opened = stream::open(stored, item.path, Some(&checksum))
            .map_err(|cause| unreadable(name, cause));
        match opened.and_then(|opened| Detected::in_file(name, opened, detector, CHUNK_BYTES)) {
            Ok(Detected::Data(feed, layout)) => {
                return self.read_data(item, feed, &layout, &checksum);
            }
            Ok(Detected::Archive(_)) if item.is_member => {
                self.warn(name, "passed over: it is an archive in an archive");
            }
            Ok(Detected::Archive(stream)) => return self.read_archive(item, stream),
            Ok(Detected::Blank) => self.warn(name, "the file is empty"),
            Ok(Detected::Truncated) => return self.note_cut(name),
            Err(error) if item.is_optional && is_foreign(&error) => {
                self.summary.warnings.push(format!("passed over: {error}"));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Reads the members of a tar archive as the files of a folder.
    fn read_archive(&mut self, item: Item<'_>, stream: Stream<'_>) -> Result<(), InputError> {
        let mut archive = tar::Archive::new(stream);
        let mut failure = None;
        for member in archive.entries().map_err(|cause| unreadable(item.name, cause))? {
            let member = match member {
                Ok(member) => member,
                Err(cause) => {
                    failure = Some(cause);
                    break;
                }
            };
            let path = String::from_utf8_lossy(&member.path_bytes()).into_owned();
            let mut parts = path.split('/').filter(|part| !matches!(*part, "." | ".."));
            if member.header().entry_type().is_file() && !parts.any(listing::is_hidden) {
                let name = &format!("{}/{path}", item.name);
                let size = member.size();
                let item = Item {
                    name,
                    path: None,
                    size: Some(size),
                    is_optional: true,
                    is_member: true,
                    ..item
                };
                self.read_item(item, Box::new(Exact(member, size)))?;
            }
            if self.summary.stopped_early {
                return Ok(());
            }
        }
        match (failure, archive.into_inner().read(&mut [0])) {
            (None, _) => Ok(()),
            (Some(cause), Ok(1..)) => Err(unreadable(item.name, cause)),
            (Some(_), _) => self.note_cut(item.name),
        }
    }

    /// Looks ever further into a file, until its conventions are settled.
    fn survey(
        &self,
        item: Item<'_>,
        feed: &mut Feed<'_>,
        layout: &Layout,
    ) -> Result<Conventions, InputError> {
        let Settings { options, results, .. } = self.settings;
        if matches!(layout, Layout::Rows(rows) if !rows.has_positions())
            && [options.side, results.side].contains(&Some(Side::Mover))
        {
            let question = "it has no FENs to tell whose move it is".to_owned();
            return Err(InputError::Ambiguous { file: item.name.to_owned(), question });
        }
        if matches!(layout, Layout::Rows(_))
            && (options.filters_ratings() || !options.speeds.is_empty())
        {
            let filter = "rating or time control, since it holds single positions";
            return Err(InputError::Unfilterable { file: item.name.to_owned(), filter });
        }
        let mut size = CHUNK_BYTES;
        loop {
            let head = feed.head(size)?;
            let (conventions, is_open) = layout.survey(&head, options, *results, item.partitions);
            if !is_open || head.edge != Edge::More || size >= limits::SURVEY_BYTES {
                return Ok(conventions);
            }
            size = (size * 8).min(limits::SURVEY_BYTES);
        }
    }

    fn read_data(
        &mut self,
        item: Item<'_>,
        mut feed: Feed<'_>,
        layout: &Layout,
        checksum: &Checksum,
    ) -> Result<(), InputError> {
        let settings = self.settings;
        let purpose = self.purpose;
        let before = self.progress;
        let options = &settings.options;
        let conventions = &self.survey(item, &mut feed, layout)?;
        let file = self.summary.files.len();
        let work = &self.work;
        let parse = |chunk: &Chunk, room| {
            work(layout, ParseJob { chunk, options, conventions, file, room })
        };
        let room = options.limit.unwrap_or(u64::MAX) - purpose.delivered(&self.total);
        let mut stats = ReadStats::default();
        let mut games_seen = 0;
        let flow = pipeline::run(
            None,
            2 * rayon::current_num_threads() + 2,
            || {
                let mut chunk = feed.next(layout, settings.chunk_bytes)?;
                if let Some(chunk) = chunk.as_mut().filter(|_| !purpose.needs_labels()) {
                    chunk.games_before = games_seen;
                    games_seen += layout.count_games(chunk);
                }
                Ok(chunk)
            },
            |chunk: Chunk| (parse(&chunk, u64::MAX), chunk),
            |((mut batch, mut part), chunk)| {
                // Only now is it known that the limit falls in this chunk, so it is parsed again.
                let room = room - purpose.delivered(&stats);
                let is_last = purpose.delivered(&part) >= room;
                if is_last {
                    (batch, part) = parse(&chunk, room);
                }
                stats.append(part);
                self.progress.bytes = before.bytes + checksum.bytes();
                self.progress.games = before.games + stats.games;
                self.progress.positions = before.positions + stats.positions;
                (settings.progress)(self.progress);
                (self.consume)(batch)?;
                let stops = is_last || stats.must_stop(options);
                if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )?;
        if let Some(fault) = stats.first_fault.take().filter(|_| options.strict) {
            return Err(InputError::Strict(fault));
        }
        self.summary.stopped_early = flow.is_break();
        if flow.is_continue()
            && (feed.is_cut_short() || stats.skipped.contains_key(&Cause::CutShort))
        {
            self.note_cut(item.name)?;
        }
        let finished =
            FinishedFile { layout, conventions, stats: &stats, options, word: settings.wording };
        if let Some(question) = finished.contradiction() {
            return Err(InputError::Ambiguous { file: item.name.to_owned(), question });
        }
        if let Some(objection) =
            finished.refusal(settings.results).filter(|_| purpose.needs_labels())
        {
            return Err(InputError::Implausible { file: item.name.to_owned(), objection });
        }
        if stats.rows_without_ply > 0 {
            let filter = "ply, since it has FENs with no move number";
            return Err(InputError::Unfilterable { file: item.name.to_owned(), filter });
        }
        for warning in finished.warnings(purpose) {
            self.warn(item.name, &warning);
        }
        self.summary.files.push(FileSummary {
            name: item.name.to_owned(),
            sha256: flow.is_continue().then(|| checksum.sha256()),
            bytes: if flow.is_continue() { checksum.bytes() } else { item.size.unwrap_or(0) },
            format: layout.format(),
            columns: layout.grid().map(Grid::stated_header).unwrap_or_default(),
            notations: stats.notations.iter().copied().collect(),
            labellers: stats.labellers.clone(),
            games: stats.games,
            positions: stats.positions,
            results_only: stats.notations.iter().eq(&[Notation::Results]),
        });
        self.total.append(stats);
        Ok(())
    }
}
