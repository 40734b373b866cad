//! Where the kings live, and how safely.

use elbowroom_rules::pawns::forward;
use shakmaty::{Bitboard, CastlingSide, Color, Position, Role, Square, attacks};

use super::scene::{View, beside, files, files_from, ranks};
use super::term::{Instance, KING, Motif, Nature, each};

const WEAKNESS: Motif = Motif { graded: true, ..Motif::of(Nature::Weakness, KING) };
const SETTING: Motif = Motif::of(Nature::Setting, KING);
const ASSET: Motif = Motif::of(Nature::Asset, KING);

/// A king that may still castle is late from this move on.
const LATE_MOVE: u32 = 15;

pub(super) const MOTIFS: &[Motif] = &[
    Motif {
        name: "weak back rank",
        synonyms: "weak first rank, back rank problem, back rank trouble, vulnerable back rank",
        definition: "The king is on its back rank and cannot leave it, and the opponent has a rook or queen. Degree: 1 if none of the side's own guards the rank and the opponent's bears on it, 0.8 if none guards it, and 0.6 if one guards it and the opponent's bears on it.",
        others: Some("open to"),
        finder: |view, found| found.extend(back_rank(view)),
        ..WEAKNESS
    },
    Motif {
        name: "exposed king",
        synonyms: "exposed, exposure, weak king, unsafe king, open king, naked king, vulnerable king, airy king, king danger, poor king safety, bad king safety, weak king safety, weak pawn shelter, weak pawn shield, broken pawn shield, weak king shelter",
        definition: "It cannot castle, the opponent has a queen or two rooks, and on two of the three files around it no pawn of its own is beside it or within two ranks ahead. Degree: 0.25 for each such file, and 0.05 for each attacked square around it.",
        others: Some("open to"),
        finder: |view, found| found.extend(exposed(view)),
        ..WEAKNESS
    },
    Motif {
        name: "king under attack",
        synonyms: "king attack, king attacked, king hunt, mating attack",
        definition: "The enemy queen and at least two more pieces bear on the king or the squares around it. Degree: 0.2 for each of them.",
        others: Some("by"),
        finder: |view, found| {
            let Some(king) = view.board.king_of(view.side) else { return };
            let others = besiegers(view, king);
            if others.count() >= 3 && others.intersects(view.board.queens()) {
                found.push(under_siege(king, others).graded(0.2 * others.count() as f64));
            }
        },
        ..WEAKNESS
    },
    Motif {
        name: "uncastled king",
        synonyms: "uncastled, king center, king stuck, king stuck center, king caught center, king stuck middle",
        definition: "It is on d1, e1, d2 or e2, as its side sees them, and the opponent has a queen. It has lost the right to castle, or it is move 15 or later.",
        graded: false,
        exploitable: false,
        finder: |view, found| {
            let position = view.scene.position();
            let late =
                position.fullmoves().get() >= LATE_MOVE || !position.castles().has_color(view.side);
            if late && view.their(Role::Queen).any() {
                found.extend(each(
                    view.our(Role::King) & ranks(view.side, 1, 2) & files_from('d', 'e'),
                ));
            }
        },
        ..WEAKNESS
    },
    Motif {
        name: "active king",
        synonyms: "advanced king",
        definition: "It is on its fourth rank or beyond, further up than the enemy king, and the opponent has no queen.",
        finder: |view, found| {
            let rank = |side: Color| Some(side.relative_rank(view.board.king_of(side)?.rank()));
            if view.their(Role::Queen).is_empty() && rank(view.side) > rank(!view.side) {
                found.extend(each(view.our(Role::King) & ranks(view.side, 4, 8)));
            }
        },
        ..ASSET
    },
    Motif {
        name: "opposite castling",
        synonyms: "opposite side castling, opposite wing castling, opposite flank castling, different side castling, opposite side kings, opposite wing kings",
        definition: "The kings have castled on different wings, and are still on the three outer files and first two ranks there. In a game from a set-up position, a king that starts there with no right to castle has castled.",
        finder: |view, found| found.extend(castled_alike(view, false)),
        ..SETTING
    },
    Motif {
        name: "same-side castling",
        synonyms: "same wing castling",
        definition: "The kings have castled on the same wing, and are still there.",
        finder: |view, found| found.extend(castled_alike(view, true)),
        ..SETTING
    },
    Motif {
        name: "long castling",
        synonyms: "queenside castling",
        definition: "The king has castled on the queenside, and is still there.",
        finder: |view, found| found.extend(castled(view, CastlingSide::QueenSide)),
        ..ASSET
    },
    Motif {
        name: "short castling",
        synonyms: "kingside castling",
        definition: "The king has castled on the kingside, and is still there.",
        finder: |view, found| found.extend(castled(view, CastlingSide::KingSide)),
        ..ASSET
    },
    Motif {
        name: "castled king",
        synonyms: "castling",
        definition: "The king has castled, and is still on that wing.",
        finder: |view, found| {
            found.extend(CastlingSide::ALL.iter().filter_map(|&wing| castled(view, wing)));
        },
        ..ASSET
    },
];

