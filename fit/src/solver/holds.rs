//! Weights that are fixed or dropped by name.

use elbowroom_features::{Category, FeatureSet, Model};
use serde::Serialize;
use wildmatch::WildMatch;

use super::basis::Basis;
use super::error::FitError;

/// No weight may be held at more than a model accepts.
const MAX_CENTIPAWNS: f64 = 10_000.0;

/// Keeps some weights out of a fit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hold {
    /// A weight, term, group or category. `*` stands for any text.
    pub name: String,
    /// Their worth. `None` keeps the starting model's.
    pub centipawns: Option<f64>,
}

/// A model's weights in centipawns.
pub(crate) fn centipawns_of(model: &Model) -> Vec<f64> {
    model.weights().iter().map(|weight| weight * model.centipawns_per_unit()).collect()
}

/// Each weight's first value in centipawns, and whether it may change.
pub(crate) fn starting_point(
    basis: Basis<'_>,
    start: Option<&Model>,
    holds: &[Hold],
) -> Result<(Vec<f64>, Vec<bool>), FitError> {
    let names = basis.weight_names();
    let features = basis.name();
    let mut start = start.map(centipawns_of);
    if let Some(start) = &mut start {
        start.resize(names.len(), 0.0);
    }
    let mut weights = start.clone().unwrap_or_else(|| vec![0.0; names.len()]);
    let mut free = vec![true; names.len()];
    let non_negative = |weight: usize| basis.term(weight).is_some_and(|term| term.non_negative);
    for weight in (0..names.len()).filter(|&weight| non_negative(weight)) {
        weights[weight] = weights[weight].max(0.0);
    }
    let own = basis.features.and_then(FeatureSet::held_own).map(|centipawns| Hold {
        name: Category::Own.name().to_owned(),
        centipawns: start.is_none().then_some(centipawns),
    });
    for hold in own.iter().chain(holds) {
        let refuse = |text: String| Err(FitError::Settings(text));
        let pattern = WildMatch::new(&hold.name);
        let covers = |&weight: &usize| {
            [&names[weight], basis.source(weight).0].iter().any(|name| pattern.matches(name))
                || basis.families(weight).any(|name| pattern.matches(name))
        };
        let covered: Vec<_> = (0..names.len()).filter(covers).collect();
        if covered.is_empty() {
            return refuse(format!(
                "`{features}` has no weight, term, group or category called {:?}",
                hold.name
            ));
        }
        for weight in covered {
            free[weight] = false;
            weights[weight] = match (hold.centipawns, &start) {
                (Some(value), _) if value.abs() <= MAX_CENTIPAWNS => value,
                (Some(value), _) => {
                    return refuse(format!(
                        "{:?} cannot be held at {value}: the limit is {MAX_CENTIPAWNS} centipawns",
                        hold.name
                    ));
                }
                (None, Some(start)) => start[weight],
                (None, None) => {
                    return refuse(format!("{:?} needs a value, or a starting model", hold.name));
                }
            };
        }
    }
    if let Some(low) = (0..names.len()).find(|&w| non_negative(w) && weights[w] < 0.0) {
        return Err(FitError::Settings(format!(
            "{:?} cannot be held at {} centipawns: `{features}` keeps it at zero or more",
            names[low], weights[low]
        )));
    }
    Ok((weights, free))
}
