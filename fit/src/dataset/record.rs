//! A labelled position in 40 bytes.

use elbowroom_features::phase;
use elbowroom_games::GameResult;
use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, Color, FromSetup, Position, Setup,
};

use super::filter::{board_key, mix, role_planes};

/// The thirds of the phase scale, from the opening to the ending.
pub const PHASE_NAMES: [&str; 3] = ["opening", "middlegame", "ending"];

const GAME_SHIFT: u32 = 24;
const SCORE_SHIFT: u32 = 8;
const NO_SCORE: i16 = i16::MIN;
const LABELLER_SHIFT: u32 = 5;
const LOCAL_GAME: u64 = 16;
/// The bits that say where a record comes from.
const SOURCE_MASK: u64 = 0xf0;
const NO_POSITION: u64 = 8;
const WHITE_TO_MOVE: u64 = 4;
const RESULT_MASK: u64 = 3;

/// A position with its game and labels. Records sort by game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Record {
    /// From the top: 40 bits of the game's hash, the score, the labeller, some flags and the result.
    tag: u64,
    /// White's pieces, and the en passant square, which is always empty.
    white: u64,
    /// The bits of each square's role number. A rook that may castle is number 7.
    roles: [u64; 3],
}

impl Record {
    /// One more than the largest [`game`](Self::game).
    pub(crate) const GAMES: u64 = 1 << (64 - GAME_SHIFT);
    /// One more than the largest [`labeller`](Self::labeller).
    pub(crate) const LABELLERS: usize = 8;
    pub(crate) const BYTES: usize = size_of::<Self>();

    pub(crate) fn new(
        position: &Chess,
        game: u64,
        centipawns: Option<i32>,
        result: Option<GameResult>,
    ) -> Self {
        let limit = i32::from(i16::MAX);
        let score = centipawns.map_or(NO_SCORE, |score| score.clamp(-limit, limit) as i16);
        let half_points = result.map_or(RESULT_MASK, |result| (2.0 * result.points()) as u64);
        let castling = position.castles().castling_rights().0;
        let en_passant = position.legal_ep_square().map_or(Bitboard::EMPTY, Bitboard::from);
        Self {
            tag: mix(game) >> GAME_SHIFT << GAME_SHIFT
                | u64::from(score as u16) << SCORE_SHIFT
                | position.turn().fold_wb(WHITE_TO_MOVE, 0)
                | half_points,
            white: (position.board().white() | en_passant).0,
            roles: role_planes(position.board()).map(|plane| plane | castling),
        }
    }

    /// A row of a table that has no positions. In their place it keeps its number, a hash of its
    /// cells, its unrounded score and its phase.
    pub(crate) fn without_position(
        (number, hash): (u64, u64),
        game: u64,
        (centipawns, result): (Option<f64>, Option<GameResult>),
        phase: Option<f64>,
    ) -> Self {
        let labels = Self::new(&Chess::new(), game, None, result).tag;
        let [centipawns, phase] = [centipawns, phase].map(|x| x.unwrap_or(f64::NAN).to_bits());
        Self { tag: labels | NO_POSITION, white: number, roles: [centipawns, phase, hash] }
    }

    /// The same record, in a game whose identity another input may give to another game.
    pub(crate) fn in_local_game(self) -> Self {
        Self { tag: self.tag | LOCAL_GAME, ..self }
    }

    pub(crate) fn is_in_local_game(&self) -> bool {
        self.tag & LOCAL_GAME != 0
    }

    /// The same record, in the run of rows that has this identity.
    pub(crate) fn in_run(self, run: u64) -> Self {
        let rest = self.tag & ((1 << GAME_SHIFT) - 1);
        Self { tag: mix(run) >> GAME_SHIFT << GAME_SHIFT | rest, ..self }.in_local_game()
    }

    pub(crate) fn labelled_by(self, labeller: u8) -> Self {
        let others = self.tag & !(7 << LABELLER_SHIFT);
        Self { tag: others | u64::from(labeller) << LABELLER_SHIFT, ..self }
    }

    pub(crate) fn labeller(&self) -> usize {
        usize::from(self.tag as u8 >> LABELLER_SHIFT)
    }

    pub(crate) fn divide_score(&mut self, scale: f64) {
        let Some(score) = self.centipawns().map(|score| score / scale) else { return };
        if self.has_position() {
            let score = (score.round() as i16).max(-i16::MAX) as u16;
            self.tag = self.tag & !(0xffff << SCORE_SHIFT) | u64::from(score) << SCORE_SHIFT;
        } else {
            self.roles[0] = score.to_bits();
        }
    }

    /// The bytes that a checkpoint's hash is of: all but where the record comes from.
    pub(crate) fn digested_bytes(self) -> [u8; Self::BYTES] {
        Self { tag: self.tag & !SOURCE_MASK, ..self }.to_bytes()
    }

    /// A hash of the game's identity, spread evenly below [`GAMES`](Self::GAMES).
    pub(crate) fn game(&self) -> u64 {
        self.tag >> GAME_SHIFT
    }

    /// Whether its game is in the first `share` of all that there could be.
    pub(crate) fn is_held_out(&self, share: f64) -> bool {
        (self.game() as f64) < share * Self::GAMES as f64
    }

    pub(crate) fn to_bytes(self) -> [u8; Self::BYTES] {
        let [one, two, four] = self.roles;
        let words = [self.tag, self.white, one, two, four].map(u64::to_le_bytes);
        std::array::from_fn(|place| words.as_flattened()[place])
    }

