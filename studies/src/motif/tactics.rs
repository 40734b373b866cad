//! Forks, skewers and discoveries, the loose pieces that invite them, and the mates that end them.

use shakmaty::{Bitboard, Position, Role, Square, attacks};

use super::scene::{View, ranks};
use super::term::{ANY, Instance, KNIGHT, Motif, Nature, OFFICERS, PAWN, SLIDERS, each};

const TACTIC: Motif = Motif { others: Some("against"), ..Motif::of(Nature::Tactic, ANY) };
const CHECK: Motif = Motif { exploitable: false, ..TACTIC };
const WEAKNESS: Motif = Motif::of(Nature::Weakness, OFFICERS);

pub(super) const MOTIFS: &[Motif] = &[
    Motif {
        name: "fork",
        synonyms: "forked, forking, double attack",
        definition: "A safe piece attacks two targets.",
        finder: |view, found| {
            for from in view.ours {
                let attacked = view.board.attacks_from(from) & view.theirs & !view.enemy_pawns;
                if attacked.more_than_one() {
                    let targets = targets(view, from, attacked);
                    if targets.more_than_one() && is_safe(view, from) {
                        found.push(blow(from, targets));
                    }
                }
            }
        },
        ..TACTIC
    },
    Motif {
        name: "skewer",
        synonyms: "skewered, skewering",
        definition: "A safe piece attacks the king or a dearer piece, and behind that is a target that is cheaper than the one in front.",
        roles: SLIDERS,
        finder: skewers,
        ..TACTIC
    },
    Motif {
        name: "discovered attack",
        synonyms: "discovered, discovery, discovered attacking",
        definition: "The last move, which was not castling, opened a line from a piece that stayed put to a target. Both pieces make it.",
        finder: |view, found| discoveries(view, view.theirs & !view.enemy_pawns, found),
        ..TACTIC
    },
    Motif {
        name: "discovered check",
        definition: "A discovered attack on the king. The targets of the piece that moved count too.",
        finder: |view, found| {
            let first = found.len();
            discoveries(view, view.their(Role::King), found);
            for check in &mut found[first..] {
                for moved in check.members.without(check.square) {
                    check.others |= targets(
                        view,
                        moved,
                        view.board.attacks_from(moved) & view.theirs & !view.enemy_pawns,
                    );
                }
                check.aims = check.others;
            }
        },
        ..TACTIC
    },
    Motif {
        name: "double check",
        definition: "Two pieces give check.",
        finder: |view, found| {
            found.extend(check(view).filter(|check| check.members.more_than_one()));
        },
        ..CHECK
    },
    Motif {
        name: "check",
        synonyms: "checking, checked",
        definition: "A piece attacks the king.",
        finder: |view, found| found.extend(check(view)),
        ..CHECK
    },
    Motif {
        name: "checkmate",
        synonyms: "mate, mating, mated, checkmated",
        definition: "A check with no answer.",
        finder: |view, found| found.extend(mate(view).map(|(_, mate)| mate)),
        ..CHECK
    },
    Motif {
        name: "back-rank mate",
        synonyms: "back rank checkmate, corridor mate",
        definition: "Mate along the king's back rank, with at least two of its own men in front of it.",
        finder: |view, found| {
            let Some((king, mate)) = mate(view) else { return };
            let rank = ranks(view.side, 8, 8);
            let walls = attacks::king_attacks(king) & view.theirs & !rank;
            if rank.contains(king) && rank.intersects(mate.members) && walls.more_than_one() {
                found.push(mate);
            }
        },
        ..CHECK
    },
    Motif {
        name: "smothered mate",
        synonyms: "smothered checkmate",
        definition: "Mate by a knight, with the king's own men all around it.",
        roles: KNIGHT,
        finder: |view, found| {
            let smothered =
                mate(view).filter(|&(king, _)| attacks::king_attacks(king).is_subset(view.theirs));
            found.extend(smothered.map(|(_, mate)| mate));
        },
        ..CHECK
    },
    Motif {
        name: "promotion",
        synonyms: "pawn promotion, promote, pawn promotes, promoted, promoted pawn, queening",
        definition: "The last move promoted a pawn to this piece.",
        finder: |view, found| {
            let promoted = view.scene.last_move().filter(|mv| mv.is_promotion());
            found.extend(each(
                view.ours & promoted.map(shakmaty::Move::to).into_iter().collect::<Bitboard>(),
            ));
        },
        ..Motif::of(Nature::Asset, OFFICERS)
    },
    Motif {
        name: "loose piece",
        synonyms: "loose, undefended, unprotected, unguarded, LPDO",
        definition: "Nothing defends it. A rook in one of its home corners does not count.",
        finder: |view, found| {
            let home = view.board.rooks() & Bitboard::CORNERS & ranks(view.side, 1, 1);
            found.extend(loose(view, view.ours & view.officers() & !home));
        },
        others: Some("attacked by"),
        ..WEAKNESS
    },
    Motif {
        name: "loose pawn",
        synonyms: "undefended pawn, unprotected pawn, unguarded pawn",
        definition: "Nothing defends it.",
        roles: PAWN,
        finder: |view, found| found.extend(loose(view, view.pawns)),
        others: Some("attacked by"),
        ..WEAKNESS
    },
    Motif {
        name: "hanging piece",
        synonyms: "hanging, hang, hung, en prise",
        definition: "It is attacked, and nothing defends it.",
        finder: |view, found| {
            found.extend(
                loose(view, view.ours & view.officers()).filter(|piece| piece.others.any()),
            );
        },
        others: Some("attacked by"),
        ..WEAKNESS
    },
    Motif {
        name: "overloaded piece",
        synonyms: "overloaded, overload, overloading, overworked, overloaded defender, overworked defender",
        definition: "It is the only defender of two attacked pieces or pawns.",
        others: Some("tied to"),
        finder: overloaded,
        ..WEAKNESS
    },
];

