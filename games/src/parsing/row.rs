//! What one row says, in any syntax.

use std::borrow::Cow;

use elbowroom_rules::read_fen;
use shakmaty::{Chess, Position};

use super::job::ParseJob;
use super::stats::ReadStats;
use crate::fault::{Cause, Fault};
use crate::labels::conventions::Outcome;
use crate::labels::notation::{Notation, Written, WrittenResult};
use crate::labels::value;
use crate::limits;
use crate::options::{Labels, Side, Unit};
use crate::record::sample::{GameResult, Score};

/// What a row says. A bad label does not keep its position from being read.
pub(crate) struct Row<'a> {
    pub(crate) fen: Cow<'a, str>,
    /// The position, where the row has this in place of a FEN.
    pub(crate) unpacked: Option<Result<Chess, String>>,
    pub(crate) labeller: Option<Cow<'a, str>>,
    pub(crate) labels: Result<RowLabels, Fault>,
}

#[derive(Default)]
pub(crate) struct RowLabels {
    pub(crate) score: Option<(Notation, Written)>,
    pub(crate) result: Option<WrittenResult>,
    pub(crate) game: Option<u64>,
    /// Whether `game` is the hash of a name.
    pub(crate) is_game_named: bool,
    /// The depth of search, where a position has a row for each line.
    pub(crate) depth: Option<u32>,
}

impl Row<'_> {
    pub(crate) fn position(&self) -> Result<Chess, Fault> {
        if let Some(position) = &self.unpacked {
            return position.clone().map_err(bad_record);
        }
        if !self.fen.contains(' ') {
            return Err(value::not_a_fen(&self.fen));
        }
        read_fen(&self.fen).map_err(|error| Fault::new(Cause::BadFen, 0, error.to_string()))
    }

    pub(crate) fn depth(&self) -> Option<u32> {
        self.labels.as_ref().ok()?.depth
    }
}

/// A row's labels, from White's side.
pub(crate) struct Settled {
    pub(crate) notation: Notation,
    pub(crate) score: Option<Score>,
    /// The score before rounding.
    pub(crate) centipawns: Option<f64>,
    pub(crate) result: Option<GameResult>,
}

impl RowLabels {
    /// Applies the file's conventions.
    pub(crate) fn settle(
        &self,
        position: &Chess,
        job: ParseJob<'_>,
        stats: &mut ReadStats,
    ) -> Result<Settled, Fault> {
        let options = job.options;
        let conventions = &job.conventions.rows;
        let turn = position.turn();
        let mut outcome = self
            .result
            .map(|it| stats.count_result(it, conventions.outcome(it, turn)))
            .transpose()?;
        let mut score = self.score.filter(|_| options.labels != Labels::Results);
        if let Some((_, Written::Number(value, unit @ Unit::Centipawns))) = &mut score {
            if conventions.scores_are_probabilities {
                let points =
                    options.side.unwrap_or(Side::White).color(turn).fold_wb(*value, 1.0 - *value);
                let detail =
                    || format!("{value} is not a probability, as the scores before it are");
                outcome = Some(
                    Outcome::of(points).ok_or_else(|| Fault::new(Cause::BadScore, 0, detail()))?,
                );
                score = None;
            } else if conventions.scores_are_pawns {
                *unit = Unit::Pawns;
            }
        }
        let result = if let Some(Outcome::Known(result)) = outcome { Some(result) } else { None };
        let takes_result = options.labels == Labels::Results
            || conventions.scores_are_probabilities
            || (options.labels == Labels::Auto && conventions.results_only);
        let (notation, score, centipawns) = match (score, outcome) {
            (Some((notation, written)), _) => {
                stats.probabilities_unused += u64::from(outcome.is_some() && result.is_none());
                let score = stats.settle(written, position, notation.side(), options)?;
                (notation, Some(score), written.centipawns(turn, notation.side(), options))
            }
            (None, Some(Outcome::Expected(points))) => {
                let centipawns =
                    Outcome::centipawns(points).clamp(-limits::CENTIPAWNS, limits::CENTIPAWNS);
                let score = Score::Centipawns(centipawns.round() as i32);
                stats.plausibility.add_expectation(position, points);
                (Notation::Probability, Some(score), Some(centipawns))
            }
            (None, _) if !takes_result => return Err(Cause::UnscoredRow.into()),
            (None, None) => return Err(Cause::NoResult.into()),
            (None, Some(Outcome::Known(_))) => (Notation::Results, None, None),
        };
        Ok(Settled { notation, score, centipawns, result })
    }
}

pub(crate) fn bad_record(mut cause: String) -> Fault {
    cause.insert_str(0, "bad record: ");
    Fault::new(Cause::BadRow, 0, cause)
}
