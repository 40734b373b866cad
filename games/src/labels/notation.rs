//! The ways in which scores are written, and their conversion to [`Score`].

use std::fmt;

use serde::Serialize;
use shakmaty::{Chess, Color, Position};

use crate::limits;
use crate::options::{Options, Side, Unit};
use crate::record::sample::{GameResult, Score};

/// A way of writing labels, told from the content of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Notation {
    /// `[%eval 0.29]`, from Lichess and python-chess.
    Eval,
    /// `[%eval 23,18]`.
    ChessBaseEval,
    /// `[%evp 0,3,16,28,41,8]`.
    ChessBaseProfile,
    /// `{+0.31/12 0.5s}`, from cutechess, fastchess and fishtest.
    Cutechess,
    /// `{+0.31 12/20 159 377044}`.
    OpenBench,
    /// `{(Rc2) -0.28/29 10s}`, from CCRL and Arena.
    Arena,
    /// `wv=1.73`.
    Tcec,
    /// `{Stockfish 6: 17:+0.96}`.
    Scid,
    /// A table's column of scores.
    Column,
    /// The Lichess evaluation database, as JSON Lines or as a table.
    LichessDatabase,
    /// `ce 34;`.
    Epd,
    /// `FEN | 34 | 0.5` and `FEN [0.5] 34`.
    Tuner,
    /// Results, with no scores.
    Results,
    /// `{(Nf3) [%eval 40,20]}`, in CCRL's games.
    ChessGui,
    /// `{950/4 3ms}`.
    CChessCli,
    /// `{+0.30}`, from chess-artist and pgn-extract.
    Bare,
    /// `score 600`, in Stockfish's training data.
    Plain,
    /// `FEN [0.9]`.
    Probability,
    /// The score of a bulletformat record.
    Bullet,
}

impl Notation {
    /// The side that this notation writes from.
    pub(crate) fn side(self) -> Side {
        match self {
            Self::Cutechess
            | Self::OpenBench
            | Self::Arena
            | Self::ChessGui
            | Self::CChessCli
            | Self::Epd
            | Self::Bullet
            | Self::Plain => Side::Mover,
            _ => Side::White,
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Notation {
    /// What stands in for a labeller with no name. The general notations say nothing of theirs.
    pub(crate) fn labeller(self) -> Option<&'static str> {
        match self {
            Self::Eval | Self::Column | Self::Epd | Self::Tuner | Self::Results => None,
            Self::Bullet => Some("bulletformat"),
            _ => Some(self.name()),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Eval => "Lichess [%eval]",
            Self::ChessBaseEval => "ChessBase [%eval]",
            Self::ChessBaseProfile => "ChessBase [%evp]",
            Self::Cutechess => "cutechess comments",
            Self::OpenBench => "OpenBench comments",
            Self::Arena => "CCRL or Arena comments",
            Self::Tcec => "TCEC comments",
            Self::Scid => "SCID comments",
            Self::Column => "a score column",
            Self::LichessDatabase => "the Lichess evaluation database",
            Self::Epd => "EPD ce",
            Self::Tuner => "tuner text",
            Self::Results => "game results",
            Self::ChessGui => "ChessGUI [%eval]",
            Self::CChessCli => "c-chess-cli comments",
            Self::Bare => "bare scores in comments",
            Self::Plain => "Stockfish's training scores",
            Self::Probability => "win probabilities",
            Self::Bullet => "its records' scores",
        }
    }
}

/// A score as a file gives it, from a side that is not yet settled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Written {
    Number(f64, Unit),
    /// A mate in moves. It is `losing` when written with a minus sign.
    Mate {
        moves: u32,
        losing: bool,
    },
}

impl Written {
    /// Reads what follows a mate sign: `3`, `+3` or `-3`.
    pub(crate) fn mate(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('-');
        let moves = u32::from(digits.unwrap_or(text).parse::<u16>().ok()?);
        Some(Self::Mate { moves, losing: digits.is_some() })
    }

