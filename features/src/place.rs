//! The smooth factors of place in `reach`.
//!
//! Each counts steps, which are never negative and differ by at most two between neighbouring
//! squares. A fit keeps their weights at zero or more, so no square is worth less than nothing.
//!
//! | Factor | Steps |
//! |---|---|
//! | `centre` | The files plus the ranks between the square and the nearest corner |
//! | `advance` | The ranks from the side's own first |
//! | `king` | Four less the king's moves from the enemy king, or from the side's own for its shelter |
//! | `edge`, `home` | What `centre` and `advance` lack. They let a square be worth more at the edge or at home |

/// Each factor's name, and the most steps that a square has.
pub(crate) const FACTORS: [(&str, u8); 5] =
    [("centre", 6), ("advance", 7), ("king", 4), ("edge", 6), ("home", 7)];

/// The steps of each factor. Files and ranks count from 0, as the side that reaches sees them.
#[inline]
pub(crate) fn steps(file: i32, rank: i32, king_distance: i32) -> [i32; FACTORS.len()] {
    let centre = file.min(7 - file) + rank.min(7 - rank);
    [centre, rank, (4 - king_distance).max(0), 6 - centre, 7 - rank]
}
