//! Pawn structure.

use elbowroom_rules::pawns::{fill_forward, forward};
use shakmaty::{Bitboard, Square, attacks};

use super::scene::{View, beside, files, files_from, guarded, ranks};
use super::term::{Instance, Motif, Nature, PAWN, each};

const WEAKNESS: Motif = Motif::of(Nature::Weakness, PAWN);
const ASSET: Motif = Motif::of(Nature::Asset, PAWN);
const PASSER: Motif = Motif { exploitable: true, ..ASSET };

pub(super) const MOTIFS: &[Motif] = &[
    Motif {
        name: "isolated pawn",
        synonyms: "isolated",
        definition: "No pawn of its side is on a neighbouring file.",
        finder: |view, found| found.extend(each(isolated(view))),
        ..WEAKNESS
    },
    Motif {
        name: "isolated queen's pawn",
        synonyms: "IQP, IQP pawn, isolani",
        definition: "An isolated pawn on the d-file.",
        finder: |view, found| found.extend(each(isolated(view) & files_from('d', 'd'))),
        ..WEAKNESS
    },
    Motif {
        name: "doubled pawns",
        synonyms: "doubled, double pawns, stacked pawns",
        definition: "Two or more pawns of one side on a file.",
        finder: |view, found| found.extend(stacks(view)),
        ..WEAKNESS
    },
    Motif {
        name: "tripled pawns",
        synonyms: "triple pawns, trebled pawns",
        definition: "Three or more pawns of one side on a file.",
        finder: |view, found| found.extend(stacks(view).filter(|stack| stack.members.count() > 2)),
        ..WEAKNESS
    },
    Motif {
        name: "backward pawn",
        synonyms: "backward",
        definition: "It has pawns of its side on a neighbouring file, all further advanced, and an enemy pawn attacks the square in front of it.",
        finder: |view, found| {
            let supportable = fill_forward(view.side, beside(view.pawns));
            let stopped = forward(!view.side, view.pawn_attacked());
            found.extend(each(view.pawns & stopped & !supportable & !isolated(view)));
        },
        ..WEAKNESS
    },
    Motif {
        name: "hanging pawns",
        synonyms: "hanging pawn pair, hanging pawn duo, hanging center",
        definition: "Two pawns abreast within the c- to f-files, with no other pawn on their files and none of their side on the next ones.",
        finder: hanging,
        ..WEAKNESS
    },
    Motif {
        name: "passed pawn",
        synonyms: "passed, passer, free pawn",
        definition: "No pawn is in front of it, and no enemy pawn is ahead on a neighbouring file.",
        finder: |view, found| found.extend(runners(view, passed(view))),
        ..PASSER
    },
    Motif {
        name: "protected passed pawn",
        synonyms: "protected passed, protected passer",
        definition: "A passed pawn that a pawn defends.",
        finder: |view, found| {
            found.extend(runners(view, passed(view) & guarded(view.side, view.pawns)));
        },
        ..PASSER
    },
    Motif {
        name: "outside passed pawn",
        synonyms: "outside passed, outside passer, distant passed pawn, distant passer, remote passed pawn, outside pawn",
        definition: "A passed pawn on the a- to c-files or the f- to h-files. The opponent has pawns, all at least two files further toward the other wing.",
        finder: |view, found| {
            let outside = passed(view).into_iter().filter(|&pawn| is_outside(view, pawn));
            found.extend(runners(view, outside.collect()));
        },
        ..PASSER
    },
    Motif {
        name: "connected passed pawns",
        synonyms: "connected passed, connected passers",
        definition: "Passed pawns on neighbouring files.",
        finder: |view, found| {
            let connected = passed(view) & beside(files(passed(view)));
            let goals = files(connected) & ranks(view.side, 8, 8);
            found.extend(Instance::group(view.side, connected).map(|all| all.aimed_at(goals)));
        },
        ..PASSER
    },
    Motif {
        name: "pawn majority",
        synonyms: "majority",
        definition: "More pawns than the opponent on the a- to d-files, or on the e- to h-files.",
        finder: |view, found| {
            let wings = [Bitboard::WEST, Bitboard::EAST];
            found.extend(wings.into_iter().filter_map(|wing| majority(view, wing)));
        },
        is_line: true,
        ..ASSET
    },
    Motif {
        name: "central majority",
        synonyms: "central pawn majority",
        definition: "More pawns than the opponent on the d- and e-files.",
        finder: |view, found| found.extend(majority(view, files_from('d', 'e'))),
        ..ASSET
    },
    Motif {
        name: "pawn chain",
        synonyms: "chain",
        definition: "Three or more pawns in a row on a diagonal.",
        finder: chains,
        ..ASSET
    },
    Motif {
        name: "pawn islands",
        synonyms: "islands, more pawn islands, broken pawns, shattered pawns, ruined pawn structure, damaged pawn structure, bad pawn structure",
        definition: "The side's pawns fall into three or more groups of neighbouring files, and more than the opponent's do.",
        finder: |view, found| {
            if islands(view.pawns) > islands(view.enemy_pawns).max(2) {
                found.extend(Instance::group(view.side, view.pawns));
            }
        },
        ..WEAKNESS
    },
];

