//! Says why a move is bad, by the first of these that holds.
//!
//! | The move | For example |
//! |---|---|
//! | Allows or misses a mate or a draw | allows mate in 3, a smothered mate: Nf2# finds the king on h1 boxed in by its own men |
//! | Loses material by force | loses the rook on a8 and a pawn to a fork: Nxc7+ attacks the king and the rook on a8 |
//! | Misses a forced win of material | misses a chance to win the rook on b7, a hanging piece: Rxb7 takes the undefended rook |
//! | Has a [positional](positional) fault | allows e5, which threatens the knight on f6; instead d6 stops e5 |
//! | None of these | misses Nf3, which develops the knight |
//!
//! - A piece is named by where it stands after the move, even if it is taken elsewhere.
//! - Material counts only as far as a line is [forced](crate::playout). Even trades, and whatever
//!   both lines lose, are left out. Pieces are weighed by the model's own exchange values.
//! - A pawn is not told if the score falls by far more than it is worth, or by far less.

mod board;
mod material;
mod positional;
mod purpose;
mod tactic;
#[cfg(test)]
mod tests;

use elbowroom_games::Score;
use elbowroom_rules::{Game, Rule, after, role_name};
use shakmaty::{ByRole, Color, Position, Square};

pub(super) use self::board::loses_material;
use self::tactic::{Combination, Tactic};
use crate::cause::Cause;
use crate::line::value;
use crate::playout::Playout;

/// The centipawns at which a game is decided.
const DECIDED: i32 = 1000;

/// A clause whose subject is the move.
pub(super) struct Reason {
    pub(super) cause: Cause,
    pub(super) words: String,
    /// Where the pieces that it is about stand after the move.
    pub(super) squares: Vec<Square>,
}

impl Reason {
    fn new(cause: Cause, words: impl Into<String>) -> Self {
        Self { cause, words: words.into(), squares: Vec::new() }
    }

    fn about(mut self, square: Square) -> Self {
        self.squares.push(square);
        self
    }

    fn extended(mut self, words: &str) -> Self {
        self.words.push_str(words);
        self
    }

    fn and(mut self, other: Self) -> Self {
        self.squares.extend(other.squares);
        self.extended(&format!(", and {}", other.words))
    }

    /// Adds the `tactics` by which it comes about. `link` leads to the first.
    fn by(self, link: &str, tactics: &[Tactic]) -> Self {
        let tell = |(place, Tactic { name, detail, cause }): (usize, &Tactic)| match cause {
            _ if place > 0 => format!("; also {name}: {detail}"),
            Cause::HangingPiece | Cause::AllowedMate | Cause::TrappedPiece => {
                format!(", {name}: {detail}")
            }
            _ => format!("{link}{name}: {detail}"),
        };
        self.extended(&tactics.iter().enumerate().map(tell).collect::<String>())
    }
}

pub(super) struct Comparison<'a> {
    /// The model's exchange values.
    pub(super) values: ByRole<i32>,
    /// The game before the move.
    pub(super) before: &'a Game,
    pub(super) played: Playout,
    pub(super) best: Playout,
    /// Whether the reason must not give the best move away.
    pub(super) hides_best: bool,
}

impl Comparison<'_> {
    pub(super) fn reason(&self) -> Reason {
        (self.ending())
            .or_else(|| material::difference(self))
            .or_else(|| material::loss(self))
            .or_else(|| material::allowed_tactic(self))
            .unwrap_or_else(|| positional::reason(self))
    }

    /// The tactics of the reply.
    fn allowed_tactics(&self) -> Vec<Tactic> {
        let played = self.played.moves[0];
        let position = after(self.before.position(), played);
        Combination::new(&position, &self.played.moves[1..], Some(played)).tactics(&self.values)
    }

    /// The tactics of the best move.
    fn missed_tactics(&self) -> Vec<Tactic> {
        let previous = self.before.moves().last().copied();
        Combination::new(self.before.position(), &self.best.moves, previous).tactics(&self.values)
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
        Some(if let Some(moves) = mate_by(&self.played, !self.mover()) {
            Reason::new(Cause::AllowedMate, format!("allows mate in {moves}"))
                .by(", by ", &self.allowed_tactics())
        } else if let Some(rule) = draw(&self.played).filter(|_| self.hides_best) {
            Reason::new(Cause::Draw, format!("allows a draw by {}", rule.name()))
        } else if self.hides_best {
            return None;
        } else if let Some(moves) = mate_by(&self.best, self.mover()) {
            let stalemates = self.played.moves.len() == 1 && self.played.end.is_stalemate();
            let words = format!(
                "{}misses mate in {moves}",
                if stalemates { "stalemates, and " } else { "" }
            );
            let missed = Reason::new(Cause::MissedMate, words);
            match material::loss(self) {
                Some(loss) => missed.and(loss),
                None => missed.by(", by ", &self.missed_tactics()),
            }
        } else if let Some(rule) = draw(&self.played) {
            Reason::new(Cause::Draw, format!("allows a draw by {}", rule.name()))
        } else {
            let missed = format!("misses a draw by {}", draw(&self.best)?.name());
            material::loss(self).unwrap_or_else(|| Reason::new(Cause::Draw, missed))
        })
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

    /// The piece that starts on `origin`, as `the knight on f6`, and that square. It is named as
    /// the board stands after the move, which is the board that a reader has in mind.
    fn piece(&self, origin: Square) -> (String, Square) {
        let moved = Playout::follow(self.before, self.played.score, &self.played.moves[..1]);
        let square = moved.destination(origin).unwrap_or(origin);
        let role = self.before.position().board().role_at(origin).map_or("piece", role_name);
        (format!("the {role} on {square}"), square)
    }
}
