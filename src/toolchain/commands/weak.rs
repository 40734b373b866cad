//! `elbowroom weak`.

use std::path::PathBuf;

use elbowroom_features::read_fen;
use elbowroom_features::weak::{
    self, Costs, Pin, PinGrade, Scope, SquareGrade, WeakSquare, actual_cost, membership, presence,
};
use elbowroom_games::output::OutputFile;
use elbowroom_pages::diagram::{Diagram, Hue};
use serde_json::{Value, json};
use shakmaty::{Board, Color, Position};

use crate::terminal::{out, out_json};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The position, quoted or not
    #[arg(required = true)]
    fen: Vec<String>,
    /// List only this side's weaknesses: white or black
    #[arg(long)]
    side: Option<Color>,
    /// Also list each piece's presence, actual cost and membership
    #[arg(long)]
    pieces: bool,
    /// Draw the findings on a board
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    model: ModelArgs,
}

/// The choices in reading the paper, which `find` shares.
#[derive(clap::Args)]
pub(super) struct ModelArgs {
    /// Judge empty squares by actual costs, to the paper's letter. This misses most outposts
    #[arg(long)]
    literal: bool,
}

impl ModelArgs {
    pub(super) fn costs(&self) -> Costs {
        if self.literal { Costs::Actual } else { Costs::Nominal }
    }
}

struct Findings<'a> {
    board: &'a Board,
    squares: Vec<WeakSquare>,
    pins: Vec<Pin>,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let fen = args.fen.join(" ");
    let position = read_fen(&fen)?;
    let board = position.board();
    let scope = Scope { costs: args.model.costs(), ..Scope::default() };
    // The side to move's targets come first.
    let sides = [!position.turn(), position.turn()];
    let sides = sides.into_iter().filter(|&side| args.side.is_none_or(|chosen| chosen == side));
    let findings = Findings {
        board,
        squares: sides.clone().flat_map(|side| weak::weak_squares(board, side, scope)).collect(),
        pins: sides.flat_map(|side| weak::pins(board, side)).collect(),
    };
    if let Some(path) = &args.svg {
        OutputFile::create(path, &[])?.commit_with(findings.diagram().to_svg().as_bytes())?;
    }
    if json {
        return out_json(&findings.to_json());
    }
    findings.print()?;
    if args.pieces {
        print_pieces(board)?;
    }
    Ok(())
}

impl Findings<'_> {
    fn print(&self) -> std::io::Result<()> {
        if self.squares.is_empty() && self.pins.is_empty() {
            return out!("No weak squares or pins.");
        }
        for group in self.squares.chunk_by(|a, b| a.side == b.side) {
            out!("{}'s weak squares", group[0].side.fold_wb("White", "Black"))?;
            for found in group {
                let (grade, reason) = (found.grade().name(), found.reason(self.board));
                out!("  {}  {grade:9}  {:.3}  {reason}", found.square, found.degree)?;
            }
        }
        for group in self.pins.chunk_by(|a, b| a.side == b.side) {
            out!("{}'s pinned pieces", group[0].side.fold_wb("White", "Black"))?;
            for pin in group {
                let (grade, reason) = (pin.grade.name(), pin.reason(self.board));
                out!("  {}  {grade:9}  {:.3}  {reason}", pin.square, pin.degree)?;
            }
        }
        Ok(())
    }

    fn to_json(&self) -> Value {
        let board = self.board;
        let squares = self.squares.iter().map(|found| {
            json!({
                "square": found.square.to_string(),
                "side": found.side.to_string(),
                "grade": found.grade().name(),
                "degree": found.degree,
                "attacker": found.attacker.to_string(),
                "occupied": board.occupied().contains(found.square),
                "reason": found.reason(board),
            })
        });
        let pins = self.pins.iter().map(|pin| {
            json!({
                "square": pin.square.to_string(),
                "side": pin.side.to_string(),
                "grade": pin.grade.name(),
                "degree": pin.degree,
                "attacker": pin.attacker.to_string(),
                "behind": pin.behind.to_string(),
                "reason": pin.reason(board),
            })
        });
        let pieces = (board.occupied() & !board.kings()).into_iter().map(|square| {
            json!({
                "square": square.to_string(),
                "piece": board.piece_at(square).map(shakmaty::Piece::char),
                "presence": presence(board, square),
                "actual_cost": actual_cost(board, square),
                "membership": membership(actual_cost(board, square)),
            })
        });
        json!({
            "squares": squares.collect::<Value>(),
            "pins": pins.collect::<Value>(),
            "pieces": pieces.collect::<Value>(),
        })
    }

    fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::new(self.board);
        let empty = self.squares.is_empty() && self.pins.is_empty();
        diagram.title(if empty { "No weak squares or pins" } else { "Weak squares and pins" });
        for found in &self.squares {
            let hue = found.side.fold_wb(Hue::Blue, Hue::Red);
            let very = found.grade() == SquareGrade::VeryWeak;
            diagram.fill(found.square, hue, if very { 0.5 } else { 0.2 });
            diagram.label(found.square, &format!("{:.2}", found.degree));
            diagram.arrow(found.attacker, found.square, hue);
            let (side, grade) = (found.side.fold_wb("White", "Black"), found.grade().name());
            let grade = grade.replace('-', " ");
            diagram.legend(hue, &format!("{} is {grade} for {side}", found.square));
        }
        for pin in &self.pins {
            let hue = if pin.grade == PinGrade::Absolute { Hue::Purple } else { Hue::Green };
            diagram.ring(pin.square, hue).arrow(pin.attacker, pin.behind, hue);
            let text =
                format!("{} is pinned to {}: {} pin", pin.square, pin.behind, pin.grade.name());
            diagram.legend(hue, &text);
        }
        diagram
    }
}

fn print_pieces(board: &Board) -> std::io::Result<()> {
    out!("\nPiece  Presence  Actual cost  Membership")?;
    for side in [Color::White, Color::Black] {
        for square in board.by_color(side) & !board.kings() {
            let letter = board.piece_at(square).map_or('?', shakmaty::Piece::char);
            let (share, cost) = (presence(board, square), actual_cost(board, square));
            out!("{letter} {square}   {share:8.3}  {cost:11.3}  {:10.3}", membership(cost))?;
        }
    }
    Ok(())
}
