//! The squares that the king reaches, and the pressure on the enemy king.

use shakmaty::{Bitboard, Role, attacks};

use super::View;
use super::terms::{
    DOMINATED, EMPTY, NET, OPPONENT, PIN, PRESSURE, RISKY_CHECK, SAFE_CHECK, SIEGE, TEAMMATE,
};
use crate::reach::rays;
use crate::sink::{Sink, Source};

/// How hard the pieces press on the enemy king.
#[derive(Clone, Copy, Default)]
pub(super) struct Siege {
    /// The pieces that attack a square next to it, or one rank further toward them.
    pub(super) pieces: usize,
    /// Their attacks on the squares next to it.
    pub(super) hits: usize,
}

#[inline(always)]
pub(super) fn walk(view: &View<'_>, siege: Siege, sink: &mut impl Sink) {
    let (side, source, ring) = (view.side, view.by(Role::King), view.us.by_role.king);
    sink.map(side, EMPTY.at([4]), source, ring & !view.occupied & !view.them.once);
    sink.map(side, DOMINATED.at([4]), source, ring & !view.occupied & view.them.once);
    sink.map(side, TEAMMATE.at([4]), source, ring & view.ours);
    sink.count(side, OPPONENT.at([5]), source, ring & view.theirs);
    pressure(view, siege, sink);
    pins(view, sink);
}

#[inline(always)]
fn pressure(view: &View<'_>, siege: Siege, sink: &mut impl Sink) {
    let (side, victim, ring) = (view.side, view.their(Role::King), view.them.by_role.king);
    let queen = usize::from(view.us.by_role.queen.any());
    let weak = view.us.once & !view.them.twice & (ring | view.them.by_role.queen);
    sink.times(side, SIEGE.at([queen, siege.pieces, (weak & ring).count()]), victim, 1);
    sink.times(side, PRESSURE.at([queen, siege.hits]), victim, 1);

    let safe = !view.ours & (!view.them.once | (weak & view.us.twice));
    let diagonals = attacks::bishop_attacks(view.enemy_king, view.occupied);
    let lines = attacks::rook_attacks(view.enemy_king, view.occupied);
    let leaps = attacks::knight_attacks(view.enemy_king);
    let checkers = checks(view, Role::Knight, leaps, safe, siege, sink)
        + checks(view, Role::Bishop, diagonals, safe, siege, sink)
        + checks(view, Role::Rook, lines, safe, siege, sink)
        + checks(
            view,
            Role::Queen,
            diagonals | lines,
            safe & !view.them.by_role.queen,
            siege,
            sink,
        );
    let flights = ring & !view.theirs & !view.us.once;
    sink.times(side, NET.at([flights.count(), checkers]), victim, 1);
}

/// Returns 1 when the kind has a safe check, and 0 otherwise.
#[inline(always)]
fn checks(
    view: &View<'_>,
    role: Role,
    checking: Bitboard,
    safe: Bitboard,
    siege: Siege,
    sink: &mut impl Sink,
) -> usize {
    let kind = role as usize - Role::Knight as usize;
    let reached = checking & *view.us.by_role.get(role) & !view.ours;
    let count = (reached & safe).count().min(2);
    let slot = SAFE_CHECK.at([kind, view.moving, siege.pieces]);
    sink.times(view.side, slot, view.our(role), count as i32);
    sink.count(view.side, RISKY_CHECK.at([kind]), view.by(role), reached & !safe);
    count.min(1)
}

#[inline(always)]
fn pins(view: &View<'_>, sink: &mut impl Sink) {
    let by_role = &view.placement.by_role;
    let aligned = (rays(Role::Bishop, view.enemy_king) & (by_role.bishop | by_role.queen))
        | (rays(Role::Rook, view.enemy_king) & (by_role.rook | by_role.queen));
    for from in aligned & view.ours {
        let between = attacks::between(from, view.enemy_king) & view.occupied;
        let slider = usize::from(by_role.rook.contains(from))
            + 2 * usize::from(by_role.queen.contains(from));
        let blocker = usize::from((between & by_role.pawn).is_empty())
            + 2 * usize::from((between & view.ours).any());
        let single = Bitboard(between.0 * u64::from(between.count() == 1));
        sink.count(view.side, PIN.at([slider, blocker]), Source::Piece(from), single);
    }
}
