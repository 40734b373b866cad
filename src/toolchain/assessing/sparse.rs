//! What `fit`, `score`, `compare` and `export` share for anybody's evaluation: its weights and rows.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use elbowroom_fit::dataset::ColumnChoice;
use elbowroom_fit::tuning::{Errors, Matrix, NamedWeights, is_sparse};
use elbowroom_games::open_text;
use indicatif::HumanCount;
use serde_json::json;

use super::LARGEST_FILE;
use super::arguments::{DataArgs, print_seen};
use super::figures::{figure, row, span};
use crate::inputs::{counted, print_summary};
use crate::models;
use crate::terminal::{note, out, out_json, table};

/// A built-in model, a model file, or a plain list of names and values.
pub(crate) fn load(name_or_path: &str) -> anyhow::Result<NamedWeights> {
    if models::builtin(name_or_path).is_some() {
        return Ok(NamedWeights::of(&models::load(name_or_path)?.into())?);
    }
    let mut bytes = Vec::new();
    let read = open_text(Path::new(name_or_path))
        .and_then(|it| it.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    let length = read.with_context(|| format!("cannot read {name_or_path}"))?;
    ensure!(length as u64 <= LARGEST_FILE, "{name_or_path} is too large for a list of weights");
    NamedWeights::parse(&bytes).with_context(|| format!("bad weights in {name_or_path}"))
}

pub(crate) fn has_sparse(inputs: &[PathBuf]) -> bool {
    inputs.iter().any(|path| is_sparse(path))
}

pub(crate) fn read(
    inputs: &[PathBuf],
    data: &DataArgs,
    choice: &ColumnChoice,
    models: &[NamedWeights],
) -> anyhow::Result<Matrix> {
    if has_sparse(inputs) {
        ensure!(
            data.samples.is_default(),
            "the flags that filter games or reread labels do not apply to a trace or an .npz; --blend 1 fits the results"
        );
        return Ok(Matrix::read(inputs, data.memory)?);
    }
    let (matrix, summary) =
        Matrix::read_table(&data.samples.reader(inputs), choice, models, data.memory)?;
    print_summary(&summary);
    Ok(matrix)
}

pub(crate) fn print_left_out(matrix: &Matrix) {
    let end = if matrix.left_out.is_empty() { "." } else { ". Left out:" };
    note!("Read the terms of {}{end}", counted(matrix.row_count() as u64, "position"));
    for (reason, rows) in &matrix.left_out {
        note!("{:>11}  {reason}", HumanCount(*rows).to_string());
    }
}

pub(crate) fn print_errors<'a>(
    errors: impl IntoIterator<Item = (&'a str, &'a Errors)>,
) -> io::Result<()> {
    let rows = errors.into_iter().map(|(name, it)| {
        row![
            name,
            figure(it.r2_probability, 4),
            format!("{:.6}", it.mean_squared_error),
            figure(it.mean_absolute_error, 1)
        ]
    });
    out!(
        "{}",
        table(
            &[0],
            [row!["", "R²", "mean squared error", "mean error in cp"]].into_iter().chain(rows)
        )
    )
}

/// Whether `score` or `compare` must read these inputs as a tuning does, for these models.
pub(crate) fn applies(names: &[&str], inputs: &[PathBuf]) -> bool {
    let is_list = |name: &&str| models::load(name).is_err() && load(name).is_ok();
    let is_tuned =
        |name: &&str| super::load(name).is_err() || load(name).is_ok_and(|it| it.is_tuned());
    has_sparse(inputs) || (names.iter().all(is_list) && names.iter().any(is_tuned))
}

/// Measures one model, or compares two.
pub(crate) fn measure(
    names: &[&str],
    inputs: &[PathBuf],
    data: &DataArgs,
    holdout: Option<f64>,
    json: bool,
) -> anyhow::Result<()> {
    let models = names.iter().map(|name| load(name)).collect::<Result<Vec<_>, _>>()?;
    let mut matrix = read(inputs, data, &ColumnChoice::default(), &models)?;
    let (errors, seen_games) = matrix.measure(&models, holdout, data.max_cp)?;
    print_left_out(&matrix);
    print_seen(seen_games);
    matrix.warnings.iter().for_each(|warning| note!("warning: {warning}"));
    let difference = errors.get(1).and_then(|second| errors[0].less(second));
    if json {
        let mut value = match names {
            [a, b] => {
                json!({ "a": a, "b": b, "metrics": { "a": errors[0], "b": errors[1] }, "r2_difference": difference })
            }
            _ => json!({ "model": names[0], "metrics": { "model": errors[0] } }),
        };
        value["seen_games"] = seen_games.into();
        value["warnings"] = json!(matrix.warnings);
        return out_json(&value);
    }
    out!(
        "On {} of {}:",
        counted(errors[0].positions, "position"),
        counted(errors[0].games, "game")
    )?;
    print_errors(names.iter().copied().zip(&errors))?;
    if let Some(difference) = difference {
        out!(
            "The difference in R² is {:+.5}, with a 95% interval of {}.",
            difference.estimate,
            span(&difference)
        )?;
    }
    Ok(())
}
