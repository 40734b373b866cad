//! The x-rays of knights, bishops, rooks and queens, and their reach on an empty board.

use elbowroom_rules::pawns::fill_forward;
use shakmaty::{Bitboard, Role, Square};

use crate::attack_maps::{piece_attacks, rays};
use crate::king_attack::KingAttack;
use crate::layout::{PIECES, SLIDERS, terms};
use crate::sets::by_kind;
use crate::sink::{Sink, Source};
use crate::view::{View, piece_index};

/// A lead in reach of up to this much can be a single minor piece.
const SMALL_LEAD: i32 = 13;
const ROADS: [&str; 4] = ["0", "1", "2", ""];

#[inline(always)]
pub(super) fn walk(view: &View<'_>, attack: &mut KingAttack, sink: &mut impl Sink) {
    walk_kind(view, Role::Knight, attack, sink);
    let diagonals = walk_kind(view, Role::Bishop, attack, sink);
    walk_kind(view, Role::Rook, attack, sink);
    walk_kind(view, Role::Queen, attack, sink);
    side(view, diagonals, sink);
}

/// Returns the squares that sliders of this kind would reach on an empty board.
#[inline(always)]
fn walk_kind(
    view: &View<'_>,
    role: Role,
    attack: &mut KingAttack,
    sink: &mut impl Sink,
) -> Bitboard {
    let mut all_rays = Bitboard::EMPTY;
    for from in view.our(role) {
        attack.add(view, view.attacks.attacks_from(from));
        by_kind::piece(view, role, from, sink);
        mobility(view, role, from, sink);
        if role != Role::Knight {
            let to_pawns = piece_attacks(role, from, view.placement.by_role.pawn);
            xrays(view, role, from, to_pawns, sink);
            all_rays |= rays(role, from);
            if role == Role::Rook {
                rook_file(view, from, to_pawns, sink);
            }
        }
    }
    all_rays
}

terms! {
    MOBILITY after super::pawns::PASSED: fn mobility(view: &View<'_>, role: Role, from: Square) {
        let empty = view.attacks.attacks_from(from) & !view.occupied & !view.dominated(role);
        let kind = piece_index(role);
        let exposed = view.exposed();
        /// Empty squares that are not dominated, but that the enemy attacks and no teammate does.
        "{}.empty.exposed": Empty [PIECES: kind] => count(Source::Piece(from), empty & exposed);
        /// A piece with few empty squares that are neither dominated nor exposed.
        "{}.cramped.{}": Xray
            [PIECES: kind, ["0", "1", "2", "3", "4", "5", "6", ""]: (empty & !exposed).count()]
            => times(from.into(), 1);
    }

    XRAYS after MOBILITY: fn xrays(view: &View<'_>, role: Role, from: Square, to_pawns: Bitboard) {
        let slider = piece_index(role) - 1;
        let by = Source::Piece(from);
        /// X-rays with no pawn in the way, which can open in a move or two.
        "{}.xray.open": Xray [SLIDERS: slider]
            => map(by, to_pawns & !view.attacks.attacks_from(from));
        /// X-rays behind a pawn.
        "{}.xray.shut": Xray [SLIDERS: slider] => map(by, rays(role, from) & !to_pawns);
    }

    FILE after XRAYS: fn rook_file(view: &View<'_>, from: Square, to_pawns: Bitboard) {
        let file = to_pawns & Bitboard::from_file(from.file()) & !view.our(Role::Pawn);
        /// The squares on a rook's file that no pawn shuts off.
        "rook.file.{}": Xray [["", "1", "2", "3", "4", "5", "6", "7"]: file.count()]
            => times(from.into(), 1);
    }

    SIDE after FILE: fn side(view: &View<'_>, diagonals: Bitboard) {
        let light = (diagonals & Bitboard::LIGHT_SQUARES).count();
        let dark = (diagonals & Bitboard::DARK_SQUARES).count();
        /// The lesser of the bishops' empty-board reach on light squares and on dark ones.
        "bishop.both-colours": Xray => times(view.our(Role::Bishop), light.min(dark) as i32);
        /// The squares that pawns attack on a colour that a bishop reaches too.
        "pawn.empty.bishop-colour": Empty
            => count(view.by(Role::Pawn), view.us.by_role.pawn & view.bishop_colours());
        let lead = (view.us.piece_reach - view.them.piece_reach).max(0);
        let roads = (fill_forward(view.side, view.our(Role::Pawn)) & (!view.side).backrank()).count();
        /// The lead in the pieces' empty-board reach, up to 13 and past it, by the files on which
        /// the leader has a pawn's road. A lead with no pawns is often no win.
        "lead.{}.roads{}": Xray [["small"]: 0, ROADS: roads]
            => times(view.pieces(), lead.min(SMALL_LEAD));
        "lead.{}.roads{}": Xray [["large"]: 0, ROADS: roads]
            => times(view.pieces(), (lead - SMALL_LEAD).max(0));
    }
}
