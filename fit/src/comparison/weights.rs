//! The weights in which two models differ most.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::assessment::worth::Means;
use crate::dataset::{Dataset, Record, systematic_sample};
use crate::predictor::Predictor;
use crate::solver::combination::total;
use crate::solver::design::Design;
use crate::solver::exposure::Exposure;
use crate::solver::occurrences::category_name;
use crate::solver::response::Response;

const SHOWN: usize = 10;
const SAMPLE: usize = 5000;

/// A weight, or a category's mean worth, under two models. All is in centipawns.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WeightGap {
    /// The weight or the category.
    pub name: String,
    /// Under A.
    pub a: f64,
    /// Under B.
    pub b: f64,
    /// The root mean square of what this difference alone does to the score. A category has none.
    pub effect: Option<f64>,
}

pub(super) fn widest_gaps(
    models: [&Predictor; 2],
    dataset: &Dataset,
    records: &[Record],
) -> Vec<WeightGap> {
    let sample = systematic_sample(records, SAMPLE);
    let mut gaps = match models.map(|model| model.basis().features) {
        [Some(a), Some(b)] if a != b => categories(models, &sample),
        _ => weights(models, dataset, &sample),
    };
    let size = |gap: &WeightGap| gap.effect.unwrap_or((gap.a - gap.b).abs());
    gaps.retain(|gap| size(gap) > 1e-9);
    gaps.sort_by(|x, y| size(y).total_cmp(&size(x)));
    gaps.truncate(SHOWN);
    gaps
}

/// One name may mean different things in two sets, but a category does not.
fn categories(models: [&Predictor; 2], sample: &[Record]) -> Vec<WeightGap> {
    let [a, b] = models.map(|model| {
        let basis = model.basis();
        let means = Means::new(basis, &Exposure::measure(basis.features, sample)).categories;
        let worth = |mean: &Vec<_>| total(mean, model.weights()) * model.centipawns_per_unit();
        means.iter().map(worth).collect::<Vec<_>>()
    });
    let gap =
        |(category, (a, b))| WeightGap { name: category_name(category).into(), a, b, effect: None };
    a.into_iter().zip(b).enumerate().map(gap).collect()
}

fn weights(models: [&Predictor; 2], dataset: &Dataset, sample: &[Record]) -> Vec<WeightGap> {
    let features = models.iter().find_map(|model| model.basis().features);
    let design = Design::new(features, dataset.column_values(), Response::usual(), sample, 0);
    let design = design.unchained(sample);
    let mut squares = vec![0.0; design.basis.width()];
    let mut values = vec![0.0; design.basis.width()];
    design.for_each(design.all(), |row| {
        row.add_to(&mut values, 1.0);
        for (sum, value) in squares.iter_mut().zip(&mut values) {
            *sum += std::mem::take(value).powi(2) / sample.len() as f64;
        }
    });
    let mean_squares: HashMap<_, _> =
        design.basis.weight_names().into_iter().zip(squares).collect();

    let mut worths = BTreeMap::<String, [f64; 2]>::new();
    for (side, model) in models.into_iter().enumerate() {
        for (name, weight) in model.basis().weight_names().into_iter().zip(model.weights()) {
            worths.entry(name).or_default()[side] = weight * model.centipawns_per_unit();
        }
    }
    let gap = |(name, [a, b]): (String, [f64; 2])| {
        let effect = mean_squares.get(&name).map(|square| (a - b).abs() * square.sqrt());
        WeightGap { name, a, b, effect }
    };
    worths.into_iter().map(gap).collect()
}
