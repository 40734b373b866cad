//! `elbowroom solve`: the exact value and best move of a small ending.

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use elbowroom_engine::solve::{Distance, MAX_MEN, Opponent, Solution, SolveError, Solver, Value};
use elbowroom_features::read_fen;
use elbowroom_rules::fen;
use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position};

use crate::position::PositionArgs;
use crate::terminal::{out, out_json};

#[derive(clap::Args)]
#[command(after_help = "The position may have up to three men, or as many as the tables hold.")]
pub(crate) struct Args {
    #[command(flatten)]
    subject: PositionArgs,
    /// How the side that is not on move plays
    #[arg(long, value_enum, default_value_t = Against::Best)]
    against: Against,
    /// Moves by each side, with no capture or pawn move, that draw the game
    #[arg(long, value_name = "MOVES", default_value_t = 50)]
    draw_rule: u32,
    /// A folder of Syzygy tables, for more than three men; may be repeated
    #[arg(long, value_name = "FOLDER")]
    syzygy: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Against {
    /// It makes no mistakes
    Best,
    /// It plays each legal move with the same chance
    Random,
}

#[derive(Serialize)]
struct Report {
    fen: String,
    against: Against,
    draw_rule: u32,
    source: &'static str,
    side: &'static str,
    #[serde(flatten)]
    chances: Chances,
    best_move: Option<String>,
    line: Vec<String>,
    moves: Vec<MoveReport>,
}

#[derive(Serialize)]
struct MoveReport {
    uci: String,
    san: String,
    #[serde(flatten)]
    chances: Chances,
}

#[derive(Serialize)]
struct Chances {
    value: f64,
    win: f64,
    draw: f64,
    loss: f64,
    mate_plies: Option<f64>,
    progress_plies: Option<u32>,
}

impl From<Value> for Chances {
    fn from(value: Value) -> Self {
        let (mate_plies, progress_plies) = match value.distance {
            Some(Distance::Mate(plies)) => (Some(plies), None),
            Some(Distance::Progress { plies, .. }) => (None, Some(plies)),
            None => (None, None),
        };
        let Value { win, draw, loss, .. } = value;
        Self { value: value.expected_result(), win, draw, loss, mate_plies, progress_plies }
    }
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let position = args.subject.position()?;
    let opponent = match args.against {
        Against::Best => Opponent::Best,
        Against::Random => Opponent::Random,
    };
    let mut solver = Solver::new(opponent, args.draw_rule)?;
    for folder in &args.syzygy {
        solver.add_tables(folder)?;
    }
    let solution = solver.solve(&position).map_err(|error| match error {
        SolveError::TooLarge { .. } if args.syzygy.is_empty() => {
            anyhow!("{error} without Syzygy tables (--syzygy FOLDER)")
        }
        _ => error.into(),
    })?;
    let line = match args.against {
        Against::Best => {
            main_line(&mut solver, &position).context("cannot follow the best line")?
        }
        Against::Random => Vec::new(),
    };
    if json {
        out_json(&report(args, &position, &solution, &line))
    } else {
        print(args, &position, &solution, &line)
    }
}

/// The best moves of both sides in a decided game: to mate, or in the tables to the next capture
/// or pawn move, beyond which other tables would be needed.
fn main_line(solver: &mut Solver, start: &Chess) -> Result<Vec<Move>, SolveError> {
    let mut position = start.clone();
    let mut line = Vec::new();
    while let Some(&(best, value)) = solver.solve(&position)?.moves.first() {
        let Some(distance) = value.distance else { break };
        line.push(best);
        position.play_unchecked(best);
        if best.is_zeroing() && matches!(distance, Distance::Progress { .. }) {
            break;
        }
    }
    Ok(line)
}

fn report(args: &Args, position: &Chess, solution: &Solution, line: &[Move]) -> Report {
    let uci = |step: Move| step.to_uci(position.castles().mode()).to_string();
    let describe = |&(step, value): &(Move, Value)| MoveReport {
        uci: uci(step),
        san: san(position, step),
        chances: value.into(),
    };
    Report {
        // A FEN comes back as it was typed.
        fen: Some(args.subject.text())
            .filter(|text| read_fen(text).is_ok())
            .unwrap_or_else(|| fen(position)),
        against: args.against,
        draw_rule: args.draw_rule,
        source: if position.board().occupied().count() > MAX_MEN { "syzygy" } else { "induction" },
        side: position.turn().fold_wb("white", "black"),
        chances: solution.value.into(),
        best_move: solution.moves.first().map(|&(step, _)| uci(step)),
        line: line.iter().copied().map(uci).collect(),
        moves: solution.moves.iter().map(describe).collect(),
    }
}

fn print(args: &Args, position: &Chess, solution: &Solution, line: &[Move]) -> anyhow::Result<()> {
    let side = position.turn().fold_wb("White", "Black");
    let Some(&(best, _)) = solution.moves.first() else {
        let ending = if position.is_check() { "checkmated" } else { "stalemated" };
        return Ok(out!("{side} is {ending}. Value {}.", solution.value.expected_result())?);
    };
    let opponent = if args.against == Against::Best { "the best" } else { "a random" };
    out!("{side} to move against {opponent} opponent: {}", wording(solution.value, args.against))?;
    out!("Value      {}", (solution.value.expected_result() * 1e9).round() / 1e9)?;
    out!("Best move  {}", san(position, best))?;
    if !line.is_empty() {
        out!("Line       {}", numbered(position, line))?;
    }
    out!()?;
    for &(step, value) in &solution.moves {
        out!("{:<8} {}", san(position, step), wording(value, args.against))?;
    }
    Ok(())
}

fn wording(value: Value, against: Against) -> String {
    let (result, chance) = if value.win > 0.0 { ("win", value.win) } else { ("loss", value.loss) };
    match value.distance {
        None => "draw".to_owned(),
        Some(Distance::Progress { plies, rounded }) => {
            let span =
                if rounded { format!("{plies} or {} plies", plies + 1) } else { counted(plies) };
            format!("{result}, {span} to a capture, pawn move or mate")
        }
        Some(Distance::Mate(plies)) if against == Against::Best => {
            format!("{result}, mate in {}", counted(plies as u32))
        }
        Some(Distance::Mate(plies)) => {
            let odds = if value.draw > 0.0 {
                format!("{result} {}, draw {}", probability(chance), probability(value.draw))
            } else {
                format!("certain {result}")
            };
            format!("{odds}, mate in {plies:.2} plies on average")
        }
    }
}

fn counted(plies: u32) -> String {
    format!("{plies} {}", if plies == 1 { "ply" } else { "plies" })
}

/// A chance that is neither 0 nor 1, written so that it never looks like either.
fn probability(chance: f64) -> String {
    match chance {
        ..1e-4 => format!("{chance:.2e}"),
        ..0.999_999 => format!("{chance:.6}"),
        _ => ">0.999999".to_owned(),
    }
}

fn san(position: &Chess, step: Move) -> String {
    SanPlus::from_move(position.clone(), step).to_string()
}

fn numbered(start: &Chess, line: &[Move]) -> String {
    let mut position = start.clone();
    let mut words = Vec::new();
    for &step in line {
        match position.turn() {
            Color::White => words.push(format!("{}.", position.fullmoves())),
            Color::Black if words.is_empty() => words.push(format!("{}...", position.fullmoves())),
            Color::Black => {}
        }
        words.push(SanPlus::from_move_and_play_unchecked(&mut position, step).to_string());
    }
    words.join(" ")
}
