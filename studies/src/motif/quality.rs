//! Good, bad, trapped and shut-in pieces.

use elbowroom_rules::pawns::{fill_forward, forward};
use shakmaty::{Bitboard, Role, Square, attacks};

use super::scene::{View, files_from, guarded, ranks, shade};
use super::term::{BISHOP, Instance, KNIGHT, Motif, Nature, OFFICERS};
use crate::weak::{material_won, may_enter};

const WEAKNESS: Motif = Motif { graded: true, ..Motif::of(Nature::Weakness, OFFICERS) };
const ASSET: Motif = Motif { graded: true, ..Motif::of(Nature::Asset, OFFICERS) };

/// A piece with more squares than this in three moves is not shut in.
const MOST_ROOM: usize = 4;

pub(super) const MOTIFS: &[Motif] = &[
    Motif {
        name: "bad bishop",
        synonyms: "poor bishop, tall pawn",
        definition: "More than half of its side's pawns are on its colour, and two of those are stuck. Degree: the mean of that share and of the stuck ones out of three.",
        roles: BISHOP,
        finder: |view, found| grade(view, view.our(Role::Bishop), badness, found),
        ..WEAKNESS
    },
    Motif {
        name: "good bishop",
        synonyms: "strong bishop",
        definition: "At most a third of its side's pawns are on its colour, none of those is stuck on the c- to f-files, and a pawn is stuck on the other colour. Degree: the share on the other colour.",
        roles: BISHOP,
        finder: |view, found| grade(view, view.our(Role::Bishop), goodness, found),
        ..ASSET
    },
    Motif {
        name: "bad knight",
        synonyms: "poor knight, offside knight, dim knight",
        definition: "It has left home, and has at most two squares that no enemy pawn attacks and no pawn of its own holds. Degree: 1, less 0.2 for each.",
        roles: KNIGHT,
        finder: |view, found| grade(view, view.our(Role::Knight), badness, found),
        ..WEAKNESS
    },
    Motif {
        name: "good knight",
        synonyms: "strong knight, monster knight, octopus, octopus knight",
        definition: "It stands on a post: a square of the b- to g-files and the fourth to sixth ranks that no enemy pawn can come to attack. Degree: 1 if a pawn defends it, else 0.8. Also 0.7 a move away from a defended post, and 0.6 with six free squares.",
        roles: KNIGHT,
        finder: |view, found| grade(view, view.our(Role::Knight), goodness, found),
        ..ASSET
    },
    Motif {
        name: "bad piece",
        synonyms: "bad, poor, passive, inactive, misplaced",
        definition: "A bad bishop or knight, or a rook or queen that has left home and has at most two free squares. Degree: 1, less 0.2 for each.",
        finder: |view, found| grade(view, view.ours & view.officers(), badness, found),
        ..WEAKNESS
    },
    Motif {
        name: "good piece",
        synonyms: "good, strong, active, dominant, powerful, well placed",
        definition: "A good bishop or knight, a rook with at least 10 free squares or a queen with 16. Degree: those squares out of 14, or of 27.",
        finder: |view, found| grade(view, view.ours & view.officers(), goodness, found),
        ..ASSET
    },
    Motif {
        name: "trapped piece",
        synonyms: "trapped, trap, caught",
        definition: "Each of its moves loses material in the exchange that follows, and neither a pin nor a check is the cause. Degree: 1 if it stands to be won where it is, and 0.6 if it is only stranded in the enemy's half.",
        others: Some("attacked by"),
        finder: |view, found| {
            let first = found.len();
            grade(view, view.ours & view.officers(), trapped, found);
            for piece in &mut found[first..] {
                piece.others = view.attackers(piece.square);
            }
        },
        ..WEAKNESS
    },
    Motif {
        name: "shut-in piece",
        synonyms: "shut in, shut out, locked in, locked out, hemmed in, walled in, boxed in, blocked in, buried, buried alive, entombed, imprisoned, caged, dead, out of play, out of the game",
        definition: "It reaches at most four squares in three moves, even if the other pieces step aside. Its side's stuck pawns, defended enemy pawns and the squares that enemy pawns attack are walls. Degree: 1, less 0.1 for each square.",
        finder: |view, found| grade(view, view.ours & view.officers(), shut_in, found),
        ..WEAKNESS
    },
];

