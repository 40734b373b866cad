//! Seeded random games, labelled by weights of the tests' choosing.

use std::collections::HashSet;
use std::fmt::Write;

use elbowroom_features::six_row;
use elbowroom_fit::dataset::{Dataset, position_key, unsettled};
use elbowroom_games::{Options, Reader, Source};
use elbowroom_rules::fen;
use fastrand::Rng;
use shakmaty::{Chess, Position};

/// The centipawns of the six categories and the tempo.
pub(crate) const PLANTED: [f64; 7] = [30.0, 5.0, 4.0, 9.0, 3.0, 2.0, 12.0];

/// Games of quiet positions, none of which is repeated.
pub(crate) fn games(seed: u64, count: usize) -> Vec<Vec<Chess>> {
    let mut random = Rng::with_seed(seed);
    let mut met = HashSet::new();
    let mut game = || {
        let mut position = Chess::new();
        let mut kept = Vec::new();
        for ply in 0..160 {
            // Taking what hangs keeps the material near level, and most positions quiet.
            let tactic = unsettled(&position).and_then(|_| random.choice(position.capture_moves()));
            let Some(next) = tactic.or_else(|| random.choice(position.legal_moves())) else {
                break;
            };
            position.play_unchecked(next);
            if ply % 3 == 0 && unsettled(&position).is_none() && met.insert(position_key(&position))
            {
                kept.push(position.clone());
            }
        }
        kept
    };
    (0..count).map(|_| game()).collect()
}

pub(crate) fn row(position: &Chess) -> [f64; 7] {
    six_row(position.board(), position.turn()).map(f64::from)
}

pub(crate) fn weigh(position: &Chess, weights: &[f64]) -> f64 {
    row(position).iter().zip(weights).map(|(count, weight)| count * weight).sum()
}

pub(crate) fn planted(position: &Chess) -> f64 {
    weigh(position, &PLANTED)
}

/// A draw from a bell curve with a standard deviation of 1.
pub(crate) fn noise(random: &mut Rng) -> f64 {
    (0..12).map(|_| random.f64()).sum::<f64>() - 6.0
}

/// A table in which `label` gives each position's centipawns from its game's number.
pub(crate) fn table(games: &[Vec<Chess>], mut label: impl FnMut(usize, &Chess) -> f64) -> String {
    let mut table = "game,fen,cp\n".to_owned();
    for (game, positions) in games.iter().enumerate() {
        for position in positions {
            writeln!(table, "{game},{},{:.0}", fen(position), label(game, position)).unwrap();
        }
    }
    table
}

/// A table of the planted scores, with independent noise of this size.
pub(crate) fn noisy_table(games: &[Vec<Chess>], size: f64) -> String {
    let mut random = Rng::with_seed(7);
    table(games, |_, position| planted(position) + size * noise(&mut random))
}

pub(crate) fn reader(table: String) -> Reader {
    let source = Source::Bytes { name: "planted.csv".into(), bytes: table.into_bytes().into() };
    Reader::new(vec![source], Options::default())
}

pub(crate) fn dataset(table: String) -> Dataset {
    Dataset::read(&reader(table), 30_000, usize::MAX).unwrap()
}

/// A table of the scores under `weights`, with noise that is mostly shared within each game.
pub(crate) fn clustered_table(games: &[Vec<Chess>], weights: &[f64], seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let shared: Vec<_> = games.iter().map(|_| 40.0 * noise(&mut random)).collect();
    table(games, |game, p| weigh(p, weights) + shared[game] + 10.0 * noise(&mut random))
}
