//! One machine's part of a job.

use std::fmt;
use std::str::FromStr;

/// Every `N`th game or position from the `I`th, read from `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    pub(crate) fn contains(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }

    /// The index in the whole job of this shard's item `index`.
    pub(crate) fn nth(self, index: u64) -> u64 {
        index.wrapping_mul(self.count).wrapping_add(self.number - 1)
    }

    /// How many of `total` items are this shard's.
    pub fn share_of(self, total: u64) -> u64 {
        total / self.count + u64::from(total % self.count >= self.number)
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
