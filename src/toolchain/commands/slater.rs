//! `elbowroom slater`.

use std::io;
use std::path::PathBuf;

use elbowroom_games::output::Kind;
use elbowroom_studies::slater::{self, Comparison, Mean, MoveMeans, Settings, Statistics};
use serde::Serialize;

use crate::inputs::{GameArgs, print_summary};
use crate::outputs::{self, Overwrite};
use crate::terminal::{note, out, out_json, table};

/// The table of winners and losers has a row for every so many moves.
const MOVES_A_ROW: u32 = 5;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// PGN files or folders, compressed or not; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Count only this event. Give the whole Event tag, with * for any text; may be repeated
    #[arg(long, value_name = "NAME")]
    event: Vec<String>,
    /// Leave out this event; may be repeated
    #[arg(long, value_name = "NAME")]
    exclude_event: Vec<String>,
    /// Measure the position after Black's move of this number
    #[arg(long = "move", value_name = "N", default_value_t = Settings::default().at_move,
        value_parser = clap::value_parser!(u32).range(1..))]
    at_move: u32,
    /// Follow winners and losers in the games that were won by this move
    #[arg(long, value_name = "N", default_value_t = Settings::default().decided_by,
        value_parser = clap::value_parser!(u32).range(1..))]
    decided_by: u32,
    /// Write a page of plots
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Serialize)]
struct Output<'a> {
    #[serde(flatten)]
    statistics: &'a Statistics,
    comparison: Vec<Comparison>,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let author = args.overwrite.by("slater");
    let reader = args.games.reader(&args.inputs);
    let page = outputs::optional(args.report.as_deref(), &[Kind::Html], &reader.paths(), author)?;
    let settings = Settings {
        events: args.event.clone(),
        excluded_events: args.exclude_event.clone(),
        at_move: args.at_move,
        decided_by: args.decided_by,
    };
    let (statistics, summary) = slater::measure(&reader, &settings)?;
    print_summary(&summary);
    if statistics.slope.is_none() {
        note!(
            "warning: no line can be fitted: it needs games that are level after move {} and differ in M",
            args.at_move
        );
    }
    if let Some(page) = page {
        page.write(statistics.to_html()?.as_bytes())?;
    }
    if json {
        return out_json(&Output {
            statistics: &statistics,
            comparison: statistics.beside_slater(),
        });
    }
    print_comparison(&statistics)?;
    print_bands(&statistics)?;
    Ok(print_course(&statistics)?)
}

fn print_comparison(statistics: &Statistics) -> io::Result<()> {
    let at_move = statistics.settings.at_move;
    let unfinished = match statistics.unfinished_games {
        0 => String::new(),
        games => format!(" ({games} left out with no result)"),
    };
    out!(
        "Games: {}{unfinished}. Reaching Black's move {at_move}: {}. With level material there: {}.",
        statistics.games,
        statistics.measured_games,
        statistics.level_games
    )?;
    if let Some((slope, intercept)) = statistics.slope.zip(statistics.intercept) {
        let sign = if slope < 0.0 { '-' } else { '+' };
        let error = statistics.slope_error.map(|error| format!(" (standard error {error:.2})"));
        out!("f(P) = {intercept:.3} {sign} {:.2} M{}", slope.abs(), error.unwrap_or_default())?;
    }
    out!("f(P) is the mean result, from -1 to +1. M = (W - B)/(W + B), in legal moves.")?;

    let paper = if at_move == Settings::default().at_move { "" } else { "(at move 20)" };
    let mut rows = vec![["", "These games", "Slater", paper].map(String::from)];
    for row in statistics.beside_slater() {
        let [value, slater, verdict] = row.cells();
        rows.push([row.figure.to_owned(), value, slater, verdict]);
    }
    out!("\n{}", table(&[0, 3], rows))?;
    out!("± is one standard error. His figure agrees when it is inside the 95% interval.")
}

fn print_bands(statistics: &Statistics) -> io::Result<()> {
    if statistics.bands.is_empty() {
        return Ok(());
    }
    let mut rows = vec![["M", "Games", "1-0", "Draws", "0-1", "f(P)"].map(String::from)];
    for band in &statistics.bands {
        let counts = [band.value.games, band.white_wins, band.draws, band.black_wins];
        let [games, won, drawn, lost] = counts.map(|count| count.to_string());
        rows.push([format!("{:+.1}", band.m), games, won, drawn, lost, with_error(band.value, 2)]);
    }
    out!("\nResults of the level games\n{}", table(&[5], rows))
}

fn print_course(statistics: &Statistics) -> io::Result<()> {
    let games = statistics.decided_games;
    let decided_by = statistics.settings.decided_by;
    out!("\nMean mobility in games won by move {decided_by}: {games} games (Slater had 78)")?;
    if statistics.by_move.is_empty() {
        return Ok(());
    }
    let mut rows = vec![["Move", "Games", "Winners", "Losers", "Lead"].map(String::from)];
    for &MoveMeans { number, winners, losers, lead } in &statistics.by_move {
        if number == 1 || number.is_multiple_of(MOVES_A_ROW) {
            let [winners, losers] = [winners, losers].map(|mean| format!("{mean:.1}"));
            rows.push([
                number.to_string(),
                lead.games.to_string(),
                winners,
                losers,
                with_error(lead, 1),
            ]);
        }
    }
    out!("{}", table(&[4], rows))
}

fn with_error(mean: Mean, places: usize) -> String {
    let error = mean.error.map(|error| format!(" ± {error:.places$}"));
    format!("{:>+5.places$}{}", mean.mean, error.unwrap_or_default())
}
