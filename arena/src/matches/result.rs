//! What the games so far add up to.

use elbowroom_rules::fen;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Tally;
use super::referee::{Ending, Finished};
use crate::client::full_command;
use crate::digest;

/// The state of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchResult {
    /// Of A and B; they differ.
    pub names: [String; 2],
    /// A's results.
    pub tally: Tally,
    /// The length of all games together, with their openings.
    pub plies: u64,
    /// How many games ended in each way, in order of first occurrence.
    pub endings: Vec<(&'static str, u64)>,
    /// Every crash, hang, illegal move and flag fall.
    pub faults: Vec<Forfeit>,
    /// Games that were move for move an earlier one, and so are no new evidence.
    pub repeated_games: u64,
    /// How many of the games an earlier run played.
    pub resumed: u64,
}

/// A game that ended on an engine's fault.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// Counted from 1, as in the PGN's `Round`.
    pub game: u64,
    /// The name of the side at fault.
    pub side: String,
    /// `crash`, `hang`, `illegal move` or `time forfeit`.
    pub kind: &'static str,
    /// What it did.
    pub detail: String,
    /// Where it did so.
    pub fen: String,
}

/// What a game adds to the standing.
#[derive(Serialize, Deserialize)]
pub(super) struct Scoresheet {
    /// A's.
    half_points: u8,
    plies: u64,
    ending: String,
    /// The side at fault, 0 for A, with what it did and where.
    fault: Option<(u8, String, String)>,
    /// A hash of the moves, and of who made them.
    fingerprint: u64,
}

impl Scoresheet {
    pub(super) fn of(finished: &Finished) -> Self {
        let Finished { game, colour_of_a, outcome, ending, .. } = finished;
        Self {
            half_points: outcome.winner().map_or(1, |winner| 2 * u8::from(winner == *colour_of_a)),
            plies: game.moves().len() as u64,
            ending: ending.name().to_owned(),
            fault: match ending {
                Ending::Forfeit(colour, offence) => Some((
                    finished.side_of(*colour) as u8,
                    offence.to_string(),
                    fen(game.position()),
                )),
                _ => None,
            },
            fingerprint: digest::of([colour_of_a.to_string(), full_command(game)]),
        }
    }
}

impl MatchResult {
    pub(super) fn new(names: [String; 2]) -> Self {
        Self {
            names,
            tally: Tally::default(),
            plies: 0,
            endings: Vec::new(),
            faults: Vec::new(),
            repeated_games: 0,
            resumed: 0,
        }
    }

    /// Adds the next game. `seen` holds the fingerprints of the others.
    pub(super) fn add(&mut self, sheet: &Scoresheet, paired: bool, seen: &mut FxHashSet<u64>) {
        let number = self.tally.games() + 1;
        let is_repeat = !seen.insert(sheet.fingerprint);
        let pair = paired.then(|| number.div_ceil(2));
        self.tally.add(sheet.half_points.min(2).into(), pair, is_repeat);
        self.plies += sheet.plies;
        self.repeated_games += u64::from(is_repeat);

        let kind = Ending::NAMES.into_iter().find(|&name| name == sheet.ending).unwrap_or("other");
        match self.endings.iter_mut().find(|(name, _)| *name == kind) {
            Some((_, count)) => *count += 1,
            None => self.endings.push((kind, 1)),
        }
        if let Some((side, detail, fen)) = sheet.fault.clone() {
            let side = self.names[usize::from(side.min(1))].clone();
            self.faults.push(Forfeit { game: number, side, kind, detail, fen });
        }
    }
}
