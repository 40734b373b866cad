//! The reasons for leaving a position out, their tally, and the test for repeats.

use std::fmt;

use elbowroom_features::{Tactic, pending_tactic};
use elbowroom_games::{GameResult, Sample, Score};
use rustc_hash::FxHashSet;
use serde::ser::{Serialize, SerializeMap, Serializer};
use shakmaty::{Board, Chess, Color, Position};

/// Why a position is left out. A position is counted under the first reason that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exclusion {
    /// It has neither a score nor a result.
    Unlabelled,
    /// Its score is a mate.
    Mate,
    /// The side to move is in check.
    Check,
    /// The side to move can win an exchange.
    Capture,
    /// The side to move can promote.
    Promotion,
    /// The same board, with the same side to move, came earlier.
    Repeat,
    /// Its score is larger than the limit.
    BeyondMaxCp,
    /// Its game was not drawn when the input was sampled to fit in memory.
    Unsampled,
}

impl Exclusion {
    /// Every reason.
    pub const ALL: [Self; 8] = [
        Self::Unlabelled,
        Self::Mate,
        Self::Check,
        Self::Capture,
        Self::Promotion,
        Self::Repeat,
        Self::BeyondMaxCp,
        Self::Unsampled,
    ];

    /// The reason's key in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unlabelled => "unlabelled",
            Self::Mate => "mate",
            Self::Check => "check",
            Self::Capture => "capture",
            Self::Promotion => "promotion",
            Self::Repeat => "repeat",
            Self::BeyondMaxCp => "beyond_max_cp",
            Self::Unsampled => "unsampled",
        }
    }

    /// Words that follow a number of positions: "in check".
    pub fn description(self) -> &'static str {
        match self {
            Self::Unlabelled => "without a label",
            Self::Mate => "with a mate score",
            Self::Check => "in check",
            Self::Capture => "with a winning capture",
            Self::Promotion => "with a promotion pending",
            Self::Repeat => "repeated",
            Self::BeyondMaxCp => "scored beyond the limit",
            Self::Unsampled => "not sampled",
        }
    }
}

/// Why a position is not quiet: its side to move is in check, can win an exchange, or can promote.
pub fn unsettled(position: &Chess) -> Option<Exclusion> {
    pending_tactic(position).map(|tactic| match tactic {
        Tactic::Check => Exclusion::Check,
        Tactic::Capture => Exclusion::Capture,
        Tactic::Promotion => Exclusion::Promotion,
    })
}

/// Why a sample is left out, whatever the other samples are.
pub(crate) fn exclusion(Sample { position, score, result, .. }: &Sample) -> Option<Exclusion> {
    unusable_label(*score, *result).or_else(|| unsettled(position))
}

pub(crate) fn unusable_label(
    score: Option<Score>,
    result: Option<GameResult>,
) -> Option<Exclusion> {
    match score {
        None if result.is_none() => Some(Exclusion::Unlabelled),
        Some(Score::Mate { .. }) => Some(Exclusion::Mate),
        _ => None,
    }
}

/// How many positions were kept, and how many were left out for each reason.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FilterCounts {
    kept: u64,
    excluded: [u64; Exclusion::ALL.len()],
}

impl FilterCounts {
    /// Counts a position that was left out.
    pub fn add(&mut self, reason: Exclusion) {
        self.excluded[reason as usize] += 1;
    }

    /// Counts a position that was kept.
    pub fn keep(&mut self) {
        self.kept += 1;
    }

    /// Counts positions as not sampled, which had been counted as kept.
    pub(super) fn unsample(&mut self, positions: u64) {
        self.kept -= positions;
        self.excluded[Exclusion::Unsampled as usize] += positions;
    }

    /// Adds another tally to this one.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.kept += other.kept;
        for (sum, count) in self.excluded.iter_mut().zip(other.excluded) {
            *sum += count;
        }
    }

    /// The positions left out for one reason.
    pub fn count(&self, reason: Exclusion) -> u64 {
        self.excluded[reason as usize]
    }

    /// The positions kept.
    pub fn kept(&self) -> u64 {
        self.kept
    }

    /// The positions seen, kept or not.
    pub fn total(&self) -> u64 {
        self.kept + self.excluded.iter().sum::<u64>()
    }

    /// The reasons that applied to any position, with their counts.
    pub fn iter(&self) -> impl Iterator<Item = (Exclusion, u64)> {
        Exclusion::ALL.into_iter().zip(self.excluded).filter(|&(_, count)| count > 0)
    }
}

impl fmt::Display for FilterCounts {
    /// What was left out: "12 with a mate score, 40 in check", or "none".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self
            .iter()
            .map(|(reason, count)| format!("{count} {}", reason.description()))
            .collect();
        if parts.is_empty() { f.write_str("none") } else { f.write_str(&parts.join(", ")) }
    }
}

impl Serialize for FilterCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("read", &self.total())?;
        map.serialize_entry("kept", &self.kept)?;
        for reason in Exclusion::ALL {
            map.serialize_entry(reason.name(), &self.count(reason))?;
        }
        map.end()
    }
}

/// The positions met so far, by [`position_key`]. It takes 10 to 21 bytes for each.
#[derive(Debug, Default)]
pub struct Seen(FxHashSet<u64>);

impl Seen {
    /// Remembers a position, and tells whether it is new.
    pub fn insert(&mut self, key: u64) -> bool {
        self.0.insert(key)
    }

    pub(crate) fn contains(&self, key: u64) -> bool {
        self.0.contains(&key)
    }
}

/// A hash of the board and the side to move. Castling rights and en passant change no count, so
/// positions that differ only in them are repeats.
pub fn position_key(position: &Chess) -> u64 {
    board_key(position.board(), position.turn())
}

pub(super) fn board_key(board: &Board, turn: Color) -> u64 {
    let [first, second, third] = role_planes(board);
    [board.white().0, first, second, third]
        .into_iter()
        .fold(mix(turn.fold_wb(1, 2)), |key, plane| mix(key ^ plane))
}

/// The three bits of each square's role number, from 1 for a pawn to 6 for a king.
pub(super) fn role_planes(board: &Board) -> [u64; 3] {
    [
        (board.pawns() | board.bishops() | board.queens()).0,
        (board.knights() | board.bishops() | board.kings()).0,
        (board.rooks() | board.queens() | board.kings()).0,
    ]
}

/// The `SplitMix64` step (Steele, Lea and Flood, 2014): each input bit moves every output bit.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
