//! Whether the data contradicts a tie: Wald's test, on the fit in which the weights are free.

use ndarray::{Array1, Array2};
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use crate::assessment::{Difference, Interval};
use crate::solver::cholesky::inverse_factor;
use crate::solver::combination::total;
use crate::solver::fitter::{Fitter, Solution};
use crate::solver::ties;

/// What making some weights equal costs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TieTest {
    /// How the weights differ when they are free.
    pub differences: Vec<TieDifference>,
    /// Wald's statistic for all the differences together, clustered by game, as an F ratio.
    pub f: Option<f64>,
    /// Its degrees of freedom.
    pub degrees_of_freedom: [usize; 2],
    /// The chance of differences as large, if the weights were truly equal. `None` when the data
    /// does not decide the weights, or has too few games.
    pub p_value: Option<f64>,
    /// The held-out R² with the ties, less that without.
    pub r2_difference: Option<Difference>,
}

/// One weight less another.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TieDifference {
    /// The two weights.
    pub names: [String; 2],
    /// The first less the second.
    pub centipawns: f64,
    /// In centipawns.
    pub interval: Option<Interval>,
}

impl TieTest {
    /// A weight that is neither held nor `estimated` says nothing for or against a tie.
    pub(super) fn wald(
        fitter: &Fitter<'_>,
        untied: &Solution,
        classes: &[Vec<usize>],
        estimated: &[bool],
    ) -> Self {
        let influence = fitter.influence(untied);
        let names = fitter.design.basis.weight_names();
        let mut differences = Vec::new();
        let mut steps = Vec::new();
        for class in classes {
            let known: Vec<_> =
                class.iter().copied().filter(|&w| estimated[w] || fitter.held[w]).collect();
            for contrast in ties::constraints(&known).map(|tie| tie.combination) {
                let centipawns = total(&contrast, &untied.weights);
                let step = influence.on(&contrast);
                let names = [0, 1].map(|side| names[contrast[side].0].clone());
                let interval =
                    influence.interval(centipawns, &step).filter(|i| i.standard_error > 0.0);
                differences.push(TieDifference { names, centipawns, interval });
                steps.push(step);
            }
        }
        let clusters = steps.first().map_or(0, Array1::len);
        let steps = Array2::from_shape_fn((steps.len(), clusters), |(i, j)| steps[i][j]);
        let factor = inverse_factor(steps.dot(&steps.t()));
        let rank = factor.diag().iter().filter(|&&pivot| pivot != 0.0).count();
        let whitened = factor.dot(&differences.iter().map(|d| d.centipawns).collect::<Array1<_>>());

        // Hotelling's correction allows for the variance being an estimate from few clusters.
        let degrees_of_freedom = [rank, clusters.saturating_sub(rank)];
        let [above, below] = degrees_of_freedom.map(|degrees| degrees as f64);
        let distribution = FisherSnedecor::new(above, below).ok();
        let f = distribution.map(|_| whitened.dot(&whitened) * below / (above * clusters as f64));
        let p_value = distribution.zip(f.filter(|f| f.is_finite())).map(|(d, f)| d.sf(f));
        Self { differences, f, degrees_of_freedom, p_value, r2_difference: None }
    }
}
