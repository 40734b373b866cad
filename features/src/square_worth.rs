//! The squares that each piece's worth sits on.

use shakmaty::{Bitboard, Board, Chess, Position, Role, Square, attacks};

use crate::attack_maps::AttackMaps;
use crate::category::Category;
use crate::model::Model;
use crate::placement::Placement;
use crate::room::Terrain;
use crate::view::View;

/// What one piece earns on one square.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SquareWorth {
    /// Where the piece stands.
    pub piece: Square,
    /// The square that it reaches.
    pub square: Square,
    /// What the square is to the piece. Its later squares are [`Category::Xray`].
    pub category: Category,
    /// 0 for the piece's own square, and 1 for one that it attacks or can move to. Under `reach`
    /// a later square takes a turn for each move, and one for each piece that has to step aside.
    /// Under the other sets such a piece takes two, so an x-ray through one takes three turns.
    pub turns: u8,
    /// Centipawns for the piece's own side, from every term that sits on the square.
    pub worth: f64,
}

impl Model {
    /// The squares of each piece, from a1 to h8. Under `reach`, `six` and `proposal` they add up
    /// to its worth in the [`breakdown`](Self::breakdown). Other sets have terms on no square.
    ///
    /// ```
    /// use elbowroom_features::{Category, Model, read_fen};
    /// use shakmaty::Square;
    ///
    /// let squares = Model::hand().squares(&read_fen("4k3/8/8/8/8/8/8/R3K3 b - -")?);
    /// let h1 = squares.iter().find(|at| (at.piece, at.square) == (Square::A1, Square::H1));
    /// assert_eq!(h1.map(|at| (at.category, at.turns, at.worth)), Some((Category::Xray, 3, 5.0)));
    /// # Ok::<(), elbowroom_features::FenError>(())
    /// ```
    pub fn squares(&self, position: &Chess) -> Vec<SquareWorth> {
        let board = position.board();
        let placement = Placement::new(board, position.turn());
        let attacks = AttackMaps::new(&placement);
        let credits = self.credits(position);
        let mut squares = Vec::new();
        for (from, piece) in board {
            let view = View::new(&placement, &attacks, piece.color);
            let by_room = self.features().keeps_rule() && piece.role != Role::Pawn;
            let room = by_room.then(|| Terrain::new(&view).turns(&view, piece.role, from));
            let aside = if self.features().keeps_rule() { 1 } else { 2 };
            squares.extend(credits.squares_of(from).map(|(square, category, worth)| {
                let turns = match room {
                    _ if square == from => 0,
                    _ if board.attacks_from(from).contains(square) => 1,
                    Some(turns) => turns[square as usize],
                    None => straight_turns(board, from, square, aside),
                };
                SquareWorth { piece: from, square, category, turns, worth }
            }));
        }
        squares
    }
}

/// The turns along a slider's ray or a pawn's road, at `aside` for each piece in the way.
fn straight_turns(board: &Board, from: Square, to: Square, aside: u8) -> u8 {
    let mut moves = 1;
    let mut path = attacks::between(from, to);
    if let Some(pawn) = board.piece_at(from).filter(|piece| piece.role == Role::Pawn) {
        let at_home = Bitboard::from_rank(pawn.color.relative_rank(shakmaty::Rank::Second));
        moves = (from.distance(to) as u8 - u8::from(at_home.contains(from))).max(1);
        path.add(to);
    }
    moves + aside * (path & board.occupied()).count() as u8
}
