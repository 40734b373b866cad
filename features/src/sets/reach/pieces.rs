//! The later squares of knights, bishops, rooks and queens.

use shakmaty::{Bitboard, Role, Square};

use crate::king_attack::KingAttack;
use crate::layout::{MINORS, PIECES, SLIDERS, terms};
use crate::placement::when;
use crate::room::{Terrain, leaps};
use crate::sets::by_kind;
use crate::sink::{Sink, Source};
use crate::view::{View, piece_index};

/// A piece and its first move.
#[derive(Clone, Copy, Default)]
struct Start {
    /// Its square, or none in a lane that is not used.
    piece: Bitboard,
    /// Its own square, and what it reaches within one move.
    counted: Bitboard,
    /// The squares from which it can make a second move.
    exits: Bitboard,
}

#[inline(always)]
pub(super) fn walk(
    view: &View<'_>,
    terrain: &Terrain,
    attack: &mut KingAttack,
    sink: &mut impl Sink,
) {
    for from in view.our(Role::Knight) {
        let start = first_move(view, terrain, Role::Knight, from, attack, sink);
        let second = leaps(start.exits);
        let third = leaps(second & terrain.footholds);
        let fourth = leaps(third & terrain.footholds);
        let far = (fourth | leaps(fourth & terrain.footholds)) & !(second | third | start.counted);
        later(view, Role::Knight, start, [second, third], far, sink);
        far_leaps(view, from, far & fourth, far & !fourth, sink);
    }
    let mut bishops = view.our(Role::Bishop);
    let mut rooks = view.our(Role::Rook);
    // Only a promotion calls for a second round.
    while (bishops | rooks).any() {
        let starts = [
            take(view, terrain, Role::Bishop, &mut bishops, attack, sink),
            take(view, terrain, Role::Bishop, &mut bishops, attack, sink),
            take(view, terrain, Role::Rook, &mut rooks, attack, sink),
            take(view, terrain, Role::Rook, &mut rooks, attack, sink),
        ];
        let exits = [starts[0].exits.0, starts[1].exits.0, starts[2].exits.0, starts[3].exits.0];
        let [second, third] = terrain.slides(sink.kernel(), exits);
        let moves = |lane: usize| [Bitboard(second[lane]), Bitboard(third[lane])];
        later(view, Role::Bishop, starts[0], moves(0), Bitboard::EMPTY, sink);
        later(view, Role::Bishop, starts[1], moves(1), Bitboard::EMPTY, sink);
        later(view, Role::Rook, starts[2], moves(2), Bitboard::EMPTY, sink);
        later(view, Role::Rook, starts[3], moves(3), Bitboard::EMPTY, sink);
    }
    for from in view.our(Role::Queen) {
        let start = first_move(view, terrain, Role::Queen, from, attack, sink);
        let moves = terrain.queen_slides(sink.kernel(), start.exits);
        later(view, Role::Queen, start, moves, Bitboard::EMPTY, sink);
    }
}

/// The first move of one of `pieces`, which loses that piece.
#[inline(always)]
fn take(
    view: &View<'_>,
    terrain: &Terrain,
    role: Role,
    pieces: &mut Bitboard,
    attack: &mut KingAttack,
    sink: &mut impl Sink,
) -> Start {
    match pieces.pop_front() {
        Some(from) => first_move(view, terrain, role, from, attack, sink),
        None => Start::default(),
    }
}

#[inline(always)]
fn first_move(
    view: &View<'_>,
    terrain: &Terrain,
    role: Role,
    from: Square,
    attack: &mut KingAttack,
    sink: &mut impl Sink,
) -> Start {
    let attacked = view.attacks.attacks_from(from);
    let first = terrain.attacks(role, from);
    let exits = terrain.exits(view, from, first);
    attack.add(view, attacked);
    by_kind::piece(view, role, from, sink);
    safe_moves(view, role, from, sink);
    if role != Role::Knight {
        xrays(view, role, from, first & !attacked, sink);
    }
    if role == Role::Rook {
        rook_file(view, from, first, sink);
    }
    Start { piece: from.into(), counted: first.with(from), exits }
}

terms! {
    SAFE after super::pawns::PASSED: fn safe_moves(view: &View<'_>, role: Role, from: Square) {
        let kind = piece_index(role);
        let by = Source::Piece(from);
        let attacked = view.attacks.attacks_from(from);
        let safe = attacked & !view.occupied & !view.dominated(role) & !view.exposed();
        /// Empty squares that are not dominated, and that a teammate attacks if the enemy does.
        "{}.empty.safe": Empty [PIECES: kind] => count(by, safe);
        /// Up to three of them count once more.
        "{}.empty.safe.first": Empty [PIECES: kind] => shared(by, safe, safe.count().min(3) as i32);
    }

    XRAYS after SAFE: fn xrays(view: &View<'_>, role: Role, from: Square, squares: Bitboard) {
        /// One move away, once the pieces between have stepped aside.
        "{}.later.move1": Xray [SLIDERS: piece_index(role) - 1] => map(Source::Piece(from), squares);
    }

    FILE after XRAYS: fn rook_file(view: &View<'_>, from: Square, first: Bitboard) {
        let file = Bitboard::from_file(from.file());
        /// The squares on a rook's file, when the side has no pawn on it.
        "rook.file": Xray
            => count(Source::Piece(from), when(!file.intersects(view.our(Role::Pawn)), first & file));
    }

    LATER after FILE:
    fn later(view: &View<'_>, role: Role, start: Start, moves: [Bitboard; 2], far: Bitboard) {
        let kind = piece_index(role);
        let by = Source::Together(start.piece);
        let second = moves[0] & !start.counted;
        let third = moves[1] & !moves[0] & !start.counted;
        let home = view.side.fold_wb(Bitboard::SOUTH, Bitboard::NORTH);
        /// The squares that take two moves.
        "{}.later.move2": Xray [PIECES: kind] => map(by, second);
        /// The squares that take three, in the side's own half of the board and in the other.
        "{}.later.move3.home": Xray [PIECES: kind] => count(by, third & home);
        "{}.later.move3.away": Xray [PIECES: kind] => count(by, third & !home);
        let room = second | third | far;
        let pawns = view.placement.by_role.pawn;
        /// The squares that take two moves or more, by what stands on them.
        "{}.later.teammate.pawn": Xray [PIECES: kind] => count(by, room & view.ours & pawns);
        "{}.later.teammate.piece": Xray [PIECES: kind] => count(by, room & view.pieces());
        "{}.later.opponent.pawn": Xray [PIECES: kind] => count(by, room & view.theirs & pawns);
        "queen.later.opponent.piece": Xray
            => count(by, when(role == Role::Queen, room & view.theirs & !pawns));
        let can_win = kind < MINORS.len() && view.ours.intersects(pawns);
        /// Each of a minor piece's, when the side has a pawn to play for.
        "{}.later.with-pawns": Xray [MINORS: kind] => count(by, when(can_win, room));
        let paired = role == Role::Bishop && view.bishop_colours() == Bitboard::FULL;
        /// And when a bishop has a teammate on the other colour.
        "bishop.later.paired": Xray => count(by, when(paired, room));
    }

    LEAPS after LATER: fn far_leaps(view: &View<'_>, from: Square, fourth: Bitboard, fifth: Bitboard) {
        /// A knight is slow, and needs five moves for as much of the board as a slider sees in three.
        "knight.later.move4": Xray => count(Source::Piece(from), fourth);
        "knight.later.move5": Xray => count(Source::Piece(from), fifth);
    }
}
