//! Scores in the search: centipawns from the mover's side, with wins above every evaluation.

/// The longest line, in plies.
pub(crate) const MAX_PLY: usize = 128;

pub(crate) const INFINITE: i32 = 32_001;
/// Marks a missing score. It is below every real one.
pub(crate) const NONE: i32 = -32_002;
/// Less the plies from the root.
pub(crate) const MATE: i32 = 32_000;
/// A win that a tablebase promises, less the plies from the root.
pub(crate) const TABLEBASE_WIN: i32 = 20_000;
/// Scores from here up are proved wins, and no evaluation reaches them.
pub(crate) const WIN: i32 = TABLEBASE_WIN - 2 * MAX_PLY as i32;

#[inline(always)]
pub(crate) fn is_decisive(score: i32) -> bool {
    score.abs() >= WIN
}

/// The moves to mate, negative when the mover is mated.
pub(crate) fn mate_in_moves(score: i32) -> Option<i32> {
    let plies = MATE - score.abs();
    (0..=1000).contains(&plies).then(|| score.signum() * ((plies + 1) / 2))
}

/// Counts a win from `plies` further down the tree, or further up when negative.
#[inline(always)]
pub(crate) fn rebase(score: i32, plies: i32) -> i32 {
    if is_decisive(score) && score != NONE { score + score.signum() * plies } else { score }
}
