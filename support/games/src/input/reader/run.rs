//! Takes each file through the pipeline, and keeps the accounts.

use std::io;
use std::ops::ControlFlow;

use super::{Progress, Reader};
use crate::input::batcher::Batcher;
use crate::input::chunk::{Chunk, Job};
use crate::input::chunker::{CHUNK_BYTES, Chunker};
use crate::input::layout::Layout;
use crate::input::parquet::Parquet;
use crate::input::source::{self, Listed, Meter, Opened};
use crate::input::stats::ReadStats;
use crate::input::text::Text;
use crate::input::{
    Advice, Cause, FileSummary, Format, InputError, Notation, Place, Side, Summary, pgn, pipeline,
    rows,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Samples,
    Games,
    Entries,
}

impl Purpose {
    /// What counts towards the limit.
    fn delivered(self, stats: &ReadStats) -> u64 {
        match self {
            Self::Samples => stats.positions,
            Self::Games | Self::Entries => stats.games + stats.positions,
        }
    }
}

/// A file whose format is known, ready at its first game or row.
struct Prepared<'a> {
    feed: Feed<'a>,
    layout: Layout,
    meter: Meter,
}

enum Feed<'a> {
    Text(Chunker<'a>),
    Parquet(Batcher),
}

/// The state of one read.
struct Run<'a> {
    reader: &'a Reader,
    purpose: Purpose,
    summary: Summary,
    /// Of the files that are done.
    total: ReadStats,
    progress: Progress,
}

impl Reader {
    pub(super) fn run<B: Send>(
        &self,
        purpose: Purpose,
        work: impl Fn(&Layout, Job<'_>) -> (B, ReadStats) + Sync,
        mut consume: impl FnMut(B) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        let files = source::list(&self.sources)?;
        let total_bytes = files.iter().map(|file| file.size).sum();
        let mut run = Run {
            reader: self,
            purpose,
            summary: Summary::default(),
            total: ReadStats::default(),
            progress: Progress { total_bytes, ..Progress::default() },
        };
        let outcome = files.iter().try_for_each(|file| {
            if !run.summary.stopped_early
                && let Some(prepared) = run.prepare_or_pass_over(file)?
            {
                run.read(file, prepared, &work, &mut consume)?;
            }
            Ok(())
        });
        (self.progress)(Progress { finished: true, ..run.progress });
        outcome?;
        Ok(Summary {
            games: run.total.games,
            positions: run.total.positions,
            skipped: run.total.skipped,
            examples: run.total.examples.into_iter().map(|(_, example)| example).collect(),
            ..run.summary
        })
    }
}

impl Run<'_> {
    fn warn(&mut self, file: &Listed<'_>, warning: &str) {
        self.summary.warnings.push(format!("{}: {warning}", file.name));
    }

