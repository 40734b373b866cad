//! Chooses among the lines that a search's threads have found.

use super::request::RootMove;
use super::score::{WIN, is_decisive};

/// The place of the line to play. The first is the leading thread's, and wins a tie.
///
/// A thread votes for its move with its depth times its score's lead over the lowest, plus `floor`.
/// A proven win needs no vote, and a proven loss is not overruled by threads that have missed it.
pub(super) fn winner(lines: &[RootMove], floor: i32) -> usize {
    let places = || (0..lines.len()).rev().filter(|&place| place == 0 || lines[place].depth > 0);
    let highest = places().max_by_key(|&place| lines[place].score).unwrap_or(0);
    if lines[highest].score >= WIN {
        return highest;
    }
    if places().any(|place| is_decisive(lines[place].score)) {
        return 0;
    }
    let lowest = places().map(|place| lines[place].score).min().unwrap_or(0);
    let weight =
        |place: usize| i64::from((lines[place].score - lowest + floor) * lines[place].depth);
    let votes = |place: usize| -> i64 {
        places().filter(|&voter| lines[voter].pv[0] == lines[place].pv[0]).map(weight).sum()
    };
    let elected = places().max_by_key(|&place| (votes(place), weight(place))).unwrap_or(0);
    if lines[elected].pv[0] == lines[0].pv[0] { 0 } else { elected }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Move;
    use crate::search::score::MATE;

    fn elect(threads: &[(u16, i32, u32)]) -> usize {
        let line =
            |&(mv, score, depth): &(u16, i32, u32)| RootMove::finished(Move(mv), score, depth);
        winner(&threads.iter().map(line).collect::<Vec<_>>(), 10)
    }

    #[test]
    fn depth_score_and_numbers_win_a_vote_and_proofs_need_none() {
        assert_eq!(elect(&[(1, 20, 10), (2, 20, 10)]), 0);
        assert_eq!(elect(&[(1, 20, 10), (2, 20, 11)]), 1);
        assert_eq!(elect(&[(1, 20, 12), (2, 40, 10)]), 1);
        assert_eq!(elect(&[(1, 22, 11), (2, 20, 10), (2, 21, 10)]), 2);
        assert_eq!(elect(&[(1, 20, 10), (2, 900, 0)]), 0, "it has searched nothing");
        assert_eq!(elect(&[(1, 900, 30), (2, MATE - 9, 8), (3, MATE - 5, 6)]), 2);
        assert_eq!(elect(&[(1, 6 - MATE, 12), (2, -300, 9), (2, -300, 9)]), 0);
    }
}
