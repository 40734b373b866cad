//! Delivers the rows of a chunk: as samples, as they stand, or with chosen columns.

use std::borrow::Cow;
use std::sync::Arc;

use shakmaty::{Chess, Color, Position};

use super::layout::{Meaning, Parsed, RowLayout};
use crate::epd;
use crate::fault::{Cause, Fault};
use crate::labels::notation::WrittenResult;
use crate::parsing::chunk::Places;
use crate::parsing::job::ParseJob;
use crate::parsing::row::{Row, Settled};
use crate::parsing::stats::ReadStats;
use crate::record::cell::Cell;
use crate::record::entry::{Entry, GameId, Provenance, Verbatim};
use crate::record::sample::{Identity, Sample, Samples};
use crate::table::grid::RawRow;
use crate::table::row::TableRow;

/// A row that passed the filters, with its labels settled.
struct Labelled<'a> {
    offset: usize,
    /// If the table has no positions, the starting position stands in.
    sample: Sample,
    centipawns: Option<f64>,
    game: Option<u64>,
    labeller: Option<Cow<'a, str>>,
    provenance: Provenance,
    cells: Vec<Cell<'a>>,
}

/// What the rows of one game share: its identity, its labeller and where it comes from.
type GameSource<'a> = (u64, Option<Cow<'a, str>>, Provenance);

impl RowLayout {
    /// Delivers the labelled positions of a chunk, those of one game together.
    pub(crate) fn read_samples(
        &self,
        job: ParseJob<'_>,
        deliver: &mut dyn FnMut(Samples<'_>, Provenance),
    ) -> ReadStats {
        let mut first: Option<GameSource<'_>> = None;
        let mut samples = Vec::new();
        let mut flush = |first: &Option<GameSource<'_>>, samples: &mut Vec<Sample>| {
            if let &Some((game, ref labeller, provenance)) = first {
                let labeller = labeller.as_deref();
                deliver(Samples { game, labeller, positions: samples }, provenance);
            }
            samples.clear();
        };
        let stats = self.each_labelled(job, |row| {
            let source = Some((row.game.unwrap_or_default(), row.labeller, row.provenance));
            if source != first {
                flush(&first, &mut samples);
                first = source;
            }
            samples.push(row.sample);
        });
        flush(&first, &mut samples);
        stats
    }

    /// Delivers the labelled rows of a chunk, with the columns that are `wanted`.
    pub(crate) fn read_table(
        &self,
        job: ParseJob<'_>,
        wanted: impl Fn(&str) -> bool,
        rows: &mut Vec<TableRow>,
    ) -> ReadStats {
        let Some(columns) = self.columns() else { return ReadStats::default() };
        let header = &self.grid.header;
        let indices: Vec<usize> = (0..header.len()).filter(|&at| wanted(&header[at])).collect();
        let names: Arc<[String]> = indices.iter().map(|&at| header[at].clone()).collect();
        let mut places = Places::new(job.chunk);
        self.each_labelled(job, |row| {
            let Labelled { offset, sample, centipawns, game, labeller, provenance, cells } = row;
            rows.push(TableRow {
                names: Arc::clone(&names),
                numbers: indices.iter().map(|&at| columns.number(&cells, at)).collect(),
                place: places.at(offset),
                provenance,
                labeller: labeller.map(Into::into),
                score: sample.score,
                result: sample.result,
                position: self.has_positions().then_some(sample.position),
                centipawns,
                game,
            });
        })
    }

    fn each_labelled<'a>(
        &self,
        job: ParseJob<'a>,
        mut visit: impl FnMut(Labelled<'a>),
    ) -> ReadStats {
        let mut stats = ReadStats::default();
        let mut places = Places::new(job.chunk);
        let mut rows = self
            .rows(job.chunk, &job.conventions.rows)
            .map(|(record, row)| (record.offset, row))
            .peekable();
        while stats.positions < job.room && !stats.must_stop(job.options) {
            let Some((mut offset, mut row)) = rows.next() else { break };
            // Of the rows for one position, the first of the deepest search holds its score.
            while let Ok(kept) = &mut row
                && let Some(depth) = kept.0.depth()
                && let Some((next_offset, Ok(next))) = rows.next_if(|(_, next)| {
                    next.as_ref()
                        .is_ok_and(|(next, _)| next.fen == kept.0.fen && next.depth().is_some())
                })
            {
                if next.0.depth() > Some(depth) {
                    offset = next_offset;
                    *kept = next;
                }
                stats.skip(&Cause::OtherLine.into(), || places.at(offset));
            }
            match row.and_then(|row| self.label(offset, row, job, &mut stats)) {
                Ok(labelled) => {
                    stats.positions += 1;
                    visit(labelled);
                }
                Err(fault) => stats.skip(&fault, || places.at(offset)),
            }
        }
        stats
    }

