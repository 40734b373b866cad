//! What the rules say of an ending, whatever the model thinks of it: that the side ahead cannot
//! force mate, or that it can and only has to drive the other king.
//!
//! | The side ahead has | Its score is |
//! |---|---|
//! | No pawn, and pieces that cannot force mate, such as one minor piece or two knights | Divided by 32, or by 4 for two knights against pawns |
//! | Only rook's pawns on one file, with or without the wrong bishop, and the other king has reached the corner | Divided by 32 |
//! | King and pawn against king, in a drawn position. This ending is solved exactly | Divided by 32 |
//! | No pawn, and one or two pieces that are usually held, such as a rook against a minor piece, or rook and bishop against rook | Divided by 4 |
//! | A mating force against a bare king, or a queen against one lesser piece and no pawn | Raised as the other king loses room, nears a corner in which it can be mated, and is approached |
//! | Bishop and knight against a bare king | The model's exchange values of the two, raised by that progress. The model's own score would hide it |
//!
//! A king's room is the number of squares that it could walk to if nothing else moved.

use elbowroom_features::search_support::{AttackMaps, Placement};
use shakmaty::{Bitboard, Color, File, Rank, Role, Square};

use super::kpk::{self, king_steps};
use super::tuning::Margins;
use crate::position::ExchangeValues;

/// A score is divided by this where no defence loses, short of a blunder that the search sees.
const DEAD_DRAW: i32 = 32;
/// And by this where the defence usually holds.
const LIKELY_DRAW: i32 = 4;

const ROOK_FILES: Bitboard =
    Bitboard(Bitboard::from_file(File::A).0 | Bitboard::from_file(File::H).0);

/// A static score for the mover, as the search is to take it.
#[inline(always)]
pub(super) fn judge(
    placement: &Placement,
    maps: &AttackMaps,
    values: &ExchangeValues,
    margins: &Margins,
    score: i32,
) -> i32 {
    let leader = placement.turn ^ (score < 0);
    let may_promote = (placement.pieces(leader, Role::Pawn) & !ROOK_FILES).any();
    if may_promote && placement.pieces(!leader, Role::Pawn).any() {
        return score;
    }
    let ending = Ending { placement, leader };
    match ending.draw_divisor() {
        Some(divisor) => score / divisor,
        // A model's ups and downs would hide the long way to the right corner.
        None if ending.is_bishop_and_knight() => {
            let pieces = values.of(Some(Role::Bishop)) + values.of(Some(Role::Knight));
            // The king has to be let off the edge on the way, so its room counts for less.
            score.signum() * (pieces + ending.drive(maps, margins, 32))
        }
        None if ending.is_hunt() => score + score.signum() * ending.drive(maps, margins, 8),
        None => score,
    }
}

struct Ending<'a> {
    placement: &'a Placement,
    /// The side that the model favours.
    leader: Color,
}

