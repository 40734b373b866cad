//! A bounded fit ends at a point that satisfies the Karush-Kuhn-Tucker conditions.

use elbowroom_features::FeatureSet;

use super::combination::total;
use super::constraints::Kind;
use super::design::Design;
use super::fitter::Fitter;
use super::response::{Loss, Response};
use super::settings::Settings;
use crate::dataset::random_records;

#[test]
fn a_bounded_fit_has_multipliers_that_prove_it_optimal() {
    let features = FeatureSet::ReachBySquare;
    let records = random_records(3000);
    for loss in [Loss::Linear, Loss::Logistic] {
        let settings = Settings { ridge: Some(30.0), ..Settings::new(features) };
        let design =
            Design::of_set(features, Response { loss, ..Response::usual() }, &records, usize::MAX);
        let fitter = Fitter::new(&design, &settings, &|_, _| {}).unwrap();
        let solution = fitter.solve().unwrap();
        assert!(solution.converged);

        let model = fitter.region.learnt.take().unwrap().model;
        let objective = fitter.objective(design.all(), 30.0);
        let evaluation = objective.evaluate(&solution.weights);
        let mut residual = evaluation.gradient;
        let mut pressed = Vec::new();
        for (constraint, &multiplier) in model.constraints.iter().zip(&model.multipliers) {
            let slack = total(&constraint.combination, &solution.weights);
            assert!(slack >= if constraint.kind == Kind::Bound { 0.0 } else { -1e-4 });
            assert!(
                multiplier == 0.0 || (multiplier > 0.0 && slack < 1e-4),
                "{multiplier} on {slack}"
            );
            pressed.extend((multiplier > 0.0).then_some(constraint.kind));
            for &(weight, share) in &constraint.combination {
                residual[weight] -= multiplier * share;
            }
        }
        assert!(pressed.contains(&Kind::Bound) && pressed.contains(&Kind::MeanBound));
        // No weight on its own could lower the Lagrangian by a hundred-thousandth.
        for (weight, slope) in
            residual.into_iter().enumerate().filter(|&(w, _)| fitter.region.free[w])
        {
            let least_curvature = 1.0 + fitter.occurrences.terms[weight / 2] as f64 / 10.0;
            let gain = slope * slope / (2.0 * least_curvature);
            assert!(gain < 1e-5 * evaluation.cost, "{weight}: {gain} of {}", evaluation.cost);
        }
    }
}