    pub(crate) fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let [tag, white, roles @ ..]: [u64; 5] =
            std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]));
        Self { tag, white, roles }
    }

    /// The score from White's side.
    pub(crate) fn centipawns(&self) -> Option<f64> {
        if !self.has_position() {
            return Some(f64::from_bits(self.roles[0])).filter(|score| !score.is_nan());
        }
        let score = (self.tag >> SCORE_SHIFT) as i16;
        (score != NO_SCORE).then_some(f64::from(score))
    }

    /// White's points from the game.
    pub(crate) fn points(&self) -> Option<f64> {
        let half_points = self.tag & RESULT_MASK;
        (half_points != RESULT_MASK).then_some(half_points as f64 / 2.0)
    }

    /// Whether it has a position. Only then may its board or its position be asked for.
    pub(crate) fn has_position(&self) -> bool {
        self.tag & NO_POSITION == 0
    }

    /// From 1 in the opening to 0 with bare kings.
    pub(crate) fn phase(&self) -> Option<f64> {
        if self.has_position() {
            return Some(phase(&self.board()));
        }
        Some(f64::from_bits(self.roles[1])).filter(|phase| !phase.is_nan())
    }

    /// The third of the phase scale, from 0 for the opening to 2 for the ending.
    pub(crate) fn phase_third(&self) -> Option<usize> {
        self.phase().map(|phase| (((1.0 - phase) * 3.0) as usize).min(2))
    }

    pub(crate) fn turn(&self) -> Color {
        Color::from_white(self.tag & WHITE_TO_MOVE != 0)
    }

    pub(crate) fn key(&self) -> u64 {
        if self.has_position() { board_key(&self.board(), self.turn()) } else { mix(self.white) }
    }

    /// A hash of what the row holds, which is the same in any file.
    pub(crate) fn content_hash(&self) -> u64 {
        if self.has_position() { self.key() } else { self.roles[2] }
    }

    /// Lower for a position that other games are less likely to reach: one nearer to 14 men, and
    /// then with fewer on the two ranks where each side starts.
    pub(crate) fn commonness(&self) -> u32 {
        let [one, two, four] = self.roles;
        let men = if self.has_position() { one | two | four } else { 0 };
        64 * men.count_ones().abs_diff(14) + (men & 0xffff_0000_0000_ffff).count_ones()
    }

    /// The number of squares on which two boards differ.
    pub(crate) fn distance(&self, other: &Self) -> u32 {
        let roles = self.roles.iter().zip(other.roles).map(|(a, b)| a ^ b);
        roles.fold(self.white ^ other.white, |all, plane| all | plane).count_ones()
    }

    pub(crate) fn board(&self) -> Board {
        let [one, two, four] = self.roles.map(Bitboard);
        let occupied = one | two | four;
        let white = Bitboard(self.white);
        let roles = ByRole {
            pawn: one & !two & !four,
            knight: !one & two & !four,
            bishop: one & two & !four,
            rook: four & !(one ^ two),
            queen: one & !two & four,
            king: !one & two & four,
        };
        let colors = ByColor { white: occupied & white, black: occupied & !white };
        Board::try_from_bitboards(roles, colors).expect("each square has one role and one colour")
    }

    /// The position, without its move counters.
    pub(crate) fn position(&self) -> Chess {
        let board = self.board();
        let setup = Setup {
            turn: self.turn(),
            castling_rights: Bitboard(self.roles[0] & self.roles[1] & self.roles[2]),
            ep_square: (Bitboard(self.white) & !board.occupied()).first(),
            board,
            ..Setup::empty()
        };
        let mode = CastlingMode::detect(&setup);
        Chess::from_setup(setup, mode)
            .or_else(elbowroom_rules::ignore_harmless_errors)
            .expect("a record is made from a playable position")
    }
}

/// The positions of seeded random games, with random scores.
#[cfg(test)]
pub(crate) fn random_records(count: usize) -> Vec<Record> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut position = Chess::new();
    let next = |index: usize| {
        match random.choice(position.legal_moves()).filter(|_| position.fullmoves().get() < 80) {
            Some(next) => position.play_unchecked(next),
            None => position = Chess::new(),
        }
        Record::new(&position, index as u64 / 50, Some(random.i32(-300..300)), None)
    };
    (0..count).map(next).collect()
}

#[cfg(test)]
mod tests {
    use shakmaty::EnPassantMode;
    use shakmaty::fen::Epd;

    use super::*;
    use crate::dataset::position_key;

    #[test]
    fn positions_and_labels_come_back_as_they_went_in() {
        let mut random = fastrand::Rng::with_seed(1);
        let epd = |position: &Chess| Epd::from_position(position, EnPassantMode::Legal).to_string();
        for game in 0..100 {
            let mut position = Chess::new();
            for _ in 0..150 {
                let Some(next) = random.choice(position.legal_moves()) else { break };
                position.play_unchecked(next);
                let score = random.bool().then(|| random.i32(-30_000..30_000));
                let results = [None, Some(GameResult::Draw), Some(GameResult::BlackWins)];
                let result = results[random.usize(..3)];
                let record = Record::new(&position, game, score, result);
                assert_eq!(epd(&record.position()), epd(&position));
                assert_eq!(record.key(), position_key(&position));
                assert_eq!(record.centipawns(), score.map(f64::from));
                assert_eq!(record.points(), result.map(GameResult::points));
            }
        }
    }
}
