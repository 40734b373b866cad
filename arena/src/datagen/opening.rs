//! Where the games start.

use fastrand::Rng;
use shakmaty::Chess;

use crate::chess960;

/// One game in this many is of Chess960.
const CHESS960_ONE_IN: u32 = 6;

pub(super) fn start(random: &mut Rng) -> Chess {
    if random.u32(..CHESS960_ONE_IN) == 0 { chess960::random_start(random) } else { Chess::new() }
}
