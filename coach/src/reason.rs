//! Says how the end of a bad move's line differs from the end of the best move's.
//!
//! | The ends differ in | For example |
//! |---|---|
//! | A mate or a draw | allows mate in 3; misses mate in 2; allows a draw by repetition |
//! | Material | loses the knight on f6 for a pawn; loses the rook on a1 to a fork; misses a chance to win the pawn on e5; fails to take back the bishop on c6; lets the pawn on a3 promote |
//! | One piece's squares | shuts in the bishop on g3, which goes from 9 squares to 2; lets Black's knight on f6 reach d4, where it has 8 squares, against 3 after c3 |
//! | Attacks next to a king | exposes the king: Black gets 6 attacks on the squares next to it, against 2 after Kh1 |
//! | Pawns, or castling | leaves Black with a passed pawn on d3; leaves White with doubled pawns on the c-file; gives up the right to castle |
//! | All the pieces' squares | gives up room: White ends with 31 squares to Black's 40, against 38 to 35 after d4 |
//! | None of these | scores worse than Nf3, though no one piece shows why |
//!
//! - A piece is named by where it stands after the move, even if it is taken elsewhere.
//! - Even trades, and whatever both lines lose, are left out. Pieces are weighed by the model's own
//!   exchange values, with a bishop and a knight as equals. "With some compensation" means that the
//!   score falls by under half of the material, and "eventually" that the piece is taken after the
//!   third move. A pawn or two beyond the fifth move are not told.
//! - A piece's squares here are the enemy pieces that it attacks, and its `empty` squares that no
//!   enemy pawn guards.
//! - A difference in squares is told only if it is three or more, and the model puts on it at least
//!   15 centipawns and a quarter of the fall in score. The one that the model puts most on is
//!   chosen. Doubled pawns and castling come next, as plain facts, for a fall of up to 150. Any of
//!   these is added to a loss of material that explains under a third of the fall.

mod activity;
mod material;
mod structure;
#[cfg(test)]
mod tests;

use elbowroom_features::Model;
use elbowroom_games::Score;
use elbowroom_rules::{Game, Rule, role_name, san};
use shakmaty::{ByRole, Color, Position, Square};

use super::line::value;
use super::playout::Playout;

/// The centipawns at which a game is decided.
const DECIDED: i32 = 1000;

/// A clause whose subject is the move.
pub(super) struct Reason {
    pub(super) words: String,
    /// Where the pieces that it is about stand after the move.
    pub(super) squares: Vec<Square>,
}

impl Reason {
    fn new(words: impl Into<String>) -> Self {
        Self { words: words.into(), squares: Vec::new() }
    }

    fn and(mut self, other: Self) -> Self {
        self.words = format!("{}, and {}", self.words, other.words);
        self.squares.extend(other.squares);
        self
    }
}

pub(super) struct Comparison<'a> {
    pub(super) model: &'a Model,
    /// The model's exchange values.
    pub(super) values: ByRole<i32>,
    /// The game before the move.
    pub(super) before: &'a Game,
    pub(super) played: Playout,
    pub(super) best: Playout,
}

impl Comparison<'_> {
    pub(super) fn reason(&self) -> Reason {
        if let Some(reason) = self.ending() {
            return reason;
        }
        let gap = self.gap();
        let is_comparable = self.played.is_quiet && self.best.is_quiet;
        let material = is_comparable.then(|| material::difference(self)).flatten();
        let activity = || is_comparable.then(|| activity::difference(self)).flatten();
        match material {
            Some((reason, centipawns)) if 3 * centipawns >= gap => reason,
            Some((reason, _)) => activity().into_iter().fold(reason, Reason::and),
            None => activity().unwrap_or_else(|| {
                let best = self.best_move();
                Reason::new(format!("scores worse than {best}, though no one piece shows why"))
            }),
        }
    }

    /// A mate or a draw that only one of the lines leads to.
    fn ending(&self) -> Option<Reason> {
        let mate_by = |playout: &Playout, side| match playout.score {
            Score::Mate { winner, moves } if winner == side => Some(moves),
            _ => None,
        };
        let draw = |playout: &Playout| {
            let is_drawn = |&rule: &Rule| rule != Rule::Checkmate;
            playout.rule.filter(is_drawn).filter(|_| playout.score == Score::Centipawns(0))
        };
        let words = if let Some(moves) = mate_by(&self.played, !self.mover()) {
            format!("allows mate in {moves}")
        } else if let Some(moves) = mate_by(&self.best, self.mover()) {
            let stalemates = self.played.moves.len() == 1 && self.played.end.is_stalemate();
            format!("{}misses mate in {moves}", if stalemates { "stalemates, and " } else { "" })
        } else if let Some(rule) = draw(&self.played) {
            format!("allows a draw by {}", rule.name())
        } else {
            format!("misses a draw by {}", draw(&self.best)?.name())
        };
        Some(Reason::new(words))
    }

    /// The fall in score, in centipawns.
    fn full_gap(&self) -> i32 {
        value(self.best.score, self.mover()) - value(self.played.score, self.mover())
    }

    /// The part of it that is left to explain: beyond a decided game, scores run wild.
    fn gap(&self) -> i32 {
        let bounded = |line: &Playout| value(line.score, self.mover()).clamp(-DECIDED, DECIDED);
        bounded(&self.best) - bounded(&self.played)
    }

    fn mover(&self) -> Color {
        self.before.position().turn()
    }

    fn best_move(&self) -> String {
        san(self.before.position(), self.best.moves[0])
    }

    /// The piece that starts on `origin`, as `the knight on f6`, and that square. It is named as
    /// the board stands after the move, which is the board that a reader has in mind.
    fn piece(&self, origin: Square) -> (String, Square) {
        let moved = Playout::follow(self.before, self.played.score, &self.played.moves[..1]);
        let square = moved.destination(origin).unwrap_or(origin);
        let role = self.before.position().board().role_at(origin).map_or("piece", role_name);
        (format!("the {role} on {square}"), square)
    }
}
