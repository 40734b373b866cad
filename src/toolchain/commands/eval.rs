//! `elbowroom eval`.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, ensure};
use elbowroom_features::{Evaluator, read_fen};

use crate::models;
use crate::terminal::{note, out, out_json};

const MAX_LINE_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A built-in model (full, blind, six, hand, shannon) or a model file
    #[arg(long, default_value = models::DEFAULT)]
    model: String,
    /// The position. Without one, FENs are read from standard input, one a line
    fen: Vec<String>,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let evaluator = Evaluator::new(&models::load(&args.model)?);
    if !args.fen.is_empty() {
        return Ok(out!("{}", evaluator.score(&read_fen(&args.fen.join(" "))?))?);
    }
    if io::stdin().is_terminal() {
        note!("Reading FENs from standard input, one a line.");
    }
    let (mut input, mut line, mut scores) = (io::stdin().lock(), Vec::new(), Vec::new());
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
        let score = evaluator.score(&read_fen(fen).with_context(place)?);
        if json {
            scores.push(score);
        } else {
            out!("{score}")?;
        }
    }
    if json { out_json(&scores) } else { Ok(()) }
}
