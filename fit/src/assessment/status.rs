//! The figures that the data did not decide: those held, and those that rest on a bound.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::findings::Assessment;
use super::worth::Means;
use crate::solver::combination::Combination;
use crate::solver::constraints::{Constraint, Kind};
use crate::solver::occurrences::{self, category_name};

/// The key of the [`Constraints`] in an assessment's provenance, and so in a model file's.
pub(crate) const KEY: &str = "constraints";

/// What a fit held, and what it left on a bound. None of it has an interval.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Constraints {
    /// Kept at a given value.
    pub held: Names,
    /// At zero, because the data would take them lower.
    pub at_bound: Names,
    /// The plain weights whose mean with their corrections, over the squares reached, is at zero.
    pub means_at_bound: Vec<String>,
}

/// Weights, and the groups and categories that have no others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Names {
    /// Of [`Assessment::weights`].
    pub weights: Vec<String>,
    /// Of [`Assessment::groups`].
    pub groups: Vec<String>,
    /// Of [`Assessment::categories`].
    pub categories: Vec<String>,
}

impl Constraints {
    /// The [`status`](Self::status) of a worth in a [headline](crate::Predictor::headline).
    pub fn headline_status(&self, name: &str) -> Option<&'static str> {
        (self.status(|names| &names.categories, name))
            .or_else(|| self.status(|names| &names.weights, name))
    }

    /// `held` or `at_bound`, if the list that `level` picks from either has `name`.
    pub fn status(&self, level: fn(&Names) -> &Vec<String>, name: &str) -> Option<&'static str> {
        let lists = [("held", &self.held), ("at_bound", &self.at_bound)];
        let has_name = |names| level(names).iter().any(|listed| listed == name);
        lists.into_iter().find_map(|(status, names)| has_name(names).then_some(status))
    }
}

impl Assessment {
    /// Puts `constraints` in the provenance, and takes the intervals from what they name.
    pub(crate) fn record(&mut self, constraints: &Constraints) {
        for names in [&constraints.held, &constraints.at_bound] {
            for (worths, names) in [
                (&mut self.weights, &names.weights),
                (&mut self.groups, &names.groups),
                (&mut self.categories, &names.categories),
            ] {
                let names: HashSet<_> = names.iter().collect();
                for worth in worths.iter_mut().filter(|worth| names.contains(&worth.name)) {
                    worth.interval = None;
                }
            }
        }
        self.provenance.insert(KEY.into(), serde_json::json!(constraints));
    }

    /// What the fit held, and what it left on a bound.
    pub fn constraints(&self) -> Constraints {
        let recorded = self.provenance.get(KEY).map(Constraints::deserialize);
        recorded.and_then(Result::ok).unwrap_or_default()
    }
}

impl Means<'_> {
    /// Names what is `held`, and what the `binding` constraints leave on a bound.
    pub(crate) fn constraints(&self, held: &[bool], binding: &[&Constraint]) -> Constraints {
        let names = self.basis.weight_names();
        let mut at_bound = vec![false; held.len()];
        let mut in_mean = vec![false; held.len()];
        let mut means_at_bound = Vec::new();
        for Constraint { kind, combination } in binding {
            let plain = combination[0].0;
            at_bound[plain] |= *kind == Kind::Bound;
            if *kind == Kind::MeanBound {
                means_at_bound.push(names[plain].clone());
                for &(weight, _) in combination {
                    in_mean[weight] = true;
                }
            }
        }
        let groups = occurrences::groups(self.basis.terms()).0;
        let list = |alone: &[bool], in_a_mean: &dyn Fn(usize) -> bool| {
            let whole = |combinations: &[Combination], name: &dyn Fn(usize) -> &'static str| {
                let is_whole = |&index: &usize| {
                    let mut used = combinations[index].iter().filter(|&&(_, share)| share != 0.0);
                    used.clone().any(|&(w, _)| in_a_mean(w))
                        && used.all(|&(w, _)| held[w] || in_a_mean(w))
                };
                (0..combinations.len()).filter(is_whole).map(|i| name(i).to_owned()).collect()
            };
            Names {
                weights: (0..names.len()).filter(|&w| alone[w]).map(|w| names[w].clone()).collect(),
                groups: whole(&self.groups, &|group| groups[group]),
                categories: whole(&self.categories, &category_name),
            }
        };
        Constraints {
            held: list(held, &|w| held[w]),
            at_bound: list(&at_bound, &|w| at_bound[w] || in_mean[w]),
            means_at_bound,
        }
    }
}
