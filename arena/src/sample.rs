//! Draws varied, quiet positions from games, in bulk, for an engine to label.
//!
//! Games visit few kinds of position. A draw takes a position of a
//! game, plays a few random moves that lose no exchange, and then plays out the captures.
//!
//! The halfmove clock is set to 0, since Stockfish fades its score as that runs up and no model
//! sees it. A draw that ends the game or repeats another is counted and left out.
//!
//! To even the phases, the phase is cut into eight bands, and each is thinned to the rarest, but
//! not below half of an even share.

use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::path::Path;

use elbowroom_features::{Tactic, exchange_gain, pending_tactic, phase};
use elbowroom_games::output::{Author, Destination, Kind, OutputError};
use elbowroom_games::table::{Cell, ColumnType, TableFormat, TableWriter};
use elbowroom_games::{Game, InputError, Reader, Score};
use elbowroom_rules::{fen, key};
use fastrand::Rng;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;
use shakmaty::{Chess, EnPassantMode, Position};

use crate::pool::random_numbers;

const MAX_RANDOM_PLIES: u32 = 8;
/// A position that is not quiet after this many captures and evasions is given up.
const MAX_SETTLING_PLIES: usize = 16;
/// How many equal bands the phase is cut into.
const PHASES: usize = 8;
/// The most draws that are in memory at once.
const DRAWS_AT_ONCE: u32 = 1 << 14;

/// How to draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The draws from each game. Some come to nothing, or repeat an earlier one.
    pub per_game: NonZeroU32,
    /// The same seed and games give the same positions, with any number of threads.
    pub seed: u64,
    /// Whether to thin out the commoner phases of the game.
    pub even_phases: bool,
    /// Draws start only from positions that their game scores within so many centipawns of level.
    pub within_centipawns: Option<u32>,
    /// Whether to replace an output that this command did not write.
    pub force: bool,
}

impl Settings {
    /// So many draws from each game, with seed 0 and the phases as they come.
    pub fn new(per_game: NonZeroU32) -> Self {
        Self { force: false, per_game, seed: 0, even_phases: false, within_centipawns: None }
    }
}

/// What became of the draws.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Those written.
    pub positions: u64,
    /// The same, in equal bands of phase from the ending to the opening.
    pub by_phase: [u64; PHASES],
    /// Those that reached no quiet, legal position with play left in it.
    pub unsettled: u64,
    /// Those that repeated an earlier one.
    pub duplicates: u64,
    /// Those left out to even the phases.
    pub thinned: u64,
    /// What the reader found and skipped.
    pub input: elbowroom_games::Summary,
}

/// Why no positions were written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SampleError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error("the input has no game from which a quiet position can be drawn{}",
        example.as_ref().map(|example| format!(" ({example})")).unwrap_or_default())]
    Empty { example: Option<String> },
}

