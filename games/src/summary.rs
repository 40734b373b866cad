//! What a read found, and what it left out.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::fault::Cause;
use crate::format::Format;
use crate::labels::notation::Notation;

/// The account of a whole read.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    /// Each file that was read, in order.
    pub files: Vec<FileSummary>,
    /// Games delivered.
    pub games: u64,
    /// Labelled positions or rows delivered.
    pub positions: u64,
    /// What was left out.
    pub skipped: BTreeMap<Cause, u64>,
    /// The first few faults, each with its file and line.
    pub examples: Vec<String>,
    /// Doubts about whole files.
    pub warnings: Vec<String>,
    /// Whether the limit or the consumer ended the read.
    pub stopped_early: bool,
}

/// The account of one file.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FileSummary {
    /// The path as given.
    pub name: String,
    /// The hash of the bytes as stored, if all were read.
    pub sha256: Option<String>,
    /// Its size as stored. Zero for a pipe that was not read to its end.
    pub bytes: u64,
    /// What kind of file it is.
    pub format: Format,
    /// The names of its first columns, if it is a table with a header.
    #[serde(skip)]
    pub columns: Vec<String>,
    /// How its labels are written.
    pub notations: Vec<Notation>,
    /// The first few distinct `Labeller` or `Annotator` tags, or cells of a `labeller` column.
    pub labellers: Vec<String>,
    /// Games delivered.
    pub games: u64,
    /// Labelled positions or rows delivered.
    pub positions: u64,
    /// Whether results were its only labels.
    pub results_only: bool,
}
