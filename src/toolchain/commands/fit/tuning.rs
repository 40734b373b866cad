//! `fit` on the terms of anybody's evaluation.

use std::io;
use std::path::Path;

use elbowroom_fit::report::render_tuning;
use elbowroom_fit::tuning::{Settings, Status, Tuning, listed};
use elbowroom_games::output::Destination;
use serde_json::json;

use super::{Args, spinner, tell, write_model};
use crate::assessing::figures::{row, span};
use crate::assessing::sparse::{print_errors, print_left_out, read};
use crate::inputs::counted;
use crate::terminal::{command, note, out, out_json, table};

const MOVED: usize = 10;
const COLLINEAR: usize = 8;

pub(super) fn run(
    args: &Args,
    mut settings: Settings,
    output: &Destination,
    report: Option<&Destination>,
    json: bool,
) -> anyhow::Result<()> {
    settings.intervals = json || report.is_some();
    let mut matrix = read(&args.inputs, &args.data, &settings.choice, settings.start.as_slice())?;
    let spinner = spinner();
    let tuned = Tuning::run(&mut matrix, &settings, &|stage| tell(&spinner, stage, None));
    spinner.finish_and_clear();
    print_left_out(&matrix);
    let tuning = tuned?;
    anyhow::ensure!(
        tuning.training.converged,
        "the fit has not converged in {} iterations, so nothing is written; raise --max-iterations or --ridge",
        settings.max_iterations
    );
    let page = report.map(|_| render_tuning(&tuning)).transpose()?;
    let path = write_model(&tuning.predictor.to_json(), output, args.output.is_some())?;
    if let Some((report, page)) = report.zip(page) {
        report.write(page.as_bytes())?;
        note!("Wrote the report {}.", report.path().display());
    }
    tuning.warnings.iter().for_each(|warning| note!("warning: {warning}"));
    if output.is_stdout() || report.is_some_and(Destination::is_stdout) {
        return Ok(());
    } else if json {
        let mut value = json!(tuning);
        value["output"] = path.to_string_lossy().into();
        return out_json(&value);
    }
    Ok(print(&tuning, &path)?)
}

fn print(tuning: &Tuning, path: &Path) -> io::Result<()> {
    let Tuning { metrics, training, .. } = tuning;
    let sizes = |errors: &elbowroom_fit::tuning::Errors| {
        format!("{} of {}", counted(errors.positions, "position"), counted(errors.games, "game"))
    };
    let labels = match training.result_share {
        0.0 => "scores",
        1.0 => "results",
        _ => "blended scores and results",
    };
    out!(
        "Tuned {} to the {labels} of {}.",
        counted(tuning.weights.len() as u64, "weight"),
        sizes(&training.error)
    )?;
    out!("The L2 penalty is {}, and the logistic constant {}.\n", training.ridge, training.scale)?;
    out!(
        "{} {}:",
        if tuning.is_held_out { "Held out," } else { "Not held out," },
        sizes(&metrics["model"])
    )?;
    let names = [("start", "start"), ("model", "tuned"), ("rounded", "tuned and rounded")];
    print_errors(names.into_iter().filter_map(|(key, name)| Some((name, metrics.get(key)?))))?;
    if let Some(gain) = &tuning.gain {
        out!("The gain in R² is {:+.5}, with a 95% interval of {}.", gain.estimate, span(gain))?;
    }
    let moved = tuning.most_moved(MOVED).into_iter().map(|it| {
        row![it.name, format!("{:.1}", it.start), format!("{:.1}", it.centipawns), it.games]
    });
    out!(
        "\n{}\n",
        table(&[0], [row!["Moved most", "before", "after", "games"]].into_iter().chain(moved))
    )?;
    for (heading, names) in [
        ("Never seen, so left at their start", tuning.terms(Status::Unseen)),
        ("Too rare to trust", tuning.terms(Status::Rare)),
        ("Held", tuning.terms(Status::Held)),
        ("Could be dropped", tuning.droppable.clone()),
    ] {
        if !names.is_empty() {
            out!("{heading}: {}.", listed(&names))?;
        }
    }
    for names in tuning.collinear.iter().take(COLLINEAR) {
        let what = if names.len() == 1 { "the level of the table" } else { "their shares" };
        out!("Collinear, so the penalty settles {what}: {}.", listed(names))?;
    }
    if tuning.collinear.len() > COLLINEAR {
        out!("--report lists {} more such groups.", tuning.collinear.len() - COLLINEAR)?;
    }
    let path = path.to_string_lossy();
    out!(
        "\nWrote {path}. To get the weights as code:\n  {}",
        command(["export", &path, "--to", "c"])
    )
}