/// Writes a table of `fen` and `game`, as CSV or Parquet. No position comes twice, and `game` is
/// the name by which a fit holds out the game that it came from.
///
/// # Errors
/// When the games cannot be read or yield nothing, or the table cannot be written.
pub fn run(reader: &Reader, output: &Path, settings: &Settings) -> Result<Summary, SampleError> {
    let author = Author { command: "sample", force: settings.force };
    let destination =
        Destination::check(output, &[Kind::Csv, Kind::Parquet], &reader.paths(), author)?;
    let format = destination.kind().table_format().unwrap_or(TableFormat::Csv);
    let mut file = destination.open()?;
    let mut sieve = Sieve {
        settings,
        seen: FxHashSet::default(),
        offered: [0; PHASES],
        summary: Summary::default(),
    };
    let mut read = Ok(elbowroom_games::Summary::default());
    let columns = [("fen", ColumnType::Text), ("game", ColumnType::Int64)];
    let written = TableWriter::new(Box::new(&mut file), format, &columns).and_then(|mut sheet| {
        let mut written = Ok(());
        read = reader.read_distinct_games(
            |game, _| game,
            |game| {
                let starts = starts(&game, settings.within_centipawns);
                let seed = random_numbers(settings.seed, game.id).u64(..);
                let count = if starts.is_empty() { 0 } else { settings.per_game.get() };
                written = (0..count).step_by(DRAWS_AT_ONCE as usize).try_for_each(|first| {
                    let numbers = first..count.min(first.saturating_add(DRAWS_AT_ONCE));
                    let draws: Vec<_> = (numbers.into_par_iter().with_min_len(32))
                        .map(|number| draw(&starts, &mut random_numbers(seed, number.into())))
                        .collect();
                    let mut kept = draws.into_iter().filter_map(|draw| sieve.pass(draw));
                    kept.try_for_each(|fen| {
                        sheet.push(&[Cell::Text(fen.into()), Cell::Integer(game.id as i64)])
                    })
                });
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        written.and_then(|()| sheet.finish())
    });
    written.map_err(|cause| file.with_path(cause))?;
    let summary = Summary { input: read?, ..sieve.summary };
    if summary.positions == 0 {
        return Err(SampleError::Empty { example: summary.input.examples.first().cloned() });
    }
    file.commit()?;
    Ok(summary)
}

fn starts(game: &Game, within_centipawns: Option<u32>) -> Vec<Chess> {
    let is_level = |score: Option<Score>, most| {
        score.and_then(Score::centipawns).is_some_and(|cp| cp.unsigned_abs() <= most)
    };
    let scored = game.positions().zip(&game.scores);
    scored
        .filter(|(_, score)| within_centipawns.is_none_or(|most| is_level(**score, most)))
        .map(|(position, _)| position)
        .collect()
}

struct Draw {
    fen: String,
    key: u64,
    phase: usize,
    /// From 0 to 1; the draws with high lots are thinned out first.
    lot: f64,
}

fn draw(starts: &[Chess], random: &mut Rng) -> Option<Draw> {
    let mut position = starts[random.u32(..starts.len() as u32) as usize].clone();
    for _ in 0..random.u32(1..=MAX_RANDOM_PLIES) {
        let mut moves = position.legal_moves();
        let mv = loop {
            if moves.is_empty() {
                return None;
            }
            let mv = moves.swap_remove(random.u32(..moves.len() as u32) as usize);
            if exchange_gain(&position, mv) >= 0.0 {
                break mv;
            }
        };
        position.play_unchecked(mv);
    }
    let position = settle(position)?;
    // Stockfish fades its score as the fifty moves run out, which no model of a board can follow.
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.halfmoves = 0;
    let position: Chess = setup.position(position.castles().mode()).ok()?;
    let phase = ((phase(position.board()) * PHASES as f64) as usize).min(PHASES - 1);
    Some(Draw { fen: fen(&position), key: key(&position), phase, lot: random.f64() })
}

/// Plays the best capture, promotion or way out of check until the position is quiet.
fn settle(mut position: Chess) -> Option<Chess> {
    for _ in 0..MAX_SETTLING_PLIES {
        let Some(tactic) = pending_tactic(&position) else {
            return (!position.is_game_over()).then_some(position);
        };
        let forcing = (position.legal_moves().into_iter())
            .filter(|mv| tactic == Tactic::Check || mv.is_capture() || mv.is_promotion());
        let gains = forcing.map(|mv| (exchange_gain(&position, mv), mv));
        let (_, mv) = gains.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(gain, _)| gain >= 0.0)?;
        position.play_unchecked(mv);
    }
    None
}

/// Decides, in the games' order, which draws are kept.
struct Sieve<'a> {
    settings: &'a Settings,
    seen: FxHashSet<u64>,
    /// The new positions so far, by phase.
    offered: [u64; PHASES],
    summary: Summary,
}

impl Sieve<'_> {
    fn pass(&mut self, draw: Option<Draw>) -> Option<String> {
        let summary = &mut self.summary;
        let Some(Draw { fen, key, phase, lot }) = draw else {
            summary.unsettled += 1;
            return None;
        };
        if !self.seen.insert(key) {
            summary.duplicates += 1;
            return None;
        }
        self.offered[phase] += 1;
        if self.settings.even_phases {
            // Each phase is thinned to the rarest, or a phase that hardly occurs would leave nothing.
            let half_share = self.offered.iter().sum::<u64>().div_ceil(2 * PHASES as u64);
            let target = self.offered.into_iter().min().unwrap_or(0).max(half_share);
            if lot * self.offered[phase] as f64 > target as f64 {
                summary.thinned += 1;
                return None;
            }
        }
        summary.positions += 1;
        summary.by_phase[phase] += 1;
        Some(fen)
    }
}
