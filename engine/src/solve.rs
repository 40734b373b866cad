//! Exact values of small endings, against the best opponent or a random one.
//!
//! Up to three men are solved by backward induction. Larger endings are looked up in Syzygy
//! tables, which are the dictionary of positions that Shannon (1950) describes.
//!
//! ```
//! use elbowroom_engine::solve::{Distance, Opponent, Solver};
//! use elbowroom_features::read_fen;
//!
//! let position = read_fen("7k/8/5K2/8/8/8/8/R7 w - - 0 1")?;
//! let solution = Solver::new(Opponent::Best, 50)?.solve(&position)?;
//! assert_eq!(solution.value.distance, Some(Distance::Mate(3.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Among moves of equal value, the winner takes the sooner mate and the loser the later. Mate on
//! the last ply of the draw rule stands. Repetition does not end a game. That changes nothing
//! against the best opponent, since a shortest win never repeats. Against the random one it keeps
//! the value independent of the game's history.
//!
//! Chances are floating-point numbers, but one is 0 only if the result is impossible. Some tables
//! round their distances by a ply, and where the result turns on that ply the lines are played out.

mod endgame;
mod induction;
mod solution;
mod tablebase;
mod wdl;

use std::path::Path;

use shakmaty::{Chess, Position};

use self::induction::Induction;
pub use self::solution::{Distance, MAX_MEN, Opponent, Solution, SolveError, Value};
use self::solution::{MAX_DRAW_MOVES, STANDARD_DRAW_MOVES};
use self::tablebase::Tablebase;

/// Solves positions under one set of rules, and keeps its work for the next position.
pub struct Solver {
    opponent: Opponent,
    draw_moves: u32,
    induction: Induction,
    tablebase: Tablebase,
}

impl Solver {
    /// A solver for games that are drawn after `draw_moves` moves by each side with no capture or
    /// pawn move. Repetition does not end a game.
    ///
    /// # Errors
    /// If `draw_moves` is not from 1 to 1,000.
    pub fn new(opponent: Opponent, draw_moves: u32) -> Result<Self, SolveError> {
        if !(1..=MAX_DRAW_MOVES).contains(&draw_moves) {
            return Err(SolveError::DrawRule(draw_moves));
        }
        let induction = Induction::new(2 * draw_moves);
        Ok(Self { opponent, draw_moves, induction, tablebase: Tablebase::default() })
    }

    /// Adds a folder of Syzygy tables, for positions with more than [`MAX_MEN`] men.
    ///
    /// # Errors
    /// If the folder cannot be read or holds no tables, or one of them is cut short.
    pub fn add_tables(&mut self, folder: &Path) -> Result<(), SolveError> {
        self.tablebase.add(folder)
    }

    /// Solves a position, counting its half-move clock towards the draw rule.
    ///
    /// # Errors
    /// At once if the position is too large, and otherwise if a table that it needs fails.
    pub fn solve(&mut self, position: &Chess) -> Result<Solution, SolveError> {
        let men = position.board().occupied().count();
        let limit = self.tablebase.max_men().max(MAX_MEN);
        if men <= MAX_MEN {
            Ok(self.induction.solve(position, self.opponent))
        } else if self.opponent != Opponent::Best || self.draw_moves != STANDARD_DRAW_MOVES {
            Err(SolveError::TablesDoNotApply)
        } else if men > limit {
            Err(SolveError::TooLarge { men, limit })
        } else {
            self.tablebase.solve(position)
        }
    }
}
