//! Shares a memory allowance between the positions, their rows and the solver's matrices.

use elbowroom_features::FeatureSet;

use super::error::FitError;
use super::hessian;
use crate::dataset::Dataset;

/// The program, the reader's buffers and the samples.
const OVERHEAD: u64 = 120_000_000;
/// A record with the larger of its narrow row and its place in the table of repeats.
const NARROW_POSITION: u64 = 80;
/// A record with most of its row. The other rows are counted again at each pass.
const WIDE_POSITION: u64 = 280;
const FEWEST_POSITIONS: u64 = 50_000;

fn fixed_cost(features: FeatureSet) -> u64 {
    // The Hessian, its factors, and as much again for work space and the sampled rows.
    OVERHEAD + 3 * hessian::bytes(features) as u64
}

/// The most positions that a fit of `features` can hold in `memory` bytes.
///
/// # Errors
/// When that would be too few to be of use.
pub fn capacity(features: FeatureSet, memory: u64) -> Result<usize, FitError> {
    let each = if features.phases() == 1 { NARROW_POSITION } else { WIDE_POSITION };
    let needed = fixed_cost(features) + FEWEST_POSITIONS * each;
    if memory < needed {
        return Err(FitError::Memory { features, needed });
    }
    Ok(usize::try_from((memory - fixed_cost(features)) / each).unwrap_or(usize::MAX))
}

/// The bytes left for rows beside a dataset. A tenth is spare for the allocator.
pub(crate) fn row_budget(features: FeatureSet, memory: u64, dataset: &Dataset) -> usize {
    let left = memory.saturating_sub(fixed_cost(features) + dataset.bytes() as u64);
    usize::try_from(left / 10 * 9).unwrap_or(usize::MAX)
}
