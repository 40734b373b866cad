//! Finds a game's inaccuracies, mistakes and blunders, and says what each one gives up.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use elbowroom_coach::{Judgement, Reviewer};
//! use elbowroom_features::Model;
//! use elbowroom_games::position_source::{game, history};
//!
//! let game = history(&game("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#")?);
//! let reviewer = Reviewer::new(&Model::hand()).with_nodes(2000);
//! let review = reviewer.review(&game, &AtomicBool::new(false), &|_done, _total| ())?;
//! assert_eq!(review.moves[5].judgement, Some(Judgement::Blunder));
//! assert_eq!(review.moves[5].reason.as_deref(), Some("allows mate in 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod line;
mod page;
mod pgn;
mod playout;
mod reason;
mod record;
mod search;

use std::sync::atomic::AtomicBool;

use elbowroom_features::Model;
use elbowroom_features::explanation::trade_values;
use elbowroom_rules::{Game, after, move_number, san};
use rayon::prelude::*;
use shakmaty::{Color, Move, Position};

pub use self::page::to_html;
pub use self::pgn::to_pgn;
use self::playout::Playout;
use self::reason::Comparison;
pub use self::record::{Judgement, Marks, MoveReview, Review};
pub use self::search::ReviewError;
use self::search::{Choice, Searches};

/// The nodes that each position gets at first. Those around a suspect move get more.
pub const DEFAULT_NODES: u64 = 50_000;

/// Reviews games with one model.
#[derive(Clone, Debug)]
pub struct Reviewer {
    model: Model,
    nodes: u64,
}

impl Reviewer {
    /// A reviewer that searches and explains with `model`.
    pub fn new(model: &Model) -> Self {
        Self { model: model.clone(), nodes: DEFAULT_NODES }
    }

    /// Sets the nodes that each position gets at first.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: nodes.max(1), ..self }
    }

    /// Reviews every move, on the current rayon pool. The result is the same at any thread count.
    ///
    /// `progress` hears of the work done and of its total, which is the number of positions.
    ///
    /// # Errors
    /// When `stop` is raised, or an engine cannot get its memory.
    pub fn review(
        &self,
        game: &Game,
        stop: &AtomicBool,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Review, ReviewError> {
        let searches = Searches { model: &self.model, nodes: self.nodes, game, stop };
        let choices = searches.choices(progress)?;
        let moves = choices.par_iter().enumerate();
        let moves = moves.map(|(index, choice)| judge(&searches, index, choice));
        let moves: Vec<MoveReview> = moves.collect::<Result<_, _>>()?;
        progress(moves.len() + 1, moves.len() + 1);
        let white = Marks::of(&moves, Color::White);
        let black = Marks::of(&moves, Color::Black);
        Ok(Review { moves, white, black })
    }
}

fn judge(searches: &Searches, index: usize, choice: &Choice) -> Result<MoveReview, ReviewError> {
    let history = searches.first(index);
    let position = history.position();
    let mate = choice.played.lead_without_mate(&choice.best, position.turn());
    let judgement = Judgement::of(choice.loss).max(mate.map(Judgement::of_mate));
    let played = choice.played.moves[0];
    let best = choice.best.moves[0];
    let mut played_line = vec![played];
    let mut best_line = vec![best];
    let mut reason = None;
    if judgement.is_some() {
        let before = searches.before(index);
        let mut engine = searches.engine()?;
        let values = trade_values(searches.model);
        let comparison = Comparison {
            model: searches.model,
            values,
            before: &before,
            played: Playout::new(
                &mut engine,
                &before,
                &choice.played,
                &values,
                !position.turn(),
                searches.nodes,
            )?,
            best: Playout::new(
                &mut engine,
                &before,
                &choice.best,
                &values,
                position.turn(),
                searches.nodes,
            )?,
        };
        reason = Some(comparison.reason());
        played_line = comparison.played.moves;
        best_line = comparison.best.moves;
    }
    let uci = |mv: Move| mv.to_uci(position.castles().mode()).to_string();
    let (reason, squares) = reason.map(|reason| (reason.words, reason.squares)).unzip();
    Ok(MoveReview {
        ply: index + 1,
        number: move_number(position),
        side: position.turn(),
        san: san(position, played),
        uci: uci(played),
        fen: elbowroom_rules::fen(position),
        best: san(position, best),
        best_uci: uci(best),
        loss: choice.loss,
        judgement,
        score: choice.score_after,
        best_score: choice.best.score,
        win: choice.played.chance(Color::White),
        best_line: line::sans(position, &best_line),
        refutation: line::sans(&after(position, played), &played_line[1..]),
        reason,
        squares: squares.unwrap_or_default(),
        position: position.clone(),
        played_moves: played_line,
        best_moves: best_line,
    })
}
