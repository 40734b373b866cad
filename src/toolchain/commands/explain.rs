//! `elbowroom explain`: where a score comes from, for one position or a whole game.

mod board;
mod game;
mod moves;
mod worth;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use elbowroom::explain::{Focus, Ledger, to_json};
use elbowroom::subject::MoveNumber;
use elbowroom_features::explanation::ranked_moves;
use elbowroom_features::{Model, read_fen};
use elbowroom_games::output::OutputFile;
use shakmaty::{Chess, Color, Position, Square};

use crate::models;
use crate::terminal::{note, out, out_json};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  elbowroom explain startpos
  elbowroom explain \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\" --piece a1 --svg rook.svg
  elbowroom explain game.pgn --report game.html
  elbowroom explain game.pgn --after 12w")]
pub(crate) struct Args {
    /// A FEN, `startpos`, or a PGN file (`-` reads a game from standard input)
    #[arg(value_name = "FEN|PGN", required = true)]
    subject: Vec<String>,
    /// A built-in model (full, blind, six, hand, shannon) or a model file
    #[arg(long, value_name = "MODEL", default_value = models::DEFAULT)]
    model: String,
    /// Show the squares that the piece on this square reaches
    #[arg(long, value_name = "SQUARE", value_parser = parse_square, conflicts_with = "side")]
    piece: Option<Square>,
    /// Show the squares that one side reaches: white or black
    #[arg(long, value_parser = parse_side)]
    side: Option<Color>,
    /// Draw those squares in an SVG file (the side to move's, without --piece or --side)
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Which game of the PGN file [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Games")]
    game: Option<u64>,
    /// Explain the game's position after this move: 12w is White's twelfth, 12b is Black's
    #[arg(long, value_name = "MOVE", help_heading = "Games")]
    after: Option<MoveNumber>,
    /// Write an HTML page that charts both sides' totals move by move
    #[arg(long, visible_alias = "html", value_name = "FILE", help_heading = "Games")]
    report: Option<PathBuf>,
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

impl Args {
    /// Starts an output file, which may not replace the game or the model.
    fn create(&self, path: &Path) -> anyhow::Result<OutputFile> {
        Ok(OutputFile::create(path, &[self.subject.join(" ").into(), self.model.clone().into()])?)
    }
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let model = models::load(&args.model)?;
    let subject = args.subject.join(" ");
    if names_a_file(&subject) {
        return game::run(args, &model, Path::new(&subject), json);
    }
    let position = match subject.as_str() {
        "startpos" => Chess::default(),
        fen => read_fen(fen).context("expected a FEN, `startpos` or a PGN file")?,
    };
    if args.game.is_some() || args.after.is_some() || args.report.is_some() {
        bail!("--game, --after and --report need a PGN file; for a position, use --svg");
    }
    explain_position(args, &model, &position, json)
}

/// A missing file is told from a broken FEN by its extension, so that the error fits the mistake.
fn names_a_file(subject: &str) -> bool {
    let path = Path::new(subject);
    subject == "-" || path.exists() || path.extension().is_some()
}

fn explain_position(
    args: &Args,
    model: &Model,
    position: &Chess,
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

    if let Some(path) = &args.svg {
        let focus = focus.unwrap_or(Focus::Side(position.turn()));
        args.create(path)?.commit_with(focus.draw(position.board(), &ledger).as_bytes())?;
        note!("Wrote {}", path.display());
    }
    if json {
        return out_json(&to_json(model, position));
    }
    let sections = [
        board::lines(position, focus),
        worth::summary(&ledger, position.turn(), &args.model),
        worth::pieces(&ledger),
        moves::lines(position, &ranked_moves(model, position)),
    ];
    let sections: Vec<_> = sections.iter().map(|lines| lines.join("\n")).collect();
    Ok(out!("{}", sections.join("\n\n").trim_end())?)
}
