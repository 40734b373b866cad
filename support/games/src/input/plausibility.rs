//! Notices scores that are written from another side, or in another unit, than they were read in.
//!
//! The textbook piece values here only check a file. No model ever sees them.

use shakmaty::{ByColor, Chess, Position};

use super::advice::Wording;
use super::{Advice, Score, Side, Unit};

/// A lead, in pawns, that an engine's score nearly always agrees with.
const CLEAR_LEAD: i32 = 3;
/// A pawn of lead is worth 50 to 200 centipawns. These bounds are about ten times further out.
const CENTIPAWNS_PER_PAWN: std::ops::Range<u64> = 8..2000;

/// How scores compare with material, where one side has a clear lead.
#[derive(Debug, Default)]
pub(super) struct Plausibility {
    /// By the side to move.
    votes: ByColor<Votes>,
    positions: u64,
    pawns: u64,
    centipawns: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Votes {
    with: u64,
    against: u64,
}

impl Votes {
    /// Whether most run against the material, and by more than chance would.
    fn are_against(self) -> bool {
        let margin = self.against.saturating_sub(self.with) as f64;
        self.against > 2 * self.with && margin > 2.0 * ((self.against + self.with) as f64).sqrt()
    }
}

impl Plausibility {
    pub(super) fn add(&mut self, position: &Chess, score: Score) {
        let Score::Centipawns(centipawns) = score else { return };
        let board = position.board();
        let minors = board.knights() | board.bishops();
        let lead: i32 = [(board.pawns(), 1), (minors, 3), (board.rooks(), 5), (board.queens(), 9)]
            .into_iter()
            .map(|(set, pawns)| {
                pawns * (2 * (set & board.white()).count() as i32 - set.count() as i32)
            })
            .sum();
        if lead.abs() < CLEAR_LEAD || centipawns == 0 {
            return;
        }
        // The side to move is often behind only until it recaptures.
        let is_behind = (lead < 0) == position.turn().is_white();
        if is_behind && can_take_a_piece(position) {
            return;
        }
        let votes = self.votes.get_mut(position.turn());
        if (centipawns > 0) == (lead > 0) {
            votes.with += 1;
        } else {
            votes.against += 1;
        }
        self.positions += 1;
        self.pawns += u64::from(lead.unsigned_abs());
        self.centipawns += u64::from(centipawns.unsigned_abs());
    }

    pub(super) fn append(&mut self, next: &Self) {
        for (votes, next) in self.votes.iter_mut().zip(next.votes) {
            votes.with += next.with;
            votes.against += next.against;
        }
        self.positions += next.positions;
        self.pawns += next.pawns;
        self.centipawns += next.centipawns;
    }

    /// What looks wrong with scores that were read from `side`.
    pub(super) fn doubts(&self, side: Side, word: Wording) -> Vec<String> {
        let mut doubts = Vec::new();
        let against = self.votes.map(Votes::are_against);
        if against.white || against.black {
            let when = match (against.white, against.black) {
                (true, true) => "",
                (true, false) => " when White is to move",
                _ => " when Black is to move",
            };
            // Whether the file's numbers are positive for White, with each side to move.
            let for_white = (side != Side::Black) != against.white;
            let for_white_too = (side == Side::White) != against.black;
            let advice = match (for_white, for_white_too) {
                (true, true) => {
                    format!("if they are from White's side, {}", word(Advice::Side(Side::White)))
                }
                (true, false) => format!(
                    "if they are from the side to move, {}",
                    word(Advice::Side(Side::Mover))
                ),
                (false, false) => {
                    format!("if they are from Black's side, {}", word(Advice::Side(Side::Black)))
                }
                (false, true) => "they seem to be from the side that has just moved".to_owned(),
            };
            doubts
                .push(format!("the scores run against the material on the board{when}: {advice}"));
        }
        if self.positions >= 5 {
            let rate = self.centipawns / self.pawns;
            if rate < CENTIPAWNS_PER_PAWN.start {
                let doubt = "the scores look 100 times too small: if they are in pawns,";
                doubts.push(format!("{doubt} {}", word(Advice::Unit(Unit::Pawns))));
            } else if rate >= CENTIPAWNS_PER_PAWN.end {
                let doubt = "the scores look 100 times too large: if they are in centipawns,";
                doubts.push(format!("{doubt} {}", word(Advice::Unit(Unit::Centipawns))));
            }
        }
        doubts
    }
}

fn can_take_a_piece(position: &Chess) -> bool {
    let board = position.board();
    let mut pieces = (position.them() & !board.pawns()).into_iter();
    pieces.any(|square| board.attacks_to(square, position.turn(), board.occupied()).any())
}
