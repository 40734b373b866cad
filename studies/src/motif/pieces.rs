//! Pieces that work together, or have found their squares.

use elbowroom_rules::pawns::{fill_forward, forward};
use shakmaty::{Bitboard, Role, attacks};

use super::pawns::{isolated, passed};
use super::scene::{View, files_from, guarded, ranks};
use super::term::{BISHOP, Instance, Motif, Nature, OFFICERS, SLIDERS, each};
use crate::weak::beyond_pawns;

const ASSET: Motif = Motif::of(Nature::Asset, OFFICERS);

pub(super) const MOTIFS: &[Motif] = &[
    Motif {
        name: "bishop pair",
        synonyms: "two bishops, both bishops, two bishops advantage, bishop pair advantage",
        definition: "Bishops on both colours, while the opponent has not.",
        roles: BISHOP,
        finder: |view, found| {
            if is_pair(view.our(Role::Bishop)) && !is_pair(view.their(Role::Bishop)) {
                found.extend(Instance::group(view.side, view.our(Role::Bishop)));
            }
        },
        ..ASSET
    },
    Motif {
        name: "opposite bishops",
        synonyms: "opposite colour bishops, different colour bishops, unlike bishops, OCB",
        definition: "Each side has one bishop, and they are on different colours.",
        finder: |view, found| found.extend(lone_bishop(view, true)),
        ..Motif::of(Nature::Setting, BISHOP)
    },
    Motif {
        name: "same-coloured bishops",
        synonyms: "same bishops",
        definition: "Each side has one bishop, and they are on the same colour.",
        finder: |view, found| found.extend(lone_bishop(view, false)),
        ..Motif::of(Nature::Setting, BISHOP)
    },
    Motif {
        name: "occupied outpost",
        synonyms: "outpost, outposted, outpost square, strongpoint",
        definition: "A knight, bishop or rook on its fourth to sixth rank, defended by a pawn, with no enemy pawn ahead on a neighbouring file.",
        roles: &[Role::Knight, Role::Bishop, Role::Rook],
        finder: |view, found| {
            let posts = ranks(view.side, 4, 6)
                & guarded(view.side, view.pawns)
                & beyond_pawns(view.board, !view.side);
            found.extend(each(posts & view.ours & view.officers() & !view.board.queens()));
        },
        ..ASSET
    },
    Motif {
        name: "battery",
        synonyms: "lined up, doubled heavy pieces, doubled major pieces",
        definition: "Two pieces on a line along which both move, with nothing between them. A side's own back rank does not count.",
        roles: SLIDERS,
        is_line: true,
        finder: |view, found| batteries(view, view.ours & view.board.sliders(), found),
        ..ASSET
    },
    Motif {
        name: "doubled rooks",
        synonyms: "double rooks, stacked rooks",
        definition: "A battery of two rooks.",
        roles: &[Role::Rook],
        is_line: true,
        finder: |view, found| batteries(view, view.our(Role::Rook), found),
        ..ASSET
    },
    Motif {
        name: "fianchetto",
        synonyms: "fianchettoed",
        definition: "A bishop on its second rank and the b- or g-file, with a pawn of its side just in front.",
        roles: BISHOP,
        finder: |view, found| {
            let posts = ranks(view.side, 2, 2) & (files_from('b', 'b') | files_from('g', 'g'));
            found.extend(each(view.our(Role::Bishop) & posts & forward(!view.side, view.pawns)));
        },
        ..ASSET
    },
    Motif {
        name: "blockade",
        synonyms: "blockader, blockading",
        definition: "A piece just in front of an enemy pawn that is passed or isolated.",
        finder: |view, found| {
            let enemy = View::new(view.scene, !view.side);
            let stops = forward(enemy.side, passed(&enemy) | isolated(&enemy));
            found.extend(each(view.ours & view.officers() & stops));
        },
        ..ASSET
    },
    Motif {
        name: "rook behind a passed pawn",
        synonyms: "rook behind passer",
        definition: "A rook that looks up the file at either side's passed pawn, from behind it.",
        roles: &[Role::Rook],
        finder: |view, found| {
            let enemy = View::new(view.scene, !view.side);
            let behind = [view, &enemy].map(|owner| {
                let rears = passed(owner).into_iter().map(|pawn| {
                    let rear = fill_forward(!owner.side, pawn.into());
                    rear & attacks::rook_attacks(pawn, view.board.occupied())
                });
                rears.fold(Bitboard::EMPTY, |all, rear| all | rear)
            });
            found.extend(each(view.our(Role::Rook) & (behind[0] | behind[1])));
        },
        ..ASSET
    },
];

fn is_pair(bishops: Bitboard) -> bool {
    bishops.intersects(Bitboard::LIGHT_SQUARES) && bishops.intersects(Bitboard::DARK_SQUARES)
}

fn lone_bishop(view: &View<'_>, opposite: bool) -> Option<Instance> {
    let ours = view.our(Role::Bishop).single_square()?;
    let theirs = view.their(Role::Bishop).single_square()?;
    ((ours.is_light() != theirs.is_light()) == opposite).then(|| Instance::at(ours))
}

fn batteries(view: &View<'_>, pieces: Bitboard, found: &mut Vec<Instance>) {
    for first in pieces {
        for second in view.board.attacks_from(first) & pieces {
            let pair = Bitboard::from(first).with(second);
            if first < second
                && view.board.attacks_from(second).contains(first)
                && !pair.is_subset(ranks(view.side, 1, 1))
            {
                found.extend(Instance::group(view.side, pair));
            }
        }
    }
}
