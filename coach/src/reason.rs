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
use elbowroom_rules::{Game, Rule, after, role_name, san};
use shakmaty::{ByRole, Color, Position, Square};

pub(super) use self::board::loses_material;
use self::tactic::{Combination, Tactic};
use crate::cause::Cause;
use crate::line::value;
use crate::playout::Playout;

/// The centipawns at which a game is decided.
const DECIDED: i32 = 1000;
/// A longer mate is seldom the shortest that there is, so its length is not told.
const EXACT_MATE: u32 = 6;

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
            Cause::HangingPiece if matches!(self.cause, Cause::AllowedMate | Cause::MissedMate) => {
                format!(", starting with {name}: {detail}")
            }
            Cause::HangingPiece | Cause::AllowedMate | Cause::TrappedPiece => {
                format!(", {name}: {detail}")
            }
            _ => format!("{link}{name}: {detail}"),
        };
        let words: String = tactics.iter().enumerate().map(tell).collect();
        self.extended(&words)
    }
}

/// Such as `mate in 2`, or `mate in 4, starting with Rxg7+` where the line is too long to take in.
fn mate(moves: u32, first: Option<String>) -> String {
    let mate = if moves > EXACT_MATE { "a forced mate".into() } else { format!("mate in {moves}") };
    match first.filter(|_| moves > 2) {
        Some(first) => format!("{mate}, starting with {first}"),
        None => mate,
    }
}

/// A long mate turns on no tactic, though it may start with a hanging piece.
fn of_mate(mut tactics: Vec<Tactic>, moves: u32) -> Vec<Tactic> {
    tactics.retain(|tactic| moves <= EXACT_MATE || tactic.cause == Cause::HangingPiece);
    tactics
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
            let position = after(self.before.position(), self.played.moves[0]);
            let tactics = of_mate(self.allowed_tactics(), moves);
            let first = self.played.moves.get(1).filter(|_| tactics.is_empty());
            let words = format!("allows {}", mate(moves, first.map(|&mv| san(&position, mv))));
            Reason::new(Cause::AllowedMate, words).by(", by ", &tactics)
        } else if let Some(rule) = draw(&self.played).filter(|_| self.hides_best) {
            Reason::new(Cause::Draw, format!("allows a draw by {}", rule.name()))
        } else if self.hides_best {
            return None;
        } else if let Some(moves) = mate_by(&self.best, self.mover()) {
            let stalemates = self.played.moves.len() == 1 && self.played.end.is_stalemate();
            let tactics = of_mate(self.missed_tactics(), moves);
            let first = tactics.is_empty().then(|| san(self.before.position(), self.best.moves[0]));
            let lead = if stalemates { "stalemates, and " } else { "" };
            let words = format!("{lead}misses {}", mate(moves, first));
            let missed = Reason::new(Cause::MissedMate, words);
            match material::loss(self) {
                Some(loss) => missed.and(loss),
                None => missed.by(", by ", &tactics),
            }
        } else if let Some(rule) = draw(&self.played) {
            Reason::new(Cause::Draw, format!("allows a draw by {}", rule.name()))
        } else if self.played.is_perpetual_check(self.before) {
            Reason::new(Cause::Draw, "allows a draw by perpetual check")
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
        let board =
            moved.destination(origin).map_or(self.before.position(), |_| &moved.end).board();
        let role = board.role_at(square).map_or("piece", role_name);
        (format!("the {role} on {square}"), square)
    }
}
