//! `elbowroom extract`.

mod matrix;

use std::path::PathBuf;

use anyhow::bail;
use elbowroom_fit::extract::{CountsError, write_counts};
use elbowroom_games::output::{Destination, Kind};
use elbowroom_games::table::TableFormat;
use serde_json::json;

use self::matrix::MatrixArgs;
use crate::inputs::{SampleArgs, counted, print_summary};
use crate::outputs::Overwrite;
use crate::terminal::{out, out_json};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// PGN, CSV, Parquet, JSON or EPD files, compressed or not; folders or tar archives; or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// A .csv or .parquet table, compressed if .zst, .gz or .bz2 follows; or a .npz matrix for Python
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Keep every scored position: also mates, checks, pending captures and promotions, and repeats
    #[arg(long)]
    keep_all: bool,
    /// Add the column `labeller`. Files with several labellers get it anyway, but a pipe cannot be read twice
    #[arg(long, conflicts_with_all = ["features", "holdout"])]
    labellers: bool,
    #[command(flatten)]
    matrix: MatrixArgs,
    #[command(flatten)]
    reading: SampleArgs,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("extract");
    let name = args.output.display();
    let reader = args.reading.reader(&args.inputs);
    let destination = Destination::check(
        &args.output,
        &[Kind::Csv, Kind::Parquet, Kind::Npz],
        &reader.paths(),
        author,
    )?;
    if destination.kind() == Kind::Npz {
        return args.matrix.run(&reader, &destination, args.keep_all, json);
    }
    args.matrix.check_for_table()?;
    let format = destination.kind().table_format().unwrap_or(TableFormat::Csv);
    // Only a table that is begun again can be given a column for its labellers once a second is met.
    let can_restart = reader.is_repeatable() && destination.partial().is_some();
    let mut names_labellers = args.labellers;
    let (output, counts, summary) = loop {
        let mut output = destination.open()?;
        match write_counts(&reader, &mut output, format, args.keep_all, names_labellers) {
            Ok((counts, summary)) => break (output, counts, summary),
            Err(CountsError::Output(cause)) => return Err(output.with_path(cause).into()),
            Err(CountsError::SeveralLabellers) if can_restart => names_labellers = true,
            Err(several @ CountsError::SeveralLabellers) => bail!("{several}; pass --labellers"),
            Err(other) => return Err(other.into()),
        }
    };
    let rows = counts.kept();
    print_summary(&summary);
    if rows == 0 {
        bail!("no position is usable: left out {counts}; --keep-all keeps them");
    }
    output.commit()?;

    if destination.is_stdout() {
        return Ok(());
    }
    if json {
        let output = name.to_string();
        return out_json(
            &json!({ "output": output, "rows": rows, "filter": counts, "read": summary }),
        );
    }
    if counts.total() > rows {
        out!("Left out {counts}.")?;
    }
    Ok(out!("Wrote {} to {name}.", counted(rows, "row"))?)
}
