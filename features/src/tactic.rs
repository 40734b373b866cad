//! Finds the positions whose score belongs to a tactic, which no static count can predict.

use std::sync::LazyLock;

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

/// What each kind stakes in an exchange: the squares it reaches on an empty board, on average.
/// Knights and bishops share the mean of their two reaches, which makes their trade an even one.
static STAKES: LazyLock<ByRole<f32>> = LazyLock::new(|| {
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
    let (next, stakes) = (elbowroom_rules::after(position, mv), &*STAKES);
    let (board, stake) = (next.board(), |role| *stakes.get(role));
    let lands = mv.promotion().unwrap_or(mv.role());
    let answer =
        Exchange { board, stakes, square: mv.to() }.gain(next.turn(), lands, board.occupied());
    let gain = mv.capture().map_or(0.0, stake) + (stake(lands) - stake(mv.role())) - answer;
    if gain.abs() > stakes.pawn / 2.0 { gain } else { 0.0 }
}

fn wins_an_exchange(position: &Chess) -> bool {
    let (board, mover, stakes) = (position.board(), position.turn(), &*STAKES);
    // A gain of less than half the smallest stake is an even trade.
    let even = stakes.pawn / 2.0;
    let mut targets = attacked_by(board, mover) & position.them() & !board.kings();
    let wins_on = |square: Square, victim: Role, occupied: Bitboard| {
        Exchange { board, stakes, square }.gain(mover, victim, occupied) > even
    };
    while let Some(square) = targets.pop_front() {
        if board.role_at(square).is_some_and(|victim| wins_on(square, victim, board.occupied())) {
            return true;
        }
    }
    position.legal_ep_square().is_some_and(|square| {
        let passer = Square::from_coords(square.file(), mover.relative_rank(Rank::Fifth));
        wins_on(square, Role::Pawn, board.occupied().without(passer).with(square))
    })
}

fn attacked_by(board: &Board, side: Color) -> Bitboard {
    let (own, occupied) = (board.by_color(side), board.occupied());
    let union = |pieces: Bitboard, reach: &dyn Fn(Square) -> Bitboard| {
        (pieces & own).into_iter().fold(Bitboard::EMPTY, |all, from| all | reach(from))
    };
    let ahead = (board.pawns() & own).shift(side.fold_wb(8, -8));
    let (west, east) = (Bitboard(0x0101_0101_0101_0101), Bitboard(0x8080_8080_8080_8080));
    (ahead & !west).shift(-1)
        | (ahead & !east).shift(1)
        | union(board.knights(), &attacks::knight_attacks)
        | union(board.kings(), &attacks::king_attacks)
        | union(board.bishops_and_queens(), &|from| attacks::bishop_attacks(from, occupied))
        | union(board.rooks_and_queens(), &|from| attacks::rook_attacks(from, occupied))
}

/// The captures and recaptures on one square.
struct Exchange<'a> {
    board: &'a Board,
    stakes: &'a ByRole<f32>,
    square: Square,
}

impl Exchange<'_> {
    /// The most that `side` gains by taking `victim`, or by declining. Pieces that have already
    /// captured are missing from `occupied`.
    fn gain(&self, side: Color, victim: Role, occupied: Bitboard) -> f32 {
        let attackers = self.board.attacks_to(self.square, side, occupied) & occupied;
        if attackers.is_empty() {
            return 0.0;
        }
        for role in Role::ALL {
            for from in attackers & self.board.by_role(role) {
                let after = occupied.without(from);
                if self.keeps_king_safe(side, role, after) {
                    return (self.stakes.get(victim) - self.gain(!side, role, after)).max(0.0);
                }
            }
        }
        0.0
    }

    fn keeps_king_safe(&self, side: Color, capturer: Role, occupied: Bitboard) -> bool {
        let king =
            if capturer == Role::King { Some(self.square) } else { self.board.king_of(side) };
        king.is_none_or(|king| {
            (self.board.attacks_to(king, !side, occupied) & occupied)
                .without(self.square)
                .is_empty()
        })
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
