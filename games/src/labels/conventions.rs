//! The one judgement of how a file writes its labels.
//!
//! Before any label is read, the start of a file is surveyed, for as long as a question stays open.
//! The side, the unit and the scale that this finds hold for the whole file. `plausibility` then
//! checks all that was read against the board and the results.

mod comments;
mod rows;

pub(crate) use self::comments::{CommentEvidence, Form, Reading};
pub(crate) use self::rows::{MIN_EVIDENCE, Outcome, Overrides, RowConventions, RowEvidence};

#[derive(Default)]
pub(crate) struct Conventions {
    pub(crate) comments: CommentEvidence,
    pub(crate) rows: RowConventions,
}
