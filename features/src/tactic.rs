//! Finds the positions whose score belongs to a tactic, which no static count can predict.

use std::sync::LazyLock;

use elbowroom_rules::pawns::pawn_attacks;
use elbowroom_rules::{Exchange, Stakes, after, board_after};
use shakmaty::{
    Bitboard, Board, ByRole, Chess, Color, Move, Position, Rank, Role, Square, attacks,
};

/// What keeps a position from being quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// The side to move is in check.
    Check,
    /// It can win an exchange.
    Capture,
    /// It can promote.
    Promotion,
}

/// For this test a piece's value is its mean number of moves on an empty board. Knights and bishops
/// count as equal.
static MEAN_MOVES: LazyLock<ByRole<f32>> = LazyLock::new(|| {
    let mean = |role: Role| {
        let homes = if role == Role::Pawn { !Bitboard::BACKRANKS } else { Bitboard::FULL };
        let reach = |square: Square| {
            let pushes = match role {
                Role::Pawn => 1 + usize::from(square.rank() == Rank::Second),
                _ => 0,
            };
            pushes + attacks::attacks(square, role.of(Color::White), Bitboard::EMPTY).count()
        };
        homes.into_iter().map(reach).sum::<usize>() as f32 / homes.count() as f32
    };
    let minor = f32::midpoint(mean(Role::Knight), mean(Role::Bishop));
    ByRole { knight: minor, bishop: minor, ..ByRole::new_with(mean) }
});

/// The first tactic that applies, or none in a quiet position.
pub fn pending_tactic(position: &Chess) -> Option<Tactic> {
    let seventh = Bitboard::from_rank(position.turn().relative_rank(Rank::Seventh));
    if position.is_check() {
        Some(Tactic::Check)
    } else if wins_an_exchange(position) {
        Some(Tactic::Capture)
    } else if (position.our(Role::Pawn) & seventh).any() && !position.promotion_moves().is_empty() {
        Some(Tactic::Promotion)
    } else {
        None
    }
}

/// What a legal move wins, or loses, once the exchange on its square is played out. A piece counts
/// for the squares that it reaches on an empty board, and an even trade is zero.
pub fn exchange_gain(position: &Chess, mv: Move) -> f32 {
    if mv.is_castle() {
        return 0.0;
    }
    let values = &*MEAN_MOVES;
    let promotion = values[mv.promotion().unwrap_or(mv.role())] - values[mv.role()];
    let answer = Exchange::threat(&ByMobility(values), after(position, mv).board(), mv.to());
    let gain = mv.capture().map_or(0.0, |victim| values[victim]) + promotion - answer;
    if gain.abs() > values.pawn / 2.0 { gain } else { 0.0 }
}

fn wins_an_exchange(position: &Chess) -> bool {
    let board = position.board();
    let mover = position.turn();
    let values = &*MEAN_MOVES;
    // A gain of less than half a pawn is an even trade.
    let wins_on = |board: &Board, square| {
        Exchange::threat(&ByMobility(values), board, square) > values.pawn / 2.0
    };
    let targets = attacked_by(board, mover) & position.them() & !board.kings();
    targets.into_iter().any(|square| wins_on(board, square))
        || position.legal_ep_square().is_some_and(|square| {
            let passer = Square::from_coords(square.file(), mover.relative_rank(Rank::Fifth));
            wins_on(&board_after(board, passer, square, Role::Pawn), square)
        })
}

fn attacked_by(board: &Board, side: Color) -> Bitboard {
    let own = board.by_color(side);
    let occupied = board.occupied();
    let union = |pieces: Bitboard, reach: &dyn Fn(Square) -> Bitboard| {
        (pieces & own).into_iter().fold(Bitboard::EMPTY, |all, from| all | reach(from))
    };
    let [west, east] = pawn_attacks(side, board.pawns() & own);
    west | east
        | union(board.knights(), &attacks::knight_attacks)
        | union(board.kings(), &attacks::king_attacks)
        | union(board.bishops_and_queens(), &|from| attacks::bishop_attacks(from, occupied))
        | union(board.rooks_and_queens(), &|from| attacks::rook_attacks(from, occupied))
}

/// An exchange at [`MEAN_MOVES`]. A pawn that takes on the last rank still counts as a pawn.
struct ByMobility(&'static ByRole<f32>);

impl Stakes for ByMobility {
    type Gain = f32;

    const PROMOTION: Role = Role::Pawn;

    fn gain(&self, board: &Board, _from: Square, to: Square) -> f32 {
        board.role_at(to).map_or(0.0, |victim| self.0[victim])
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, fen::Fen};

    use super::*;

    #[test]
    fn tactics_are_told_from_quiet_positions() {
        use Tactic::{Capture, Check, Promotion};
        let cases = [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", None, "the start"),
            ("4k3/8/8/3q4/4P3/8/P7/4K3 w - -", Some(Capture), "a pawn takes a queen"),
            ("4k3/8/8/3q4/4P3/5P2/8/4K3 b - -", None, "the pawn is defended"),
            ("4k3/8/2p5/3b4/8/4N3/8/4K3 w - -", None, "knight for bishop"),
            ("4k3/8/2p5/3r4/8/4N3/8/4K3 w - -", Some(Capture), "knight for rook"),
            ("4k3/8/2p5/3n4/4P3/8/8/4K3 w - -", Some(Capture), "pawn for knight"),
            ("4r1k1/8/8/3q4/4P3/8/8/4K3 w - -", None, "the capturer is pinned"),
            ("2k5/8/2p5/3p4/8/4N3/8/2R1K3 w - -", Some(Capture), "the defender is pinned"),
            ("3r2k1/8/8/3p4/8/8/3R4/6K1 w - -", None, "one rook against one"),
            ("3r2k1/8/8/3p4/8/8/3R4/3R2K1 w - -", Some(Capture), "a battery"),
            ("4k3/8/8/8/8/2p5/3p4/3K4 w - -", None, "the king cannot take a defended pawn"),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", Some(Capture), "en passant wins a pawn"),
            ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", None, "en passant trades pawns"),
            ("4k3/8/8/8/8/8/1p6/4K3 b - -", Some(Promotion), "a promotion"),
            ("4k3/8/8/8/8/8/1p6/1N2K3 b - -", None, "a blockaded pawn"),
            ("4k3/8/8/8/8/8/8/r3K3 w - -", Some(Check), "a check"),
        ];
        for (fen, expected, what) in cases {
            let position = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard);
            assert_eq!(pending_tactic(&position.unwrap()), expected, "{what}");
        }
    }
}
