//! The worth of each weight, group and category, in units of an empty square.

use elbowroom_features::{Category, Detail, FeatureSet};

use super::findings::{Assessment, Worth};
use crate::dataset::{Dataset, Record};
use crate::predictor::Predictor;
use crate::solver::basis::Basis;
use crate::solver::combination::{Combination, total};
use crate::solver::design::Design;
use crate::solver::exposure::Exposure;
use crate::solver::occurrences::{self, CATEGORIES, Occurrences, category_name, category_of};
use crate::solver::response::Response;
use crate::solver::uncertainty::Influence;

/// The sums of weights that give the mean worth of one square of each category and group.
pub(crate) struct Means<'a> {
    pub(super) basis: Basis<'a>,
    pub(crate) categories: Vec<Combination>,
    pub(super) groups: Vec<Combination>,
}

/// The worths of the categories, the groups and the weights.
pub(crate) struct Worths {
    pub(crate) categories: Vec<Worth>,
    pub(crate) groups: Vec<Worth>,
    pub(crate) weights: Vec<Worth>,
}

impl<'a> Means<'a> {
    pub(crate) fn new(basis: Basis<'a>, exposure: &Exposure) -> Self {
        let terms = basis.terms();
        let mut means = Self { basis, categories: Vec::new(), groups: Vec::new() };
        if basis.features == Some(FeatureSet::Six) {
            means.categories = (0..terms.len()).map(|weight| vec![(weight, 1.0)]).collect();
        }
        if basis.is_narrow() {
            return means;
        }
        let Exposure { weights: earned, squares } = exposure;
        let mean = |member: &dyn Fn(usize) -> bool, units: f64| -> Combination {
            let members = (0..2 * terms.len()).filter(|weight| member(weight / 2));
            members.map(|weight| (weight, earned[weight] / units.max(1.0))).collect()
        };
        means.categories = (0..CATEGORIES)
            .map(|c| mean(&|term| category_of(&terms[term]) == Some(c), squares[c]))
            .collect();
        let (names, group_of) = occurrences::groups(terms);
        let mut plain_counts = vec![0.0; names.len()];
        for term in (0..terms.len()).filter(|&term| terms[term].detail == Detail::Plain) {
            plain_counts[group_of[term]] += earned[2 * term] + earned[2 * term + 1];
        }
        means.groups = (0..names.len())
            .map(|group| mean(&|term| group_of[term] == group, plain_counts[group]))
            .collect();
        means
    }

    /// What a fitted model's unit is: an empty square, or a pawn in the sets with piece values.
    pub(crate) fn unit(&self) -> Combination {
        let named = |name: &str| self.basis.terms().iter().position(|term| term.name == name);
        let empty = self.categories.get(Category::Empty as usize).cloned();
        empty
            .or_else(|| Some(vec![(named("pawn").or_else(|| named("empty"))?, 1.0)]))
            .unwrap_or_default()
    }

    /// Describes a model. `uncertainty` gives the intervals of a fitted one.
    pub(crate) fn worths(
        &self,
        model: &Predictor,
        counted: &Occurrences,
        uncertainty: Option<&Uncertainty<'_>>,
    ) -> Worths {
        let unit = model.centipawns_per_unit();
        let unit_steps = uncertainty.map(|uncertainty| uncertainty.influence.on(&uncertainty.unit));
        let worth = |name: &str, combination: &[(usize, f64)], occurrences: u64| {
            let value = total(combination, model.weights());
            let interval =
                uncertainty.zip(unit_steps.as_ref()).and_then(|(uncertainty, unit_steps)| {
                    // The value is a ratio, and the unit below the line is an estimate too.
                    let steps = (uncertainty.influence.on(combination) - unit_steps * value) / unit;
                    let estimated = combination
                        .iter()
                        .any(|&(w, share)| uncertainty.estimated[w] && share != 0.0);
                    uncertainty.influence.interval(value, &steps).filter(|_| estimated)
                });
            Worth { name: name.to_owned(), value, centipawns: value * unit, interval, occurrences }
        };
        let names = occurrences::groups(self.basis.terms()).0;
        Worths {
            categories: (self.categories.iter().enumerate())
                .map(|(c, combination)| worth(category_name(c), combination, counted.categories[c]))
                .collect(),
            groups: (self.groups.iter().enumerate())
                .map(|(group, combination)| worth(names[group], combination, counted.groups[group]))
                .collect(),
            weights: (self.basis.weight_names().iter().enumerate())
                .map(|(weight, name)| worth(name, &[(weight, 1.0)], counted.weights[weight]))
                .collect(),
        }
    }
}

impl Predictor {
    /// The few worths that sum it up: the categories and then the columns, or every weight of a
    /// set with no categories.
    pub fn headline<'a>(&self, assessment: &'a Assessment) -> Vec<&'a Worth> {
        let summed = if assessment.categories.is_empty() { 0 } else { self.basis().counted() };
        assessment.categories.iter().chain(assessment.weights.iter().skip(summed)).collect()
    }
}

/// What the intervals of a fitted model come from.
pub(crate) struct Uncertainty<'a> {
    pub(crate) influence: &'a Influence,
    /// The sum of weights that the model was scaled by. Empty when its unit is a constant.
    pub(crate) unit: Combination,
    /// The weights that the data decided.
    pub(crate) estimated: &'a [bool],
}

/// The worths in a model that was fitted elsewhere, as they average over `records`.
pub(crate) fn worth_of_model(model: &Predictor, dataset: &Dataset, records: &[Record]) -> Worths {
    let basis = model.basis();
    let design =
        Design::new(basis.features, dataset.column_values(), Response::usual(), records, 0);
    let counted = Occurrences::count(&design);
    Means::new(basis, &Exposure::measure(basis.features, records)).worths(model, &counted, None)
}
