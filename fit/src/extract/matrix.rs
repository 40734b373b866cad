//! The design matrix, as a file that `scipy.sparse.load_npz` reads.
//!
//! Only the positions are kept. Their counts are worked out again as each array is written.

use std::io::{self, Write};
use std::ops::ControlFlow;

use elbowroom_features::{FeatureSet, Row};
use elbowroom_games::{GameId, InputError, Reader, Sample, Samples, Score, Summary};
use elbowroom_rules::fen;
use rayon::prelude::*;
use shakmaty::Position;

use super::npz::{NpzWriter, push_text};
use crate::dataset::{Exclusion, FilterCounts, Record, Runs, Seen, exclusion, held_out};

/// The rows of one task, and the tasks whose bytes are held at once.
const TASK_ROWS: usize = 256;
const WAVE_TASKS: usize = 64;

/// Labelled positions in the order of their input, to be written as rows of counts.
#[derive(Debug)]
pub struct Matrix {
    rows: Vec<MatrixRow>,
    filter: FilterCounts,
    summary: Summary,
}

#[derive(Clone, Copy, Debug)]
struct MatrixRow {
    record: Record,
    game: u64,
    /// The halfmove clock and the move number, which a record lacks.
    counters: [u32; 2],
}

impl MatrixRow {
    fn new(game: u64, Sample { position, score, result, .. }: &Sample) -> Self {
        let record = Record::new(position, game, score.and_then(Score::centipawns), *result);
        Self { record, game, counters: [position.halfmoves(), position.fullmoves().get()] }
    }

    fn fen(&self) -> String {
        let [clock, number] = self.counters;
        let fen = fen(&self.record.position());
        format!("{} {clock} {number}", fen.trim_end_matches(" 0 1"))
    }
}

