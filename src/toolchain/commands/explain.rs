//! `elbowroom explain`: where a score comes from, for one position or a whole game.

mod board;
mod context;
mod game;
mod moves;
mod squares;
mod verdict;
mod worth;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use elbowroom::explain::{Focus, to_json};
use elbowroom::models;
use elbowroom_features::Model;
use elbowroom_features::explanation::Ledger;
use elbowroom_games::output::{Destination, Kind};
use elbowroom_studies::timeline::Timeline;
use shakmaty::{Chess, Color, Position, Square};

use crate::outputs::{self, Overwrite};
use crate::position::PositionArgs;
use crate::terminal::{note, out, out_json, out_styled};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  elbowroom explain \"1. e4 e5 2. Nf3\" --piece f3
  elbowroom explain \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\" --piece a1 --svg rook.svg
  elbowroom explain game.pgn --report game.html
  elbowroom explain game.pgn --after 12w")]
pub(crate) struct Args {
    #[command(flatten)]
    subject: PositionArgs,
    #[arg(long, default_value = models::EXPLAINER, help = super::model_help())]
    model: String,
    /// List the squares that the piece on this square reaches
    #[arg(long, value_name = "SQUARE", value_parser = parse_square, conflicts_with = "side")]
    piece: Option<Square>,
    /// List the squares that one side reaches: white or black
    #[arg(long, value_parser = parse_side)]
    side: Option<Color>,
    /// Show what each piece earns, by kind of square
    #[arg(long)]
    tables: bool,
    /// Show what each legal move nets
    #[arg(long)]
    moves: bool,
    /// Draw the squares in an SVG file (the side to move's, without --piece or --side)
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write an HTML page that charts both sides' totals move by move
    #[arg(long, visible_alias = "html", value_name = "FILE", help_heading = "Games")]
    report: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

fn parse_square(text: &str) -> Result<Square, &'static str> {
    text.to_ascii_lowercase().parse().map_err(|_| "name a square, such as e4")
}

fn parse_side(text: &str) -> Result<Color, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "white" | "w" => Ok(Color::White),
        "black" | "b" => Ok(Color::Black),
        _ => Err("say white or black"),
    }
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("explain");
    let model = models::load(&args.model)?;
    let inputs = [args.subject.inputs(), vec![(&args.model).into()]].concat();
    let svg = outputs::optional(args.svg.as_deref(), &[Kind::Svg], &inputs, author)?;
    let report = outputs::optional(args.report.as_deref(), &[Kind::Html], &inputs, author)?;
    ensure!(args.svg.is_none() || args.svg != args.report, "--svg and --report name the same file");
    let (game, position) = args.subject.read()?;
    let shows_one =
        svg.is_some() || args.piece.is_some() || args.side.is_some() || args.tables || args.moves;
    ensure!(
        position.is_some() || !shows_one,
        "--svg, --piece, --side, --tables and --moves show one position: choose it with --after, such as --after 12w"
    );
    if let Some(report) = report {
        ensure!(
            !game.moves.is_empty() || !args.subject.inputs().is_empty(),
            "the charts of --report need a PGN file or moves; for a position, use --svg"
        );
        report.write(Timeline::new(&model, &game).to_html(&args.model)?.as_bytes())?;
        note!("Wrote {}", report.path().display());
    }
    match position {
        Some(position) => explain_position(args, &model, &position, svg, json),
        None if json => out_json(&Timeline::new(&model, &game)),
        None => game::print(&Timeline::new(&model, &game), &args.model),
    }
}

fn explain_position(
    args: &Args,
    model: &Model,
    position: &Chess,
    svg: Option<Destination>,
    json: bool,
) -> anyhow::Result<()> {
    let focus = match (args.piece, args.side) {
        (Some(square), _) => {
            let piece = position.board().piece_at(square);
            Some(Focus::Piece(
                square,
                piece.with_context(|| format!("no piece stands on {square}"))?,
            ))
        }
        (None, side) => side.map(Focus::Side),
    };
    let ledger = Ledger::new(model, position);

    if let Some(svg) = svg {
        let focus = focus.unwrap_or(Focus::Side(position.turn()));
        svg.write(focus.draw(position.board(), &ledger).as_bytes())?;
        note!("Wrote {}", svg.path().display());
    }
    if json {
        let mut value = to_json(model, position);
        value["model"] = args.model.as_str().into();
        return out_json(&value);
    }
    out_styled(&board::draw(position.board(), &ledger, focus))?;
    let mut sections = vec![verdict::lines(model, &args.model, position, &ledger)];
    if args.tables {
        sections.extend([worth::summary(&ledger), worth::pieces(&ledger, position)]);
    }
    sections.extend(focus.map(|focus| squares::lines(&ledger, focus)));
    if ledger.context.is_some() && (args.tables || focus.is_some()) {
        sections.push(context::lines(model, position, &ledger, focus));
    }
    if args.moves {
        sections.push(moves::lines(model, position, ledger.wording));
    }
    if sections.len() == 1 {
        let removal = format!("Removal is what `{}` loses without the piece.", models::DEFAULT);
        sections.push(vec![format!("{removal} For more: --piece SQUARE, --tables, --moves.")]);
    }
    let sections: Vec<_> = sections.iter().map(|lines| lines.join("\n")).collect();
    Ok(out!("\n{}", sections.join("\n\n").trim_end())?)
}