pub(super) fn isolated(view: &View<'_>) -> Bitboard {
    view.pawns & !beside(files(view.pawns))
}

pub(super) fn passed(view: &View<'_>) -> Bitboard {
    let barriers = forward(!view.side, view.board.pawns()) | view.pawn_attacked();
    view.pawns & !fill_forward(!view.side, barriers)
}

/// A passed pawn is exploited by promoting.
fn runners(view: &View<'_>, pawns: Bitboard) -> impl Iterator<Item = Instance> {
    let last_rank = ranks(view.side, 8, 8);
    each(pawns).map(move |pawn| pawn.aimed_at(files(pawn.members) & last_rank))
}

fn stacks(view: &View<'_>) -> impl Iterator<Item = Instance> {
    let side = view.side;
    let pawns = view.pawns;
    let stacked = files(pawns & fill_forward(side, forward(side, pawns))) & ranks(side, 1, 1);
    stacked.into_iter().filter_map(move |foot| Instance::group(side, pawns & foot.file()))
}

fn hanging(view: &View<'_>, found: &mut Vec<Instance>) {
    for left in view.pawns & view.pawns.shift(-1) & files_from('c', 'e') {
        let pair = Bitboard::from(left) | Bitboard::from(left).shift(1);
        let own_files = files(pair);
        if view.pawns & beside(own_files) == pair && own_files.is_disjoint(view.enemy_pawns) {
            found.extend(Instance::group(view.side, pair));
        }
    }
}

fn is_outside(view: &View<'_>, pawn: Square) -> bool {
    let gaps = || view.enemy_pawns.into_iter().map(|enemy| enemy.file() - pawn.file());
    view.enemy_pawns.any()
        && (files_from('a', 'c').contains(pawn) && gaps().all(|gap| gap >= 2)
            || files_from('f', 'h').contains(pawn) && gaps().all(|gap| gap <= -2))
}

fn majority(view: &View<'_>, area: Bitboard) -> Option<Instance> {
    let pawns = view.pawns & area;
    Instance::group(view.side, pawns).filter(|_| pawns.count() > (view.enemy_pawns & area).count())
}

fn chains(view: &View<'_>, found: &mut Vec<Instance>) {
    for base in view.pawns {
        for second in attacks::pawn_attacks(view.side, base) & view.pawns {
            let diagonal = attacks::ray(base, second);
            let pawns = view.pawns & diagonal;
            if attacks::pawn_attacks(!view.side, base).is_disjoint(pawns) {
                let grow = |chain, _| chain | guarded(view.side, chain) & pawns;
                let chain = (0..5).fold(Bitboard::from(base), grow);
                found.extend(Instance::group(view.side, chain).filter(|_| chain.count() > 2));
            }
        }
    }
}

fn islands(pawns: Bitboard) -> u32 {
    let files = files(pawns).0 as u8;
    (files & !(files << 1)).count_ones()
}
