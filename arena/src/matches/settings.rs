//! The terms of a match.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::{Adjudication, Openings, Pace, Sprt};
use crate::client::{Interrupt, Launcher, Program};

/// One side of a match.
#[derive(Clone, Debug)]
pub struct Side {
    /// What plays.
    pub program: Program,
    /// Its clock or limit.
    pub pace: Pace,
}

/// What to play.
#[derive(Clone, Debug)]
pub struct Settings {
    /// A, then B. Results are for A.
    pub sides: [Side; 2],
    /// The most games to play.
    pub games: u64,
    /// Where games start.
    pub openings: Openings,
    /// Whether each opening is played twice, with colours exchanged. If not, A is always White.
    pub paired: bool,
    /// Chooses the openings, and seeds engines that have a `Seed` option.
    pub seed: u64,
    /// When to end a game before the rules do.
    pub adjudication: Adjudication,
    /// A test that ends the match once it has a verdict.
    pub sprt: Option<Sprt>,
    /// How far a side may overstep its clock.
    pub time_margin: Duration,
    /// The longest wait for any answer but a move on a clock, in place of one that suits the question.
    pub timeout: Option<Duration>,
    /// How many games run at once.
    pub workers: NonZeroUsize,
    /// Whether to replace an output that this command did not write.
    pub force: bool,
}

impl Settings {
    /// For side 0, which is A, or side 1.
    pub(super) fn launcher<'a>(&'a self, side: usize, interrupt: &'a Interrupt) -> Launcher<'a> {
        Launcher { program: &self.sides[side].program, timeout: self.timeout, interrupt }
    }

    /// The files that the match may read.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let [a, b] = self.sides.each_ref().map(|side| side.program.paths());
        [&a, &b, self.openings.paths()].concat()
    }

    /// All that decides the games and the verdict. Only a match with the same text is resumed.
    pub(super) fn describe(&self, names: &[String; 2]) -> String {
        let sides = self.sides.iter().zip(names);
        let mut parts: Vec<_> = sides
            .map(|(Side { program, pace }, name)| program.label(name, pace) + &program.provenance())
            .collect();
        let Adjudication { resign, draw, draw_after_moves, max_moves } = self.adjudication;
        parts.extend([self.openings.describe(), format!("seed {}", self.seed)]);
        parts.push(if self.paired { "paired" } else { "fixed colours" }.to_owned());
        parts.push(format!("a margin of {} ms", self.time_margin.as_millis()));
        parts.extend(resign.map(|s| format!("resign at {} for {}", s.centipawns, s.moves)));
        parts.extend(
            draw.map(|s| {
                format!("draw at {} for {} after {draw_after_moves}", s.centipawns, s.moves)
            }),
        );
        parts.extend(max_moves.map(|moves| format!("at most {moves} moves")));
        parts.extend(self.sprt.map(|test| format!("SPRT {}", serde_json::json!(test))));
        parts.join(", ")
    }
}
