//! Gives each score in a game's comments to the position that it is of.

use shakmaty::Position;

use super::comment::Remark;
use super::replay::{PlacedRemark, Replay};
use crate::input::notation::Written;
use crate::input::stats::{Fault, ReadStats};
use crate::input::{Cause, Notation, Options, Sample, Score, Side};

/// Fills in the scores of the replay's samples, and adds what it left out to `faults`.
pub(super) fn place(
    replay: &mut Replay,
    options: &Options,
    stats: &mut ReadStats,

    faults: &mut Vec<Fault>,
) {
    let habits = Habits::of(&replay.remarks);
    if habits.runner_side == Side::White && options.side.is_none() {
        stats.games_from_whites_side += 1;
    }
    let mut last_notation = None;
    let mut settle = |index: usize, notation: Notation, written, offset| {
        let sample = replay.samples.get_mut(index).filter(|sample| sample.score.is_none())?;
        if last_notation.replace(notation) != Some(notation) {
            stats.notations.insert(notation);
        }
        let side = if notation.side() == Side::Mover { habits.runner_side } else { Side::White };
        match stats.settle(written, &sample.position, side, options) {
            Ok(score) => sample.score = Some(score),
            Err(fault) => return Some(Fault { offset, ..fault }),
        }
        None
    };

    for &PlacedRemark { ref remark, moves, offset } in &replay.remarks {
        match *remark {
            Remark::Score(notation, written) if notation == Notation::Eval || !habits.has_eval => {
                let (notation, written) = habits.interpret(notation, written);
                if let Some(index) = moves.checked_sub(notation.scores_before_the_move().into()) {
                    faults.extend(settle(index, notation, written, offset));
                }
            }
            Remark::Book if !habits.has_eval => faults.push(Cause::BookMove.into()),
            Remark::Unreadable(ref text) => {
                faults.push(Fault::new(Cause::BadScore, offset, format!("{text} is not a score")));
            }
            _ => {}
        }
    }
    // A profile fills in where the moves have no scores of their own.
    for PlacedRemark { remark, offset, .. } in replay.remarks.iter().filter(|_| !habits.has_eval) {
        let Remark::Profile { first, scores } = remark else { continue };
        for (index, written) in (*first..).zip(scores) {
            if let Some(written) = *written {
                faults.extend(settle(index, Notation::ChessBaseProfile, written, *offset));
            }
        }
    }
    // Some engines count down to a mate in none while it is still a move away.
    for Sample { score, position, .. } in &mut replay.samples {
        if let Some(Score::Mate { moves: moves @ 0, .. }) = score
            && !position.is_checkmate()
        {
            *moves = 1;
        }
    }
}

/// What only a whole game tells about its comments.
struct Habits {
    /// One annotator's `[%eval]` outranks the players' own scores.
    has_eval: bool,
    /// Arena and CCRL show the expected move on most comments, and count mates in moves.
    is_arena: bool,
    /// The side of scores that are usually the mover's.
    runner_side: Side,
}

/// An advantage, in pawns, that two engines seldom both claim.
const CLEAR_ADVANTAGE: f64 = 1.5;

impl Habits {
    fn of(remarks: &[PlacedRemark]) -> Self {
        let (mut has_eval, mut is_arena) = (false, false);
        // Some interfaces write from White's side. Then the engines' signs agree, move after move.
        let (mut alike, mut opposed, mut previous) = (0, 0, None);
        for PlacedRemark { remark, moves, .. } in remarks {
            let Remark::Score(notation, written) = *remark else { continue };
            has_eval |= notation == Notation::Eval && matches!(written, Written::Number(..));
            is_arena |= notation == Notation::Arena;
            let is_losing = match written {
                _ if notation.side() != Side::Mover => continue,
                Written::Number(pawns, _) if pawns.abs() < CLEAR_ADVANTAGE => continue,
                Written::Number(pawns, _) => pawns < 0.0,
                Written::Mate { losing, .. } => losing,
            };
            match previous.replace((moves + 1, is_losing)) {
                Some(previous) if previous == (*moves, is_losing) => alike += 1,
                Some(previous) if previous == (*moves, !is_losing) => opposed += 1,
                _ => {}
            }
        }
        let runner_side =
            if alike >= 6 && alike > 10 * opposed { Side::White } else { Side::Mover };
        Self { has_eval, is_arena, runner_side }
    }

    fn interpret(&self, notation: Notation, written: Written) -> (Notation, Written) {
        match notation {
            Notation::Cutechess if self.is_arena => (Notation::Arena, written),
            Notation::Cutechess => (notation, written.counted_in_plies()),
            _ => (notation, written),
        }
    }
}
