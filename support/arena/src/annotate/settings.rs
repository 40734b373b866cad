//! What to score, and how.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use crate::client::{Limit, Program};

/// How to score.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The labeller.
    pub program: Program,
    /// Its search of each position.
    pub limit: Limit,
    /// The longest wait for any answer, in place of one that suits the question.
    pub timeout: Option<Duration>,
    /// The part of the input to score.
    pub shard: Shard,
    /// Whether to stop at a position that cannot be scored.
    pub strict: bool,
    /// How many engines run at once.
    pub workers: NonZeroUsize,
}

/// Every `N`th game or position from the `I`th, read from `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    pub(super) fn contains(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }
}

/// The text is not a shard.
#[derive(Debug, thiserror::Error)]
#[error("write a shard as I/N, with I from 1 to N")]
pub struct ShardError;

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(ShardError),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