    fn label<'a>(
        &self,
        offset: usize,
        (row, cells): Parsed<'a>,
        job: ParseJob<'_>,
        stats: &mut ReadStats,
    ) -> Result<Labelled<'a>, Fault> {
        let has_position = self.has_positions();
        let position = if has_position { row.position()? } else { Chess::default() };
        let labels = row.labels?;
        let Settled { notation, score, centipawns, result } =
            labels.settle(&position, job, stats)?;
        let of_position = has_position.then(|| Identity::of(&position).finish());
        let game = labels.game.or(of_position);
        let game_id = match game {
            // A table that was extracted from rows with no game has these hashes in their place.
            _ if game == of_position => GameId::Missing,
            Some(number) if number >> 32 == 0 || labels.is_game_named => GameId::Label,
            _ => GameId::Hash,
        };
        let is_training_data = matches!(self.meaning, Meaning::Packed);
        let provenance =
            Provenance { file: job.file, is_training_data, game_id, ..Provenance::default() };
        let sample = Sample::new(position, score, result);
        stats.plausibility.add_result(&sample);
        stats.plausibility.add_game(labels.game.unwrap_or(offset as u64));
        if job.options.min_ply.or(job.options.max_ply).is_some() {
            if row.fen.split_ascii_whitespace().count() < 6 {
                stats.rows_without_ply += 1;
            } else if !job.options.keeps_ply(sample.ply) {
                return Err(Cause::Ply.into());
            }
        }
        stats.notations.insert(notation);
        if let Some(name) = &row.labeller {
            stats.add_labeller(name);
        }
        let labeller = row.labeller.or_else(|| notation.labeller().map(Into::into));
        Ok(Labelled { offset, sample, centipawns, game, labeller, provenance, cells })
    }

    /// Delivers each position of a chunk, or the text of a row that has none.
    pub(crate) fn read_entries(
        &self,
        job: ParseJob<'_>,
        keeps_fields: bool,
        deliver: &mut dyn FnMut(Entry, Verbatim),
    ) -> ReadStats {
        let mut stats = ReadStats::default();
        let mut places = Places::new(job.chunk);
        for (record, parsed) in self.rows(job.chunk, &job.conventions.rows) {
            if stats.positions >= job.room {
                break;
            }
            let encoding = job.chunk.encoding_at(record.offset);
            let verbatim = |fields| Verbatim { encoding, fields };
            let place = places.at(record.offset);
            let text = record.to_text();
            match parsed.and_then(|(row, cells)| Ok((row.position()?, row, cells))) {
                Ok((position, row, cells)) => {
                    stats.positions += 1;
                    let fields = keeps_fields
                        .then(|| self.fields(record, &row, cells, position.turn(), job));
                    deliver(
                        Entry::Position { position, place, text },
                        verbatim(fields.unwrap_or_default()),
                    );
                }
                Err(fault) => {
                    stats.skip(&fault, || place.clone());
                    if stats.must_stop(job.options) {
                        break;
                    }
                    deliver(Entry::Skipped { text, place, is_game: false }, verbatim(Vec::new()));
                }
            }
        }
        stats
    }

    /// What a row holds besides its position and its score.
    fn fields(
        &self,
        record: RawRow<'_>,
        row: &Row<'_>,
        cells: Vec<Cell<'_>>,
        turn: Color,
        job: ParseJob<'_>,
    ) -> Vec<(String, String)> {
        let conventions = &job.conventions.rows;
        let written = row.labels.as_ref().ok().and_then(|labels| labels.result);
        let points = written.and_then(|written| match written {
            WrittenResult::Stated(result) => Some(result.to_string()),
            _ => Some(format!("{:?}", conventions.outcome(written, turn).ok()?.points())),
        });
        let Some(columns) = self.columns() else {
            let mut fields = epd::other_operations(record.text);
            fields.extend(record.packed.map(|it| ("game".to_owned(), it.game.to_string())));
            fields.extend(points.map(|points| ("result".to_owned(), points)));
            return fields;
        };
        let cells = cells.into_iter().chain(std::iter::repeat(Cell::Empty)).take(columns.width);
        let kept = cells.enumerate().filter(|&(at, _)| !columns.is_of_the_score(at));
        kept.map(|(at, cell)| {
            let is_result = Some(at) == columns.result;
            let unnamed =
                || if is_result { "result".to_owned() } else { format!("column{}", at + 1) };
            let rewritten =
                points.clone().filter(|_| is_result && !conventions.has_usual_results());
            (
                self.grid.header.get(at).cloned().unwrap_or_else(unnamed),
                rewritten.unwrap_or_else(|| cell.into_text().into()),
            )
        })
        .collect()
    }
}
