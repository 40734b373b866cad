//! The squares that knights, bishops, rooks and queens reach.

use shakmaty::{Bitboard, Role, attacks};

use super::View;
use super::king::Siege;
use super::terms::{
    BOTH_COLOURS, CONTROL, CRAMPED, DOMINATED, EMPTY, EXPOSED, GUARD, LEAD, OPPONENT, OUTPOST,
    ROOK_FILE, SAME_COLOUR, TEAMMATE, XRAY_OPEN, XRAY_SHUT,
};
use crate::placement::{fill_forward, forward};
use crate::reach::{piece_attacks, rays};
use crate::sink::{Sink, Source};

/// A lead in reach of up to this much can be a single minor piece.
const SMALL_LEAD: i32 = 13;

#[inline(always)]
pub(super) fn walk(view: &View<'_>, sink: &mut impl Sink) -> Siege {
    let mut siege = Siege::default();
    walk_kind(view, Role::Knight, &mut siege, sink);
    let diagonals = walk_kind(view, Role::Bishop, &mut siege, sink);
    walk_kind(view, Role::Rook, &mut siege, sink);
    walk_kind(view, Role::Queen, &mut siege, sink);
    colours(view, diagonals, sink);
    lead(view, sink);
    let control = view.us.outnumbers(view.them);
    sink.map(view.side, CONTROL.first, Source::Attackers(view.ours), control);
    siege
}

/// Returns the squares that the kind would reach on an empty board.
#[inline(always)]
fn walk_kind(view: &View<'_>, role: Role, siege: &mut Siege, sink: &mut impl Sink) -> Bitboard {
    let (side, kind) = (view.side, role as usize - Role::Knight as usize);
    let dominated = view.outnumbered | view.reach.attacked_by_lesser(!side, role);
    let exposed = view.them.once & !view.us.twice;
    let ring = attacks::king_attacks(view.enemy_king);
    let zone = ring | forward(!side, ring);
    let mut all_rays = Bitboard::EMPTY;

    for from in view.our(role) {
        let (source, attacked) = (Source::Piece(from), view.reach.attacks_from(from));
        let empty = attacked & !view.occupied & !dominated;
        sink.map(side, EMPTY.at([kind]), source, empty);
        sink.map(side, DOMINATED.at([kind]), source, attacked & !view.occupied & dominated);
        sink.map(side, TEAMMATE.at([kind]), source, attacked & view.ours);
        sink.count(side, OPPONENT.at([kind + 1]), source, attacked & view.theirs);
        sink.count(side, EXPOSED.at([kind]), source, empty & exposed);
        let moves = empty & !exposed;
        sink.times(side, CRAMPED.at([kind, moves.count()]), from.into(), 1);
        siege.pieces += usize::from((attacked & zone).any());
        siege.hits += (attacked & ring).count();

        if role != Role::Knight {
            let to_pawns = piece_attacks(role, from, view.placement.by_role.pawn);
            sink.map(side, XRAY_OPEN.at([kind - 1]), source, to_pawns & !attacked);
            sink.map(side, XRAY_SHUT.at([kind - 1]), source, rays(role, from) & !to_pawns);
            all_rays |= rays(role, from);
            if role == Role::Rook {
                let file = to_pawns & Bitboard::from_file(from.file()) & !view.our(Role::Pawn);
                sink.times(side, ROOK_FILE.at([file.count()]), from.into(), 1);
            }
        }
    }

    let attacked = *view.us.by_role.get(role);
    sink.count(side, GUARD.at([kind]), view.by(role), attacked & view.us.by_role.king);
    if matches!(role, Role::Knight | Role::Bishop) {
        let outposts = view.us.by_role.pawn & !view.enemy_pawn_span & !view.occupied;
        sink.count(side, OUTPOST.at([kind]), view.by(role), attacked & outposts);
    }
    all_rays
}

#[inline(always)]
fn colours(view: &View<'_>, diagonals: Bitboard, sink: &mut impl Sink) {
    let light = (diagonals & Bitboard::LIGHT_SQUARES).count();
    let dark = (diagonals & Bitboard::DARK_SQUARES).count();
    sink.times(view.side, BOTH_COLOURS.first, view.our(Role::Bishop), light.min(dark) as i32);

    let when = |reached: usize, colour: Bitboard| Bitboard(colour.0 * u64::from(reached > 0));
    let colours = when(light, Bitboard::LIGHT_SQUARES) | when(dark, Bitboard::DARK_SQUARES);
    let crowded = view.us.by_role.pawn & colours;
    sink.count(view.side, SAME_COLOUR.first, view.by(Role::Pawn), crowded);
}

#[inline(always)]
fn lead(view: &View<'_>, sink: &mut impl Sink) {
    let lead = (view.us.piece_reach - view.them.piece_reach).max(0);
    let roads = (fill_forward(view.side, view.our(Role::Pawn)) & (!view.side).backrank()).count();
    let pieces = view.ours & !view.placement.by_role.pawn & !view.placement.by_role.king;
    sink.times(view.side, LEAD.at([0, roads]), pieces, lead.min(SMALL_LEAD));
    sink.times(view.side, LEAD.at([1, roads]), pieces, (lead - SMALL_LEAD).max(0));
}
