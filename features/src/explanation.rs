//! Says where a score comes from, and what each legal move does to it.
//!
//! ```
//! use elbowroom_features::Model;
//! use elbowroom_features::explanation::{Ledger, StaticEval, ranked_moves};
//! use shakmaty::Chess;
//!
//! let (model, start) = (Model::hand(), Chess::default());
//! assert_eq!(StaticEval::of(&model, &start).ratio(), 0.5);
//! assert_eq!(ranked_moves(&model, &start).len(), 20);
//!
//! let ledger = Ledger::new(&model, &start);
//! assert_eq!(ledger.totals.white - ledger.totals.black + ledger.tempo, ledger.score);
//! ```
//!
//! A square's worth holds every term that sits on it, and a term that several squares earn together
//! is shared equally. So a worth can be negative.
//!
//! Under a model with worth on no square, a piece's parts go by each term's category and its list
//! of squares by each square's, so only their totals agree. Fixed values stand under `own`,
//! Shannon's legal moves under `empty`, and in `full` and `blind` pressure on a king is charged to
//! that king.

mod effect;
mod ledger;
mod refutation;
mod rounding;
mod squares;
mod typical_worth;

use shakmaty::{Chess, Color, Move, Position, Square};

pub use self::effect::{MoveEffect, WorthChange};
pub use self::ledger::{Ledger, PieceLine};
pub use self::refutation::{Refutation, trade_values};
pub use self::rounding::{apportion, rounded_totals};
pub use self::squares::{Target, Wording, listed_squares};
pub use self::typical_worth::TypicalWorth;
use crate::{Category, Model, PieceWorth};

/// Totals that differ by fewer centipawns than this differ only by the order of their sums.
const LEVEL: f64 = 1e-9;

/// What a category's squares are, in a chess player's words.
pub const fn meaning(category: Category) -> &'static str {
    match category {
        Category::Own => "the square that a piece stands on",
        Category::Empty => "a free square that a piece attacks or can step to",
        Category::Teammate => "a friendly piece that is defended",
        Category::Opponent => "an enemy piece that is attacked",
        Category::Xray => "a square on a piece's line, behind another piece",
        Category::Dominated => "a free square that the enemy controls",
    }
}

/// A position in which the game is over because the side to move has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// The side to move is mated.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move is not in check.
    Stalemate,
}

/// What each piece is worth in one position. All figures are centipawns.
#[derive(Clone, Debug)]
pub struct StaticEval {
    /// Every piece, with its worth to its own side.
    pub pieces: Vec<PieceWorth>,
    /// The worth of having the move, from White's side.
    pub tempo: f64,
    /// How the game has ended, if it has. The pieces keep their static worth even so.
    pub finish: Option<Finish>,
}

impl StaticEval {
    /// Measures `position` with `model`.
    pub fn of(model: &Model, position: &Chess) -> Self {
        let breakdown = model.breakdown(position);
        let finish = position.legal_moves().is_empty().then(|| {
            if position.is_check() {
                Finish::Checkmate { winner: !position.turn() }
            } else {
                Finish::Stalemate
            }
        });
        Self { pieces: breakdown.pieces, tempo: breakdown.tempo, finish }
    }

    /// The piece on `square`.
    pub fn piece_at(&self, square: Square) -> Option<&PieceWorth> {
        self.pieces.iter().find(|worth| worth.square == square)
    }

    /// What the pieces of `side` earn in each category.
    pub fn parts(&self, side: Color) -> [f64; 6] {
        let pieces = self.pieces.iter().filter(|worth| worth.piece.color == side);
        pieces.fold([0.0; 6], |sum, worth| std::array::from_fn(|i| sum[i] + worth.parts[i]))
    }

    /// What the pieces of `side` earn in all.
    pub fn total(&self, side: Color) -> f64 {
        self.parts(side).iter().sum()
    }

    /// The static score from White's side: White's total, less Black's, plus the tempo. A model
    /// with a hidden layer adds its [`context`](Model::context) to this.
    pub fn score(&self) -> f64 {
        self.lead(Color::White) + self.tempo
    }

