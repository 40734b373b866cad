//! The one judgement of how a file writes its labels.
//!
//! Before any label is read, the start of a file is surveyed, for as long as a question stays open.
//! The side, the unit and the scale that this finds hold for the whole file. `plausibility` then
//! checks all that was read against the board and the results.
//!
//! | Question | Judged by |
//! |---|---|
//! | The side of scores in comments | Large scores that keep their sign from move to move are White's, and those that alternate are the mover's. Where only Black gives scores, the results decide. A single game departs from its file only if at least six pairs of moves say so, ten to one |
//! | The unit of `[%eval 35]` | Centipawns if no `[%eval]` has decimals and most are 15 or more; else pawns |
//! | The unit of a column that does not name it | Small numbers with decimals are pawns. Numbers from 0 to 1, also where Black is far ahead, are probabilities |
//! | The scale of results | 0.5 shows 1, 0.5, 0; −1 shows 1, 0, −1; and 2 shows 2, 1, 0. If such values come only after the part that was judged, the file is refused |
//! | The side of results | White's. With `--side mover`, the mover's if they agree better with the scores that way |

mod comments;
mod rows;

pub(crate) use self::comments::{CommentEvidence, Form, Reading};
pub(crate) use self::rows::{MIN_EVIDENCE, Outcome, Overrides, RowConventions, RowEvidence};

#[derive(Default)]
pub(crate) struct Conventions {
    pub(crate) comments: CommentEvidence,
    pub(crate) rows: RowConventions,
}
