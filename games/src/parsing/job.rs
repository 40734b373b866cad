//! A chunk to parse, and how.

use super::chunk::Chunk;
use crate::labels::conventions::Conventions;
use crate::options::Options;

#[derive(Clone, Copy)]
pub(crate) struct ParseJob<'a> {
    pub(crate) chunk: &'a Chunk,
    pub(crate) options: &'a Options,
    pub(crate) conventions: &'a Conventions,
    /// The index that the file has in the summary.
    pub(crate) file: usize,
    /// How many more positions or games may be delivered.
    pub(crate) room: u64,
}
