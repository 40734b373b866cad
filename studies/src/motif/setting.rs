//! The phase of the game, the character of the position, and the balance of material.

use elbowroom_rules::pawns::forward;
use shakmaty::{Bitboard, Position, Role};

use super::scene::{View, files, files_from};
use super::term::{Instance, Motif, Nature, each};
use crate::weak::nominal;

const SETTING: Motif = Motif::of(Nature::Setting, &[]);
const AHEAD: Motif = Motif::of(Nature::Asset, &[]);
const BEHIND: Motif = Motif { exploitable: false, ..Motif::of(Nature::Weakness, &[]) };

/// The most that a side's pieces add up to in an endgame, after Speelman.
const ENDGAME_PIECES: i32 = 13;

pub(super) const MOTIFS: &[Motif] = &[
    Motif {
        name: "opening",
        synonyms: "early game",
        definition: "Up to move 10, with at least 12 knights, bishops, rooks and queens on the board.",
        finder: |view, found| when(view, is_opening(view), found),
        ..SETTING
    },
    Motif {
        name: "middlegame",
        definition: "Neither the opening nor the endgame.",
        finder: |view, found| when(view, !is_opening(view) && !is_endgame(view), found),
        ..SETTING
    },
    Motif {
        name: "endgame",
        synonyms: "late game",
        definition: "Each side's pieces, pawns aside, add up to at most 13.",
        finder: |view, found| when(view, is_endgame(view), found),
        ..SETTING
    },
    Motif {
        name: "open position",
        synonyms: "open center",
        definition: "At most one pawn is on the d- and e-files, and at most one pair of pawns is rammed.",
        finder: |view, found| {
            let central = view.board.pawns() & files_from('d', 'e');
            when(view, !central.more_than_one() && !rammed(view).more_than_one(), found);
        },
        ..SETTING
    },
    Motif {
        name: "closed position",
        synonyms: "closed, closed center, locked center, blocked center, locked position, blocked position",
        definition: "Pawns are rammed on both the d- and e-files, or on three files from c to f.",
        finder: |view, found| {
            let locked = |first, last| (files(rammed(view)) & files_from(first, last)).count() / 8;
            when(view, locked('d', 'e') == 2 || locked('c', 'f') >= 3, found);
        },
        ..SETTING
    },
    Motif {
        name: "level material",
        synonyms: "equal material, even material",
        definition: "The sides' pieces and pawns add up to the same.",
        finder: |view, found| when(view, lead(view) == 0, found),
        ..SETTING
    },
    Motif {
        name: "material up",
        synonyms: "material advantage, material ahead, extra material",
        definition: "The side's pieces and pawns add up to more.",
        finder: |view, found| when(view, lead(view) > 0, found),
        ..AHEAD
    },
    Motif {
        name: "material down",
        synonyms: "material deficit, material behind",
        definition: "The side's pieces and pawns add up to less.",
        finder: |view, found| when(view, lead(view) < 0, found),
        ..BEHIND
    },
    Motif {
        name: "exchange up",
        synonyms: "exchange ahead, extra exchange",
        definition: "One more rook and one fewer minor piece, with queens level.",
        finder: |view, found| when(view, surplus(view) == [-1, 1, 0], found),
        ..AHEAD
    },
    Motif {
        name: "exchange down",
        synonyms: "exchange behind",
        definition: "One fewer rook and one more minor piece, with queens level.",
        finder: |view, found| when(view, surplus(view) == [1, -1, 0], found),
        ..BEHIND
    },
    Motif {
        name: "piece up",
        synonyms: "extra piece, piece ahead",
        definition: "One more minor piece, with rooks and queens level.",
        finder: |view, found| when(view, surplus(view) == [1, 0, 0], found),
        ..AHEAD
    },
    Motif {
        name: "piece down",
        synonyms: "piece behind",
        definition: "One fewer minor piece, with rooks and queens level.",
        finder: |view, found| when(view, surplus(view) == [-1, 0, 0], found),
        ..BEHIND
    },
];

/// The king stands for a motif that has no square of its own.
fn when(view: &View<'_>, holds: bool, found: &mut Vec<Instance>) {
    if holds {
        found.extend(each(view.our(Role::King)));
    }
}

fn total(view: &View<'_>, pieces: Bitboard) -> i32 {
    let count = |role| (pieces & view.board.by_role(role)).count() as i32;
    Role::ALL[..5].iter().map(|&role| nominal(role) * count(role)).sum()
}

fn lead(view: &View<'_>) -> i32 {
    total(view, view.ours) - total(view, view.theirs)
}

/// Our lead in minor pieces, in rooks and in queens.
fn surplus(view: &View<'_>) -> [i32; 3] {
    let board = view.board;
    [board.knights() | board.bishops(), board.rooks(), board.queens()]
        .map(|pieces| (pieces & view.ours).count() as i32 - (pieces & view.theirs).count() as i32)
}

fn is_opening(view: &View<'_>) -> bool {
    view.scene.position().fullmoves().get() <= 10 && view.officers().count() >= 12
}

fn is_endgame(view: &View<'_>) -> bool {
    [view.ours, view.theirs].iter().all(|&men| total(view, men & view.officers()) <= ENDGAME_PIECES)
}

fn rammed(view: &View<'_>) -> Bitboard {
    view.pawns & forward(!view.side, view.enemy_pawns)
}
