//! What the pieces reach at the end of one line and not at the end of the other.
//!
//! A difference is told in squares, which a reader can count. It is told only if the model puts a
//! fair part of the fall in score on it, and the one that costs most is chosen.

use elbowroom_features::explanation::StaticEval;
use elbowroom_features::{Category, reached_squares};
use elbowroom_rules::{role_name, side_name};
use shakmaty::{Bitboard, Board, Chess, Color, Piece, Position, Rank, Role, Square, attacks};

use super::{Comparison, Reason, structure};

/// A difference that the model puts below this many centipawns is not told.
const LEAST_WORTH: f64 = 15.0;
/// Nor is one below this share of the fall in score.
const LEAST_SHARE: f64 = 0.25;
/// Nor is one of fewer squares than this.
const LEAST_SQUARES: usize = 3;
/// A piece with no more squares than this is shut in.
const SHUT_IN: usize = 2;

/// A difference, with the centipawns that the model puts on it.
type Finding = (f64, Reason);

/// The end of a line.
struct End<'a> {
    position: &'a Chess,
    standing: StaticEval,
}

impl End<'_> {
    fn worth(&self, square: Square) -> f64 {
        self.standing.piece_at(square).map_or(0.0, |worth| worth.parts.iter().sum())
    }
}

pub(super) fn difference(comparison: &Comparison) -> Option<Reason> {
    let [played, best] = [&comparison.played.end, &comparison.best.end]
        .map(|position| End { position, standing: StaticEval::of(comparison.model, position) });
    let mut findings: Vec<Finding> = Vec::new();
    for (origin, piece) in comparison.before.position().board() {
        let ends = comparison.played.destination(origin).zip(comparison.best.destination(origin));
        let Some((here, there)) = ends else { continue };
        let sign = if piece.color == comparison.mover() { 1.0 } else { -1.0 };
        let cost = sign * (best.worth(there) - played.worth(here));
        let words = match piece.role {
            Role::Pawn => structure::passed_pawn(comparison, piece.color, here, there),
            Role::King => None,
            _ => mobility(comparison, piece, [origin, here, there]),
        };
        let squares = vec![comparison.piece(origin).1];
        findings.extend(words.map(|words| (cost, Reason { words, squares })));
    }
    let sieges = Color::ALL.into_iter().filter_map(|side| siege(comparison, side, &played, &best));
    let least = LEAST_WORTH.max(LEAST_SHARE * f64::from(comparison.gap()));
    let costly = findings.into_iter().chain(sieges).filter(|&(cost, _)| cost >= least);
    let costliest = costly.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, reason)| reason);
    costliest.or_else(|| structure::damage(comparison)).or_else(|| {
        let cost = best.standing.score() - played.standing.score();
        room(comparison).filter(|_| comparison.mover().fold_wb(cost, -cost) >= least)
    })
}

/// The enemy pieces that a piece attacks, and its free squares that the enemy neither dominates
/// nor guards with a pawn.
fn squares(board: &Board, from: Square) -> usize {
    let reached = reached_squares(board, from);
    let enemy = Color::from_white(board.black().contains(from));
    let pawns = board.by_piece(enemy.pawn()).into_iter();
    let guarded: Bitboard = pawns.flat_map(|pawn| attacks::pawn_attacks(enemy, pawn)).collect();
    (reached[Category::Empty as usize] & !guarded | reached[Category::Opponent as usize]).count()
}

fn in_words(squares: usize) -> String {
    match squares {
        0 => "no squares".to_owned(),
        1 => "1 square".to_owned(),
        _ => format!("{squares} squares"),
    }
}

