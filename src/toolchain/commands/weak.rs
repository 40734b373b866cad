//! `elbowroom weak`.

use std::path::PathBuf;

use elbowroom_games::output::{Destination, Kind};
use elbowroom_rules::side_name;
use elbowroom_studies::weak::{Costs, Findings, actual_cost, membership, presence};
use shakmaty::{Board, Color, Position};

use crate::outputs::Overwrite;
use crate::position::PositionArgs;
use crate::terminal::{out, out_json, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    subject: PositionArgs,
    /// List only this side's weaknesses: white or black
    #[arg(long)]
    side: Option<Color>,
    /// Also list each piece's presence, actual cost and membership
    #[arg(long)]
    pieces: bool,
    /// Draw the findings on a board
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Judge empty squares by actual costs, to the paper's letter, and look one move ahead only.
    /// This misses most outposts
    #[arg(long)]
    literal: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("weak");
    let position = args.subject.position()?;
    let costs = if args.literal { Costs::Actual } else { Costs::Nominal };
    let findings = Findings::of(&position, args.side, costs);
    let board = position.board();
    if let Some(path) = &args.svg {
        Destination::check(path, &[Kind::Svg], &args.subject.inputs(), author)?
            .write(findings.diagram().to_svg().as_bytes())?;
    }
    if json {
        return out_json(&findings.to_json());
    }
    print(&findings, board)?;
    if args.pieces {
        print_pieces(board)?;
    }
    Ok(())
}

fn print(findings: &Findings, board: &Board) -> std::io::Result<()> {
    if findings.is_empty() {
        return out!("No weak squares or pins.");
    }
    for group in findings.squares.chunk_by(|a, b| a.side == b.side) {
        out!("{}'s weak squares", side_name(group[0].side))?;
        for found in group {
            let grade = found.grade().name();
            let reason = found.reason(board);
            out!("  {}  {grade:9}  {:.3}  {reason}", found.square, found.degree)?;
        }
    }
    for group in findings.routes.chunk_by(|a, b| a.side == b.side) {
        out!("{}'s holes, some moves away", side_name(group[0].side))?;
        for route in group {
            let moves = route.moves();
            let reason = route.reason(board);
            out!("  {}  {moves} moves    {:.3}  {reason}", route.square, route.degree)?;
        }
    }
    for group in findings.pins.chunk_by(|a, b| a.side == b.side) {
        out!("{}'s pinned pieces", side_name(group[0].side))?;
        for pin in group {
            let grade = pin.grade.name();
            let reason = pin.reason(board);
            out!("  {}  {grade:9}  {:.3}  {reason}", pin.square, pin.degree)?;
        }
    }
    Ok(())
}

fn print_pieces(board: &Board) -> std::io::Result<()> {
    let mut rows = vec![["Piece", "Presence", "Actual cost", "Membership"].map(String::from)];
    for side in [Color::White, Color::Black] {
        for square in board.by_color(side) & !board.kings() {
            let letter = board.piece_at(square).map_or('?', shakmaty::Piece::char);
            let cost = actual_cost(board, square);
            let figures = [presence(board, square), cost, membership(cost)];
            let [presence, cost, membership] = figures.map(|figure| format!("{figure:.3}"));
            rows.push([format!("{letter} {square}"), presence, cost, membership]);
        }
    }
    out!("\n{}", table(&[0], rows))
}
