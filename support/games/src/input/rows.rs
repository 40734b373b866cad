//! Reads files that hold one position a row.

mod cells;
mod columns;
mod epd;
mod json;
mod row;
mod value;

use std::borrow::Cow;

use self::cells::Records;
use self::columns::Columns;
pub(super) use self::columns::is_known_column;
use self::row::{ROWS_SAMPLED, Row, cut_short};
use super::advice::Wording;
use super::chunk::{Edge, Job, Places};
use super::sample::Identity;
use super::stats::{Fault, ReadStats};
use super::{Cause, Cell, Entry, Format, Labels, Notation, Options, Sample, Samples};

/// How the rows of one file are written.
pub(super) struct RowLayout {
    syntax: Syntax,
    /// The length of the title and header.
    header_bytes: usize,
    /// Whether the first rows have results and no scores.
    results_only: bool,
}

enum Syntax {
    Table(Box<Columns>),
    Json,
    Lines,
}

/// The layout of `head`, if `line`, at `offset` in it, is a header or a row.
pub(super) fn recognise(
    head: &str,
    offset: usize,
    line: &str,
) -> Result<Option<RowLayout>, String> {
    let (syntax, header_bytes) = if json::is_row(line) {
        (Syntax::Json, 0)
    } else if let Some((columns, header_bytes)) = Columns::recognise(head, offset, line)? {
        (Syntax::Table(Box::new(columns)), header_bytes)
    } else if epd::split_fen(line).is_some() {
        (Syntax::Lines, 0)
    } else {
        return Ok(None);
    };
    let mut rows = RowLayout { syntax, header_bytes, results_only: false };
    let records = rows.records(&head[header_bytes..]);
    rows.results_only = has_only_results(records.filter_map(|(_, it)| rows.parse(it, false).ok()?));
    Ok(Some(rows))
}

/// The layout of a Parquet file with these columns and first rows, if it holds positions.
pub(super) fn of_parquet(
    names: Vec<String>,
    head: &[Vec<Cell<'_>>],
) -> Result<Option<RowLayout>, String> {
    let Some(columns) = Columns::named(names, None, head)? else { return Ok(None) };
    let rows =
        head.iter().filter_map(|cells| columns.row(cells.iter().map(Cell::borrowed).collect()));
    let results_only = has_only_results(rows);
    Ok(Some(RowLayout { syntax: Syntax::Table(Box::new(columns)), header_bytes: 0, results_only }))
}

fn has_only_results<'a>(rows: impl Iterator<Item = Row<'a>>) -> bool {
    let labels: Vec<_> = rows.take(ROWS_SAMPLED).filter_map(|row| row.labels.ok()).collect();
    labels.iter().all(|it| it.score.is_none()) && labels.iter().any(|it| it.result.is_some())
}

impl RowLayout {
    pub(super) fn repeated_column(&self) -> Option<usize> {
        match &self.syntax {
            Syntax::Table(columns) if columns.has_lines() => Some(columns.fen),
            _ => None,
        }
    }

    pub(super) fn format(&self) -> Format {
        match &self.syntax {
            Syntax::Table(columns) if columns.delimiter.is_none() => Format::Parquet,
            Syntax::Table(_) => Format::Csv,
            Syntax::Json => Format::JsonLines,
            Syntax::Lines => Format::FenLines,
        }
    }

    pub(super) fn header_bytes(&self) -> usize {
        self.header_bytes
    }

    /// The guesses that were made about the file.
    pub(super) fn doubts(&self, options: &Options, word: Wording) -> Vec<String> {
        match &self.syntax {
            Syntax::Table(columns) => columns.doubts(options, word),
            Syntax::Json | Syntax::Lines => Vec::new(),
        }
    }

