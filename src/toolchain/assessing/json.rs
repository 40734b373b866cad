//! The results of `fit` and `score`, as JSON.

use elbowroom_features::Model;
use elbowroom_fit::assessment::{
    Assessment, Names, PHASE_NAMES, PieceValue, Worth, piece_ranges, piece_values,
};
use elbowroom_fit::regression::Fit;
use serde_json::{Value, json};

/// The positions from which the piece values are worked out.
const PIECE_SAMPLE: usize = 1000;

pub(crate) fn to_json(fit: &Fit) -> Value {
    let Fit { predictor, assessment, .. } = fit;
    let model = predictor.model();
    let positions = assessment.sample.iter().map(|row| &row.position);
    let metrics = assessment.metrics.iter().map(|comparison| {
        let mut metrics = json!(comparison.overall);
        for (name, phase) in PHASE_NAMES.into_iter().zip(comparison.phases) {
            metrics[name] = json!(phase);
        }
        (comparison.name.clone(), metrics)
    });
    let constraints = assessment.constraints();
    let worths = |worths: &[Worth], level: fn(&Names) -> &Vec<String>| -> Value {
        let with_status = |worth: &Worth| {
            let mut value = json!(worth);
            value["status"] = constraints.status(level, &worth.name).into();
            value
        };
        worths.iter().map(with_status).collect()
    };
    json!({
        "features": predictor.name(),
        "playable": model.is_some(),
        "centipawns_per_unit": predictor.centipawns_per_unit(),
        "rows": assessment.rows,
        "seen_games": assessment.seen_games,
        "target": assessment.target,
        "metrics": metrics.collect::<Value>(),
        "categories": worths(&assessment.categories, |names| &names.categories),
        "piece_values": model.map(|model| pieces(model, assessment)),
        "piece_ranges": model.map(|model| piece_ranges(model, positions)),
        "held": constraints.held.weights,
        "at_bound": constraints.at_bound.weights,
        "means_at_bound": constraints.means_at_bound,
        "filter": assessment.filter,
        "warnings": assessment.warnings,
        "provenance": assessment.provenance,
        "training": assessment.training,
        "tie_test": fit.tie_test,
        "learning_curve": fit.learning_curve,
        "by_hand": fit.by_hand,
        "by": fit.groups,
        "groups": worths(&assessment.groups, |names| &names.groups),
        "weights": worths(&assessment.weights, |names| &names.weights),
    })
}

pub(super) fn pieces(model: &Model, assessment: &Assessment) -> Vec<PieceValue> {
    let stride = assessment.sample.len().div_ceil(PIECE_SAMPLE).max(1);
    piece_values(model, assessment.sample.iter().step_by(stride).map(|row| &row.position))
}
