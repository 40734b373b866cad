//! bulletformat: the 32-byte `ChessBoard` records that the bullet trainer reads.
//!
//! A record is seen from the side to move, whose pieces are stored as White's with the board turned
//! over if need be. It has no colours, castling rights, en passant square or move counters.
//!
//! | Bytes | Field |
//! |---|---|
//! | 0 to 7 | The occupied squares, little-endian |
//! | 8 to 23 | Four bits for each of them, from a1: 0 for a pawn to 5 for a king, plus 8 for the opponent |
//! | 24, 25 | The mover's score, a little-endian `i16` |
//! | 26 | The mover's half points from the game |
//! | 27, 28 | The mover's king, and the other king as its own side sees the board |
//! | 29 to 31 | Spare. Elbowroom keeps a number for the game here, and 0 means none |

pub(crate) mod read;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, Color, Position, Role, Setup, Square,
};

use crate::record::sample::GameResult;

/// One labelled position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BulletRecord(pub [u8; Self::BYTES]);

const OPPONENT: u8 = 8;
const MAX_MEN: usize = 32;

impl BulletRecord {
    /// The length of a record.
    pub const BYTES: usize = 32;
    /// The largest number that a game can have.
    pub const MAX_GAME: u32 = (1 << 24) - 1;

    /// Packs a position with its score from White's side. There is none for over 32 men.
    pub fn new(position: &Chess, centipawns: i16, result: GameResult, game: u32) -> Option<Self> {
        let mover = position.turn();
        let mut board = position.board().clone();
        if board.occupied().count() > MAX_MEN {
            return None;
        }
        if mover.is_black() {
            board.mirror();
        }
        let mut bytes = [0; Self::BYTES];
        bytes[..8].copy_from_slice(&board.occupied().0.to_le_bytes());
        for (index, (_, piece)) in board.iter().enumerate() {
            let code = piece.role as u8 - 1 + piece.color.fold_wb(0, OPPONENT);
            bytes[8 + index / 2] |= code << (4 * (index % 2));
        }
        let score = mover.fold_wb(centipawns, centipawns.saturating_neg());
        bytes[24..26].copy_from_slice(&score.to_le_bytes());
        let half_points = (2.0 * result.points()) as u8;
        bytes[26] = mover.fold_wb(half_points, 2 - half_points);
        bytes[27] = board.king_of(Color::White)? as u8;
        bytes[28] = board.king_of(Color::Black)?.flip_vertical() as u8;
        bytes[29..].copy_from_slice(&game.to_le_bytes()[..3]);
        Some(Self(bytes))
    }

    /// Whether these first bytes of a file are records. The format has no signature, but no text
    /// passes the checks of [`board`](Self::board).
    pub(crate) fn opens(head: &[u8]) -> bool {
        let records = head.as_chunks().0.iter().copied().map(Self);
        records.into_iter().any(|record| record.board().is_ok() && record.result().is_ok())
    }

    fn board(&self) -> Result<Board, String> {
        let bytes = &self.0;
        let occupied = Bitboard(u64::from_le_bytes(bytes.as_chunks().0[0]));
        if occupied.count() > MAX_MEN {
            return Err(format!("it has {} men", occupied.count()));
        }
        let mut by_code = [Bitboard::EMPTY; 16];
        for (index, square) in occupied.into_iter().enumerate() {
            by_code[usize::from(bytes[8 + index / 2] >> (4 * (index % 2)) & 0xf)].add(square);
        }
        let of = |role: Role, side: Color| {
            by_code[role as usize - 1 + side.fold_wb(0, usize::from(OPPONENT))]
        };
        let by_role = ByRole::new_with(|role| of(role, Color::White) | of(role, Color::Black));
        let by_color = ByColor::new_with(|side| {
            Role::ALL.into_iter().fold(Bitboard::EMPTY, |men, role| men | of(role, side))
        });
        let board = Board::try_from_bitboards(by_role, by_color).ok();
        let board = board.filter(|board| board.occupied() == occupied);
        let board = board.ok_or("a piece has an unknown code")?;
        let kings = Color::ALL.map(|side| board.king_of(side));
        let as_stored = [kings[0], kings[1].map(Square::flip_vertical)];
        if as_stored.map(|king| king.map(u8::from)) != [Some(bytes[27]), Some(bytes[28])] {
            return Err("its kings are not where it says that they are".to_owned());
        }
        Ok(board)
    }

    /// The position, with White to move.
    pub(crate) fn position(&self) -> Result<Chess, String> {
        let setup = Setup { board: self.board()?, ..Setup::empty() };
        let position =
            setup.position(CastlingMode::Standard).or_else(elbowroom_rules::ignore_harmless_errors);
        position.map_err(|error| error.to_string())
    }

    /// The mover's score.
    pub(crate) fn centipawns(&self) -> i16 {
        i16::from_le_bytes([self.0[24], self.0[25]])
    }

    /// The result, with the mover as White.
    pub(crate) fn result(&self) -> Result<GameResult, String> {
        match self.0[26] {
            0 => Ok(GameResult::BlackWins),
            1 => Ok(GameResult::Draw),
            2 => Ok(GameResult::WhiteWins),
            other => Err(format!("its result is {other}, and not 0, 1 or 2")),
        }
    }

    /// The number of its game, if it has one.
    pub(crate) fn game(&self) -> Option<u32> {
        Some(u32::from_le_bytes([self.0[29], self.0[30], self.0[31], 0])).filter(|&game| game != 0)
    }
}

#[cfg(test)]
mod tests {
    use elbowroom_rules::read_fen;

    use super::*;

    #[test]
    fn a_record_is_seen_from_the_side_to_move() {
        let position = read_fen("1r4k1/8/8/8/8/8/P7/4K3 b - -").unwrap();
        let record = BulletRecord::new(&position, -300, GameResult::BlackWins, 0x03_0201).unwrap();
        let mut expected = [0; 32];
        // The rook on b1, the king on g1, their pawn on a7 and their king on e8.
        expected[..10].copy_from_slice(&[0x42, 0, 0, 0, 0, 0, 0x01, 0x10, 0x53, 0xd8]);
        expected[24..].copy_from_slice(&[0x2c, 0x01, 2, 6, 4, 1, 2, 3]);
        assert_eq!(record.0, expected);
        assert_eq!(record.position().unwrap(), read_fen("4k3/p7/8/8/8/8/8/1R4K1 w - -").unwrap());
        assert_eq!((record.centipawns(), record.result()), (300, Ok(GameResult::WhiteWins)));
    }

    #[test]
    fn no_damage_to_a_record_makes_it_panic_or_lose_a_king() {
        let good = BulletRecord::new(&Chess::new(), 0, GameResult::Draw, 1).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let damaged = (0..20_000).map(|_| {
            let mut record = good;
            record.0[random.usize(..BulletRecord::BYTES)] = random.u8(..);
            record
        });
        let read: Vec<_> = damaged.filter_map(|record| record.position().ok()).collect();
        assert!((1..20_000).contains(&read.len()));
        assert!(read.iter().all(|position| position.board().kings().count() == 2));
    }
}
