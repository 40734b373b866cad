//! `elbowroom export`: weights as source code.

use std::io::{self, Write};

use elbowroom_fit::tuning::{Language, listed};

use crate::assessing::sparse;
use crate::terminal::{note, out_json};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  elbowroom export tuned.json --to c > weights.h")]
pub(crate) struct Args {
    /// A model file, a built-in linear model, or a JSON or CSV list of names and values
    model: String,
    /// The language. Tapered C uses a macro S(opening, ending), which you define
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    to: To,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum To {
    C,
    Rust,
    Python,
    Csv,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let export = sparse::load(&args.model)?.export(match args.to {
        To::C => Language::C,
        To::Rust => Language::Rust,
        To::Python => Language::Python,
        To::Csv => Language::Csv,
    })?;
    if json {
        return out_json(&export);
    }
    io::stdout().write_all(export.source.as_bytes())?;
    note!("Rounding moves no weight by more than {:.2} centipawns.", export.largest_change);
    match export.r2_probability {
        Some([exact, rounded]) => {
            note!("It takes the R² that the fit measured from {exact:.5} to {rounded:.5}.");
        }
        None => note!(
            "To measure what that costs, export --to csv and `compare` the two on an .npz or a trace."
        ),
    }
    if !export.renamed.is_empty() {
        let renamed: Vec<_> =
            export.renamed.iter().map(|(old, new)| format!("{old:?} is {new}")).collect();
        note!("Some names had to change: {}.", listed(&renamed));
    }
    if export.gaps > 0 {
        note!("{} places of the arrays have no weight, and are 0.", export.gaps);
    }
    Ok(())
}
