//! `blind`: every kind of piece shares every weight.

use shakmaty::{Bitboard, Color, Role, attacks};

use crate::layout::families;
use crate::placement::{Placement, fill_forward, forward, pawn_attacks, pawn_pushes};
use crate::reach::{Reach, piece_attacks, rays};
use crate::sink::{Sink, Source};

families! { TALLIES:
    OWN = "own", Own;
    TEMPO = "tempo", None;
    /// Enemy pieces that are attacked more often than defended, by whose move it is.
    LOOSE = "loose.{}.{}", Opponent, [&["waiting", "moving"], &["", "1", "2", "3"]];
    /// Attacks on the squares next to the enemy king, by how many of those only the king defends.
    PRESSURE = "pressure.{}.weak{}", Empty,
        [&["", "1", "2", "3", "4", "5", "6", "7", "8", "9"], &["0", "1", "2", "3"]];
}

families! { MAPS:
    /// Reached, and not attacked by the enemy.
    EMPTY = "empty", Empty;
    /// Reached and attacked by the enemy, but not dominated.
    CONTESTED = "empty.contested", Empty;
    DOMINATED = "dominated", Dominated;
    TEAMMATE = "teammate", Teammate;
    OPPONENT = "opponent", Opponent;
    /// By the number of pieces in the way: 2 is two or more. Only a pawn's road can have none.
    XRAY = "xray.depth{}", Xray, [&["0", "1", "2"]];
    /// Each square that the side attacks, once.
    COVER = "cover", Empty, near OwnKing;
}

#[inline(always)]
pub(super) fn walk(placement: &Placement, reach: &Reach, sink: &mut impl Sink) {
    let dominated = reach.dominated(placement);
    walk_side(placement, reach, Color::White, [dominated.white, dominated.black], sink);
    sink.change_sides();
    walk_side(placement, reach, Color::Black, [dominated.black, dominated.white], sink);
    sink.times(placement.turn, TEMPO.first, Bitboard::EMPTY, 1);
}

#[inline(always)]
fn walk_side(
    placement: &Placement,
    reach: &Reach,
    side: Color,
    [dominated, dominating]: [Bitboard; 2],
    sink: &mut impl Sink,
) {
    let (ours, theirs, occupied) =
        (placement.side(side), placement.side(!side), placement.occupied());
    let enemy = reach.sides.get(!side);
    let classes = [
        (EMPTY.first, !occupied & !enemy.once),
        (CONTESTED.first, !occupied & enemy.once & !dominated),
        (DOMINATED.first, !occupied & dominated),
        (TEAMMATE.first, ours),
        (OPPONENT.first, theirs),
    ];
    let ring = attacks::king_attacks(placement.king(!side));
    sink.count(side, OWN.first, Source::Occupant, ours);

    let pawns = placement.pieces(side, Role::Pawn);
    let ([west, east], [from_east, from_west]) =
        (pawn_attacks(side, pawns), Source::pawn_attacks(side));
    let pushes = pawn_pushes(side, pawns, occupied);
    for (map, class) in classes {
        sink.map(side, map, from_east, west & class);
        sink.map(side, map, from_west, east & class);
    }
    for &(map, class) in &classes[..3] {
        sink.map(side, map, Source::PawnBehind, pushes & class);
    }
    let mut road = fill_forward(side, forward(side, pawns));
    for depth in 0..2 {
        let deeper = fill_forward(side, forward(side, road & occupied));
        sink.map(side, XRAY.at([depth]), Source::PawnBehind, road & !deeper & !pushes);
        road = deeper;
    }
    sink.map(side, XRAY.at([2]), Source::PawnBehind, road & !pushes);

    let mut hits = (west & ring).count() + (east & ring).count();
    for from in ours & !pawns {
        let attacked = reach.attacks_from(from);
        hits += (attacked & ring).count();
        for (map, class) in classes {
            sink.map(side, map, Source::Piece(from), attacked & class);
        }
    }
    xrays(placement, reach, side, Role::Bishop, sink);
    xrays(placement, reach, side, Role::Rook, sink);
    xrays(placement, reach, side, Role::Queen, sink);

    let covered = reach.attacked_by(side);
    sink.home_map(side, COVER.first, Source::Attackers(ours), covered);
    let loose = theirs & dominating;
    sink.times(side, LOOSE.at([usize::from(placement.turn == side), loose.count()]), loose, 1);
    let weak = ring & covered & !enemy.twice;
    sink.times(side, PRESSURE.at([hits, weak.count()]), placement.pieces(!side, Role::King), 1);
}

#[inline(always)]
fn xrays(placement: &Placement, reach: &Reach, side: Color, role: Role, sink: &mut impl Sink) {
    for from in placement.pieces(side, role) {
        let attacked = reach.attacks_from(from);
        let through_one = piece_attacks(role, from, placement.occupied() & !attacked);
        sink.map(side, XRAY.at([1]), Source::Piece(from), through_one & !attacked);
        sink.map(side, XRAY.at([2]), Source::Piece(from), rays(role, from) & !through_one);
    }
}
