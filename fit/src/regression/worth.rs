//! The worth of each weight, group and category, in units of an empty square.

use elbowroom_features::{Category, Detail, FeatureSet, Model, Row, counts};
use shakmaty::{Color, Position};

use super::Response;
use super::census::{self, CATEGORIES, Census, category_name, category_of};
use super::design::Design;
use super::uncertainty::Influence;
use crate::assessment::Worth;
use crate::dataset::{Record, spread};

/// The positions over which a wide set's means are taken.
const MEAN_SAMPLE: usize = 20_000;

/// A weighted sum of the weights.
pub(super) type Shares = Vec<(usize, f64)>;

pub(super) fn total(shares: &[(usize, f64)], weights: &[f64]) -> f64 {
    shares.iter().map(|&(weight, share)| share * weights[weight]).sum()
}

/// A model's weights in centipawns.
pub(super) fn centipawns_of(model: &Model) -> Vec<f64> {
    model.weights().iter().map(|weight| weight * model.centipawns_per_unit()).collect()
}

/// The sums of weights that give the mean worth of one square of each category and group.
pub(super) struct Means {
    features: FeatureSet,
    categories: Vec<Shares>,
    groups: Vec<Shares>,
}

/// The worths of the categories, the groups and the weights.
pub(crate) struct Worths {
    pub(crate) categories: Vec<Worth>,
    pub(crate) groups: Vec<Worth>,
    pub(crate) weights: Vec<Worth>,
}

impl Means {
    pub(super) fn new(features: FeatureSet, records: &[Record]) -> Self {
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
        for position in spread(records, MEAN_SAMPLE).iter().map(Record::position) {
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
        let mean = |member: &dyn Fn(usize) -> bool, units: f64| -> Shares {
            let members = (0..2 * terms.len()).filter(|weight| member(weight / 2));
            members
                .map(|weight| (weight, earned[weight / 2][weight % 2] / units.max(1.0)))
                .collect()
        };
        means.categories = (0..CATEGORIES)
            .map(|c| mean(&|term| category_of(&terms[term]) == Some(c), squares[c]))
            .collect();
        let (names, group_of) = census::groups(features);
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
    pub(super) fn unit(&self) -> Shares {
        let pawn = || self.features.terms().iter().position(|term| term.name == "pawn");
        let empty = self.categories.get(Category::Empty as usize).cloned();
        empty.or_else(|| Some(vec![(pawn()?, 1.0)])).unwrap_or_default()
    }

    /// Describes a model. `errors` gives the intervals of a fitted one.
    pub(super) fn worths(
        &self,
        model: &Model,
        census: &Census,
        errors: Option<&Errors<'_>>,
    ) -> Worths {
        let unit = model.centipawns_per_unit();
        let unit_steps = errors.map(|errors| errors.influence.on(&errors.unit));
        let worth = |name: &str, shares: &[(usize, f64)], occurrences: u64| {
            let value = total(shares, model.weights());
            let interval = errors.zip(unit_steps.as_ref()).and_then(|(errors, unit_steps)| {
                // The value is a ratio, and the unit below the line is an estimate too.
                let steps = (errors.influence.on(shares) - unit_steps * value) / unit;
                let estimated =
                    shares.iter().any(|&(w, share)| errors.estimated[w] && share != 0.0);
                errors.influence.interval(value, &steps).filter(|_| estimated)
            });
            Worth { name: name.to_owned(), value, centipawns: value * unit, interval, occurrences }
        };
        let (names, phases) = (census::groups(self.features).0, self.features.phases());
        Worths {
            categories: (self.categories.iter().enumerate())
                .map(|(c, shares)| worth(category_name(c), shares, census.categories[c]))
                .collect(),
            groups: (self.groups.iter().enumerate())
                .map(|(group, shares)| worth(names[group], shares, census.groups[group]))
                .collect(),
            weights: (self.features.weight_names().iter().enumerate())
                .map(|(weight, name)| worth(name, &[(weight, 1.0)], census.terms[weight / phases]))
                .collect(),
        }
    }
}

/// What the intervals of a fitted model come from.
pub(super) struct Errors<'a> {
    pub(super) influence: &'a Influence,
    /// The sum of weights that the model was scaled by. Empty when its unit is a constant.
    pub(super) unit: Shares,
    /// The weights that the data decided.
    pub(super) estimated: &'a [bool],
}

/// The worths in a model that was fitted elsewhere, as they average over `records`.
pub(crate) fn worth_of_model(model: &Model, records: &[Record], response: Response) -> Worths {
    let census = Census::take(&Design::new(model.features(), response, records, 0));
    Means::new(model.features(), records).worths(model, &census, None)
}