/// A piece of the mover's that has fewer squares, or one of the other side's that has more.
///
/// A piece that merely happens to be developed in one line and not yet in the other is no finding.
/// So it must stay where the first move leaves it, or invade, or be driven into a corner.
fn mobility(comparison: &Comparison, piece: Piece, path: [Square; 3]) -> Option<String> {
    let [origin, here, there] = path;
    let at_first = squares(comparison.before.position().board(), origin);
    let played = squares(comparison.played.end.board(), here);
    let best = squares(comparison.best.end.board(), there);
    let (name, square) = comparison.piece(origin);
    let better = comparison.best_move();
    let count = in_words(played);
    let against = format!("against {best} after {better}");
    let stays = here == square && (there == origin || there == comparison.best.moves[0].to());
    let far_exceeds =
        |more: usize, less: usize| more >= less + LEAST_SQUARES && 2 * more >= 3 * less;
    if piece.color != comparison.mover() {
        let owned = format!("{}'s {} on {square}", side_name(piece.color), role_name(piece.role));
        let invades = here != square && piece.color.relative_rank(here.rank()) >= Rank::Fifth;
        if !far_exceeds(played, best) {
            None
        } else if invades {
            Some(format!("lets {owned} reach {here}, where it has {count}, {against}"))
        } else {
            // On its first rank, a piece's squares come and go as its neighbours are developed.
            let is_out = piece.color.relative_rank(here.rank()) > Rank::First;
            (stays && is_out && played > 2 * SHUT_IN)
                .then(|| format!("leaves {owned} with {count}, {against}"))
        }
    } else if !far_exceeds(best, played) {
        None
    } else if played <= SHUT_IN && far_exceeds(at_first, played) {
        let fall = format!("goes from {} to {played}", in_words(at_first));
        Some(if here == square {
            format!("shuts in {name}, which {fall}")
        } else {
            format!("sends {name} to {here}, so that it {fall}")
        })
    } else {
        let is_concerned = square != origin || there != origin || at_first > played;
        (stays && is_concerned).then(|| format!("leaves {name} with {count}, {against}"))
    }
}

/// The attacks on the squares next to the king of `side`, and what the model puts there: the
/// attackers' squares in that zone, less the king's own worth.
fn pressure(comparison: &Comparison, end: &End, side: Color) -> (usize, f64) {
    let board = end.position.board();
    let Some(king) = board.king_of(side) else { return (0, 0.0) };
    let zone = attacks::king_attacks(king);
    let enemies = board.by_color(!side);
    let attackers = |square| board.attacks_to(square, !side, board.occupied()).count();
    let earned = comparison.model.squares(end.position).into_iter();
    let earned = earned.filter(|at| enemies.contains(at.piece) && zone.contains(at.square));
    let worth = earned.map(|at| at.worth).sum::<f64>() - end.worth(king);
    (zone.into_iter().map(attackers).sum(), worth)
}

/// More attacks around the mover's king, or fewer around the other.
fn siege(comparison: &Comparison, side: Color, played: &End, best: &End) -> Option<Finding> {
    let (here, here_worth) = pressure(comparison, played, side);
    let (there, there_worth) = pressure(comparison, best, side);
    let better = comparison.best_move();
    let [owner, attacker] = [side, !side].map(side_name);
    let (cost, words) = if side == comparison.mover() && here >= there + LEAST_SQUARES {
        let gets = format!("{attacker} gets {here} attacks on the squares next to it");
        (
            here_worth - there_worth,
            format!("exposes the king: {gets}, against {there} after {better}"),
        )
    } else if side != comparison.mover() && there >= here + LEAST_SQUARES {
        let gets = format!("{better} gets {there} attacks on the squares next to {owner}'s king");
        (there_worth - here_worth, format!("misses an attack: {gets}, against {here}"))
    } else {
        return None;
    };
    let king = comparison.before.position().board().king_of(side)?;
    Some((cost, Reason { words, squares: vec![comparison.piece(king).1] }))
}

/// All the pieces together, where no one of them stands out.
fn room(comparison: &Comparison) -> Option<Reason> {
    let sides = [comparison.mover(), !comparison.mover()];
    let count = |board: &Board| {
        sides.map(|side| board.by_color(side).into_iter().map(|from| squares(board, from)).sum())
    };
    let [ours, theirs]: [usize; 2] = count(comparison.played.end.board());
    let [our_best, their_best] = count(comparison.best.end.board());
    let [us, them] = sides.map(side_name);
    let better = comparison.best_move();
    (our_best + theirs >= ours + their_best + 2 * LEAST_SQUARES).then(|| {
        Reason::new(format!(
            "gives up room: {us} ends with {ours} squares to {them}'s {theirs}, against \
             {our_best} to {their_best} after {better}"
        ))
    })
}
