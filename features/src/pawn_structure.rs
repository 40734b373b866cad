//! One side's pawn structure, as sets of squares.

use elbowroom_rules::pawns::{fill_forward, forward, pawn_attacks, pawn_pushes};
use shakmaty::{Bitboard, Role, Square};

use crate::placement::distance;
use crate::view::View;

/// A pawn's *road* is the squares ahead of it on its file. Kinds of pawn are given by the first
/// square of their roads.
pub(crate) struct PawnStructure {
    pub(crate) next: Bitboard,
    /// The open pushes that are not dominated.
    pub(crate) pushes: Bitboard,
    /// With an enemy pawn ahead on the file.
    pub(crate) opposed: Bitboard,
    /// With a teammate pawn ahead on the file.
    pub(crate) doubled: Bitboard,
    /// With no teammate pawn on a neighbouring file.
    pub(crate) isolated: Bitboard,
    /// An enemy pawn holds or attacks the next square, and no teammate pawn can ever attack it.
    pub(crate) backward: Bitboard,
    /// No pawn holds the road, and no enemy pawn attacks it.
    pub(crate) passed: Bitboard,
    /// Beside or ahead of the side's own king, up to two files away.
    pub(crate) sheltering: Bitboard,
}

impl PawnStructure {
    #[inline(always)]
    pub(crate) fn new(view: &View<'_>) -> Self {
        let side = view.side;
        let pawns = view.our(Role::Pawn);
        let enemy_pawns = view.their(Role::Pawn);
        let next = forward(side, pawns);
        let opposed = fill_forward(!side, enemy_pawns);
        let span = fill_forward(side, view.us.by_role.pawn);
        let isolated = next & !fill_forward(!side, span);
        let doubled = fill_forward(!side, pawns);
        let barred = opposed | doubled | forward(side, view.enemy_pawn_span);
        let [west, east] = pawn_attacks(side, forward(!side, view.us.by_role.king));
        Self {
            next,
            pushes: pawn_pushes(side, pawns, view.occupied) & !view.outnumbered,
            opposed,
            doubled,
            isolated,
            backward: next & !span & !isolated & (view.them.by_role.pawn | enemy_pawns),
            passed: next & !barred,
            sheltering: next & fill_forward(side, view.us.by_role.king | west | east),
        }
    }
}

/// The labels of [`Passer::left`] and of [`Passer::state`].
pub(crate) const ROAD: [&str; 6] = ["1", "2", "3", "4", "5", "6"];
pub(crate) const ROAD_STATES: [&str; 5] = ["blocked", "dominated", "open", "held", "clear"];

/// A passed pawn.
pub(crate) struct Passer {
    pub(crate) pawn: Bitboard,
    /// The squares of its road, less one.
    pub(crate) left: usize,
    pub(crate) state: usize,
    /// Whether a pawn defends it or stands beside it.
    pub(crate) supported: bool,
    /// The distance of each king from its next square.
    pub(crate) own_king: usize,
    pub(crate) enemy_king: usize,
    /// Whether the enemy king cannot reach the end of its road in time.
    pub(crate) runs: bool,
    /// 1 when the enemy has a piece to help its king.
    pub(crate) chased: usize,
}

impl Passer {
    #[inline(always)]
    pub(crate) fn new(view: &View<'_>, next: Square) -> Self {
        let side = view.side;
        let step = Bitboard::from(next);
        let pawn = forward(!side, next.into());
        let road = fill_forward(side, step);
        let left = road.count() - 1;
        let end = Square::from_coords(next.file(), (!side).backrank());
        let hindered = view.theirs | view.outnumbered;
        Self {
            pawn,
            left,
            // Each state implies the ones before it, so their sum is the label.
            state: usize::from((step & view.theirs).is_empty())
                + usize::from((step & hindered).is_empty())
                + usize::from((road & hindered).is_empty())
                + usize::from((road & (view.theirs | view.them.once)).is_empty()),
            supported: ((step | pawn) & view.us.by_role.pawn).any(),
            own_king: distance(view.placement.king(side), next),
            enemy_king: distance(view.enemy_king, next),
            runs: distance(view.enemy_king, end) + view.moving > left.min(4) + 2,
            chased: usize::from(view.them.piece_reach > 0),
        }
    }
}

/// The endings in which pawns count for more or less than usual: 0 for none of them, then no
/// pieces, opposite bishops, those and more, and a rook each.
#[inline(always)]
pub(crate) fn ending(view: &View<'_>) -> usize {
    let by_role = &view.placement.by_role;
    let pieces = view.occupied & !by_role.pawn & !by_role.king;
    let one_each = |pair: Bitboard| pair.count() == 2 && (pair & view.ours).count() == 1;
    if one_each(by_role.bishop) && (by_role.bishop & Bitboard::LIGHT_SQUARES).count() == 1 {
        if pieces == by_role.bishop { 2 } else { 3 }
    } else if pieces == by_role.rook && one_each(pieces) {
        4
    } else {
        usize::from(pieces.is_empty())
    }
}
