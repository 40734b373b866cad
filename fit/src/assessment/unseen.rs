//! Chooses the rows on which models are measured: those of games that none of them was fitted to.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::findings::Rows;
use crate::dataset::{Dataset, Record, count_games};
use crate::predictor::Predictor;
use crate::solver::error::FitError;
use crate::training_games::TrainingGames;

/// The part of a dataset that is measured.
pub(crate) struct Measured<'a> {
    pub(crate) rows: Rows,
    pub(crate) records: Cow<'a, [Record]>,
    /// The games that were left out because a model may have been fitted to them.
    pub(crate) seen_games: u64,
    pub(crate) warning: Option<String>,
}

/// The `records` of `dataset` whose games are new to every model that has these `notes`.
pub(crate) fn unseen<'a, 'n>(
    notes: impl IntoIterator<Item = &'n Map<String, Value>>,
    dataset: &Dataset,
    records: &'a [Record],
) -> Cow<'a, [Record]> {
    let test = |notes| TrainingGames::recorded(notes, Some(dataset)).unseen_in(dataset);
    let tests: Vec<_> = notes.into_iter().map(test).collect();
    let is_new = |game: &&[Record]| tests.iter().all(|is_unseen| is_unseen(game));
    let games = records.chunk_by(|a, b| a.game() == b.game());
    if games.clone().all(|game| is_new(&game)) {
        return records.into();
    }
    games.filter(is_new).flatten().copied().collect()
}

/// The unseen games, among those that a fit with this `holdout` holds out if one is given. A
/// holdout of 0 takes every game, seen or not.
pub(crate) fn measured<'a>(
    models: &[&Predictor],
    dataset: &'a Dataset,
    holdout: Option<f64>,
) -> Result<Measured<'a>, FitError> {
    let share = holdout.filter(|&share| share > 0.0);
    let offered = share.map_or(dataset.records(), |share| dataset.split(share).0);
    if let (Some(share), []) = (share, offered) {
        return Err(FitError::Settings(format!("a holdout of {share} takes none of the games")));
    }
    let records = unseen(models.iter().map(|model| model.notes()), dataset, offered);
    let seen_games = count_games(offered) - count_games(&records);
    if holdout == Some(0.0) {
        let warning = (seen_games > 0).then(|| {
            format!("a model was fitted to {seen_games} of these games, so its error is optimistic")
        });
        return Ok(Measured { rows: Rows::All, records: offered.into(), seen_games: 0, warning });
    }
    if records.is_empty() {
        return Err(FitError::AllSeen { games: seen_games });
    }
    let rows = if share.is_some() || seen_games > 0 { Rows::HeldOut } else { Rows::All };
    Ok(Measured { rows, records, seen_games, warning: None })
}
