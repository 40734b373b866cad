//! Weights that are fixed or dropped by name.

use elbowroom_features::{Category, FeatureSet, Term};
use serde::Serialize;

use super::{FitError, Settings};

/// No weight may be held at more than a model accepts.
const MAX_CENTIPAWNS: f64 = 10_000.0;

/// Where `full` holds `own` unless told otherwise. Left free it grows into a knight's fixed value,
/// which every pawn then hands back through the squares that it reaches.
const FULL_OWN_CENTIPAWNS: f64 = 100.0;

/// Keeps some weights out of a fit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hold {
    /// A weight, term, group or category. `*` stands for any text.
    pub name: String,
    /// Their worth. `None` keeps the starting model's.
    pub centipawns: Option<f64>,
}

impl Hold {
    fn covers(&self, weight: &str, term: &Term) -> bool {
        let names = [weight, &term.name, &term.group].into_iter();
        names.chain(term.category.map(Category::name)).any(|name| matches(&self.name, name))
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let Some(mut rest) = parts.next().and_then(|first| name.strip_prefix(first)) else {
        return false;
    };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

/// Each weight's first value in centipawns, and whether it may change.
pub(super) fn starting_point(settings: &Settings) -> Result<(Vec<f64>, Vec<bool>), FitError> {
    let (features, names) = (settings.features, settings.features.weight_names());
    let start = settings.start.as_ref().map(super::worth::centipawns_of);
    let mut weights = start.clone().unwrap_or_else(|| vec![0.0; names.len()]);
    let mut free = vec![true; names.len()];
    let own = (features == FeatureSet::Full).then(|| Hold {
        name: Category::Own.name().to_owned(),
        centipawns: start.is_none().then_some(FULL_OWN_CENTIPAWNS),
    });
    for hold in own.iter().chain(&settings.holds) {
        let refuse = |text: String| Err(FitError::Settings(text));
        let term = |weight: usize| &features.terms()[weight / features.phases()];
        let covered: Vec<_> =
            (0..names.len()).filter(|&w| hold.covers(&names[w], term(w))).collect();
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
    Ok((weights, free))
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_stands_for_any_text() {
        assert!(matches("own", "own") && matches("*", "own") && matches("o*n*", "own"));
        assert!(matches("*.near*.ending", "rook.empty.near+1-2.ending"));
        assert!(!matches("own", "own.ending") && !matches("ow*wn", "own") && !matches("", "own"));
    }
}
