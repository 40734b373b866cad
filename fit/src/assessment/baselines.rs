//! The two models that every error is shown beside.
//!
//! They are `hand` at its best scale and `material`, each fitted to at most 40,000 training
//! positions.

use elbowroom_features::{FeatureSet, Model};
use serde_json::Map;

use crate::dataset::{Record, systematic_sample};
use crate::solver::design::Design;
use crate::solver::error::FitError;
use crate::solver::fitter::Fitter;
use crate::solver::holds::centipawns_of;
use crate::solver::response::Response;
use crate::solver::scaling::best_factor;
use crate::solver::settings::Settings;

/// Enough rows to settle six weights.
const SAMPLE: usize = 40_000;
/// The range of the factor on the hand weights.
const SCALES: (f64, f64) = (0.001, 10.0);
/// Keeps the piece values finite on a handful of rows, and is nothing beside a real sample.
const MATERIAL_RIDGE: f64 = 0.01;

/// `hand` at the scale that suits `records` best, and `material` fitted to them.
pub(crate) fn baselines(
    records: &[Record],
    response: Response,
) -> Result<[(&'static str, Model); 2], FitError> {
    let sample = systematic_sample(records, SAMPLE);
    let (hand, material) = rayon::join(|| hand(&sample, response), || material(&sample, response));
    let model = |features, weights| {
        Model::new(features, 1.0, weights, Map::new())
            .map_err(|cause| FitError::Undetermined { positions: records.len(), cause })
    };
    Ok([
        ("hand", model(FeatureSet::Six, hand?)?),
        ("material", model(FeatureSet::Material, material?)?),
    ])
}

fn material(records: &[Record], response: Response) -> Result<Vec<f64>, FitError> {
    let settings = Settings { ridge: Some(MATERIAL_RIDGE), ..Settings::new(FeatureSet::Material) };
    let design = Design::of_set(settings.features, response, records, usize::MAX);
    Ok(Fitter::new(&design, &settings, &|_, _| {})?.solve()?.weights)
}

fn hand(records: &[Record], response: Response) -> Result<Vec<f64>, FitError> {
    let weights = centipawns_of(&Model::hand());
    let design = Design::of_set(FeatureSet::Six, response, records, 0);
    let mut rows = Vec::with_capacity(records.len());
    design.for_each(design.all(), |row| rows.push((row.dot(&weights), row.target)));
    let factor = best_factor(rows, response, SCALES)?;
    Ok(weights.iter().map(|weight| weight * factor).collect())
}