fn grade(
    view: &View<'_>,
    pieces: Bitboard,
    degree: fn(&View<'_>, Square) -> Option<f64>,
    found: &mut Vec<Instance>,
) {
    found.extend(
        pieces.into_iter().filter_map(|at| Some(Instance::at(at).graded(degree(view, at)?))),
    );
}

/// The share of our pawns that are on the colour of `square`.
fn share_on_colour(view: &View<'_>, square: Square) -> f64 {
    (view.pawns & shade(square)).count() as f64 / view.pawns.count().max(1) as f64
}

fn badness(view: &View<'_>, square: Square) -> Option<f64> {
    let back_rank = ranks(view.side, 1, 1);
    let (home, squares) = match view.board.role_at(square)? {
        Role::Bishop => {
            let share = share_on_colour(view, square);
            let stuck = (view.stuck_pawns() & shade(square)).count();
            return (share > 0.5 && stuck >= 2).then(|| share.midpoint(stuck.min(3) as f64 / 3.0));
        }
        Role::Knight => (
            back_rank & !Bitboard::CORNERS,
            attacks::knight_attacks(square) & !view.pawns & !view.pawn_attacked(),
        ),
        _ => (back_rank, view.free_squares(square)),
    };
    (!home.contains(square) && squares.count() <= 2).then(|| 1.0 - 0.2 * squares.count() as f64)
}

fn goodness(view: &View<'_>, square: Square) -> Option<f64> {
    let free = view.free_squares(square);
    match view.board.role_at(square)? {
        Role::Bishop => {
            let share = share_on_colour(view, square);
            let stuck = view.stuck_pawns();
            let hinder = stuck & shade(square) & files_from('c', 'f');
            (3.0 * share <= 1.0 && hinder.is_empty() && stuck.intersects(!shade(square)))
                .then_some(1.0 - share)
        }
        Role::Knight => {
            // A pawn that is rammed attacks what it does now, and will attack nothing more.
            let mobile = view.enemy_pawns & !forward(view.side, view.pawns);
            let contested =
                view.pawn_attacked() | fill_forward(!view.side, guarded(!view.side, mobile));
            let posts = ranks(view.side, 4, 6) & files_from('b', 'g') & !contested;
            let defended = posts & guarded(view.side, view.pawns);
            let cases = [
                (defended.contains(square), 1.0),
                (posts.contains(square), 0.8),
                (defended.intersects(free), 0.7),
                (free.count() >= 6, 0.6),
            ];
            cases.into_iter().find_map(|(holds, degree)| holds.then_some(degree))
        }
        Role::Rook => (free.count() >= 10).then(|| free.count() as f64 / 14.0),
        _ => (free.count() >= 16).then(|| free.count() as f64 / 27.0),
    }
}

fn trapped(view: &View<'_>, square: Square) -> Option<f64> {
    let board = view.board;
    let hunted =
        view.attackers(square).into_iter().any(|from| material_won(board, from, square) > 0);
    if !hunted && !ranks(view.side, 5, 8).contains(square) {
        return None;
    }
    let escapes = |to| !may_enter(board, square, to) || material_won(board, square, to) >= 0;
    let king = board.king_of(view.side)?;
    let trapped = !(board.attacks_from(square) & !view.ours).into_iter().any(escapes)
        && view.attackers(king).is_empty();
    trapped.then_some(if hunted { 1.0 } else { 0.6 })
}

fn shut_in(view: &View<'_>, square: Square) -> Option<f64> {
    let piece = view.board.piece_at(square)?;
    let defended = view.enemy_pawns.into_iter().filter(|&pawn| view.attackers(pawn).any());
    let walls = view.stuck_pawns() | defended.collect::<Bitboard>();
    let mut room = Bitboard::from(square);
    for _ in 0..3 {
        let reach = room.into_iter().map(|from| attacks::attacks(from, piece, walls));
        room |=
            reach.fold(Bitboard::EMPTY, |all, more| all | more) & !walls & !view.pawn_attacked();
        if room.count() - 1 > MOST_ROOM {
            return None;
        }
    }
    Some(1.0 - 0.1 * (room.count() - 1) as f64)
}
