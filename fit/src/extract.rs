//! Writes the counts of labelled positions for other programs: as a table, or as a sparse matrix.

mod counts;
mod matrix;
mod npz;

pub use self::counts::{CountsError, write_counts};
pub use self::matrix::Matrix;