    fn records<'a>(&self, text: &'a str) -> Records<'a> {
        let delimiter = match &self.syntax {
            Syntax::Table(columns) => columns.delimiter,
            Syntax::Json | Syntax::Lines => None,
        };
        Records::new(text, delimiter)
    }

    /// The start of a late row in `text` that does not continue the row before it, or zero.
    pub(super) fn last_boundary(&self, text: &str) -> usize {
        let text = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let (has_lines, has_cells) = match &self.syntax {
            Syntax::Table(columns) => (columns.has_lines(), true),
            Syntax::Json => (true, false),
            Syntax::Lines => (false, false),
        };
        let has_quotes = has_cells && text.contains('"');
        if !has_lines && !has_quotes {
            return text.len();
        }
        // A quoted cell that is still open may yet be closed, so nothing after it is certain.
        let mut records = Vec::new();
        let mut iterator = self.records(text);
        while let Some(record) = iterator.next().filter(|_| !iterator.ran_out) {
            records.push(record);
        }
        if !has_lines {
            return records.last().map_or(0, |&(start, _)| start);
        }
        let fen = |record| self.parse(record, false).ok().flatten().map(|row| row.fen);
        let mut rows = records.iter().rev().filter_map(|&(start, text)| Some((start, fen(text)?)));
        let Some((mut start, last)) = rows.next() else {
            return records.last().map_or(0, |&(start, _)| start);
        };
        for (earlier, _) in rows.take_while(|(_, fen)| *fen == last) {
            start = earlier;
        }
        start
    }

    /// Gives nothing for what is no row: an empty line, a remark, a header once more.
    fn parse<'a>(&self, record: &'a str, ends_file: bool) -> Result<Option<Row<'a>>, Fault> {
        let trimmed = record.trim_matches(|c| c <= ' ');
        match &self.syntax {
            _ if trimmed.is_empty() => Ok(None),
            Syntax::Table(columns) => columns.parse(record, ends_file),
            _ if trimmed.starts_with('#') || trimmed.starts_with("//") => Ok(None),
            Syntax::Json => json::parse(trimmed).map(Some),
            Syntax::Lines => epd::parse(trimmed).map(Some),
        }
    }

    /// The rows of a chunk, each with its offset and any text.
    fn rows<'a>(
        &self,
        job: Job<'a>,
    ) -> impl Iterator<Item = (usize, &'a str, Result<Row<'a>, Fault>)> {
        let chunk = job.chunk;
        let stored = chunk.rows.iter().enumerate().filter_map(|(index, cells)| {
            let Syntax::Table(columns) = &self.syntax else { return None };
            Some((index, "", Ok(columns.row(cells.iter().map(Cell::borrowed).collect())?)))
        });
        stored.chain(self.records(&chunk.text).filter_map(move |(start, record)| {
            let ends_file = chunk.edge != Edge::More && start + record.len() == chunk.text.len();
            let row = if ends_file && chunk.edge == Edge::Cut {
                Err(cut_short())
            } else {
                self.parse(record, ends_file).transpose()?
            };
            Some((start, record, row))
        }))
    }

    /// Delivers the labelled positions of a chunk, those of one game together.
    pub(super) fn read_samples(
        &self,
        job: Job<'_>,
        deliver: &mut dyn FnMut(Samples<'_>),
    ) -> ReadStats {
        let (mut stats, mut places) = (ReadStats::default(), Places::new(job.chunk));
        let (mut game, mut samples) = (0, Vec::new());
        let mut rows = self.rows(job).map(|(start, _, row)| (start, row)).peekable();
        while stats.positions < job.room && !stats.must_stop(job.options) {
            let Some((mut start, mut row)) = rows.next() else { break };
            // Of the rows for one position, the first of the deepest search holds its score.
            while let Ok(kept) = &mut row
                && let Some(depth) = kept.depth()
                && let Some((next_start, Ok(next))) = rows.next_if(|(_, next)| {
                    next.as_ref().is_ok_and(|next| next.fen == kept.fen && next.depth().is_some())
                })
            {
                if next.depth() > Some(depth) {
                    (start, *kept) = (next_start, next);
                }
                stats.skip(&Cause::OtherLine.into(), || places.at(start));
            }
            match row.and_then(|row| self.sample(row, job.options, &mut stats)) {
                Ok((identity, sample)) => {
                    if identity != game && !samples.is_empty() {
                        deliver(Samples { game, positions: &samples });
                        samples.clear();
                    }
                    game = identity;
                    samples.push(sample);
                    stats.positions += 1;
                }
                Err(fault) => stats.skip(&fault, || places.at(start)),
            }
        }
        if !samples.is_empty() {
            deliver(Samples { game, positions: &samples });
        }
        stats
    }

    /// A row's game and sample.
    fn sample(
        &self,
        row: Row<'_>,
        options: &Options,
        stats: &mut ReadStats,
    ) -> Result<(u64, Sample), Fault> {
        let position = row.position()?;
        let labels = row.labels?;
        let takes_result = options.labels == Labels::Results
            || (options.labels == Labels::Auto && self.results_only);
        let (notation, score) = match labels.score.filter(|_| options.labels != Labels::Results) {
            Some((notation, written)) => {
                (notation, Some(stats.settle(written, &position, notation.side(), options)?))
            }
            None if !takes_result => return Err(Cause::UnscoredRow.into()),
            None if labels.result.is_none() => return Err(Cause::NoResult.into()),
            None => (Notation::Results, None),
        };
        let game = labels.game.unwrap_or_else(|| Identity::of(&position).finish());
        let sample = Sample::new(position, score, labels.result);
        if options.min_ply.or(options.max_ply).is_some() {
            if row.fen.split_ascii_whitespace().count() < 6 {
                stats.rows_without_ply += 1;
            } else if !options.keeps_ply(sample.ply) {
                return Err(Cause::Ply.into());
            }
        }
        stats.notations.insert(notation);
        if let Some(name) = &row.labeller {
            stats.add_labeller(name);
        }
        Ok((game, sample))
    }

    /// Delivers each position of a chunk, or the text of a row that has none.
    pub(super) fn read_entries(&self, job: Job<'_>, deliver: &mut dyn FnMut(Entry)) -> ReadStats {
        let (mut stats, mut places) = (ReadStats::default(), Places::new(job.chunk));
        for (start, text, row) in self.rows(job) {
            if stats.positions >= job.room {
                break;
            }
            let cells = job.chunk.rows.get(start).into_iter().flatten().map(Cell::text);
            let text = cells.collect::<Vec<Cow<'_, str>>>().join(",") + text;
            let place = places.at(start);
            match row.and_then(|row| row.position()) {
                Ok(position) => {
                    stats.positions += 1;
                    deliver(Entry::Position { position, place, text });
                }
                Err(fault) => {
                    stats.skip(&fault, || place.clone());
                    if stats.must_stop(job.options) {
                        break;
                    }
                    deliver(Entry::Skipped { text, place, is_game: false });
                }
            }
        }
        stats
    }
}