fn castled(view: &View<'_>, wing: CastlingSide) -> Option<Instance> {
    view.board
        .king_of(view.side)
        .filter(|_| view.scene.castled(view.side) == Some(wing))
        .map(Instance::at)
}

fn castled_alike(view: &View<'_>, alike: bool) -> Option<Instance> {
    let theirs = view.scene.castled(!view.side)?;
    castled(view, if alike { theirs } else { theirs.other() })
}

/// The enemy pieces that bear on the king or a square next to it.
fn besiegers(view: &View<'_>, king: Square) -> Bitboard {
    let zone = attacks::king_attacks(king).with(king);
    let pieces = (view.theirs & view.officers()).into_iter();
    pieces.filter(|&from| view.board.attacks_from(from).intersects(zone)).collect()
}

/// A king's weakness is exploited by a move next to it.
fn under_siege(king: Square, others: Bitboard) -> Instance {
    Instance::at(king).with(others).aimed_at(attacks::king_attacks(king))
}

fn back_rank(view: &View<'_>) -> Option<Instance> {
    let rank = ranks(view.side, 1, 1);
    let heavy = view.board.rooks_and_queens();
    let king = (view.our(Role::King) & rank).first()?;
    let flights = attacks::king_attacks(king) & !rank & !view.ours;
    if view.theirs.is_disjoint(heavy) || flights.into_iter().any(|to| view.attackers(to).is_empty())
    {
        return None;
    }
    // The rank matters as far as the king sees along it, through its guards.
    let open = attacks::rook_attacks(king, view.board.occupied() & !heavy) & rank;
    let bearing = (view.theirs & heavy).into_iter();
    let others: Bitboard =
        bearing.filter(|&from| view.board.attacks_from(from).intersects(open)).collect();
    let degree = match ((view.ours & heavy & rank).count(), others.any()) {
        (0, true) => 1.0,
        (0, false) => 0.8,
        (1, true) => 0.6,
        _ => return None,
    };
    Some(Instance::at(king).with(others).aimed_at(open).graded(degree))
}

fn exposed(view: &View<'_>) -> Option<Instance> {
    let king = view.board.king_of(view.side)?;
    let armed = view.their(Role::Queen).any() || view.their(Role::Rook).more_than_one();
    if !armed || view.scene.position().castles().has_color(view.side) {
        return None;
    }
    // A king in the corner needs the same three pawns as its neighbour.
    let inner = Bitboard::from(king) & files_from('b', 'g');
    let middle = if inner.any() { inner } else { beside(king.into()) };
    let front = forward(view.side, middle | beside(middle));
    let shelter = view.pawns & (front | forward(view.side, front) | forward(!view.side, front));
    let bare = 3 - files(shelter).count() / 8;
    (bare >= 2).then(|| {
        let around = attacks::king_attacks(king).into_iter();
        let attacked = around.filter(|&square| view.attackers(square).any()).count();
        under_siege(king, besiegers(view, king)).graded(0.25 * bare as f64 + 0.05 * attacked as f64)
    })
}
