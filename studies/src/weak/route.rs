//! Weakness over several moves: holes that a piece can reach in two or three.
//!
//! The paper looks one move ahead, and names this as its next step. A route counts when:
//!
//! - a knight, bishop or rook gets to an empty square in the defender's half in two or three moves,
//!   and none of its kind can in one;
//! - it goes by empty squares on which it is not lost;
//! - no pawn of the defender's can guard the square by advancing, since the defender is given no
//!   moves in between;
//! - the last move meets the conditions for an empty square without giving check, or puts a minor
//!   piece on the fifth or sixth rank where a pawn defends it.
//!
//! The degree is that of the last move, or 0.9 for such an outpost if that is more, less a tenth
//! for each move before it. Each square has its best route. In `find` the term is `route`.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, Color, Rank, Role, Square, attacks};

use super::cost::{Costs, VERY_WEAK};
use super::invasion::{self, Invasion};
use super::{exchange, moves};

const MOST_MOVES: usize = 3;

/// What is left of a degree after each move of preparation.
const DELAY: f64 = 0.9;

/// A hole, and the way to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The hole.
    pub square: Square,
    /// The defender, whose weakness it is.
    pub side: Color,
    /// Where the piece stands, then each square that it moves to.
    pub path: ArrayVec<Square, { MOST_MOVES + 1 }>,
    /// The degree of the last move, less a tenth for each move before it.
    pub degree: f64,
    /// What the last move does, beyond taking up an outpost.
    pub(super) invasion: Option<Invasion>,
}

impl Route {
    /// How many moves it takes.
    pub fn moves(&self) -> usize {
        self.path.len() - 1
    }
}

/// The holes of `side` that an enemy knight, bishop or rook can reach in two or three moves, while
/// no piece of its kind can in one. Each has its best route, and the weakest comes first.
///
/// The defender is not given moves in between, so a route counts only if it ends where no pawn can
/// ever guard, and goes by empty squares on which the piece is not lost.
pub fn routes(board: &Board, side: Color) -> Vec<Route> {
    let holes = invasion::open_squares(board, side) & moves::beyond_pawns(board, side);
    let mut found = Vec::new();
    for role in [Role::Knight, Role::Bishop, Role::Rook] {
        let pieces = board.by_piece(role.of(!side));
        let distant = pieces.into_iter().fold(holes, |left, from| left & !board.attacks_from(from));
        for from in in_order(side, pieces).filter(|_| distant.any()) {
            explore(board, side, from, distant, &mut found);
        }
    }
    // The sort is stable, so a knight's route wins a tie.
    found.sort_by(|a, b| b.degree.total_cmp(&a.degree));
    let mut listed = Bitboard::EMPTY;
    found.retain(|route| listed.insert(route.square));
    found
}

/// An order that is the same when the colours are swapped.
fn in_order(side: Color, squares: Bitboard) -> impl Iterator<Item = Square> {
    let seen = side.fold_wb(squares, squares.flip_vertical());
    seen.into_iter().map(move |square| side.fold_wb(square, square.flip_vertical()))
}

/// A breadth-first search, so each square is judged by its first shortest route.
fn explore(board: &Board, side: Color, start: Square, holes: Bitboard, found: &mut Vec<Route>) {
    let mut seen = board.occupied();
    let mut queue = VecDeque::from([ArrayVec::from_iter([start])]);
    while let Some(path) = queue.pop_front() {
        let from = path[path.len() - 1];
        let board = moves::after(board, start, from);
        let is_last = path.len() == MOST_MOVES;
        let wanted = if is_last { holes } else { Bitboard::FULL };
        let steps = board.attacks_from(from) & moves::freedom(&board, from) & wanted & !seen;
        for to in in_order(side, steps) {
            if exchange::material_won(&board, from, to) < 0 {
                continue;
            }
            seen.add(to);
            let mut path = path.clone();
            path.push(to);
            if holes.contains(to) {
                found.extend(judge(&board, side, &path));
            }
            if !is_last {
                queue.push_back(path);
            }
        }
    }
}

/// Judges the last move of `path`, on the board just before it. A check does not count, since the
/// king has time to leave.
fn judge(board: &Board, side: Color, path: &ArrayVec<Square, { MOST_MOVES + 1 }>) -> Option<Route> {
    let &[.., from, square] = path.as_slice() else { return None };
    let invasion = Invasion::judge(board, from, square, Costs::Nominal)
        .filter(|invasion| !invasion.gives_check(board));
    let is_outpost = !board.rooks().contains(from)
        && side.relative_rank(square.rank()) >= Rank::Third
        && attacks::pawn_attacks(side, square).intersects(board.by_piece((!side).pawn()));
    let last = invasion.map_or(0.0, |it| it.degree()).max(if is_outpost { VERY_WEAK } else { 0.0 });
    let degree = last * DELAY.powi(path.len() as i32 - 2);
    (degree > 0.0).then(|| Route { square, side, path: path.clone(), degree, invasion })
}
