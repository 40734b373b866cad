//! Takes each file through the pipeline, and keeps the accounts.

use std::io;
use std::ops::ControlFlow;

use super::{Job, Progress, Reader};
use crate::input::chunks::{Chunk, Chunker};
use crate::input::format::Layout;
use crate::input::source::{self, Listed, Meter};
use crate::input::tally::Tally;
use crate::input::text::Text;
use crate::input::{
    Cause, FileSummary, Format, InputError, Notation, Place, Side, Summary, pgn, pipeline, rows,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Samples,
    Games,
    Entries,
}

impl Purpose {
    /// What counts towards the limit.
    fn delivered(self, tally: &Tally) -> u64 {
        match self {
            Self::Samples => tally.positions,
            Self::Games | Self::Entries => tally.games + tally.positions,
        }
    }
}

/// A file whose format is known, ready at its first game or row.
struct Prepared<'a> {
    chunker: Chunker<'a>,
    layout: Layout,
    format: Format,
    meter: Meter,
}

/// The state of one read.
struct Run<'a> {
    reader: &'a Reader,
    purpose: Purpose,
    summary: Summary,
    /// Of the files that are done.
    total: Tally,
    progress: Progress,
}

impl Reader {
    pub(super) fn run<B: Send>(
        &self,
        purpose: Purpose,
        work: impl Fn(&Layout, Job<'_>) -> (B, Tally) + Sync,
        mut consume: impl FnMut(B) -> ControlFlow<()>,
    ) -> Result<Summary, InputError> {
        let files = source::list(&self.sources)?;
        let total_bytes = files.iter().map(|file| file.size).sum();
        let mut run = Run {
            reader: self,
            purpose,
            summary: Summary::default(),
            total: Tally::default(),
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
        let opened = file
            .open(rows::is_known_column)
            .map_err(|cause| InputError::Unreadable { file: name(), cause })?;
        // Parquet has no header line, so its first row is number 1.
        let place = Place { file: name().into(), line: u64::from(!opened.is_parquet) };
        let mut chunker = Chunker::new(Text::new(opened.stream), place)?;
        let layout = Layout::recognise(chunker.head())
            .map_err(|question| InputError::Ambiguous { file: name(), question })?;
        let Some(layout) = layout else {
            if chunker.is_cut_short() {
                self.note_cut(file)?;
            } else if chunker.is_blank() && !opened.is_parquet {
                self.warn(file, "the file is empty");
            } else {
                return Err(InputError::Unrecognised { file: name() });
            }
            return Ok(None);
        };
        let format = if opened.is_parquet { Format::Parquet } else { layout.format() };
        if let Layout::Rows(rows) = &layout {
            if self.purpose == Purpose::Games {
                return Err(InputError::NotGames { file: name(), format });
            }
            chunker.skip(rows.header_bytes());
        }
        Ok(Some(Prepared { chunker, layout, format, meter: opened.meter }))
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
        Prepared { mut chunker, layout, format, meter }: Prepared<'_>,
        work: &(impl Fn(&Layout, Job<'_>) -> (B, Tally) + Sync),
        consume: &mut impl FnMut(B) -> ControlFlow<()>,
    ) -> Result<(), InputError> {
        let (reader, purpose, before) = (self.reader, self.purpose, self.progress);
        let options = &reader.options;
        let room = options.limit.unwrap_or(u64::MAX) - purpose.delivered(&self.total);
        let mut tally = Tally::default();
        let mut games_seen = 0;
        let flow = pipeline::run(
            || {
                let Some(mut chunk) = chunker.next(&layout, reader.chunk_bytes)? else {
                    return Ok(None);
                };
                if purpose != Purpose::Samples && format == Format::Pgn {
                    chunk.games_before = games_seen;
                    games_seen += pgn::count_games(&chunk.text);
                }
                Ok(Some(chunk))
            },
            |chunk: Chunk| (work(&layout, Job { chunk: &chunk, options, room: u64::MAX }), chunk),
            |((mut batch, mut part), chunk)| {
                // Only now is it known that the limit falls in this chunk, so it is parsed again.
                let room = room - purpose.delivered(&tally);
                let is_last = purpose.delivered(&part) >= room;
                if is_last {
                    (batch, part) = work(&layout, Job { chunk: &chunk, options, room });
                }
                tally.append(part);
                self.progress.bytes = before.bytes + meter.bytes();
                self.progress.games = before.games + tally.games;
                self.progress.positions = before.positions + tally.positions;
                (reader.progress)(self.progress);
                consume(batch)?;
                let stops = is_last || tally.must_stop(options);
                if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )?;
        if let Some(fault) = tally.first_fault.take().filter(|_| options.strict) {
            return Err(InputError::Strict(fault));
        }
        self.summary.stopped_early = flow.is_break();
        let is_cut = chunker.is_cut_short() || tally.skipped.contains_key(&Cause::CutShort);
        if is_cut && flow.is_continue() {
            self.note_cut(file)?;
        }
        for doubt in self.doubts(&layout, &tally) {
            self.warn(file, &doubt);
        }
        self.summary.files.push(FileSummary {
            name: file.name.clone(),
            sha256: flow.is_continue().then(|| meter.sha256()),
            bytes: if flow.is_continue() { meter.bytes() } else { file.size.unwrap_or(0) },
            format,
            notations: tally.notations.iter().copied().collect(),
            labellers: tally.labellers.clone(),
            games: tally.games,
            positions: tally.positions,
            results_only: tally.notations.iter().eq(&[Notation::Results]),
        });
        self.total.append(tally);
        Ok(())
    }

    /// What a user should know about a file that was read without a fault.
    fn doubts(&self, layout: &Layout, tally: &Tally) -> Vec<String> {
        let options = &self.reader.options;
        let mut doubts = Vec::new();
        if tally.open_ended {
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
            doubts.extend(rows.doubts(options));
        }
        if tally.rows_without_ply > 0 {
            let count = tally.rows_without_ply;
            doubts.push(format!("the ply filter kept the FENs that have no move number ({count})"));
        }
        if tally.games_from_whites_side > 0 {
            doubts.push(format!(
                "both engines score from White's side in some games ({}), and were read so; \
                 --side overrides this",
                tally.games_from_whites_side
            ));
        }
        let written = tally.notations.first().map_or(Side::White, |notation| notation.side());
        doubts.extend(tally.plausibility.doubts(options.side.unwrap_or(written)));
        doubts
    }
}