    /// Reads `#3`, `#-3`, `-#3`, `M3`, `+M3` and their like.
    pub(crate) fn marked_mate(text: &str) -> Option<Self> {
        let mate = Self::mate(text.trim_start_matches(['+', '-']).strip_prefix(['#', 'M'])?)?;
        Some(match mate {
            Self::Mate { moves, .. } if text.starts_with('-') => Self::Mate { moves, losing: true },
            other => other,
        })
    }

    /// Reads a score that says what it is: `cp 34`, `34cp`, `Mate in 3`, `Mate(-3)` or
    /// `{'type': 'cp', 'value': 34}`.
    pub(crate) fn in_words(text: &str) -> Option<Self> {
        let is_numeric = |c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.');
        let mut numbers = text.split(|c| !is_numeric(c)).filter(|number| !number.is_empty());
        let number = numbers.next().filter(|_| numbers.next().is_none())?;
        let letters: String = text.chars().filter(|c| c.is_alphabetic()).collect();
        match letters.to_lowercase().replace("type", "").replace("value", "").as_str() {
            "cp" | "centipawns" | "scorecp" => {
                Some(Self::Number(decimal(number)?, Unit::Centipawns))
            }
            "pawn" | "pawns" => Some(Self::Number(decimal(number)?, Unit::Pawns)),
            "m" | "mate" | "matein" | "scoremate" => Self::mate(number),
            _ => None,
        }
    }

    /// Whether the side that it is written from is ahead, if either is by `margin` centipawns.
    pub(crate) fn is_ahead(self, margin: f64) -> Option<bool> {
        match self {
            Self::Number(value, unit) => {
                (unit.to_centipawns(value).abs() >= margin).then_some(value > 0.0)
            }
            Self::Mate { losing, .. } => Some(!losing),
        }
    }

    /// Unrounded centipawns from White's side, unless it is a mate.
    pub(crate) fn centipawns(self, turn: Color, side: Side, options: &Options) -> Option<f64> {
        let Self::Number(value, unit) = self else { return None };
        let sign = options.side.unwrap_or(side).color(turn).fold_wb(1.0, -1.0);
        Some(sign * options.unit.unwrap_or(unit).to_centipawns(value))
    }

    /// Takes a mate's distance to have been written in plies.
    pub(crate) fn counted_in_plies(self) -> Self {
        match self {
            Self::Mate { moves, losing } => Self::Mate { moves: moves.div_ceil(2), losing },
            number @ Self::Number(..) => number,
        }
    }

    /// The score of `position`, or the number as written if it is too large to be an evaluation.
    pub(crate) fn settle(
        self,
        position: &Chess,
        side: Side,
        options: &Options,
    ) -> Result<Score, f64> {
        let turn = position.turn();
        match self {
            Self::Number(value, _) => (self.centipawns(turn, side, options))
                .filter(|centipawns| centipawns.abs().max(value.abs()) < limits::CENTIPAWNS)
                .map(|centipawns| Score::Centipawns(centipawns.round() as i32))
                .ok_or(value),
            // Zero often loses its sign, and the board tells the winner anyway.
            Self::Mate { moves: 0, .. } if position.is_checkmate() => {
                Ok(Score::Mate { winner: !position.turn(), moves: 0 })
            }
            Self::Mate { moves, losing } => {
                let side = options.side.unwrap_or(side).color(turn);
                Ok(Score::Mate { winner: if losing { !side } else { side }, moves })
            }
        }
    }
}

/// A result as a file gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WrittenResult {
    /// `1-0`, `black`, `draw`.
    Stated(GameResult),
    /// `win` or `loss`, for a side that is not yet settled.
    Won(bool),
    /// On a scale that is not yet settled either.
    Number(f64),
}

/// Reads a plain decimal number. Unlike `parse`, it refuses `NaN`, `inf` and exponents.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    let plain = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'+' | b'-'));
    plain.then(|| text.parse().ok())?
}
