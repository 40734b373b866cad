//! Weak files, diagonals and colour complexes, and holes that are some moves away.

use shakmaty::{Bitboard, Role, attacks};

use super::scene::{View, files, foremost, ranks, shade};
use super::term::{Instance, Motif, Nature};
use crate::weak::{beyond_pawns, material_won, routes};

const WEAKNESS: Motif =
    Motif { graded: true, others: Some("open to"), ..Motif::of(Nature::Weakness, &[]) };

pub(super) const MOTIFS: &[Motif] = &[
    Motif {
        name: "weak file",
        synonyms: "weak open file, weak line",
        definition: "The side has no pawn on it, and fewer rooks and queens than the opponent, one of which can safely go down it to the side's first three ranks. Degree: 0.6, and 0.2 more each if they are doubled and if the king is within a file.",
        is_line: true,
        finder: weak_files,
        ..WEAKNESS
    },
    Motif {
        name: "weak diagonal",
        synonyms: "open diagonal to the king",
        definition: "An enemy bishop or queen looks along five squares or more, with no pawn in the way, at the king on its first two ranks or a square next to it. The side has no pawn or bishop on that diagonal, and the opponent has a rook or queen. Degree: 0.6, and 0.2 more each if the king is on it and if the side has no bishop of that colour.",
        is_line: true,
        finder: weak_diagonals,
        ..WEAKNESS
    },
    Motif {
        name: "weak colour complex",
        synonyms: "colour complex, weak complex, weak colour, weak colour squares, weak square complex, weak colour square complex",
        definition: "Three or more holes of one colour, and two more than of the other, on the third and fourth ranks or on the second beside the king. The side has four pawns and no bishop of that colour, and the opponent has such a bishop, a knight or a queen. Degree: 0.2, and 0.1 for each hole, and 0.3 for that bishop.",
        finder: colour_complexes,
        ..WEAKNESS
    },
    Motif {
        name: "route to a hole",
        synonyms: "route, manoeuvre, reroute, route weak square, weak several moves, weak square several moves, hole several moves",
        definition: "A square that `weak` finds two or three moves away, with that degree.",
        finder: |view, found| distant_holes(view, 3, found),
        ..WEAKNESS
    },
    Motif {
        name: "two-move route",
        synonyms: "weak two moves away, weak square two moves away, hole two moves away",
        definition: "A route of two moves.",
        finder: |view, found| distant_holes(view, 2, found),
        ..WEAKNESS
    },
];

fn bonus(holds: bool) -> f64 {
    if holds { 0.2 } else { 0.0 }
}

fn weak_files(view: &View<'_>, found: &mut Vec<Instance>) {
    let board = view.board;
    let heavy = view.board.rooks_and_queens();
    let invaders = view.theirs & heavy & !files(view.pawns);
    for foot in files(invaders) & ranks(view.side, 1, 1) {
        let file = Bitboard::from_file(foot.file());
        let others = invaders & file;
        if others.count() <= (view.ours & heavy & file).count() {
            continue;
        }
        let Some(front) = foremost(!view.side, others) else { continue };
        let open = board.attacks_from(front) & file & ranks(view.side, 1, 3) & !board.occupied();
        let entries = open.into_iter().filter(|&to| material_won(board, front, to) >= 0);
        let by_king =
            board.king_of(view.side).is_some_and(|king| king.file().distance(foot.file()) < 2);
        let degree = 0.6 + bonus(others.more_than_one()) + bonus(by_king);
        let entries = Instance::group(!view.side, entries.collect());
        found.extend(entries.map(|entries| entries.with(others).graded(degree)));
    }
}

fn weak_diagonals(view: &View<'_>, found: &mut Vec<Instance>) {
    let at_home = (view.our(Role::King) & ranks(view.side, 1, 2)).first();
    let Some(king) = at_home.filter(|_| view.theirs.intersects(view.board.rooks_and_queens()))
    else {
        return;
    };
    let zone = attacks::king_attacks(king).with(king);
    let bishops = view.our(Role::Bishop);
    for from in view.theirs & view.board.bishops_and_queens() {
        let mut targets = attacks::bishop_attacks(from, view.board.pawns()) & zone;
        while let Some(target) = foremost(view.side, targets) {
            let diagonal = attacks::ray(from, target);
            targets &= !diagonal;
            if diagonal.count() >= 5 && diagonal.is_disjoint(view.pawns | bishops) {
                let degree =
                    0.6 + bonus(diagonal.contains(king)) + bonus(bishops.is_disjoint(shade(from)));
                let line = Instance { members: diagonal, ..Instance::at(target) };
                found.push(line.with(from.into()).aimed_at(diagonal & zone).graded(degree));
            }
        }
    }
}

fn colour_complexes(view: &View<'_>, found: &mut Vec<Instance>) {
    let Some(king) = view.board.king_of(view.side).filter(|_| view.pawns.count() >= 4) else {
        return;
    };
    let camp = ranks(view.side, 3, 4) | ranks(view.side, 2, 2) & attacks::king_attacks(king);
    let holes = camp & beyond_pawns(view.board, view.side) & !view.board.pawns();
    for colour in [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES] {
        let members = holes & colour;
        let bishop = view.their(Role::Bishop) & colour;
        let others = bishop | view.their(Role::Knight) | view.their(Role::Queen);
        if members.count() >= 3.max((holes & !colour).count() + 2)
            && view.our(Role::Bishop).is_disjoint(colour)
            && others.any()
        {
            let degree = 0.2 + 0.1 * members.count() as f64 + if bishop.any() { 0.3 } else { 0.0 };
            let complex = Instance::group(!view.side, members);
            found.extend(complex.map(|complex| complex.with(others).graded(degree)));
        }
    }
}

fn distant_holes(view: &View<'_>, most_moves: usize, found: &mut Vec<Instance>) {
    let near =
        routes(view.board, view.side).into_iter().filter(|route| route.moves() <= most_moves);
    found.extend(
        near.map(|route| {
            Instance::at(route.square).with(route.path[0].into()).graded(route.degree)
        }),
    );
}
