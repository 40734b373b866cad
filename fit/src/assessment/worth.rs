//! The worth of each weight, group and category, in units of an empty square.

use elbowroom_features::{Category, Detail, FeatureSet, Model};

use super::findings::Worth;
use super::status::{Constraints, Names};
use crate::dataset::Record;
use crate::solver::combination::{Combination, total};
use crate::solver::constraints::{Constraint, Kind};
use crate::solver::design::Design;
use crate::solver::exposure::Exposure;
use crate::solver::occurrences::{self, CATEGORIES, Occurrences, category_name, category_of};
use crate::solver::response::Response;
use crate::solver::uncertainty::Influence;

/// The sums of weights that give the mean worth of one square of each category and group.
pub(crate) struct Means {
    features: FeatureSet,
    categories: Vec<Combination>,
    groups: Vec<Combination>,
}

/// The worths of the categories, the groups and the weights.
pub(crate) struct Worths {
    pub(crate) categories: Vec<Worth>,
    pub(crate) groups: Vec<Worth>,
    pub(crate) weights: Vec<Worth>,
}

impl Means {
    pub(crate) fn new(features: FeatureSet, exposure: &Exposure) -> Self {
        let terms = features.terms();
        let mut means = Self { features, categories: Vec::new(), groups: Vec::new() };
        if features == FeatureSet::Six {
            means.categories = (0..terms.len()).map(|weight| vec![(weight, 1.0)]).collect();
        }
        if features.phases() == 1 {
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
        let (names, group_of) = occurrences::groups(features);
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
        let pawn = || self.features.terms().iter().position(|term| term.name == "pawn");
        let empty = self.categories.get(Category::Empty as usize).cloned();
        empty.or_else(|| Some(vec![(pawn()?, 1.0)])).unwrap_or_default()
    }

    /// Names what is `held`, and what the `binding` constraints leave on a bound.
    pub(crate) fn constraints(&self, held: &[bool], binding: &[&Constraint]) -> Constraints {
        let names = self.features.weight_names();
        let (mut at_bound, mut in_mean) = (vec![false; held.len()], vec![false; held.len()]);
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
        let groups = occurrences::groups(self.features).0;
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

    /// Describes a model. `uncertainty` gives the intervals of a fitted one.
    pub(crate) fn worths(
        &self,
        model: &Model,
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
        let (names, phases) = (occurrences::groups(self.features).0, self.features.phases());
        Worths {
            categories: (self.categories.iter().enumerate())
                .map(|(c, combination)| worth(category_name(c), combination, counted.categories[c]))
                .collect(),
            groups: (self.groups.iter().enumerate())
                .map(|(group, combination)| worth(names[group], combination, counted.groups[group]))
                .collect(),
            weights: (self.features.weight_names().iter().enumerate())
                .map(|(weight, name)| worth(name, &[(weight, 1.0)], counted.terms[weight / phases]))
                .collect(),
        }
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
pub(crate) fn worth_of_model(model: &Model, records: &[Record], response: Response) -> Worths {
    let counted = Occurrences::count(&Design::new(model.features(), response, records, 0));
    Means::new(model.features(), &Exposure::measure(model.features(), records))
        .worths(model, &counted, None)
}
