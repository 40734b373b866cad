//! `material`: five piece values and the tempo, as a control.

use shakmaty::{Bitboard, Color, Role};

use crate::layout::families;
use crate::placement::Placement;
use crate::sink::{Sink, Source};

families! { TALLIES:
    PIECES = "{}", None, [&["pawn", "knight", "bishop", "rook", "queen"]];
    TEMPO = "tempo", None;
}

#[inline(always)]
pub(super) fn walk(placement: &Placement, sink: &mut impl Sink) {
    for side in Color::ALL {
        for (index, &role) in Role::ALL[..5].iter().enumerate() {
            sink.count(side, PIECES.at([index]), Source::Occupant, placement.pieces(side, role));
        }
    }
    sink.times(placement.turn, TEMPO.first, Bitboard::EMPTY, 1);
}
