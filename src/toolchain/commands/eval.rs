//! `elbowroom eval`.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, ensure};
use elbowroom::models;
use elbowroom_features::Evaluator;
use elbowroom_games::position_source;

use crate::position::PositionArgs;
use crate::terminal::{note, out, out_json};

const MAX_LINE_BYTES: u64 = 4096;

#[derive(clap::Args)]
#[command(after_help = "With no position, they are read from standard input, one a line.")]
pub(crate) struct Args {
    #[arg(long, default_value = models::EXPLAINER, help = super::model_help())]
    model: String,
    #[command(flatten)]
    subject: PositionArgs,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let evaluator = Evaluator::new(&models::load(&args.model)?);
    note!("Model: {}.", args.model);
    if !args.subject.text().is_empty() {
        return Ok(out!("{}", evaluator.score(&args.subject.position()?))?);
    }
    if io::stdin().is_terminal() {
        note!("Reading FENs from standard input, one a line.");
    }
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let mut scores = Vec::new();
    for number in 1_u64.. {
        line.clear();
        let place = || format!("standard input, line {number}");
        let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        let length = length.with_context(place)? as u64;
        if length == 0 {
            break;
        }
        ensure!(
            length < MAX_LINE_BYTES,
            "{}: over {MAX_LINE_BYTES} bytes, which no FEN is",
            place()
        );
        let text = String::from_utf8_lossy(&line);
        let fen = text.trim_start_matches('\u{feff}').trim();
        if fen.is_empty() {
            continue;
        }
        let score = evaluator.score(&position_source::position(fen).with_context(place)?);
        if json {
            scores.push(score);
        } else {
            out!("{score}")?;
        }
    }
    if json { out_json(&scores) } else { Ok(()) }
}
