//! A chunk to parse, and how.

use super::Options;
use super::chunk::Chunk;
use super::conventions::Conventions;

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) chunk: &'a Chunk,
    pub(super) options: &'a Options,
    pub(super) conventions: &'a Conventions,
    /// The index that the file has in the summary.
    pub(super) file: usize,
    /// How many more positions or games may be delivered.
    pub(super) room: u64,
}
