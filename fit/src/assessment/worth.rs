//! The worth of each weight, group and category, in units of an empty square.

use elbowroom_features::{Category, Detail, FeatureSet, Model, Row, counts};
use shakmaty::{Color, Position};

use super::findings::Worth;
use crate::dataset::{Record, systematic_sample};
use crate::solver::design::Design;
use crate::solver::occurrences::{self, CATEGORIES, Occurrences, category_name, category_of};
use crate::solver::response::Response;
use crate::solver::uncertainty::Influence;

/// The positions over which a wide set's means are taken.
const MEAN_SAMPLE: usize = 20_000;

/// A linear combination of the weights: each weight with its coefficient.
pub(crate) type Combination = Vec<(usize, f64)>;

pub(crate) fn total(combination: &[(usize, f64)], weights: &[f64]) -> f64 {
    combination.iter().map(|&(weight, share)| share * weights[weight]).sum()
}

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
    pub(crate) fn new(features: FeatureSet, records: &[Record]) -> Self {
        let terms = features.terms();
        let mut means = Self { features, categories: Vec::new(), groups: Vec::new() };
        if features == FeatureSet::Six {
            means.categories = (0..terms.len()).map(|weight| vec![(weight, 1.0)]).collect();
        }
        if features.phases() == 1 {
            return means;
        }
        // What both sides earn from each weight, and the squares that they reach.
        let (mut earned, mut squares) = (vec![[0.0; 2]; terms.len()], [0.0; CATEGORIES]);
        let mut row = Row::default();
        for position in systematic_sample(records, MEAN_SAMPLE).iter().map(Record::position) {
            let counts = counts(position.board());
            for side in Color::ALL {
                features.side_row(&position, side, &mut row);
                for &(term, count) in &row.entries {
                    earned[usize::from(term)][0] += f64::from(count) * row.phase;
                    earned[usize::from(term)][1] += f64::from(count) * (1.0 - row.phase);
                }
                for (sum, &count) in squares.iter_mut().zip(counts.get(side)) {
                    *sum += f64::from(count);
                }
            }
            squares[CATEGORIES - 1] += 1.0;
        }
        let mean = |member: &dyn Fn(usize) -> bool, units: f64| -> Combination {
            let members = (0..2 * terms.len()).filter(|weight| member(weight / 2));
            members
                .map(|weight| (weight, earned[weight / 2][weight % 2] / units.max(1.0)))
                .collect()
        };
        means.categories = (0..CATEGORIES)
            .map(|c| mean(&|term| category_of(&terms[term]) == Some(c), squares[c]))
            .collect();
        let (names, group_of) = occurrences::groups(features);
        let mut plain_counts = vec![0.0; names.len()];
        for term in (0..terms.len()).filter(|&term| terms[term].detail == Detail::Plain) {
            plain_counts[group_of[term]] += earned[term][0] + earned[term][1];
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
    Means::new(model.features(), records).worths(model, &counted, None)
}