impl Ending<'_> {
    fn own(&self, role: Role) -> Bitboard {
        self.placement.pieces(self.leader, role)
    }

    fn theirs(&self, role: Role) -> Bitboard {
        self.placement.pieces(!self.leader, role)
    }

    /// A side's knights, bishops, rooks and queens.
    fn pieces(&self, side: Color) -> Bitboard {
        self.placement.side(side) & !self.placement.by_role.pawn & !self.placement.by_role.king
    }

    fn has_bishop_pair(&self) -> bool {
        let bishops = self.own(Role::Bishop);
        bishops.intersects(Bitboard::LIGHT_SQUARES) && bishops.intersects(Bitboard::DARK_SQUARES)
    }

    /// Whether the leader's pieces can force mate on a bare king.
    fn can_force_mate(&self) -> bool {
        let knights = self.own(Role::Knight);
        (self.own(Role::Rook) | self.own(Role::Queen)).any()
            || self.has_bishop_pair()
            || (knights.any() && self.own(Role::Bishop).any())
            || knights.count() > 2
    }

    fn draw_divisor(&self) -> Option<i32> {
        if let (Some(pawn), 3) = (self.own(Role::Pawn).first(), self.placement.occupied().count()) {
            (!kpk::is_won(self.placement, self.leader, pawn)).then_some(DEAD_DRAW)
        } else if self.own(Role::Pawn).any() {
            self.is_corner_held().then_some(DEAD_DRAW)
        } else if self.can_force_mate() {
            self.is_held_without_pawns().then_some(LIKELY_DRAW)
        } else if self.own(Role::Knight).more_than_one() && self.theirs(Role::Pawn).any() {
            // The pawn's moves take away the stalemate that saves a bare king.
            Some(LIKELY_DRAW)
        } else {
            Some(DEAD_DRAW)
        }
    }

    /// Whether the leader has only one rook's file of pawns, and perhaps bishops that never see the
    /// queening square, which the other king has reached. Nothing can then drive it away.
    fn is_corner_held(&self) -> bool {
        let pawns = self.own(Role::Pawn);
        let king = self.placement.king(!self.leader);
        [File::A, File::H].into_iter().any(|file| {
            let corner = Square::from_coords(file, self.leader.relative_rank(Rank::Eighth));
            let is_wrong_bishop = |square: Square| {
                self.own(Role::Bishop).contains(square) && square.is_light() != corner.is_light()
            };
            pawns.is_subset(file)
                && king.distance(corner) <= 1
                && self.pieces(self.leader).into_iter().all(is_wrong_bishop)
                // A pawn on the knight's file may be made to step into a capture.
                && self.theirs(Role::Pawn).into_iter().all(|pawn| pawn.file().distance(file) != 1)
        })
    }

    /// Whether one or two pieces and no pawn face a defence that is known to hold them: their
    /// equals, with or without one minor piece; a minor piece for a rook; or a rook for two.
    fn is_held_without_pawns(&self) -> bool {
        let extra = |role| self.own(role).count() as i32 - self.theirs(role).count() as i32;
        let minors = extra(Role::Knight) + extra(Role::Bishop);
        let bishops_against_knight = self.has_bishop_pair()
            && self.pieces(!self.leader) == self.theirs(Role::Knight)
            && minors == 1;
        let held = matches!(
            (extra(Role::Queen), extra(Role::Rook), minors),
            (0, 0, ..=1) | (0, 1, ..=-1) | (0, -1, ..=2)
        );
        held && self.pieces(self.leader).count() <= 2 && !bishops_against_knight
    }

    /// Whether the other king is alone against a mating force, or has one piece against a queen.
    fn is_hunt(&self) -> bool {
        let defenders = self.pieces(!self.leader);
        let outgunned = self.own(Role::Queen).any()
            && self.theirs(Role::Queen).is_empty()
            && !defenders.more_than_one();
        self.theirs(Role::Pawn).is_empty()
            && (outgunned || (defenders.is_empty() && self.can_force_mate()))
    }

    fn is_bishop_and_knight(&self) -> bool {
        self.placement.occupied().count() == 4
            && self.own(Role::Bishop).any()
            && self.own(Role::Knight).any()
    }

    /// What the leader has gained towards mate. It is never negative, so a hunt is not avoided.
    /// Each `squares_a_step` that the other king has lost earn one `drive_room`.
    fn drive(&self, maps: &AttackMaps, margins: &Margins, squares_a_step: i32) -> i32 {
        let hunter = self.placement.king(self.leader);
        let king = self.placement.king(!self.leader);
        let room = room(king, !maps.attacked_by(self.leader)).count() as i32;
        let file = i32::from(king.file());
        let rank = i32::from(king.rank());
        let has_major = (self.own(Role::Rook) | self.own(Role::Queen)).any();
        let cornered = match self.own(Role::Bishop).first() {
            // Bishop and knight mate only in a corner of the bishop's colour.
            Some(bishop) if !has_major && !self.has_bishop_pair() => {
                let steps = if bishop.is_light() { file - rank } else { file + rank - 7 };
                margins.drive_to_bishop_corner * steps.abs()
            }
            _ => margins.drive_to_corner * (6 - file.min(7 - file) - rank.min(7 - rank)),
        };
        cornered
            + margins.drive_room * (64 - room) / squares_a_step
            + margins.drive_approach * (7 - hunter.distance(king) as i32)
    }
}

/// The squares that a king could walk to over `open` ones, if nothing else moved.
fn room(king: Square, open: Bitboard) -> Bitboard {
    let mut room = Bitboard::from(king);
    loop {
        let wider = room | (king_steps(room) & open);
        if wider == room {
            return room;
        }
        room = wider;
    }
}
