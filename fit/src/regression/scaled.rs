//! Turns a solution in centipawns into weights in a model's unit.

use serde_json::Map;

use crate::predictor::Predictor;
use crate::rounding::significant;
use crate::solver::combination::{Combination, total};
use crate::solver::design::Design;
use crate::solver::error::FitError;

/// A column may be on any scale, so its weight keeps digits and not decimals.
const COLUMN_DIGITS: usize = 10;

/// Divides weights in centipawns by `unit`, and rounds them well below their errors.
pub(super) fn scaled(
    design: &Design<'_>,
    weights: &[f64],
    unit: Option<&Combination>,
) -> Result<Predictor, FitError> {
    let basis = design.basis;
    let decimals = if basis.is_narrow() { 7 } else { 3 };
    let unit = unit.map_or(1.0, |unit| significant(total(unit, weights), decimals as usize + 2));
    let steps = 10_f64.powi(decimals);
    let (counted, columns) = weights.split_at(basis.counted());
    // Adding zero turns a negative zero into the ordinary one.
    let counted = counted.iter().map(|weight| (weight / unit * steps).round() / steps + 0.0);
    let columns = columns.iter().map(|weight| significant(weight / unit, COLUMN_DIGITS));
    Predictor::new(basis, unit, counted.chain(columns).collect(), Map::new())
        .map_err(|cause| FitError::Undetermined { positions: design.records.len(), cause })
}
