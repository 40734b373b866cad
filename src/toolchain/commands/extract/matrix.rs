//! `elbowroom extract` to a `.npz` file.

use anyhow::{bail, ensure};
use elbowroom_features::FeatureSet;
use elbowroom_fit::extract::Matrix;
use elbowroom_games::Reader;
use elbowroom_games::output::Destination;
use serde_json::json;

use crate::assessing::arguments::MAX_CP;
use crate::inputs::{counted, print_summary};
use crate::terminal::{out, out_json};

#[derive(clap::Args)]
#[command(next_help_heading = "The design matrix, for an output that ends in .npz")]
pub(super) struct MatrixArgs {
    /// The terms to count: six, reach, blind, full, proposal, material or shannon [default: six]
    #[arg(long, value_name = "SET")]
    features: Option<FeatureSet>,
    /// Mark the games that a fit with this --holdout keeps back [default: 0.1]
    #[arg(long, value_name = "SHARE")]
    holdout: Option<f64>,
}

impl MatrixArgs {
    /// Refuses what only a matrix can give.
    pub(super) fn check_for_table(&self) -> anyhow::Result<()> {
        let advice = "needs an output whose name ends in .npz; a table has the counts of `six`";
        ensure!(self.features.is_none_or(|set| set == FeatureSet::Six), "--features {advice}");
        ensure!(self.holdout.is_none(), "--holdout {advice}");
        Ok(())
    }

    pub(super) fn run(
        &self,
        reader: &Reader,
        output: &Destination,
        keep_all: bool,
        json: bool,
    ) -> anyhow::Result<()> {
        let features = self.features.unwrap_or(FeatureSet::Six);
        let holdout = self.holdout.unwrap_or(0.1);
        ensure!((0.0..1.0).contains(&holdout), "--holdout must be from 0 to below 1");
        let matrix = Matrix::read(reader, keep_all)?;
        print_summary(matrix.summary());
        let filter = matrix.filter();
        let rows = matrix.filter().kept();
        if rows == 0 {
            bail!("no position is usable: left out {filter}; --keep-all keeps them");
        }
        let mut file = output.open()?;
        matrix
            .write_npz(&mut file, features, holdout, MAX_CP)
            .map_err(|cause| file.with_path(cause))?;
        file.commit()?;

        if output.is_stdout() {
            return Ok(());
        }
        let name = output.path().to_string_lossy();
        let columns = features.weight_names().len();
        if json {
            return out_json(&json!({
                "output": name,
                "rows": rows,
                "columns": columns,
                "features": features.name(),
                "filter": filter,
                "read": matrix.summary(),
            }));
        }
        if filter.total() > rows {
            out!("Left out {filter}.")?;
        }
        let shape = [counted(rows, "row"), counted(columns as u64, "column")].join(" and ");
        Ok(out!("Wrote {shape} of `{features}` to {name}.")?)
    }
}
