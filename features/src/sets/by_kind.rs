//! The terms that `full` and `reach` share: the squares that each kind of piece reaches now.
//!
//! A square is *dominated* for a piece when the enemy has more attackers on it, counting up to
//! three, or attacks it with a kind of smaller reach. The last label of a count means "or more".

mod threats;

use elbowroom_rules::pawns::pawn_attacks;
use shakmaty::{Bitboard, Role, Square};
pub(super) use threats::{HUNT as LAST, walk as walk_threats};

use crate::king_attack::KingAttack;
use crate::layout::{MINORS, PIECES, SLIDERS, TURN, Theme, terms};
use crate::pawn_structure::PawnStructure;
use crate::sink::{Sink, Source};
use crate::view::{View, piece_index};

/// The terms that need no loop over the pieces, threats apart.
#[inline(always)]
pub(super) fn walk_side(view: &View<'_>, attack: &KingAttack, sink: &mut impl Sink) {
    side(view, sink);
    kind(view, Role::Knight, attack, sink);
    kind(view, Role::Bishop, attack, sink);
    kind(view, Role::Rook, attack, sink);
    kind(view, Role::Queen, attack, sink);
    for from in view.snipers() {
        pin(view, from, view.sole_blocker(from), sink);
    }
}

terms! {
    PAWNS after Theme::START: pub(super) fn pawns(view: &View<'_>, structure: &PawnStructure) {
        let pawns = view.our(Role::Pawn);
        let by = view.by(Role::Pawn);
        let [west, east] = pawn_attacks(view.side, pawns);
        let attacked = west | east;
        let twice = west & east;
        let vacant = attacked & !view.occupied;
        "pawn.empty": Empty => map(by, vacant & !view.outnumbered);
        "pawn.dominated": Dominated => map(by, vacant & view.outnumbered);
        /// An empty square that two pawns attack.
        "pawn.empty.twice": Empty => map(by, vacant & twice);
        "pawn.teammate.pawn": Teammate => map(by, attacked & pawns);
        "pawn.teammate.piece": Teammate => map(by, attacked & view.ours & !pawns);
        "pawn.opponent": Opponent => count(by, attacked & view.theirs);
        /// A pawn's second attack on an occupied square.
        "pawn.teammate.twice": Teammate => count(by, twice & view.occupied);
        let outposts = attacked & !view.enemy_pawn_span;
        /// A pawn defends a piece where no enemy pawn can ever attack it.
        "pawn.teammate.outpost.{}": Teammate [["knight"]: 0]
            => count(by, outposts & view.our(Role::Knight));
        "pawn.teammate.outpost.{}": Teammate [["bishop"]: 0]
            => count(by, outposts & view.our(Role::Bishop));
        /// A push that is not dominated.
        "pawn.push": Empty => map(Source::PawnBehind, structure.pushes);
        let [west, east] = pawn_attacks(!view.side, view.theirs & !view.their(Role::Pawn));
        /// Such a push, after which the pawn would attack a piece.
        "pawn.push.threat.{}": Empty [TURN: view.moving]
            => count(Source::PawnBehind, structure.pushes & (west | east) & !view.them.by_role.pawn);
    }

    PIECE after PAWNS: pub(super) fn piece(view: &View<'_>, role: Role, from: Square) {
        let kind = piece_index(role);
        let by = Source::Piece(from);
        let attacked = view.attacks.attacks_from(from);
        let dominated = view.dominated(role);
        "{}.empty": Empty [PIECES: kind] => map(by, attacked & !view.occupied & !dominated);
        "{}.dominated": Dominated [PIECES: kind] => map(by, attacked & !view.occupied & dominated);
        "{}.teammate": Teammate [PIECES: kind] => map(by, attacked & view.ours);
        "{}.opponent": Opponent [PIECES: kind] => count(by, attacked & view.theirs);
    }

    SIDE after PIECE: fn side(view: &View<'_>) {
        "own": Own => count(Source::Occupant, view.ours);
        "tempo": None => times(Bitboard::EMPTY, view.moving as i32);
        let by = view.by(Role::King);
        let ring = view.us.by_role.king;
        "king.empty": Empty => map(by, ring & !view.occupied & !view.them.once);
        "king.dominated": Dominated => map(by, ring & !view.occupied & view.them.once);
        "king.teammate": Teammate => map(by, ring & view.ours);
        "king.opponent": Opponent => count(by, ring & view.theirs);
        /// Each square where the side has more attackers, once.
        "control": Empty => map(Source::Attackers(view.ours), view.us.outnumbers(view.them));
    }

    KIND after SIDE: fn kind(view: &View<'_>, role: Role, attack: &KingAttack) {
        let kind = piece_index(role);
        let by = view.by(role);
        let attacked = *view.us.by_role.get(role);
        /// The squares next to the side's own king that a kind attacks.
        "{}.guard": Teammate [PIECES: kind] => count(by, attacked & view.us.by_role.king);
        /// The squares from which a kind can check, but not safely.
        "{}.check.risky": Dominated [PIECES: kind] => count(by, attack.risky_checks[kind]);
        let outposts = view.us.by_role.pawn & !view.enemy_pawn_span & !view.occupied;
        let outposts = if kind < MINORS.len() { outposts } else { Bitboard::EMPTY };
        /// Squares that a pawn supports and no enemy pawn can ever attack.
        "{}.empty.outpost": Empty [MINORS: kind] => count(by, attacked & outposts);
    }

    PIN after KIND: fn pin(view: &View<'_>, from: Square, blocker: Bitboard) {
        let by_role = &view.placement.by_role;
        let slider = usize::from(by_role.rook.contains(from))
            + 2 * usize::from(by_role.queen.contains(from));
        let what = usize::from((blocker & by_role.pawn).is_empty())
            + 2 * usize::from((blocker & view.ours).any());
        /// The one piece between a slider and the enemy king: an enemy's, or the side's own.
        "{}.pin.{}": Xray [SLIDERS: slider, ["pawn", "piece", "own-pawn", "own-piece"]: what]
            => count(Source::Piece(from), blocker);
    }
}
