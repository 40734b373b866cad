//! `elbowroom extract`.

mod matrix;

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, bail};
use elbowroom_fit::dataset::{Exclusion, FilterCounts, Seen, position_key, unsettled};
use elbowroom_games::input::{Samples, Score};
use elbowroom_games::output::{Destination, Kind};
use elbowroom_games::table::{Rows, TableFormat, TableWriter};
use serde_json::json;

use self::matrix::MatrixArgs;
use crate::inputs::{SampleArgs, counted, print_summary};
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
    #[command(flatten)]
    matrix: MatrixArgs,
    #[command(flatten)]
    reading: SampleArgs,
}

/// The rows of one chunk, before repeats are known.
#[derive(Default)]
struct Batch {
    rows: Rows,
    keys: Vec<u64>,
    left_out: FilterCounts,
}

impl Batch {
    fn add(&mut self, samples: Samples<'_>, keep_all: bool) {
        for sample in samples.positions {
            let exclusion = match sample.score {
                _ if keep_all => None,
                Some(Score::Mate { .. }) => Some(Exclusion::Mate),
                _ => unsettled(&sample.position),
            };
            if let Some(exclusion) = exclusion {
                self.left_out.add(exclusion);
            } else {
                self.rows.push(samples.game, sample);
                self.keys.push(position_key(&sample.position));
            }
        }
    }
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let name = args.output.display();
    let reader = args.reading.reader(&args.inputs);
    let destination =
        Destination::check(&args.output, &[Kind::Csv, Kind::Parquet, Kind::Npz], &reader.paths())?;
    if destination.kind() == Kind::Npz {
        return args.matrix.run(&reader, &destination, args.keep_all, json);
    }
    args.matrix.check_for_table()?;
    let format = TableFormat::of_kind(destination.kind()).unwrap_or(TableFormat::Csv);
    let mut output = destination.open()?;
    let cannot_write = || format!("cannot write {name}");
    let mut table = TableWriter::new(&mut output, format).with_context(cannot_write)?;

    let (mut counts, mut seen, mut written) = (FilterCounts::default(), Seen::default(), Ok(()));
    let summary = reader.read_samples(
        |batch: &mut Batch, samples| batch.add(samples, args.keep_all),
        |Batch { mut rows, keys, left_out }| {
            counts.merge(&left_out);
            let mut keys = keys.into_iter();
            rows.retain(|| {
                let is_kept = args.keep_all || keys.next().is_some_and(|key| seen.insert(key));
                if is_kept {
                    counts.keep();
                } else {
                    counts.add(Exclusion::Repeat);
                }
                is_kept
            });
            written = table.write(rows);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    )?;
    let rows = written.and_then(|()| table.finish()).with_context(cannot_write)?;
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
