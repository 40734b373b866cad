//! What each row is fitted to, and which games are kept back.

use std::collections::HashSet;

use super::matrix::Matrix;
use crate::dataset::{Record, held_out};

/// The win probability of a score, under the logistic constant `scale`.
#[inline]
pub(super) fn chance(scale: f64, centipawns: f64) -> f64 {
    1.0 / (1.0 + (-scale * centipawns).exp())
}

impl Matrix {
    /// The share of the result in the target: `asked`, or 1 if no row has a score.
    pub(super) fn result_share(&self, asked: f64) -> f64 {
        if self.rows().all(|row| row.centipawns.is_nan()) { 1.0 } else { asked }
    }

    /// Sets each row's target, and counts those that can have none.
    pub(super) fn label(&mut self, scale: f64, share: f64, max_cp: u16) -> Result<(), String> {
        let mut identities = HashSet::new();
        let is_repeat: Vec<_> =
            self.games.iter().map(|game| !identities.insert(game.game())).collect();
        let mut counts = [0; 4];
        let mut usable = 0;
        for row in self.blocks.iter_mut().flat_map(|block| &mut block.rows) {
            let faults = [
                is_repeat[row.game as usize],
                share < 1.0 && row.centipawns.is_nan(),
                share > 0.0 && row.result.is_nan(),
                share < 1.0 && row.centipawns.abs() > f32::from(max_cp),
            ];
            if let Some(fault) = faults.iter().position(|&holds| holds) {
                counts[fault] += 1;
                continue;
            }
            let of_score = if share < 1.0 { chance(scale, row.centipawns.into()) } else { 0.0 };
            let of_result = if share > 0.0 { row.result.into() } else { 0.0 };
            row.target = (of_score + share * (of_result - of_score)) as f32;
            usable += 1;
        }
        let reasons = [
            "in a game that is repeated",
            "with no score",
            "with no result",
            "scored beyond --max-cp",
        ];
        self.left_out.extend(reasons.into_iter().zip(counts).filter(|&(_, rows)| rows > 0));
        let counted: Vec<_> =
            self.left_out.iter().map(|(reason, rows)| format!("; {rows} {reason}")).collect();
        if usable > 0 { Ok(()) } else { Err(format!("no row is usable{}", counted.concat())) }
    }

    /// Whether each game is in the first `share` of those `among`, in the order of their identities.
    pub(super) fn leading(&self, among: &[bool], share: f64) -> Vec<bool> {
        let mut games: Vec<_> = self
            .games
            .iter()
            .zip(among)
            .filter(|(_, is_in)| **is_in)
            .map(|(game, _)| *game)
            .collect();
        games.sort_unstable_by_key(Record::game);
        let count = if among.contains(&false) {
            (games.len() as f64 * share).round() as usize
        } else {
            held_out(&games, share)
        };
        let cut = games.get(count).map_or(0, Record::game);
        self.games.iter().zip(among).map(|(game, &is_in)| is_in && game.game() < cut).collect()
    }
}

/// The games that are in `all` and not in `some`.
pub(super) fn without(all: &[bool], some: &[bool]) -> Vec<bool> {
    all.iter().zip(some).map(|(&is_in, &is_out)| is_in && !is_out).collect()
}
