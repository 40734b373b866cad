//! What ends a search that has no clock.

use std::fmt;
use std::time::Duration;

/// How much an engine searches each position, in a unit that does not depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// So many nodes.
    Nodes(u64),
    /// So many plies deep.
    Depth(u32),
}

impl Limit {
    pub(crate) fn command(self) -> String {
        match self {
            Self::Nodes(nodes) => format!("go nodes {nodes}\n"),
            Self::Depth(depth) => format!("go depth {depth}\n"),
        }
    }

    /// Whether a search that has come this far is paying the limit no heed. Engines look at it only
    /// now and then, or between iterations, so the margin is wide until the wait is over.
    pub(super) fn is_overrun(self, nodes: u64, depth: u32, threads: u64, timed_out: bool) -> bool {
        let (factor, slack) =
            if timed_out { (2, 10_000) } else { (10, threads.saturating_mul(1_000_000)) };
        match self {
            Self::Nodes(limit) => nodes > limit.saturating_mul(factor).saturating_add(slack),
            Self::Depth(limit) => timed_out && depth > limit.saturating_add(1),
        }
    }

    /// How long to wait for a move: far longer than any working engine needs.
    pub(crate) fn default_timeout(self) -> Duration {
        const SLOWEST_NODES_PER_SECOND: u64 = 20_000;
        Duration::from_secs(match self {
            Self::Nodes(nodes) => 60 + nodes / SLOWEST_NODES_PER_SECOND,
            Self::Depth(depth) => 60 << (depth / 4).min(16),
        })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nodes(nodes) => write!(f, "{nodes} nodes"),
            Self::Depth(depth) => write!(f, "depth {depth}"),
        }
    }
}
