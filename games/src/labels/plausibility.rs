//! Notices labels that are written from another side, or in another unit, than they were read in.
//!
//! The textbook piece values here only check a file. No model ever sees them.

use std::collections::BTreeSet;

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

/// Up to this much for a pawn of lead, scores are surely in pawns, and not merely small.
const PAWNS_AS_CENTIPAWNS: u64 = 2;
/// One sacrifice sets many scores against the material, so fewer games than this prove nothing.
const MIN_GAMES: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct Plausibility {
    /// How scores compare with material, where one side has a clear lead.
    scores: Votes,
    /// How results compare with scores or, where there are none, with material.
    results: Votes,
    positions: u64,
    pawns: u64,
    centipawns: u64,
    /// The first few distinct games. The positions of one game are not independent evidence.
    games: BTreeSet<u64>,
}

/// A reason to think that a file's labels were misread.
pub(crate) struct Objection {
    pub(crate) text: String,
    /// What a user would say to have them taken as they were read.
    pub(crate) as_read: Advice,
    /// Whether chance cannot explain it.
    pub(crate) is_certain: bool,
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

    /// Whether, with either side to move, over three in four agree, or else disagree, by a margin of
    /// three standard deviations.
    fn is_decisive(&self, agree: bool) -> bool {
        self.0.iter().any(|&[with, against]| {
            let (most, rest) = if agree { (with, against) } else { (against, with) };
            most > 3 * rest && (most - rest) as f64 > 3.0 * ((most + rest) as f64).sqrt()
        })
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

    pub(crate) fn add_game(&mut self, id: u64) {
        if self.games.len() < MIN_GAMES {
            self.games.insert(id);
        }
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
        next.games.iter().for_each(|&id| self.add_game(id));
        self.positions += next.positions;
        self.pawns += next.pawns;
        self.centipawns += next.centipawns;
    }

    /// What looks wrong with scores that were read from `side`, and with results that were read
    /// from `result_side`, unless they named their winners.
    pub(crate) fn objections(
        &self,
        side: Side,
        result_side: Option<Side>,
        word: Wording,
    ) -> Vec<Objection> {
        let of_side = |clash: &str, votes: &Votes, side, advice: fn(Side) -> Advice| {
            let (when, likely) = votes.objection(side)?;
            let is_certain = votes.is_decisive(false) && self.games.len() == MIN_GAMES;
            let remedy = match likely {
                None => "they seem to be from the side that has just moved".to_owned(),
                Some(Side::Mover) => {
                    format!("if they are from the side to move, {}", word(advice(Side::Mover)))
                }
                Some(likely) => {
                    format!("if they are from {likely:?}'s side, {}", word(advice(likely)))
                }
            };
            Some(Objection {
                text: format!("{clash}{when}: {remedy}"),
                as_read: advice(side),
                is_certain,
            })
        };
        let clash = "the scores run against the material on the board";
        let by_side =
            of_side(clash, &self.scores, side, Advice::Side).or_else(|| match result_side {
                Some(side) => {
                    let clash = "the results run against the scores or the material";
                    of_side(clash, &self.results, side, Advice::ResultSide)
                }
                None => {
                    of_side("the scores run against the results", &self.results, side, Advice::Side)
                }
            });
        by_side.into_iter().chain(self.objection_to_unit(word)).collect()
    }

    fn objection_to_unit(&self, word: Wording) -> Option<Objection> {
        let rate = (self.positions >= 5).then(|| self.centipawns / self.pawns)?;
        let (size, name, likely, as_read) = if rate < CENTIPAWNS_PER_PAWN.start {
            ("small", "pawns", Unit::Pawns, Unit::Centipawns)
        } else if rate < CENTIPAWNS_PER_PAWN.end {
            return None;
        } else {
            ("large", "centipawns", Unit::Centipawns, Unit::Pawns)
        };
        let advice = word(Advice::Unit(likely));
        let text = format!("the scores look 100 times too {size}: if they are in {name}, {advice}");
        // Scores that do not follow the material at all have no size to be judged by.
        let follows_material = self.scores.is_decisive(true) || self.scores.is_decisive(false);
        let is_certain = follows_material
            && !(PAWNS_AS_CENTIPAWNS + 1..CENTIPAWNS_PER_PAWN.start).contains(&rate);
        Some(Objection { text, as_read: Advice::Unit(as_read), is_certain })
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