    /// White's share of both totals: 1 or 0 at checkmate, and 0.5 at stalemate.
    ///
    /// A total below zero counts for the other side, which keeps the share within 0 and 1 for
    /// any model.
    pub fn ratio(&self) -> f64 {
        match self.finish {
            Some(Finish::Checkmate { winner }) => winner.fold_wb(1.0, 0.0),
            Some(Finish::Stalemate) => 0.5,
            None if self.lead(Color::White).abs() < LEVEL => 0.5,
            None => {
                let white = self.total(Color::White);
                let black = self.total(Color::Black);
                (white.max(0.0) + (-black).max(0.0)) / (white.abs() + black.abs())
            }
        }
    }

    fn lead(&self, side: Color) -> f64 {
        self.total(side) - self.total(!side)
    }
}

/// What one move nets. All figures are centipawns for the mover, and sum to [`net`](Self::net).
#[derive(Clone, Debug)]
pub struct MoveNet {
    /// The move.
    pub played: Move,
    /// By category, what the mover's pieces gain and the other side's remaining pieces lose.
    pub parts: [f64; 6],
    /// What the captured piece was earning.
    pub captured: f64,
    /// The change in tempo as the turn passes.
    pub tempo: f64,
    /// How the move ends the game, if it does.
    pub finish: Option<Finish>,
    /// What ending the game adds. Checkmate takes all that the loser's pieces still earn, and
    /// stalemate brings the score to zero.
    pub finish_worth: f64,
    /// The reply that mates or wins material, if there is one.
    pub refutation: Option<Refutation>,
}

impl MoveNet {
    /// The net with its context, but without the cost of passing the turn. That cost is the same
    /// for every move, and would make them all look bad.
    pub fn without_tempo(&self, model: &Model, position: &Chess) -> f64 {
        self.net() + self.context(model, position) - self.tempo
    }

    /// The whole change. Unless the move ends the game, it is the static score after the move
    /// less the score before it, [`context`](Self::context) apart.
    pub fn net(&self) -> f64 {
        self.parts.iter().sum::<f64>() + self.captured + self.tempo + self.finish_worth
    }

    /// What the move, played in `position`, changes in the model's context.
    pub fn context(&self, model: &Model, position: &Chess) -> f64 {
        if model.gate_count() == 0 {
            return 0.0;
        }
        let after = match self.finish {
            Some(Finish::Stalemate) => 0.0,
            _ => model.context(&elbowroom_rules::after(position, self.played)),
        };
        position.turn().fold_wb(1.0, -1.0) * (after - model.context(position))
    }

    fn mates(&self) -> bool {
        matches!(self.finish, Some(Finish::Checkmate { .. }))
    }
}

/// Every legal move: checkmates first, and then by what they net, context included.
pub fn ranked_moves(model: &Model, position: &Chess) -> Vec<MoveNet> {
    let values = trade_values(model);
    let before = StaticEval::of(model, position);
    let mover = position.turn();
    let sign = mover.fold_wb(1.0, -1.0);
    let lead_by_category = |standing: &StaticEval| -> [f64; 6] {
        let ours = standing.parts(mover);
        let theirs = standing.parts(!mover);
        std::array::from_fn(|i| ours[i] - theirs[i])
    };
    let old = lead_by_category(&before);

    let measure = |played: Move| {
        let next = elbowroom_rules::after(position, played);
        let after = StaticEval::of(model, &next);
        let new = lead_by_category(&after);
        let victim = victim_square(played).and_then(|square| before.piece_at(square));
        let taken = victim.map_or([0.0; 6], |worth| worth.parts);
        MoveNet {
            played,
            parts: std::array::from_fn(|i| new[i] - old[i] - taken[i]),
            captured: taken.iter().sum(),
            tempo: sign * (after.tempo - before.tempo),
            finish: after.finish,
            finish_worth: match after.finish {
                Some(Finish::Checkmate { .. }) => after.total(!mover).max(0.0),
                Some(Finish::Stalemate) => -sign * after.score(),
                None => 0.0,
            },
            refutation: Refutation::find(&values, played, &next),
        }
    };
    let nets = position.legal_moves().into_iter().map(measure);
    let mut ranked: Vec<_> =
        nets.map(|net| (net.net() + net.context(model, position), net)).collect();
    ranked.sort_by(|a, b| b.1.mates().cmp(&a.1.mates()).then(b.0.total_cmp(&a.0)));
    ranked.into_iter().map(|(_, net)| net).collect()
}

fn victim_square(played: Move) -> Option<Square> {
    match played {
        Move::EnPassant { from, to } => Some(Square::from_coords(to.file(), from.rank())),
        _ => played.is_capture().then(|| played.to()),
    }
}
