//! Measures given weights on the games that none of them was fitted to.

use super::layout::Layout;
use super::matrix::Matrix;
use super::measure::Errors;
use super::start::NamedWeights;
use crate::dataset::ColumnChoice;
use crate::regression::FitError;
use crate::solver::response::Response;
use crate::training_games::TrainingGames;

impl Matrix {
    /// The errors of each model, and the number of games that were left out as seen. With a
    /// `holdout` it measures the games that a fit keeps back, and with 0 all of them.
    ///
    /// # Errors
    /// When a model is not of these terms, or no game is left.
    pub fn measure(
        &mut self,
        models: &[NamedWeights],
        holdout: Option<f64>,
        max_cp: u16,
    ) -> Result<(Vec<Errors>, u64), FitError> {
        let usual = Response::usual().scale;
        let result_share = self.result_share(0.0);
        self.label(usual, result_share, max_cp).map_err(FitError::Settings)?;
        let all = vec![true; self.games.len()];
        let mut games = holdout
            .filter(|&share| share > 0.0)
            .map_or(all.clone(), |share| self.leading(&all, share));
        let asked = games.iter().filter(|&&is_in| is_in).count() as u64;
        for model in models.iter().filter(|_| holdout != Some(0.0)) {
            let is_unseen =
                TrainingGames::recorded(&model.notes, None).unseen_among(&self.games, &[]);
            for (is_in, game) in games.iter_mut().zip(&self.games) {
                *is_in &= is_unseen(std::slice::from_ref(game));
            }
        }
        let mut errors = Vec::new();
        for model in models {
            let layout =
                Layout::new(self, &ColumnChoice::default(), model).map_err(FitError::Settings)?;
            // Results say nothing of an engine's unit, so each model is read on its own scale.
            let own = model.notes.get("provenance").and_then(|it| it["training"]["scale"].as_f64());
            let scale = own.filter(|_| result_share >= 1.0).unwrap_or(usual);
            errors.push(Errors::of(self, &games, &layout.pairs(&layout.start), scale));
            let model = model.spelled_as(&self.names);
            let unknown: Vec<_> =
                self.names.iter().filter(|name| !model.knows(name)).cloned().collect();
            self.warnings.extend(
                (!unknown.is_empty())
                    .then(|| format!("a model has no weights for {}", super::listed(&unknown))),
            );
        }
        if errors.iter().any(|errors| errors.games == 0) {
            return Err(FitError::AllSeen { games: asked });
        }
        Ok((errors, asked - games.iter().filter(|&&is_in| is_in).count() as u64))
    }
}
