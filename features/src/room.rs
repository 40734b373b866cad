//! A piece's *room*: the squares that it can get to on later moves.
//!
//! | Piece | Its later squares |
//! |---|---|
//! | Bishop, rook, queen | Those within three moves |
//! | Knight | Those within five moves |
//! | King | Those within two moves, by empty squares or captures that no enemy attacks |
//! | Pawn | Its road to promotion, up to the next pawn of either side |
//!
//! On the way:
//!
//! - Pieces step aside, and so do teammate pawns that can move. An enemy pawn has to be taken,
//!   which ends a move.
//! - A piece never stops where an enemy pawn attacks.
//! - **Walls** can be neither passed nor stood on. They are the enemy king, the side's stuck pawns,
//!   and a knight or bishop that attacks nothing but stuck pawns.
//! - A pawn is **stuck** when it has nothing to take, and an enemy pawn blocks it, or two enemy
//!   pawns and fewer of its own attack its next square. So are up to two such pawns right behind
//!   it.
//! - A **trapped** piece gets no further than its first move. It attacks no enemy but pawns, and on
//!   each square that it could go to, an enemy pawn attacks it, or another enemy does and no
//!   teammate defends it.
//!
//! A later square takes a turn for each move, and one for each piece that has to step aside. A
//! teammate pawn takes two to leave a file that the piece goes along. The enemy is taken to stand
//! still otherwise, and pins are ignored.

mod flood;
mod routes;

use elbowroom_rules::pawns::{forward, pawn_attacks};
pub(crate) use flood::{leaps, steps};
use shakmaty::{Bitboard, Role, Square};

use crate::attack_maps::piece_attacks;
use crate::placement::when;
use crate::view::View;

/// What stands in the way of one side's pieces.
pub(crate) struct Terrain {
    /// Where a slider's move ends: at a wall or an enemy pawn. The walls are the side's stuck
    /// pawns, the minor pieces that they shut in, and the enemy king.
    blockers: Bitboard,
    /// Where a piece can stop on its way.
    pub(crate) footholds: Bitboard,
}

impl Terrain {
    #[inline(always)]
    pub(crate) fn new(view: &View<'_>) -> Self {
        let stuck = stuck_pawns(view);
        let mut walls = stuck | view.their(Role::King);
        // A minor piece that is walled in attacks a stuck pawn, and few do.
        let minors = view.our(Role::Knight) | view.our(Role::Bishop);
        let by = &view.us.by_role;
        if stuck.intersects(by.knight | by.bishop) {
            for from in minors {
                let walled_in = view.attacks.attacks_from(from).is_subset(stuck);
                walls |= when(walled_in, from.into());
            }
        }
        let blockers = walls | view.their(Role::Pawn);
        Self { blockers, footholds: !walls & !view.them.by_role.pawn }
    }

    /// What a piece other than a pawn would attack from `from`, if the pieces stepped aside.
    #[inline(always)]
    pub(crate) fn attacks(&self, role: Role, from: Square) -> Bitboard {
        piece_attacks(role, from, self.blockers)
    }

    /// The squares from which the piece on `from` can make a second move. `first` is its
    /// [`attacks`](Self::attacks). A trapped piece has none: it has no piece to take, and would
    /// be lost for nothing on each of them.
    #[inline(always)]
    pub(crate) fn exits(&self, view: &View<'_>, from: Square, first: Bitboard) -> Bitboard {
        let attacked = view.attacks.attacks_from(from);
        let defended = view.us.twice | (view.us.once & !attacked);
        let trades = view.theirs & !view.placement.by_role.pawn & attacked;
        let exits = first & self.footholds;
        when(((exits & (defended | !view.them.once)) | trades).any(), exits)
    }
}

/// The pawns with nothing to take that an enemy pawn blocks, whose next square two enemy pawns
/// attack and fewer teammate pawns, or that stand behind such a pawn.
#[inline(always)]
fn stuck_pawns(view: &View<'_>) -> Bitboard {
    let side = view.side;
    let pawns = view.our(Role::Pawn);
    let enemy_pawns = view.their(Role::Pawn);
    let [west, east] = pawn_attacks(side, pawns);
    let [their_west, their_east] = pawn_attacks(!side, enemy_pawns);
    let lost = their_west & their_east & !(west & east);
    let [taking_west, taking_east] = pawn_attacks(!side, view.theirs);
    let idle = pawns & !taking_west & !taking_east;
    let stuck = idle & forward(!side, enemy_pawns | lost);
    let doubled = idle & forward(!side, stuck);
    stuck | doubled | (idle & forward(!side, doubled))
}
