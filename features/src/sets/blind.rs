//! `blind`: every kind of piece shares every weight.

use elbowroom_rules::pawns::{fill_forward, forward, pawn_attacks, pawn_pushes};
use shakmaty::{Bitboard, Color, Role};

use super::Definition;
use crate::attack_maps::{AttackMaps, piece_attacks, rays};
use crate::layout::{ONE_TO_NINE, TURN, Theme, UP_TO_THREE, terms};
use crate::placement::Placement;
use crate::sink::{Sink, Source};
use crate::view::View;

pub(super) const DEFINITION: Definition = Definition { tapered: true, ..Definition::new(&SIDE) };

#[inline(always)]
pub(super) fn walk(placement: &Placement, attacks: &AttackMaps, sink: &mut impl Sink) {
    let dominated = attacks.dominated(placement);
    walk_side(
        &View::new(placement, attacks, Color::White),
        [dominated.white, dominated.black],
        sink,
    );
    sink.change_sides();
    walk_side(
        &View::new(placement, attacks, Color::Black),
        [dominated.black, dominated.white],
        sink,
    );
}

#[inline(always)]
fn walk_side(view: &View<'_>, [dominated, dominating]: [Bitboard; 2], sink: &mut impl Sink) {
    let side = view.side;
    let pawns = view.our(Role::Pawn);
    let ring = view.them.by_role.king;
    let [west, east] = pawn_attacks(side, pawns);
    let [from_east, from_west] = Source::pawn_attacks(side);
    let pushes = pawn_pushes(side, pawns, view.occupied);
    squares(view, from_east, west, dominated, sink);
    squares(view, from_west, east, dominated, sink);
    squares(view, Source::PawnBehind, pushes, dominated, sink);
    let mut road = fill_forward(side, forward(side, pawns));
    for depth in 0..2 {
        let deeper = fill_forward(side, forward(side, road & view.occupied));
        xrays(view, Source::PawnBehind, depth, road & !deeper & !pushes, sink);
        road = deeper;
    }
    xrays(view, Source::PawnBehind, 2, road & !pushes, sink);

    let mut hits = (west & ring).count() + (east & ring).count();
    for from in view.ours & !pawns {
        let attacked = view.attacks.attacks_from(from);
        hits += (attacked & ring).count();
        squares(view, Source::Piece(from), attacked, dominated, sink);
    }
    sliders(view, Role::Bishop, sink);
    sliders(view, Role::Rook, sink);
    sliders(view, Role::Queen, sink);
    whole_side(view, view.theirs & dominating, hits, sink);
}

#[inline(always)]
fn sliders(view: &View<'_>, role: Role, sink: &mut impl Sink) {
    for from in view.our(role) {
        let attacked = view.attacks.attacks_from(from);
        let through_one = piece_attacks(role, from, view.occupied & !attacked);
        xrays(view, Source::Piece(from), 1, through_one & !attacked, sink);
        xrays(view, Source::Piece(from), 2, rays(role, from) & !through_one, sink);
    }
}

terms! {
    SQUARES after Theme::START:
    fn squares(view: &View<'_>, by: Source, reached: Bitboard, dominated: Bitboard) {
        let vacant = reached & !view.occupied;
        /// Reached, and not attacked by the enemy.
        "empty": Empty => map(by, vacant & !view.them.once);
        /// Reached and attacked by the enemy, but not dominated.
        "empty.contested": Empty => map(by, vacant & view.them.once & !dominated);
        "dominated": Dominated => map(by, vacant & dominated);
        "teammate": Teammate => map(by, reached & view.ours);
        "opponent": Opponent => map(by, reached & view.theirs);
    }

    XRAYS after SQUARES: fn xrays(view: &View<'_>, by: Source, depth: usize, squares: Bitboard) {
        /// By the number of pieces in the way: 2 is two or more. Only a pawn's road can have none.
        "xray.depth{}": Xray [["0", "1", "2"]: depth] => map(by, squares);
    }

    SIDE after XRAYS: fn whole_side(view: &View<'_>, loose: Bitboard, hits: usize) {
        "own": Own => count(Source::Occupant, view.ours);
        "tempo": None => times(Bitboard::EMPTY, view.moving as i32);
        /// Each square that the side attacks, once.
        "cover": Empty => home_map(Source::Attackers(view.ours), view.us.once);
        /// Enemy pieces that are attacked more often than defended, by whose move it is.
        "loose.{}.{}": Opponent [TURN: view.moving, ["", "1", "2", "3"]: loose.count()]
            => times(loose, 1);
        let weak = view.them.by_role.king & view.us.once & !view.them.twice;
        /// Attacks on the squares next to the enemy king, by how many of those only it defends.
        "pressure.{}.weak{}": Empty [ONE_TO_NINE: hits, UP_TO_THREE: weak.count()]
            => times(view.their(Role::King), 1);
    }
}
