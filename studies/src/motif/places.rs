//! Places that move with the position. They narrow a piece or another motif: a rook, or a backward
//! pawn, "on a half-open file".

use elbowroom_rules::pawns::forward;
use shakmaty::{Bitboard, Role, attacks};

use super::scene::{View, beside, files, guarded, ranks};
use super::term::{ANY, Instance, Motif, Nature, each};

const PLACE: Motif = Motif::of(Nature::Place, ANY);

pub(super) const MOTIFS: &[Motif] = &[
    Motif {
        name: "open file",
        synonyms: "open, open line",
        definition: "A file with no pawns. A pawn is on one if no enemy pawn is on its file.",
        finder: |view, found| open_files(view, !files(view.board.pawns()), found),
        ..PLACE
    },
    Motif {
        name: "half-open file",
        synonyms: "half-open, half-open line",
        definition: "A file with pawns of the opponent's only. A pawn is on one if no enemy pawn is on its file.",
        finder: |view, found| open_files(view, files(view.enemy_pawns) & !files(view.pawns), found),
        ..PLACE
    },
    Motif {
        name: "around the king",
        synonyms: "near the king, in front of the king",
        definition: "Within two squares of the side's own king.",
        finder: |view, found| {
            found.extend(Instance::group(view.side, zone(view.our(Role::King), 2)));
        },
        ..PLACE
    },
    Motif {
        name: "around the enemy king",
        synonyms: "near the enemy king",
        definition: "Within two squares of the opponent's king.",
        finder: |view, found| {
            found.extend(Instance::group(view.side, zone(view.their(Role::King), 2)));
        },
        ..PLACE
    },
    Motif {
        name: "protected",
        definition: "A piece or pawn that one of its side defends.",
        others: Some("defended by"),
        finder: |view, found| {
            let all = each(view.ours).map(|piece| piece.with(view.defenders(piece.square)));
            found.extend(all.filter(|piece| piece.others.any()));
        },
        ..PLACE
    },
    Motif {
        name: "attacked",
        synonyms: "under attack, under pressure, attack",
        definition: "A piece or pawn that an enemy attacks.",
        others: Some("attacked by"),
        finder: |view, found| {
            let all = each(view.ours).map(|piece| piece.with(view.attackers(piece.square)));
            found.extend(all.filter(|piece| piece.others.any()));
        },
        ..PLACE
    },
    Motif {
        name: "attacking",
        synonyms: "aimed, aiming, pointing, hitting, targeting, threatening, eyeing",
        definition: "A piece or pawn that attacks an enemy, or a square next to the king.",
        others: Some("aimed at"),
        finder: |view, found| {
            let king = view.their(Role::King);
            for piece in each(view.ours) {
                let attacked = view.board.attacks_from(piece.square);
                let besieged =
                    if attacked.intersects(zone(king, 1)) { king } else { Bitboard::EMPTY };
                found.extend(
                    Some(piece.with(attacked & view.theirs | besieged))
                        .filter(|it| it.others.any()),
                );
            }
        },
        ..PLACE
    },
    Motif {
        name: "blockaded",
        synonyms: "blocked, fixed, rammed",
        definition: "A pawn with an enemy piece or pawn just in front of it.",
        others: Some("blocked by"),
        finder: |view, found| {
            let blocked = each(view.pawns & forward(!view.side, view.theirs));
            found.extend(blocked.map(|pawn| pawn.with(forward(view.side, pawn.members))));
        },
        ..PLACE
    },
    Motif {
        name: "connected",
        definition: "A pawn beside, or diagonally next to, one of its side, or a rook that the other rook defends.",
        finder: |view, found| {
            let near = beside(view.pawns)
                | guarded(view.side, view.pawns)
                | guarded(!view.side, view.pawns);
            let rooks = view.our(Role::Rook);
            let joined = rooks.into_iter().filter(|&rook| view.defenders(rook).intersects(rooks));
            found.extend(each(view.pawns & near | joined.collect::<Bitboard>()));
        },
        ..PLACE
    },
];

/// Each of the `open` files, and our pawns that no enemy pawn faces.
fn open_files(view: &View<'_>, open: Bitboard, found: &mut Vec<Instance>) {
    let feet = (open & ranks(view.side, 1, 1)).into_iter();
    found.extend(feet.map(|foot| Instance { members: foot.file().into(), ..Instance::at(foot) }));
    found.extend(each(view.pawns & !files(view.enemy_pawns)));
}

fn zone(king: Bitboard, steps: u32) -> Bitboard {
    (0..steps).fold(king, |zone, _| {
        zone.into_iter().fold(zone, |all, at| all | attacks::king_attacks(at))
    })
}
