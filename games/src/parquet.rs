//! Apache Parquet, read and written with polars.

pub(crate) mod chunker;
mod decode;
mod encode;
mod pages;
mod panics;
pub(crate) mod read;
pub(crate) mod write;

pub use self::panics::is_catching_panics;
