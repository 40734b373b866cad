//! The unit of a table's scores, and the scale and side of its results.

use elbowroom_rules::{read_fen, win_probability};
use shakmaty::Color;

use crate::fault::{Cause, Fault};
use crate::labels::advice::{Advice, Wording};
use crate::labels::notation::{Written, WrittenResult};
use crate::labels::plausibility::{clear_leader, material_lead};
use crate::limits::ROWS_SAMPLED;
use crate::options::{Options, ResultScale, Side, Unit};
use crate::record::sample::GameResult;

/// Fewer values than this may be slips, and do not settle the scale of a long column.
pub(crate) const MIN_EVIDENCE: u64 = 20;

/// What the user, or the format, says about results.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) side: Option<Side>,
    pub(crate) scale: Option<ResultScale>,
}

/// What the first rows show.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is an observation of its own")]
pub(crate) struct RowEvidence {
    rows: usize,
    has_early_score: bool,
    has_early_result: bool,
    scores: u64,
    fractions: u64,
    small_scores: u64,
    has_score_outside_0_to_1: bool,
    /// Whether a position in which Black is clearly ahead has a score just above zero.
    has_unlikely_score: bool,
    numeric_results: u64,
    /// Results that only one scale has: a half, −1 and 2.
    telling: [u64; 3],
    probabilities: u64,
    names_a_winner: bool,
    /// With Black to move: a result, and whether Black is ahead.
    with_black_to_move: Vec<(WrittenResult, bool)>,
}

impl RowEvidence {
    pub(crate) fn add(
        &mut self,
        fen: &str,
        score: Option<Written>,
        result: Option<WrittenResult>,
        options: &Options,
    ) {
        self.rows += 1;
        if self.rows <= ROWS_SAMPLED {
            self.has_early_score |= score.is_some();
            self.has_early_result |= result.is_some();
        }
        if let Some(Written::Number(value, Unit::Centipawns)) = score {
            self.scores += 1;
            self.fractions += u64::from(value.fract() != 0.0);
            self.small_scores += u64::from(value.abs() < 15.0);
            self.has_score_outside_0_to_1 |= !(0.0..=1.0).contains(&value);
            if !self.has_score_outside_0_to_1
                && !self.has_unlikely_score
                && value > 0.0
                && value < 0.5
            {
                self.has_unlikely_score =
                    read_fen(fen).is_ok_and(|it| clear_leader(&it) == Some(Color::Black));
            }
        }
        let Some(result) = result else { return };
        self.add_result(result);
        if options.side == Some(Side::Mover) && self.rows <= ROWS_SAMPLED && fen.contains(" b ") {
            let by_material =
                || Some(material_lead(&read_fen(fen).ok()?)).filter(|&lead| lead != 0);
            let is_ahead =
                score.map_or_else(|| Some(by_material()? < 0), |it| it.is_ahead(f64::MIN_POSITIVE));
            self.with_black_to_move.extend(is_ahead.map(|is_ahead| (result, is_ahead)));
        }
    }

    pub(crate) fn add_result(&mut self, result: WrittenResult) {
        self.numeric_results += u64::from(matches!(result, WrittenResult::Number(_)));
        match result {
            WrittenResult::Number(0.5) | WrittenResult::Stated(GameResult::Draw) => {
                self.telling[0] += 1;
            }
            WrittenResult::Number(-1.0) => self.telling[1] += 1,
            WrittenResult::Number(2.0) => self.telling[2] += 1,
            WrittenResult::Number(share) if share > 0.0 && share < 1.0 => {
                self.telling[0] += 1;
                self.probabilities += 1;
            }
            WrittenResult::Stated(_) => self.names_a_winner = true,
            WrittenResult::Number(_) | WrittenResult::Won(_) => {}
        }
    }

    /// Whether more rows could change the judgement.
    pub(crate) fn is_open(&self) -> bool {
        self.numeric_results > 0 && self.telling.iter().all(|&count| count < MIN_EVIDENCE)
    }

    pub(crate) fn is_enough(&self) -> bool {
        self.rows >= ROWS_SAMPLED && !self.is_open()
    }

    /// `names_unit` says whether the file or the user has named the unit of the scores.
    pub(crate) fn judge(
        &self,
        names_unit: bool,
        given: Overrides,
        options: &Options,
    ) -> RowConventions {
        let scales = [ResultScale::Points, ResultScale::Signed, ResultScale::HalfPoints];
        let likeliest = scales.into_iter().zip(self.telling).rev().max_by_key(|&(_, count)| count);
        let shown = likeliest.filter(|&(_, count)| {
            count >= MIN_EVIDENCE || (count > 0 && 100 * count >= self.numeric_results)
        });
        let scale = given.scale.or(shown.map(|(scale, _)| scale));
        let scores_are_probabilities =
            !names_unit && self.has_unlikely_score && !self.has_score_outside_0_to_1;
        let mut conventions = RowConventions {
            results_only: !self.has_early_score && self.has_early_result,
            scores_are_pawns: !names_unit
                && 4 * self.fractions > self.scores
                && 4 * self.small_scores >= 3 * self.scores,
            scores_are_probabilities,
            has_probabilities: 20 * self.probabilities > self.numeric_results,
            scale,
            given,
            result_side: given.side.unwrap_or(Side::White),
        };
        if given.side.is_none()
            && options.side == Some(Side::Mover)
            && !self.names_a_winner
            && self.has_early_result
        {
            conventions.result_side = self.side_of_results(&conventions);
        }
        conventions
    }

