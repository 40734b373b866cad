//! What the parsers of all formats share: a chunk of a file, and the account of what it held.

pub(crate) mod chunk;
pub(crate) mod job;
pub(crate) mod row;
pub(crate) mod stats;
