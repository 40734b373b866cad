//! `six`: the six categories and the tempo. A category's slot is its place in a row.

use shakmaty::{Bitboard, Color, Role};

use crate::layout::families;
use crate::placement::{Placement, pawn_attacks, pawn_pushes};
use crate::reach::{Reach, rays};
use crate::sink::{Sink, Source};

families! { TALLIES:
    OWN = "own", Own;
    EMPTY = "empty", Empty;
    TEAMMATE = "teammate", Teammate;
    OPPONENT = "opponent", Opponent;
    XRAY = "xray", Xray;
    DOMINATED = "dominated", Dominated;
    TEMPO = "tempo", None;
}

#[inline(always)]
pub(crate) fn walk(placement: &Placement, reach: &Reach, sink: &mut impl Sink) {
    let dominated = reach.dominated(placement);
    walk_side(placement, reach, Color::White, dominated.white, sink);
    walk_side(placement, reach, Color::Black, dominated.black, sink);
    sink.times(placement.turn, TEMPO.first, Bitboard::EMPTY, 1);
}

#[inline(always)]
fn walk_side(
    placement: &Placement,
    reach: &Reach,
    side: Color,
    dominated: Bitboard,
    sink: &mut impl Sink,
) {
    let vacant = !placement.occupied();
    let classes = [
        (EMPTY.first, vacant & !dominated),
        (DOMINATED.first, vacant & dominated),
        (TEAMMATE.first, placement.side(side)),
        (OPPONENT.first, placement.side(!side)),
    ];
    sink.count(side, OWN.first, Source::Occupant, placement.side(side));

    let pawns = placement.pieces(side, Role::Pawn);
    let ([west, east], [from_east, from_west]) =
        (pawn_attacks(side, pawns), Source::pawn_attacks(side));
    let pushes = pawn_pushes(side, pawns, !vacant);
    for (slot, class) in classes {
        sink.count(side, slot, from_east, west & class);
        sink.count(side, slot, from_west, east & class);
        sink.count(side, slot, Source::PawnBehind, pushes & class);
    }

    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
        for from in placement.pieces(side, role) {
            let attacked = reach.attacks_from(from);
            for (slot, class) in classes {
                sink.count(side, slot, Source::Piece(from), attacked & class);
            }
            sink.count(side, XRAY.first, Source::Piece(from), rays(role, from) & !attacked);
        }
    }
}
