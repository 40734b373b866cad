//! What `fit` and `score` share: their arguments, their output files and their summary.

pub(crate) mod arguments;
pub(crate) mod summary;

use std::path::Path;

use anyhow::ensure;
use elbowroom_features::Model;
use elbowroom_fit::assessment::Assessment;
use elbowroom_games::output::OutputFile;

/// Refuses two outputs under one name, of which only the last would be left.
pub(crate) fn ensure_distinct(first: Option<&Path>, second: Option<&Path>) -> anyhow::Result<()> {
    let resolve = |path: &Path| {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        path.canonicalize().ok().or(Some(folder.join(path.file_name()?)))
    };
    if let Some((first, second)) = first.and_then(resolve).zip(second.and_then(resolve)) {
        let device = first.exists() && !first.is_file();
        ensure!(first != second || device, "{} is named for two outputs", first.display());
    }
    Ok(())
}

pub(crate) fn write_report(
    file: Option<OutputFile>,
    model: &Model,
    assessment: &Assessment,
) -> anyhow::Result<()> {
    if let Some(file) = file {
        file.commit_with(elbowroom_fit::report::render(model, assessment)?.as_bytes())?;
    }
    Ok(())
}
