//! A small engine with a hand-written evaluation, to show how one is tuned: see `just example`.
//!
//! With no argument it speaks UCI. `trace` turns the CSV of `elbowroom extract` into a trace, and
//! `weights` lists its weights.

mod evaluation;
mod search;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Position};

use self::evaluation::{Term, phase, terms};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    match std::env::args().nth(1).as_deref() {
        Some("trace") => trace(),
        Some("weights") => weights(),
        _ => uci(),
    }
}

fn position(fen: &str) -> Outcome<Chess> {
    Ok(fen.parse::<Fen>()?.into_position(CastlingMode::Standard)?)
}

fn trace() -> Outcome {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut lines = io::stdin().lock().lines();
    let header = lines.next().ok_or("the table is empty")??;
    for line in lines {
        let line = line?;
        let cell = |name| {
            header.split(',').zip(line.split(',')).find(|it| it.0 == name).map_or("", |it| it.1)
        };
        let position = position(cell("fen"))?;
        for field in ["game", "cp", "result"].into_iter().filter(|field| !cell(field).is_empty()) {
            write!(out, "{field}={} ", cell(field))?;
        }
        write!(out, "phase={:.4}", f64::from(phase(&position)) / 24.0)?;
        let mut counts = Vec::new();
        terms(&position, |term, count| counts.push(format!(" {term}:{count}")));
        writeln!(out, "{}", counts.concat())?;
    }
    Ok(out.flush()?)
}

fn weights() -> Outcome {
    let mut out = io::stdout().lock();
    writeln!(out, "name,opening,ending")?;
    for term in Term::all() {
        writeln!(out, "{term},{},{}", term.weight().0, term.weight().1)?;
    }
    Ok(())
}

fn uci() -> Outcome {
    let mut game = vec![Chess::new()];
    for line in io::stdin().lock().lines() {
        let line = line?;
        let words: Vec<_> = line.split_whitespace().collect();
        let number = |name| words.windows(2).find(|pair| pair[0] == name)?[1].parse::<u64>().ok();
        match words[..] {
            ["uci"] => println!("id name Example\nuciok"),
            ["isready"] => println!("readyok"),
            ["quit"] => break,
            ["position", kind, ref rest @ ..] => {
                let mut parts = rest.split(|&word| word == "moves");
                let fen = parts.next().unwrap_or_default().join(" ");
                game = vec![if kind == "fen" { position(&fen)? } else { Chess::new() }];
                for word in parts.flatten() {
                    let last = game[game.len() - 1].clone();
                    let mv = word.parse::<UciMove>()?.to_move(&last)?;
                    game.push(last.play(mv)?);
                }
            }
            ["go", ..] => {
                let clock = number(game[game.len() - 1].turn().fold_wb("wtime", "btime"));
                let time = number("movetime").or(clock.map(|left| left / 30));
                let time = Duration::from_millis(time.unwrap_or(if number("nodes").is_some() {
                    60_000
                } else {
                    1000
                }));
                let best = search::best_move(&game, number("nodes").unwrap_or(u64::MAX), time);
                println!("bestmove {}", best.map_or(UciMove::Null, UciMove::from_standard));
            }
            _ => {}
        }
    }
    Ok(())
}
