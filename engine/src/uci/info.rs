//! The `info` lines of a search.

use std::fmt::Write;
use std::time::Duration;

use crate::search::Progress;
use crate::search::score::{is_decisive, mate_in_moves};

/// The chance of a win is `1 / (1 + exp((a - score) / b))`. These are `a` and `b` in centipawns,
/// in the ending and in the opening, fitted to the engine's games against itself.
const WIN_MIDPOINT: [f64; 2] = [134.0, 47.0];
const WIN_SPREAD: [f64; 2] = [37.0, 54.0];

/// How the lines of one search are written.
pub(super) struct Style {
    pub(super) chess960: bool,
    /// The root's phase, when wins, draws and losses are to be shown.
    pub(super) wdl_phase: Option<f64>,
}

pub(super) fn per_second(nodes: u64, elapsed: Duration) -> u64 {
    (nodes as f64 / elapsed.as_secs_f64().max(1e-4)) as u64
}

/// Wins, draws and losses in a thousand games.
fn wdl(score: i32, phase: f64) -> [i32; 3] {
    let blend = |[ending, opening]: [f64; 2]| ending + phase * (opening - ending);
    let wins = |score: i32| {
        let odds = ((blend(WIN_MIDPOINT) - f64::from(score)) / blend(WIN_SPREAD)).exp();
        if is_decisive(score) {
            1000 * i32::from(score > 0)
        } else {
            (1000.0 / (1.0 + odds)).round() as i32
        }
    };
    [wins(score), 1000 - wins(score) - wins(-score), wins(-score)]
}

impl Style {
    /// One line of text for each line of play.
    pub(super) fn lines(&self, progress: &Progress<'_>, elapsed: Duration) -> String {
        let Progress { nodes, tablebase_hits, hashfull, .. } = *progress;
        let mut text = String::new();
        // Writing to a string cannot fail.
        for (index, line) in progress.lines.iter().enumerate() {
            let (score, bound) = line.shown_score();
            let depth = line.depth.max(1);
            let seldepth = line.seldepth.max(1);
            let (unit, number) =
                mate_in_moves(score).map_or(("cp", score), |moves| ("mate", moves));
            let _ = write!(text, "info depth {depth} seldepth {seldepth} multipv {}", index + 1);
            let _ = write!(text, " score {unit} {number}");
            if let Some(bound) = bound {
                let _ = write!(text, " {bound}");
            }
            if let Some([wins, draws, losses]) = self.wdl_phase.map(|phase| wdl(score, phase)) {
                let _ = write!(text, " wdl {wins} {draws} {losses}");
            }
            let _ = write!(
                text,
                " nodes {nodes} nps {} hashfull {hashfull} tbhits {tablebase_hits} time {} pv",
                per_second(nodes, elapsed),
                elapsed.as_millis(),
            );
            for mv in &line.pv {
                let _ = write!(text, " {}", mv.to_uci(self.chess960));
            }
            text.push('\n');
        }
        text.pop();
        text
    }
}
