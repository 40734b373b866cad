//! The worth of each weight, group and category, in units of an empty square.

use elbowroom_features::{Category, Detail, FeatureSet, Model, Row, six_row};
use shakmaty::Position;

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
        // A mean is the slope of a set of terms' score against the sides' difference in its count.
        let (names, group_of) = census::groups(features);
        let (mut by_category, mut by_group) =
            (Slopes::new(terms.len(), CATEGORIES), Slopes::new(terms.len(), names.len()));
        let mut row = Row::default();
        for position in spread(records, MEAN_SAMPLE).iter().map(Record::position) {
            features.row(&position, &mut row);
            let squares = six_row(position.board(), position.turn()).map(f64::from);
            by_category.add(&row, &squares, |term| category_of(&terms[term]));
            let mut plain = vec![0.0; names.len()];
            for &(term, count) in &row.entries {
                if terms[usize::from(term)].detail == Detail::Plain {
                    plain[group_of[usize::from(term)]] += f64::from(count);
                }
            }
            by_group.add(&row, &plain, |term| Some(group_of[term]));
        }
        means.categories = by_category.shares(|term| category_of(&terms[term]));
        means.groups = by_group.shares(|term| Some(group_of[term]));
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

/// The sums behind the slopes of several sets of terms against their counts.
struct Slopes {
    products: Vec<[f64; 2]>,
    squares: Vec<f64>,
}

impl Slopes {
    fn new(terms: usize, sets: usize) -> Self {
        Self { products: vec![[0.0; 2]; terms], squares: vec![0.0; sets] }
    }

    fn add(&mut self, row: &Row, counts: &[f64], set_of: impl Fn(usize) -> Option<usize>) {
        for &(term, count) in &row.entries {
            let product = set_of(term.into()).map_or(0.0, |set| counts[set] * f64::from(count));
            self.products[usize::from(term)][0] += product * row.phase;
            self.products[usize::from(term)][1] += product * (1.0 - row.phase);
        }
        for (sum, count) in self.squares.iter_mut().zip(counts) {
            *sum += count * count;
        }
    }

    fn shares(&self, set_of: impl Fn(usize) -> Option<usize>) -> Vec<Shares> {
        let mut shares = vec![Shares::new(); self.squares.len()];
        for (weight, product) in self.products.as_flattened().iter().enumerate() {
            if let Some(set) = set_of(weight / 2) {
                shares[set].push((weight, product / self.squares[set].max(1.0)));
            }
        }
        shares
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
