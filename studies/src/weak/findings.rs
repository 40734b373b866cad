//! One position's weak squares and pins.

use crate::weak::{
    self, Costs, Pin, PinGrade, Route, Scope, SquareGrade, WeakSquare, actual_cost, membership,
    presence,
};
use elbowroom_pages::diagram::{Diagram, Hue};
use elbowroom_rules::side_name;
use serde_json::{Value, json};
use shakmaty::{Board, Chess, Color, Position};

/// What is weak in a position. The targets of the side to move come first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The weak squares.
    pub squares: Vec<WeakSquare>,
    /// The pins.
    pub pins: Vec<Pin>,
    /// The holes that are two or three moves away. The paper, to its letter, has none.
    pub routes: Vec<Route>,
    board: Board,
}

impl Findings {
    /// The weaknesses of `only` one side, or else of both.
    pub fn of(position: &Chess, only: Option<Color>, costs: Costs) -> Self {
        let board = position.board();
        let scope = Scope { costs, ..Scope::default() };
        let sides = [!position.turn(), position.turn()].into_iter();
        let sides = sides.filter(|&side| only.is_none_or(|only| only == side));
        Self {
            squares: sides
                .clone()
                .flat_map(|side| weak::weak_squares(board, side, scope))
                .collect(),
            routes: (sides.clone().filter(|_| costs == Costs::Nominal))
                .flat_map(|side| weak::routes(board, side))
                .collect(),
            pins: sides.flat_map(|side| weak::pins(board, side)).collect(),
            board: board.clone(),
        }
    }

    /// Whether nothing was found.
    pub fn is_empty(&self) -> bool {
        self.squares.is_empty() && self.pins.is_empty() && self.routes.is_empty()
    }

    /// The squares and pins with their reasons, and each piece's costs.
    pub fn to_json(&self) -> Value {
        let board = &self.board;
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
        let routes = self.routes.iter().map(|route| {
            json!({
                "square": route.square.to_string(),
                "side": route.side.to_string(),
                "degree": route.degree,
                "attacker": route.path[0].to_string(),
                "moves": route.moves(),
                "route": route.path.iter().map(ToString::to_string).collect::<Value>(),
                "reason": route.reason(board),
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
            "routes": routes.collect::<Value>(),
            "pieces": pieces.collect::<Value>(),
        })
    }

    /// The board, with every finding marked.
    pub fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::new(&self.board);
        diagram.title(if self.is_empty() {
            "No weak squares or pins"
        } else {
            "Weak squares and pins"
        });
        for found in &self.squares {
            let hue = found.side.fold_wb(Hue::Blue, Hue::Red);
            let very = found.grade() == SquareGrade::VeryWeak;
            diagram.fill(found.square, hue, if very { 0.5 } else { 0.2 });
            diagram.label(found.square, &format!("{:.2}", found.degree));
            diagram.arrow(found.attacker, found.square, hue);
            let side = side_name(found.side);
            let grade = found.grade().name();
            let grade = grade.replace('-', " ");
            diagram.legend(hue, &format!("{} is {grade} for {side}", found.square));
        }
        // More than each side's best route would hide the board.
        for route in self.routes.chunk_by(|a, b| a.side == b.side).map(|routes| &routes[0]) {
            let hue = route.side.fold_wb(Hue::Sky, Hue::Orange);
            for step in route.path.windows(2) {
                diagram.arrow(step[0], step[1], hue);
            }
            let square = route.square;
            let side = side_name(route.side);
            diagram
                .ring(square, hue)
                .legend(hue, &format!("{square} is weak for {side} in {} moves", route.moves()));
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
