//! Solves a position by looking it up in Syzygy tables.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::path::Path;

use elbowroom_rules::after;
use shakmaty::{Chess, Move, Position};
use shakmaty_syzygy::{AmbiguousWdl, MaybeRounded, SyzygyError};

use super::solution::{Distance, STANDARD_DRAW_MOVES, Solution, SolveError, Value};
use crate::syzygy::add_folder;

/// The most positions that one solution may play through to undo the tables' rounding.
const MAX_BORDERLINE_POSITIONS: usize = 500_000;

/// A result for the side to move: greater is a win, equal a draw and less a loss.
type Outcome = Ordering;

#[derive(Default)]
pub(super) struct Tablebase {
    tables: shakmaty_syzygy::Tablebase<Chess>,
    /// Results that had to be played out, by position and half-move clock.
    borderline: HashMap<(Chess, u32), Outcome>,
}

impl Tablebase {
    pub(super) fn add(&mut self, folder: &Path) -> Result<(), SolveError> {
        let found = add_folder(&mut self.tables, folder)
            .map_err(|source| SolveError::Folder { folder: folder.to_owned(), source })?;
        match found.refused.into_iter().next() {
            Some((file, source)) => Err(SolveError::Table { file, source }),
            None if found.files == 0 => Err(SolveError::NoTables(folder.to_owned())),
            None => Ok(()),
        }
    }

    pub(super) fn max_men(&self) -> usize {
        self.tables.max_pieces()
    }

    pub(super) fn solve(&mut self, position: &Chess) -> Result<Solution, SolveError> {
        self.borderline.clear();
        let mut ranked = Vec::new();
        for mv in position.legal_moves() {
            let next = after(position, mv);
            let outcome =
                if out_of_time(position) { Outcome::Equal } else { self.outcome(&next)?.reverse() };
            let progress = self.plies_to_progress(mv, &next)?;
            let plies = progress.ignore_rounding();
            // A winner hurries, and mates if it can. A loser holds out.
            let preference = (outcome, next.is_checkmate(), -(outcome as i64) * i64::from(plies));
            ranked.push((preference, mv, value(outcome, progress)));
        }
        ranked.sort_by_key(|&(preference, ..)| std::cmp::Reverse(preference));
        let moves: Vec<_> = ranked.into_iter().map(|(_, mv, value)| (mv, value)).collect();
        let value = match moves.first() {
            Some(&(_, best)) => best,
            None => value(self.outcome(position)?, MaybeRounded::Precise(0)),
        };
        Ok(Solution { value, moves })
    }

    fn plies_to_progress(&self, mv: Move, next: &Chess) -> Result<MaybeRounded<u32>, SolveError> {
        if mv.is_zeroing() || next.is_checkmate() {
            return Ok(MaybeRounded::Precise(1));
        }
        let rest = self.tables.probe_dtz(next).map_err(|error| failed(&error))?;
        Ok(rest.map(|plies| 1 + plies.0.unsigned_abs()))
    }

    fn outcome(&mut self, position: &Chess) -> Result<Outcome, SolveError> {
        if position.is_checkmate() {
            return Ok(Outcome::Less);
        } else if out_of_time(position) {
            return Ok(Outcome::Equal);
        }
        match self.tables.probe_wdl(position).map_err(|error| failed(&error))? {
            AmbiguousWdl::Win => Ok(Outcome::Greater),
            AmbiguousWdl::Loss => Ok(Outcome::Less),
            AmbiguousWdl::MaybeWin => self.play_out(position, Outcome::Greater),
            AmbiguousWdl::MaybeLoss => self.play_out(position, Outcome::Equal),
            AmbiguousWdl::CursedWin | AmbiguousWdl::Draw | AmbiguousWdl::BlessedLoss => {
                Ok(Outcome::Equal)
            }
        }
    }

    /// Settles a position whose rounded distance falls on the very ply of the draw, by trying its
    /// moves until one gets the most that can be hoped for.
    fn play_out(&mut self, position: &Chess, hope: Outcome) -> Result<Outcome, SolveError> {
        let key = (position.clone(), position.halfmoves());
        if let Some(&known) = self.borderline.get(&key) {
            return Ok(known);
        } else if self.borderline.len() >= MAX_BORDERLINE_POSITIONS {
            return Err(SolveError::Rounded);
        }
        let mut best = Outcome::Less;
        for mv in position.legal_moves() {
            best = best.max(self.outcome(&after(position, mv))?.reverse());
            if best >= hope {
                break;
            }
        }
        self.borderline.insert(key, best);
        Ok(best)
    }
}

fn out_of_time(position: &Chess) -> bool {
    position.halfmoves() >= 2 * STANDARD_DRAW_MOVES
}

fn value(outcome: Outcome, progress: MaybeRounded<u32>) -> Value {
    let distance = Distance::Progress {
        plies: progress.ignore_rounding(),
        rounded: progress.precise().is_none(),
    };
    let decided = Value { draw: 0.0, distance: Some(distance), ..Value::DRAW };
    match outcome {
        Outcome::Greater => Value { win: 1.0, ..decided },
        Outcome::Equal => Value::DRAW,
        Outcome::Less => Value { loss: 1.0, ..decided },
    }
}

fn failed(error: &SyzygyError) -> SolveError {
    SolveError::Probe(error.to_string())
}