impl Matrix {
    /// Reads each quiet position once, or with `keep_all` every labelled position.
    ///
    /// # Errors
    /// When the input cannot be read.
    pub fn read(reader: &Reader, keep_all: bool) -> Result<Self, InputError> {
        let mut rows = Vec::new();
        let mut filter = FilterCounts::default();
        let mut seen = Seen::default();
        let mut runs = Runs::default();
        let summary = reader.read_samples_with(
            |(batch, left_out): &mut (Vec<_>, FilterCounts), samples: Samples<'_>, origin| {
                for sample in samples.positions {
                    match if keep_all { None } else { exclusion(sample) } {
                        Some(reason) => left_out.add(reason),
                        None => batch.push((MatrixRow::new(samples.game, sample), origin.game_id)),
                    }
                }
            },
            |(batch, left_out)| {
                filter.merge(&left_out);
                for (mut row, game_id) in batch {
                    let key = row.record.key();
                    if keep_all || seen.insert(key) {
                        if game_id == GameId::Missing {
                            row.record = runs.join(row.record, key);
                        }
                        filter.keep();
                        rows.push(row);
                    } else {
                        filter.add(Exclusion::Repeat);
                    }
                }
                ControlFlow::Continue(())
            },
        )?;
        Ok(Self { rows, filter, summary })
    }

    /// What the reader found.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What was kept, and what was left out.
    pub fn filter(&self) -> &FilterCounts {
        &self.filter
    }

    /// Writes a column for each weight of `features`, in compressed sparse rows, and the arrays
    /// `names`, `features`, `fen`, `cp`, `result`, `game`, `phase` and `holdout`. The last marks the games that
    /// a fit with this `holdout` and `max_cp` holds out.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_npz(
        &self,
        out: impl Write,
        features: FeatureSet,
        holdout: f64,
        max_cp: u16,
    ) -> io::Result<()> {
        let mut npz = NpzWriter::new(out);
        let rows = Some(self.rows.len() as u64);
        self.write_counts(&mut npz, features)?;

        let names = features.weight_names();
        let width = names.iter().map(String::len).max().unwrap_or(1);
        let mut bytes = Vec::new();
        for name in &names {
            push_text(&mut bytes, name, width);
        }
        npz.array("names", &format!("<U{width}"), Some(names.len() as u64), |out| {
            out.write_all(&bytes)
        })?;
        bytes.clear();
        let width = features.name().len();
        push_text(&mut bytes, features.name(), width);
        npz.array("features", &format!("<U{width}"), None, |out| out.write_all(&bytes))?;
        let width = self.rows.par_iter().map(|row| row.fen().len()).max().unwrap_or(1);
        npz.array("fen", &format!("<U{width}"), rows, |out| {
            self.stream(out, |row, _, bytes| push_text(bytes, &row.fen(), width))
        })?;

        for (name, number) in [
            ("cp", Record::centipawns as fn(&Record) -> Option<f64>),
            ("result", Record::points),
            ("phase", Record::phase),
        ] {
            let value = |row: &MatrixRow| number(&row.record).unwrap_or(f64::NAN).to_le_bytes();
            npz.array(name, "<f8", rows, |out| {
                self.stream(out, |row, _, bytes| bytes.extend(value(row)))
            })?;
        }
        npz.array("game", "<i8", rows, |out| {
            self.stream(out, |row, _, bytes| bytes.extend(row.game.to_le_bytes()))
        })?;
        let last = self.last_held_out(holdout, max_cp);
        npz.array("holdout", "|b1", rows, |out| {
            self.stream(out, |row, _, bytes| bytes.push(u8::from(Some(row.record.game()) <= last)))
        })?;
        npz.finish()
    }

    fn write_counts(
        &self,
        npz: &mut NpzWriter<impl Write>,
        features: FeatureSet,
    ) -> io::Result<()> {
        let shape = [self.rows.len(), features.terms().len() * features.phases()];
        let shape = shape.map(|length| (length as u64).to_le_bytes());
        npz.array("format", "|S3", None, |out| out.write_all(b"csr"))?;
        npz.array("shape", "<i8", Some(2), |out| out.write_all(shape.as_flattened()))?;

        let mut total = 0_u64;
        npz.array("indptr", "<i8", Some(self.rows.len() as u64 + 1), |out| {
            out.write_all(&total.to_le_bytes())?;
            for wave in self.rows.chunks(TASK_ROWS * WAVE_TASKS) {
                let length = |counts: &mut Row, row| cells(features, row, counts).count() as u64;
                let mut ends = Vec::new();
                for length in wave.par_iter().map_init(Row::default, length).collect::<Vec<_>>() {
                    total += length;
                    ends.extend(total.to_le_bytes());
                }
                out.write_all(&ends)?;
            }
            Ok(())
        })?;
        npz.array("indices", "<i4", Some(total), |out| {
            self.stream(out, |row, counts, bytes| {
                cells(features, row, counts).for_each(|(at, _)| bytes.extend(at.to_le_bytes()));
            })
        })?;
        // Single precision halves a large set's values, and moves a score by far less than a centipawn.
        let is_double = features.phases() == 1;
        npz.array("data", if is_double { "<f8" } else { "<f4" }, Some(total), |out| {
            self.stream(out, |row, counts, bytes| {
                cells(features, row, counts).for_each(|(_, value)| {
                    if is_double {
                        bytes.extend(value.to_le_bytes());
                    } else {
                        bytes.extend((value as f32).to_le_bytes());
                    }
                });
            })
        })
    }

    /// Writes what `encode` makes of each row. It works on all threads, with a `Row` to count in.
    fn stream(
        &self,
        out: &mut dyn Write,
        encode: impl Fn(&MatrixRow, &mut Row, &mut Vec<u8>) + Sync,
    ) -> io::Result<()> {
        let task = |rows: &[MatrixRow]| {
            let mut counts = Row::default();
            let mut bytes = Vec::new();
            for row in rows {
                encode(row, &mut counts, &mut bytes);
            }
            bytes
        };
        for wave in self.rows.chunks(TASK_ROWS * WAVE_TASKS) {
            for bytes in wave.par_chunks(TASK_ROWS).map(task).collect::<Vec<_>>() {
                out.write_all(&bytes)?;
            }
        }
        Ok(())
    }

    /// The largest hash of a held-out game.
    fn last_held_out(&self, share: f64, max_cp: u16) -> Option<u64> {
        let is_fitted = |r: &Record| r.centipawns().is_none_or(|cp| cp.abs() <= f64::from(max_cp));
        let mut games: Vec<Record> = Vec::new();
        for record in self.rows.iter().map(|row| row.record).filter(is_fitted) {
            if games.last().is_none_or(|last| last.game() != record.game()) {
                games.push(record);
            }
        }
        games.par_sort_unstable();
        games[..held_out(&games, share)].last().map(Record::game)
    }
}

/// The columns of a row that are not zero, in order, with their values.
fn cells<'a>(
    features: FeatureSet,
    row: &MatrixRow,
    counts: &'a mut Row,
) -> impl Iterator<Item = (i32, f64)> + use<'a> {
    features.row(&row.record.position(), counts);
    let phases = features.phases() as i32;
    let shares = if phases == 1 { [1.0, 0.0] } else { [counts.phase, 1.0 - counts.phase] };
    let both = move |&(term, count): &(u16, i16)| {
        [0, 1].map(|phase| {
            (i32::from(term) * phases + phase, f64::from(count) * shares[phase as usize])
        })
    };
    counts.entries.iter().flat_map(both).filter(|&(_, value)| value != 0.0)
}
