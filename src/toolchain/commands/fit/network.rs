//! `elbowroom fit --gates`.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use elbowroom_fit::training::{self, Corpus, Settings, Trained, TrainingError};
use elbowroom_games::Reader;
use elbowroom_games::output::{Author, Destination, Kind, Lock};
use serde_json::json;

use super::{Args, verdict, write_model};
use crate::assessing::arguments::{print_filter, print_labellers};
use crate::assessing::summary::print_metrics;
use crate::inputs::{counted, print_summary};
use crate::progress::Progress;
use crate::terminal::{note, out, out_json};

pub(super) fn run(
    reader: &Reader,
    settings: &Settings,
    (output, was_named): (&Destination, bool),
    json: bool,
) -> anyhow::Result<()> {
    let checkpoint = output.partial();
    let lock = checkpoint.as_deref().map(Lock::take).transpose();
    let _lock = lock.with_context(|| format!("cannot write {}", output.path().display()))?;
    let corpus = Corpus::read(reader, settings, &spool_folder(checkpoint.as_deref()))?;
    print_summary(corpus.summary());
    print_filter(corpus.filter());
    print_labellers(&corpus.labellers());
    if corpus.is_streamed() {
        note!("They pass the memory limit, so some are read from disk in each epoch.");
    }

    let trained = match train(&corpus, settings, checkpoint.as_deref()) {
        Err(worse @ TrainingError::WorseThanLinear { .. }) => {
            // Its checkpoint would only lead to the same network, and stop a run with more data.
            checkpoint.as_deref().map(std::fs::remove_file).transpose()?;
            bail!("{worse}; `elbowroom datagen` makes positions");
        }
        other => other?,
    };
    let path = write_model(&trained.model.to_json(), output, was_named)?;
    if let Some(checkpoint) = checkpoint {
        remove(&checkpoint)?;
    }
    for warning in &trained.warnings {
        note!("warning: {warning}");
    }
    if output.is_stdout() {
        return Ok(());
    }
    if json {
        return out_json(&json!({
            "features": trained.model.features().name(),
            "gates": settings.units,
            "rows": trained.rows,
            "target": trained.target,
            "metrics": trained.metrics,
            "warnings": trained.warnings,
            "provenance": trained.model.notes()["provenance"],
            "output": path.to_string_lossy(),
        }));
    }
    let units = counted(settings.units as u64, "hidden unit");
    let positions = counted(corpus.training_positions(), "position");
    out!(
        "Trained a network of {units} on {positions}, over {}.\n",
        counted(settings.epochs.into(), "epoch")
    )?;
    print_metrics(trained.rows, trained.target, &trained.metrics)?;
    let path = path.to_string_lossy();
    out!("\nWrote {path}. Test it in games, or play against it:")?;
    Ok(verdict::print_next_steps(&path, "reach")?)
}

/// If a run that trained gates was stopped here, saves the model that it had come to.
pub(super) fn migrate_checkpoint(
    reader: &Reader,
    settings: &Settings,
    args: &Args,
    output: &Destination,
    author: Author,
) -> anyhow::Result<()> {
    let Some(checkpoint) = output.partial().filter(|path| training::holds_gates(path)) else {
        return Ok(());
    };
    let mut settings = settings.clone();
    if args.start().is_none() {
        settings.base = training::base_of_gates()?;
    }
    let settings = &settings;
    let corpus = Corpus::read_for_gates(reader, settings, &spool_folder(Some(&checkpoint)))?;
    let model = training::recover_gates(&checkpoint, &corpus, settings, args.shrink())?;
    let beside = output.path().with_extension("gates.json");
    let beside = Destination::check(&beside, &[Kind::Json], &reader.paths(), author)?;
    let path = write_model(&model.to_json(), &beside, false)?;
    remove(&checkpoint)?;
    note!(
        "{} held gates, which a network cannot go on from. They are now the model {}.",
        checkpoint.display(),
        path.display()
    );
    Ok(())
}

/// Positions that pass the memory limit are kept beside the checkpoint.
fn spool_folder(checkpoint: Option<&Path>) -> PathBuf {
    let beside = checkpoint.and_then(|path| std::path::absolute(path).ok());
    beside.as_deref().and_then(Path::parent).map_or_else(std::env::temp_dir, Into::into)
}

fn remove(checkpoint: &Path) -> anyhow::Result<()> {
    let failed = || format!("the model is written, but {} is left", checkpoint.display());
    std::fs::remove_file(checkpoint).with_context(failed)
}

fn train(
    corpus: &Corpus,
    settings: &Settings,
    checkpoint: Option<&Path>,
) -> Result<Trained, TrainingError> {
    if let Some(path) = checkpoint.filter(|path| path.exists()) {
        note!("Resuming from {}.", path.display());
    }
    let mut bar = Progress::new();
    let mut report = |progress: &training::Progress| {
        let training::Progress { epoch, training_error, resumed_steps, .. } = *progress;
        let state =
            format!("epoch {epoch} of {}, training error {training_error:.5}", settings.epochs);
        if let Some(error) = progress.held_out_error {
            bar.suspend(|| note!("{state}, held-out error {error:.5}"));
        }
        bar.update(
            progress.steps - resumed_steps,
            Some(progress.total_steps - resumed_steps),
            state,
        );
    };
    training::train(corpus, settings, checkpoint, &mut report)
}
