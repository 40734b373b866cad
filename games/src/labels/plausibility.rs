//! Notices labels that are written from another side, or in another unit, than they were read in.
//!
//! The textbook piece values here only check a file. No model ever sees them.

use shakmaty::{ByColor, Chess, Color, Position};

use super::advice::{Advice, Wording};
use crate::options::{Side, Unit};
use crate::record::sample::{GameResult, Sample, Score};

/// A lead, in pawns, that an engine's score nearly always agrees with.
const CLEAR_LEAD: i32 = 3;
/// A score that the result mostly agrees with.
const CLEAR_CENTIPAWNS: i32 = 150;
/// A pawn of lead is worth 50 to 200 centipawns. These bounds are about ten times further out.
const CENTIPAWNS_PER_PAWN: std::ops::Range<u64> = 8..2000;

#[derive(Debug, Default)]
pub(crate) struct Plausibility {
    /// How scores compare with material, where one side has a clear lead.
    scores: Votes,
    /// How results compare with scores or, where there are none, with material.
    results: Votes,
    positions: u64,
    pawns: u64,
    centipawns: u64,
}

/// How often two signs agree and disagree, by the side to move.
#[derive(Debug, Default)]
struct Votes(ByColor<[u64; 2]>);

impl Votes {
    fn cast(&mut self, turn: Color, agrees: bool) {
        self.0.get_mut(turn)[usize::from(!agrees)] += 1;
    }

    fn append(&mut self, next: &Self) {
        for (votes, [with, against]) in self.0.iter_mut().zip(next.0) {
            *votes = [votes[0] + with, votes[1] + against];
        }
    }

    /// If most disagree, by more than chance would: when they do, and the side that labels which
    /// were read from `side` seem to be from. That may also be the side that has just moved.
    fn objection(&self, side: Side) -> Option<(&'static str, Option<Side>)> {
        let against = self.0.map(|[with, against]| {
            let margin = against.saturating_sub(with) as f64;
            against > 2 * with && margin > 2.0 * ((against + with) as f64).sqrt()
        });
        let when = match (against.white, against.black) {
            (false, false) => return None,
            (true, true) => "",
            (true, false) => " when White is to move",
            (false, true) => " when Black is to move",
        };
        // Whether the file's numbers are positive for White, with each side to move.
        let for_white =
            ((side != Side::Black) != against.white, (side == Side::White) != against.black);
        let likely = match for_white {
            (true, true) => Some(Side::White),
            (true, false) => Some(Side::Mover),
            (false, false) => Some(Side::Black),
            (false, true) => None,
        };
        Some((when, likely))
    }
}

impl Plausibility {
    pub(crate) fn add(&mut self, position: &Chess, score: Score) {
        let Some(centipawns) = score.centipawns().filter(|&it| it != 0) else { return };
        let Some(leader) = clear_leader(position) else { return };
        self.scores.cast(position.turn(), (centipawns > 0) == leader.is_white());
        self.positions += 1;
        self.pawns += u64::from(material_lead(position).unsigned_abs());
        self.centipawns += u64::from(centipawns.unsigned_abs());
    }

    pub(crate) fn add_result(&mut self, sample: &Sample) {
        let Some(winner) = sample.result.and_then(GameResult::winner) else { return };
        let leader = match sample.score {
            Some(Score::Centipawns(centipawns)) => {
                (centipawns.abs() >= CLEAR_CENTIPAWNS).then_some(Color::from_white(centipawns > 0))
            }
            Some(Score::Mate { winner, .. }) => Some(winner),
            None => clear_leader(&sample.position),
        };
        if let Some(leader) = leader {
            self.results.cast(sample.position.turn(), leader == winner);
        }
    }

    /// Adds White's expected points.
    pub(crate) fn add_expectation(&mut self, position: &Chess, points: f64) {
        if let Some(leader) = clear_leader(position) {
            self.results.cast(position.turn(), (points > 0.5) == leader.is_white());
        }
    }

    pub(crate) fn append(&mut self, next: &Self) {
        self.scores.append(&next.scores);
        self.results.append(&next.results);
        self.positions += next.positions;
        self.pawns += next.pawns;
        self.centipawns += next.centipawns;
    }

    /// What looks wrong with scores that were read from `side`, and with results that were read
    /// from `result_side`, unless they named their winners.
    pub(crate) fn warnings(
        &self,
        side: Side,
        result_side: Option<Side>,
        word: Wording,
    ) -> Vec<String> {
        let warning = |clash: &str,
                       (when, likely): (&str, Option<Side>),
                       advice: fn(Side) -> Advice| {
            let Some(likely) = likely else {
                return format!("{clash}{when}: they seem to be from the side that has just moved");
            };
            let whose = if likely == Side::Mover {
                "the side to move".to_owned()
            } else {
                format!("{likely:?}'s side")
            };
            format!("{clash}{when}: if they are from {whose}, {}", word(advice(likely)))
        };
        let mut warnings = Vec::new();
        if let Some(objection) = self.scores.objection(side) {
            warnings.push(warning(
                "the scores run against the material on the board",
                objection,
                Advice::Side,
            ));
        } else if let Some(objection) = self.results.objection(result_side.unwrap_or(side)) {
            warnings.push(match result_side {
                Some(_) => warning(
                    "the results run against the scores or the material",
                    objection,
                    Advice::ResultSide,
                ),
                None => warning("the scores run against the results", objection, Advice::Side),
            });
        }
        if self.positions >= 5 {
            let rate = self.centipawns / self.pawns;
            if rate < CENTIPAWNS_PER_PAWN.start {
                let advice = word(Advice::Unit(Unit::Pawns));
                warnings.push(format!(
                    "the scores look 100 times too small: if they are in pawns, {advice}"
                ));
            } else if rate >= CENTIPAWNS_PER_PAWN.end {
                let advice = word(Advice::Unit(Unit::Centipawns));
                warnings.push(format!(
                    "the scores look 100 times too large: if they are in centipawns, {advice}"
                ));
            }
        }
        warnings
    }
}

/// White's lead, in pawns.
pub(crate) fn material_lead(position: &Chess) -> i32 {
    let board = position.board();
    let minors = board.knights() | board.bishops();
    [(board.pawns(), 1), (minors, 3), (board.rooks(), 5), (board.queens(), 9)]
        .into_iter()
        .map(|(set, pawns)| pawns * (2 * (set & board.white()).count() as i32 - set.count() as i32))
        .sum()
}

pub(crate) fn clear_leader(position: &Chess) -> Option<Color> {
    let lead = material_lead(position);
    let leader = (lead.abs() >= CLEAR_LEAD).then_some(Color::from_white(lead > 0))?;
    // The side to move is often behind only until it recaptures.
    (leader == position.turn() || !can_take_a_piece(position)).then_some(leader)
}

fn can_take_a_piece(position: &Chess) -> bool {
    let board = position.board();
    let mut pieces = (position.them() & !board.pawns()).into_iter();
    pieces.any(|square| board.attacks_to(square, position.turn(), board.occupied()).any())
}