fn blow(from: Square, targets: Bitboard) -> Instance {
    Instance::at(from).with(targets).aimed_at(targets)
}

/// Only dearer pieces attack it, and if any does, it is defended.
fn is_safe(view: &View<'_>, square: Square) -> bool {
    let attackers = view.attackers(square);
    attackers.is_empty()
        || view.defenders(square).any()
            && attackers.into_iter().all(|from| view.value(from) > view.value(square))
}

/// Those of `pieces` that are worth attacking from `from`: the king, the dearer and the undefended.
fn targets(view: &View<'_>, from: Square, pieces: Bitboard) -> Bitboard {
    let worth_it =
        |&to: &Square| view.value(to) > view.value(from) || view.attackers(to).is_empty();
    pieces.into_iter().filter(worth_it).collect()
}

fn skewers(view: &View<'_>, found: &mut Vec<Instance>) {
    let board = view.board;
    for from in view.ours & board.sliders() {
        let Some(piece) = board.piece_at(from) else { continue };
        let seen = board.attacks_from(from);
        for front in
            (seen & view.theirs).into_iter().filter(|&to| view.value(to) > view.value(from))
        {
            let occupied = board.occupied().without(front);
            let hidden = attacks::attacks(from, piece, occupied) & !seen;
            let Some(behind) = (hidden & view.theirs & !view.enemy_pawns).first() else { continue };
            let undefended = (board.attacks_to(behind, !view.side, occupied) & occupied).is_empty();
            if view.value(behind) < view.value(front)
                && (undefended || view.value(behind) > view.value(from))
                && is_safe(view, from)
            {
                found.push(blow(from, Bitboard::from(front).with(behind)));
            }
        }
    }
}

fn discoveries(view: &View<'_>, victims: Bitboard, found: &mut Vec<Instance>) {
    let ours = view.scene.last_move().filter(|mv| !mv.is_castle() && view.ours.contains(mv.to()));
    let Some((vacated, moved)) = ours.and_then(|mv| Some((mv.from()?, mv.to()))) else { return };
    for from in (view.defenders(vacated) & view.board.sliders()).without(moved) {
        let attacked = (view.board.attacks_from(from) & victims).into_iter();
        let uncovered = attacked.filter(|&to| attacks::between(from, to).contains(vacated));
        let targets = targets(view, from, uncovered.collect());
        if targets.any() {
            found.push(Instance {
                members: Bitboard::from(from).with(moved),
                ..blow(from, targets)
            });
        }
    }
}

fn check(view: &View<'_>) -> Option<Instance> {
    let king = view.board.king_of(!view.side)?;
    Some(Instance::group(view.side, view.defenders(king))?.with(king.into()))
}

/// The mated king, and the mate.
fn mate(view: &View<'_>) -> Option<(Square, Instance)> {
    let mate = check(view).filter(|_| view.scene.position().is_checkmate())?;
    Some((mate.others.first()?, mate))
}

fn loose(view: &View<'_>, pieces: Bitboard) -> impl Iterator<Item = Instance> {
    let undefended = each(pieces).filter(|piece| view.defenders(piece.square).is_empty());
    undefended.map(|piece| piece.with(view.attackers(piece.square)))
}

fn overloaded(view: &View<'_>, found: &mut Vec<Instance>) {
    for guard in view.ours & view.officers() {
        let wards = (view.board.attacks_from(guard) & view.ours & !view.board.kings()).into_iter();
        let duties: Bitboard = wards
            .filter(|&ward| view.attackers(ward).any() && !view.defenders(ward).more_than_one())
            .collect();
        if duties.more_than_one() {
            found.push(Instance::at(guard).with(duties).aimed_at(duties));
        }
    }
}
