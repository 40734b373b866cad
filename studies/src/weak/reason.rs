//! Findings in words. Nothing here runs until a finding is shown.

use std::fmt::Write;

use elbowroom_rules::{role_name, side_name};
use shakmaty::{Bitboard, Board, Role, Square};

use super::cost::{actual_cost, membership};
use super::invasion::Invasion;
use super::pin::{Pin, PinGrade};
use super::route::Route;
use super::square::WeakSquare;
use super::{exchange, moves};

impl WeakSquare {
    /// Why the square is weak. `board` is the one on which it was found.
    pub fn reason(&self, board: &Board) -> String {
        match &self.invasion {
            Some(invasion) => self.invasion_reason(board, invasion),
            None => self.exchange_reason(board),
        }
    }

    fn invasion_reason(&self, board: &Board, invasion: &Invasion) -> String {
        format!(
            "{}'s {} can go to {}, where no cheaper piece can take or chase it. There it {}.",
            side_name(!self.side),
            placed(board, self.attacker),
            self.square,
            list(&effects(board, self.attacker, invasion))
        )
    }

    fn exchange_reason(&self, board: &Board) -> String {
        let exchange = exchange::play(board, self.attacker, self.square);
        let line: Vec<_> =
            exchange.line.iter().map(|&from| capture(board, from, self.square)).collect();
        let outcome = match exchange.gain.nominal {
            0 => "trades for the more active piece".to_owned(),
            1 => "wins a pawn".to_owned(),
            pawns => format!("wins {pawns} pawns' worth"),
        };
        let mut reason = format!(
            "{}'s {} is under attack: {} {outcome} ({:+.2} in actual cost).",
            side_name(self.side),
            placed(board, self.square),
            line.join(" "),
            exchange.gain.actual
        );
        let end = exchange
            .line
            .iter()
            .fold(board.clone(), |board, &from| moves::after(&board, from, self.square));
        if end.color_at(self.square) != Some(self.side) {
            let guards = end.attacks_to(self.square, self.side, end.occupied()) & !end.kings();
            for pinned in guards & !moves::capturers(&end, self.square, self.side) {
                let _ =
                    write!(reason, " The {} is pinned and cannot recapture.", placed(&end, pinned));
            }
        }
        reason
    }
}

impl Route {
    /// The route, and what the piece does at its end. `board` is the one on which it was found.
    pub fn reason(&self, board: &Board) -> String {
        let start = self.path[0];
        let last_from = self.path[self.moves() - 1];
        let squares: Vec<_> = self.path[1..].iter().map(Square::to_string).collect();
        let effects = match &self.invasion {
            Some(invasion) => {
                list(&effects(&moves::after(board, start, last_from), last_from, invasion))
            }
            None => "has an outpost that a pawn defends".to_owned(),
        };
        format!(
            "{}'s {} can get to {} in {} moves ({start}-{}), and no pawn can ever guard it. There it {effects}.",
            side_name(!self.side),
            placed(board, start),
            self.square,
            self.moves(),
            squares.join("-"),
        )
    }
}

/// What the piece on `attacker` does by moving in.
fn effects(board: &Board, attacker: Square, invasion: &Invasion) -> Vec<String> {
    let mut effects = Vec::new();
    if let Some((target, _)) = invasion.threat {
        effects.push(format!("attacks {}", piece(board, target)));
    }
    if let Some((lost, _)) = invasion.king {
        if lost.intersects(board.kings()) {
            effects.push("gives check".to_owned());
        }
        let flights: Vec<_> =
            (lost & !board.kings()).into_iter().map(|square| square.to_string()).collect();
        if !flights.is_empty() {
            effects.push(format!("keeps the king from {}", list(&flights)));
        }
    }
    match invasion.passer {
        Some((pawn, _)) if pawn == attacker => effects.push("is passed".to_owned()),
        Some((pawn, _)) => {
            effects.push(format!("cannot be traded without making the {pawn} pawn passed"));
        }
        None => {}
    }
    if let Some((victim, _)) = invasion.shut_in {
        effects.push(format!("shuts in {}", piece(board, victim)));
    }
    effects
}

impl Pin {
    /// What pins what, and the costs behind the grade. `board` is the one on which it was found.
    pub fn reason(&self, board: &Board) -> String {
        let pin = format!(
            "{}'s {} pins {} to {}",
            side_name(!self.side),
            placed(board, self.attacker),
            piece(board, self.square),
            piece(board, self.behind)
        );
        if self.grade == PinGrade::Absolute {
            return format!("{pin}.");
        }
        let front = actual_cost(board, self.square);
        let behind = actual_cost(board, self.behind);
        format!(
            "{pin}. Their actual costs are {front:.3} and {behind:.3} (memberships {:.3} and {:.3}).",
            membership(front),
            membership(behind)
        )
    }
}

/// "knight on c3".
fn placed(board: &Board, square: Square) -> String {
    let kind = board.role_at(square).map_or("piece", role_name);
    format!("{kind} on {square}")
}

/// "the knight on c3".
fn piece(board: &Board, square: Square) -> String {
    format!("the {}", placed(board, square))
}

/// "Nxe5" or "dxe5", with the piece's square where another of its kind attacks `to` as well.
fn capture(board: &Board, from: Square, to: Square) -> String {
    let Some(piece) = board.piece_at(from) else { return format!("{from}x{to}") };
    if piece.role == Role::Pawn {
        let promotion = if Bitboard::BACKRANKS.contains(to) { "=Q" } else { "" };
        return format!("{}x{to}{promotion}", from.file());
    }
    let twins = board.attacks_to(to, piece.color, board.occupied()) & board.by_piece(piece);
    let origin = if twins.more_than_one() { from.to_string() } else { String::new() };
    format!("{}{origin}x{to}", piece.role.upper_char())
}

/// "a", "a and b", "a, b and c".
fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}
