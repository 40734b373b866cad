//! A labelled position, in the one convention that every notation is brought to.

use std::fmt;

use shakmaty::{Chess, Color, KnownOutcome, Position};

/// An engine's verdict on a position. It displays as the text of an `[%eval]` command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Centipawns from White's side.
    Centipawns(i32),
    /// A forced mate.
    Mate {
        /// The side that mates.
        winner: Color,
        /// The moves that it needs: zero when mate is on the board.
        moves: u32,
    },
}

impl Score {
    /// A mate in so many moves: by White, or by Black if they are negative.
    pub fn mate(moves: i32) -> Self {
        Self::Mate { winner: Color::from_white(moves >= 0), moves: moves.unsigned_abs() }
    }

    /// The moves to mate, negative if Black mates.
    pub fn mate_moves(self) -> Option<i32> {
        match self {
            Self::Centipawns(_) => None,
            Self::Mate { winner, moves } => Some(moves as i32 * winner.fold_wb(1, -1)),
        }
    }

    /// The score with `side` in White's place. Doing so twice changes nothing, so this also brings
    /// a score from `side` to White's.
    #[must_use]
    pub fn seen_by(self, side: Color) -> Self {
        match self {
            _ if side.is_white() => self,
            Self::Centipawns(centipawns) => Self::Centipawns(centipawns.saturating_neg()),
            Self::Mate { winner, moves } => Self::Mate { winner: !winner, moves },
        }
    }

    /// `[%eval 0.29]`, for a comment.
    pub fn eval_command(self) -> String {
        format!("[%eval {self}]")
    }

    /// Centipawns from White's side, unless this is a mate.
    pub fn centipawns(self) -> Option<i32> {
        match self {
            Self::Centipawns(centipawns) => Some(centipawns),
            Self::Mate { .. } => None,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(centipawns) => write!(f, "{:.2}", f64::from(centipawns) / 100.0),
            Self::Mate { winner, moves } => write!(f, "#{}{moves}", winner.fold_wb("", "-")),
        }
    }
}

/// How a game ended. It displays as in PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0`.
    WhiteWins,
    /// `1/2-1/2`.
    Draw,
    /// `0-1`.
    BlackWins,
}

impl From<KnownOutcome> for GameResult {
    fn from(outcome: KnownOutcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::won_by)
    }
}

impl GameResult {
    /// A win for `winner`.
    pub fn won_by(winner: Color) -> Self {
        winner.fold_wb(Self::WhiteWins, Self::BlackWins)
    }

    /// White's points: 1, 0.5 or 0.
    pub fn points(self) -> f64 {
        match self {
            Self::WhiteWins => 1.0,
            Self::Draw => 0.5,
            Self::BlackWins => 0.0,
        }
    }

    /// The side that won.
    pub(crate) fn winner(self) -> Option<Color> {
        (self != Self::Draw).then(|| Color::from_white(self == Self::WhiteWins))
    }

    /// Reads a result as PGN writes it, or as a word processor rewrites that.
    pub fn from_marker(text: &str) -> Option<Self> {
        let (white, black) = text.split_once(['-', '–', '—'])?;
        match (white.trim(), black.trim()) {
            ("1", "0") => Some(Self::WhiteWins),
            ("0", "1") => Some(Self::BlackWins),
            ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") | ("0,5", "0,5") => Some(Self::Draw),
            _ => None,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WhiteWins => "1-0",
            Self::Draw => "1/2-1/2",
            Self::BlackWins => "0-1",
        })
    }
}

/// A position with a score, a result, or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The position that the score is of.
    pub position: Chess,
    /// Plies since the start of the game, by the position's move number.
    pub ply: u32,
    /// Absent where results are the labels.
    pub score: Option<Score>,
    /// How the game ended, if known.
    pub result: Option<GameResult>,
}

impl Sample {
    pub(crate) fn new(position: Chess, score: Option<Score>, result: Option<GameResult>) -> Self {
        let ply = (position.fullmoves().get() - 1).saturating_mul(2);
        Self { ply: ply | position.turn().fold_wb(0, 1), position, score, result }
    }
}

/// The labelled positions of one game, in order.
#[derive(Clone, Copy, Debug)]
pub struct Samples<'a> {
    /// A hash of the game's start and moves, or a table's `game` column. A row that names no game
    /// has a hash of its position.
    pub game: u64,
    /// Whose scores they are: the `Labeller` or `Annotator` tag, a table's `labeller`, or else a
    /// notation that only engines' own games have.
    pub labeller: Option<&'a str>,
    /// Never empty.
    pub positions: &'a [Sample],
}

/// A hash that names a game. It is written to files and decides which games are held out, so it
/// is the same on every machine and in every release.
#[derive(Clone, Copy, Default)]
pub(crate) struct Identity(u64);

impl Identity {
    pub(crate) fn of(position: &Chess) -> Self {
        let board = position.board();
        let sets = [
            board.white(),
            board.pawns(),
            board.knights(),
            board.bishops(),
            board.rooks(),
            board.queens(),
            board.kings(),
        ];
        sets.into_iter().map(u64::from).fold(Self(position.turn().fold_wb(1, 2)), Self::with)
    }

    /// One round of Steele, Lea and Flood's (2014) mixer.
    pub(crate) fn with(self, word: u64) -> Self {
        let mut state = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(state ^ (state >> 31))
    }

    /// Forty-eight bits, since a spreadsheet keeps fifteen digits.
    pub(crate) fn finish(self) -> u64 {
        self.0 >> 16
    }
}
