//! The one factor on fixed scores that fits their targets best.

use argmin::core::{CostFunction, Error, Executor};
use argmin::solver::brent::BrentOpt;

use super::error::FitError;
use super::response::Response;

/// Searches `range` for the factor. `rows` has each row's score and target.
pub(crate) fn best_factor(
    rows: Vec<(f64, f64)>,
    response: Response,
    range: (f64, f64),
) -> Result<f64, FitError> {
    let solver = BrentOpt::new(range.0, range.1).set_tolerance(1e-3, 1e-4);
    let search = Executor::new(Scaled { rows, response }, solver).configure(|s| s.max_iters(100));
    Ok(search.run().map_err(FitError::solver)?.state.best_param.unwrap_or(1.0))
}

struct Scaled {
    rows: Vec<(f64, f64)>,
    response: Response,
}

impl CostFunction for Scaled {
    type Param = f64;
    type Output = f64;

    fn cost(&self, factor: &f64) -> Result<f64, Error> {
        let residual =
            |&(score, target): &(f64, f64)| self.response.residual(factor * score, target).value;
        Ok(self.rows.iter().map(|row| residual(row).powi(2)).sum())
    }
}