    /// A file that was named must be understood. One that a folder happened to hold need not be.
    fn prepare_or_pass_over<'a>(
        &mut self,
        file: &Listed<'a>,
    ) -> Result<Option<Prepared<'a>>, InputError> {
        let is_foreign = |error: &InputError| match error {
            InputError::Unreadable { cause, .. } => cause.kind() == io::ErrorKind::Unsupported,
            other => matches!(other, InputError::Unrecognised { .. } | InputError::NotGames { .. }),
        };
        match self.prepare(file) {
            Err(error) if file.in_folder && is_foreign(&error) => {
                self.summary.warnings.push(format!("passed over: {error}"));
                Ok(None)
            }
            other => other,
        }
    }

    fn prepare<'a>(&mut self, file: &Listed<'a>) -> Result<Option<Prepared<'a>>, InputError> {
        let name = || file.name.clone();
        let unreadable = |cause| InputError::Unreadable { file: name(), cause };
        let ambiguous = |question| InputError::Ambiguous { file: name(), question };
        let (meter, place) = (Meter::default(), Place { file: name().into(), line: 1 });
        let (mut feed, layout) = match file.open(&meter).map_err(unreadable)? {
            Opened::Text(stream) => {
                let chunker = Chunker::new(Text::new(stream), place)?;
                let layout = Layout::recognise(chunker.head()).map_err(ambiguous)?;
                (Feed::Text(chunker), layout)
            }
            Opened::Parquet(stored) => {
                let stored = Parquet::open(&stored, rows::is_known_column).map_err(unreadable)?;
                let (names, mut batcher) = (stored.names(), Batcher::new(stored, place));
                let rows =
                    rows::of_parquet(names, batcher.head(CHUNK_BYTES)?).map_err(ambiguous)?;
                (Feed::Parquet(batcher), rows.map(Layout::Rows))
            }
        };
        let Some(layout) = layout else {
            match feed {
                Feed::Text(chunker) if chunker.is_cut_short() => self.note_cut(file)?,
                Feed::Text(chunker) if chunker.is_blank() => self.warn(file, "the file is empty"),
                _ => return Err(InputError::Unrecognised { file: name() }),
            }
            return Ok(None);
        };
        if let Layout::Rows(rows) = &layout {
            if self.purpose == Purpose::Games {
                return Err(InputError::NotGames { file: name(), format: layout.format() });
            }
            if let Feed::Text(chunker) = &mut feed {
                chunker.skip(rows.header_bytes());
            }
        }
        Ok(Some(Prepared { feed, layout, meter }))
    }

    fn note_cut(&mut self, file: &Listed<'_>) -> Result<(), InputError> {
        let fault = "the file is cut short (truncated)";
        if self.reader.options.strict {
            return Err(InputError::Strict(format!("{}: {fault}", file.name)));
        }
        self.warn(file, &format!("{fault}; all that is whole before the cut was read"));
        Ok(())
    }

    fn read<B: Send>(
        &mut self,
        file: &Listed<'_>,
        Prepared { mut feed, layout, meter }: Prepared<'_>,
        work: &(impl Fn(&Layout, Job<'_>) -> (B, ReadStats) + Sync),
        consume: &mut impl FnMut(B) -> ControlFlow<()>,
    ) -> Result<(), InputError> {
        let (reader, purpose, before) = (self.reader, self.purpose, self.progress);
        let (options, format) = (&reader.options, layout.format());
        let room = options.limit.unwrap_or(u64::MAX) - purpose.delivered(&self.total);
        let mut stats = ReadStats::default();
        let mut games_seen = 0;
        let flow = pipeline::run(
            || {
                let chunk = match &mut feed {
                    Feed::Text(chunker) => chunker.next(&layout, reader.chunk_bytes),
                    Feed::Parquet(batcher) => {
                        batcher.next(layout.repeated_column(), reader.chunk_bytes)
                    }
                };
                let Some(mut chunk) = chunk? else { return Ok(None) };
                if purpose != Purpose::Samples && format == Format::Pgn {
                    chunk.games_before = games_seen;
                    games_seen += pgn::count_games(&chunk.text);
                }
                Ok(Some(chunk))
            },
            |chunk: Chunk| (work(&layout, Job { chunk: &chunk, options, room: u64::MAX }), chunk),
            |((mut batch, mut part), chunk)| {
                // Only now is it known that the limit falls in this chunk, so it is parsed again.
                let room = room - purpose.delivered(&stats);
                let is_last = purpose.delivered(&part) >= room;
                if is_last {
                    (batch, part) = work(&layout, Job { chunk: &chunk, options, room });
                }
                stats.append(part);
                self.progress.bytes = before.bytes + meter.bytes();
                self.progress.games = before.games + stats.games;
                self.progress.positions = before.positions + stats.positions;
                (reader.progress)(self.progress);
                consume(batch)?;
                let stops = is_last || stats.must_stop(options);
                if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )?;
        if let Some(fault) = stats.first_fault.take().filter(|_| options.strict) {
            return Err(InputError::Strict(fault));
        }
        self.summary.stopped_early = flow.is_break();
        let is_cut = matches!(feed, Feed::Text(chunker) if chunker.is_cut_short())
            || stats.skipped.contains_key(&Cause::CutShort);
        if is_cut && flow.is_continue() {
            self.note_cut(file)?;
        }
        for doubt in self.doubts(&layout, &stats) {
            self.warn(file, &doubt);
        }
        self.summary.files.push(FileSummary {
            name: file.name.clone(),
            sha256: flow.is_continue().then(|| meter.sha256()),
            bytes: if flow.is_continue() { meter.bytes() } else { file.size.unwrap_or(0) },
            format,
            notations: stats.notations.iter().copied().collect(),
            labellers: stats.labellers.clone(),
            games: stats.games,
            positions: stats.positions,
            results_only: stats.notations.iter().eq(&[Notation::Results]),
        });
        self.total.append(stats);
        Ok(())
    }

    /// What a user should know about a file that was read without a fault.
    fn doubts(&self, layout: &Layout, stats: &ReadStats) -> Vec<String> {
        let (options, word) = (&self.reader.options, self.reader.wording);
        let mut doubts = Vec::new();
        if stats.open_ended {
            doubts.push("the last game has no closing result: it may be cut short".to_owned());
        }
        if let Layout::Rows(_) = layout
            && (options.filters_ratings() || !options.speeds.is_empty())
        {
            doubts.push(
                "ratings and time controls come from PGN tags, so no row is filtered by them"
                    .to_owned(),
            );
        }
        if self.purpose != Purpose::Samples {
            return doubts;
        }
        if let Layout::Rows(rows) = layout {
            doubts.extend(rows.doubts(options, word));
        }
        if stats.rows_without_ply > 0 {
            let count = stats.rows_without_ply;
            doubts.push(format!("the ply filter kept the FENs that have no move number ({count})"));
        }
        if stats.games_from_whites_side > 0 {
            doubts.push(format!(
                "both engines score from White's side in some games ({}), and were read so; \
                 if they do not, {}",
                stats.games_from_whites_side,
                word(Advice::Side(Side::Mover))
            ));
        }
        let written = stats.notations.first().map_or(Side::White, |notation| notation.side());
        doubts.extend(stats.plausibility.doubts(options.side.unwrap_or(written), word));
        doubts
    }
}
