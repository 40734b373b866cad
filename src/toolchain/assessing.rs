//! What `fit`, `score` and `compare` share: their arguments, their files and their summary.

pub(crate) mod arguments;
pub(crate) mod figures;
pub(crate) mod json;
pub(crate) mod sparse;
pub(crate) mod summary;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use elbowroom_fit::Predictor;
use elbowroom_fit::dataset::{Dataset, IgnoredColumns};
use elbowroom_games::Reader;

/// No model is larger.
const LARGEST_FILE: u64 = 64 << 20;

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

/// A built-in model, a model file, or a file with weights on a table's own columns.
pub(crate) fn load(name_or_path: &str) -> anyhow::Result<Predictor> {
    crate::models::load(name_or_path).map(Predictor::from).or_else(|not_a_model| {
        let mut bytes = Vec::new();
        let read =
            File::open(name_or_path).and_then(|f| f.take(LARGEST_FILE).read_to_end(&mut bytes));
        let columns = read.map_or(Ok(None), |_| Predictor::from_columns_json(&bytes));
        Ok(columns.with_context(|| format!("bad model {name_or_path}"))?.ok_or(not_a_model)?)
    })
}

/// Refuses an extracted table whose counts were edited in vain, and warns of columns that were added.
pub(crate) fn ignored_columns(
    reader: &Reader,
    dataset: &Dataset,
) -> anyhow::Result<Option<String>> {
    let IgnoredColumns { edited, added, .. } = IgnoredColumns::find(reader, dataset.summary());
    let advice = |how: &str, names: &[String]| {
        format!(
            "the counts are taken from each FEN, so some columns are ignored ({how}: {}); \
             `fit --columns` fits a table's own columns",
            names.join(", ")
        )
    };
    anyhow::ensure!(edited.is_empty(), "{}, or else remove them", advice("edited", &edited));
    Ok((!added.is_empty()).then(|| advice("added", &added)))
}