    /// Beside the mover's scores, some writers give the mover's results and some give White's.
    fn side_of_results(&self, as_whites: &RowConventions) -> Side {
        let balance: i64 = (self.with_black_to_move.iter())
            .filter_map(|&(result, is_ahead)| {
                let points = as_whites.outcome(result, Color::Black).ok()?.points() - 0.5;
                (points != 0.0).then_some(if (points > 0.0) == is_ahead { 1 } else { -1 })
            })
            .sum();
        let is_movers_habit = as_whites.scale == Some(ResultScale::Signed);
        if balance > 0 || (balance == 0 && is_movers_habit) { Side::Mover } else { Side::White }
    }
}

#[expect(clippy::struct_excessive_bools, reason = "each answers a question of its own")]
pub(crate) struct RowConventions {
    /// Whether the first rows have results and no scores.
    pub(crate) results_only: bool,
    /// By the look of the values alone, as is the next.
    pub(crate) scores_are_pawns: bool,
    pub(crate) scores_are_probabilities: bool,
    has_probabilities: bool,
    /// None if nothing shows it. Results are then taken as points.
    pub(crate) scale: Option<ResultScale>,
    given: Overrides,
    pub(crate) result_side: Side,
}

impl Default for RowConventions {
    fn default() -> Self {
        RowEvidence::default().judge(true, Overrides::default(), &Options::default())
    }
}

/// A result, from White's side.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Known(GameResult),
    /// Strictly between a loss and a win.
    Expected(f64),
}

impl Outcome {
    pub(crate) fn of(points: f64) -> Option<Self> {
        match points {
            0.0 => Some(Self::Known(GameResult::BlackWins)),
            1.0 => Some(Self::Known(GameResult::WhiteWins)),
            _ => (0.0..1.0).contains(&points).then_some(Self::Expected(points)),
        }
    }

    pub(crate) fn points(self) -> f64 {
        match self {
            Self::Known(result) => result.points(),
            Self::Expected(points) => points,
        }
    }

    /// The score whose win probability is `points`.
    pub(crate) fn centipawns(points: f64) -> f64 {
        let logit = |probability: f64| (probability / (1.0 - probability)).ln();
        logit(points) / logit(win_probability(1.0))
    }
}

impl RowConventions {
    /// Whether results are written as White's points, or beyond doubt.
    pub(crate) fn has_usual_results(&self) -> bool {
        self.result_side == Side::White && self.scale.unwrap_or_default() == ResultScale::Points
    }

    pub(crate) fn outcome(&self, result: WrittenResult, turn: Color) -> Result<Outcome, Fault> {
        let (number, points) = match (result, self.scale.unwrap_or_default()) {
            (WrittenResult::Stated(result), _) => return Ok(Outcome::Known(result)),
            (WrittenResult::Won(has_won), _) => (0.0, f64::from(u8::from(has_won))),
            (WrittenResult::Number(number), ResultScale::Points) => (number, number),
            (WrittenResult::Number(number), ResultScale::Signed) => {
                (number, f64::midpoint(number, 1.0))
            }
            (WrittenResult::Number(number), ResultScale::HalfPoints) => (number, number / 2.0),
        };
        match Outcome::of(self.result_side.color(turn).fold_wb(points, 1.0 - points)) {
            Some(Outcome::Expected(0.5)) if !self.has_probabilities => {
                Ok(Outcome::Known(GameResult::Draw))
            }
            Some(Outcome::Expected(_)) if !self.has_probabilities => Err(not_a_result(number)),
            outcome => outcome.ok_or_else(|| not_a_result(number)),
        }
    }

    /// The guesses that a user should know of.
    pub(crate) fn warnings(&self, word: Wording) -> Vec<String> {
        let mut warnings = Vec::new();
        let [pawns, centipawns] = [Unit::Pawns, Unit::Centipawns].map(|it| word(Advice::Unit(it)));
        if self.scores_are_probabilities {
            warnings.push(format!(
                "the scores lie between 0 and 1, also where Black is far ahead, so they were read \
                 as White's win probabilities; if they are pawns, {pawns}"
            ));
        } else if self.scores_are_pawns {
            warnings.push(format!(
                "the scores are 100 times too small for centipawns and have decimals, so they \
                 were read as pawns; to settle it, {pawns} or {centipawns}"
            ));
        }
        if self.given.scale.is_none() && self.scale == Some(ResultScale::HalfPoints) {
            let advice = word(Advice::ResultScale(ResultScale::HalfPoints));
            warnings.push(format!("the results 2, 1 and 0 were read as a win, a draw and a loss; to settle it, {advice}"));
        }
        if self.given.side.is_none() && self.result_side == Side::Mover {
            let advice = word(Advice::ResultSide(Side::White));
            warnings.push(format!(
                "the results were read from the side to move too; if they are White's, {advice}"
            ));
        }
        warnings
    }
}

fn not_a_result(number: f64) -> Fault {
    Fault::new(Cause::BadRow, 0, format!("\"{number}\" is not a result on the scale of the others"))
}
