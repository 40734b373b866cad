//! Tests of the readers through their public interface, on samples written for the purpose.

mod as_typed;
mod conventions;
mod folders;
mod game_rows;
mod games;
mod notations;
mod passing_on;
mod properties;
mod row_properties;
mod streams;
mod tables;

use std::ops::ControlFlow;

use elbowroom_rules::fen;

use super::*;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

/// One of the small files that once were misread.
macro_rules! fault {
    ($name:literal) => {
        &include_bytes!(concat!("faults/", $name))[..]
    };
}
use fault;

fn reader(bytes: impl AsRef<[u8]>, options: Options) -> Reader {
    let source = Source::Bytes { name: "in".into(), bytes: bytes.as_ref().to_vec().into() };
    Reader::new(vec![source], options).with_wording(|advice| format!("{advice:?}"))
}

/// All that a read delivered.
#[derive(Debug, PartialEq)]
struct Read {
    samples: Vec<(u64, Sample)>,
    summary: Summary,
}

impl Read {
    fn from(reader: &Reader) -> Result<Self, InputError> {
        let mut samples = Vec::new();
        let summary = reader.read_samples(
            |batch: &mut Vec<_>, game| {
                batch.extend(game.positions.iter().map(|sample| (game.game, sample.clone())));
            },
            |batch| {
                samples.extend(batch);
                ControlFlow::Continue(())
            },
        )?;
        Ok(Self { samples, summary })
    }

    /// Each sample's ply and score, as in `1:29 2:#-3`.
    fn scores(&self) -> String {
        let words = self.samples.iter().map(|(_, sample)| match sample.score {
            Some(Score::Centipawns(centipawns)) => format!("{}:{centipawns}", sample.ply),
            Some(mate) => format!("{}:{mate}", sample.ply),
            None => format!("{}:none", sample.ply),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    fn points(&self) -> Vec<Option<f64>> {
        self.samples.iter().map(|(_, sample)| sample.result.map(GameResult::points)).collect()
    }

    fn skipped(&self) -> Vec<(Cause, u64)> {
        self.summary.skipped.clone().into_iter().collect()
    }

    fn warns(&self, text: &str) -> bool {
        self.summary.warnings.iter().any(|warning| warning.contains(text))
    }
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Read {
    read_with(bytes, Options::default())
}

#[track_caller]
fn read_with(bytes: impl AsRef<[u8]>, options: Options) -> Read {
    Read::from(&reader(bytes, options)).unwrap()
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>, options: Options) -> String {
    Read::from(&reader(bytes, options)).unwrap_err().to_string()
}

fn strict() -> Options {
    Options { strict: true, ..Options::default() }
}

fn games(reader: &Reader) -> (Vec<Game>, Summary) {
    let mut games = Vec::new();
    let summary = reader.read_games(
        |game| game,
        |game| {
            games.push(game);
            ControlFlow::Continue(())
        },
    );
    (games, summary.unwrap())
}
