//! The arguments that say what to read, and the summary of what was read.

use std::path::PathBuf;
use std::sync::Mutex;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use elbowroom_games::{
    Advice, FileSummary, Format, Labels, Options, Progress, Reader, ResultScale, Side, Source,
    Speed, Summary, Unit,
};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::terminal::{note, printable};

/// Which games to read.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct GameArgs {
    /// Stop at the first bad game or row, instead of skipping and counting it
    #[arg(long)]
    strict: bool,
    /// Stop after N positions (N games, for a command that reads whole games)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Keep games in which both players are rated at least this
    #[arg(long, value_name = "ELO")]
    min_rating: Option<u32>,
    /// Keep games in which both players are rated at most this
    #[arg(long, value_name = "ELO")]
    max_rating: Option<u32>,
    /// Keep games at these time controls, separated by commas
    #[arg(long, value_delimiter = ',', value_parser = one_of(SPEEDS))]
    speed: Vec<Speed>,
}

/// Which labelled positions to read, and how to take their labels.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct SampleArgs {
    #[command(flatten)]
    games: GameArgs,
    /// Keep positions from this ply on; the starting position is ply 0
    #[arg(long, value_name = "PLY")]
    min_ply: Option<u32>,
    /// Keep positions up to this ply
    #[arg(long, value_name = "PLY")]
    max_ply: Option<u32>,
    /// The side that the scores are written from, whatever their notation says; `mover` is the
    /// side to move in the scored position
    #[arg(long, value_parser = one_of(SIDES))]
    side: Option<Side>,
    /// The unit that the scores are written in, whatever their notation says: pawns, centipawns
    /// (or cp), or the number of units in a pawn
    #[arg(long, value_parser = parse_unit)]
    unit: Option<Unit>,
    /// The side that results are written from, where they are numbers
    #[arg(long, value_name = "SIDE", value_parser = one_of(SIDES))]
    result_side: Option<Side>,
    /// The numbers for a win, a draw and a loss: points (1, 0.5, 0), signed (1, 0, -1) or
    /// half-points (2, 1, 0)
    #[arg(long, value_name = "SCALE", value_parser = one_of(SCALES))]
    result_scale: Option<ResultScale>,
    /// What to learn from; `auto` takes scores, or results from a list of positions with no scores
    #[arg(long, default_value = "auto", value_parser = one_of(LABELS))]
    labels: Labels,
}

const SPEEDS: &[(&str, Speed)] = &[
    ("ultrabullet", Speed::UltraBullet),
    ("bullet", Speed::Bullet),
    ("blitz", Speed::Blitz),
    ("rapid", Speed::Rapid),
    ("classical", Speed::Classical),
    ("correspondence", Speed::Correspondence),
];
const SIDES: &[(&str, Side)] =
    &[("white", Side::White), ("black", Side::Black), ("mover", Side::Mover)];
const UNITS: &[(&str, Unit)] =
    &[("pawns", Unit::Pawns), ("centipawns", Unit::Centipawns), ("cp", Unit::Centipawns)];
const SCALES: &[(&str, ResultScale)] = &[
    ("points", ResultScale::Points),
    ("signed", ResultScale::Signed),
    ("half-points", ResultScale::HalfPoints),
];
const LABELS: &[(&str, Labels)] =
    &[("auto", Labels::Auto), ("scores", Labels::Scores), ("results", Labels::Results)];

fn parse_unit(text: &str) -> Result<Unit, &'static str> {
    let named = UNITS.iter().find(|(name, _)| *name == text).map(|&(_, unit)| unit);
    let numbered = || text.parse().ok().filter(|&units| units > 0).map(Unit::PerPawn);
    named.or_else(numbered).ok_or("give pawns, centipawns or a whole number above zero")
}

fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |given| {
        choices.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("unknown")
    })
}

impl GameArgs {
    pub(crate) fn options(&self) -> Options {
        Options {
            strict: self.strict,
            limit: self.limit,
            min_rating: self.min_rating,
            max_rating: self.max_rating,
            speeds: self.speed.clone(),
            ..Options::default()
        }
    }

    pub(crate) fn reader(&self, paths: &[PathBuf]) -> Reader {
        reader(paths, self.options())
    }

    pub(crate) fn reader_or_famous(&self, paths: &[PathBuf]) -> Reader {
        if !paths.is_empty() {
            return self.reader(paths);
        }
        note!("No input was named, so this reads the famous games that are built in.");
        Reader::new(vec![famous_games()], self.options())
    }
}

impl SampleArgs {
    /// Whether no flag filters the positions or says how to take their labels.
    pub(crate) fn is_default(&self) -> bool {
        let options = Options { strict: false, ..self.options() };
        serde_json::json!(options) == serde_json::json!(Options::default())
            && self.result_side.is_none()
            && self.result_scale.is_none()
    }

    pub(crate) fn options(&self) -> Options {
        let Self { min_ply, max_ply, side, unit, labels, .. } = *self;
        Options { side, unit, min_ply, max_ply, labels, ..self.games.options() }
    }

    pub(crate) fn reader(&self, paths: &[PathBuf]) -> Reader {
        reader(paths, self.options()).with_results(self.result_side, self.result_scale)
    }
}

/// A few games for a command to show when it is given none.
pub(crate) fn famous_games() -> Source {
    let bytes = include_bytes!("../../datasets/famous.pgn");
    Source::Bytes { name: "famous.pgn".into(), bytes: bytes.into() }
}

/// Words the reader's advice as flags.
fn flag_for(advice: Advice) -> String {
    fn pass<T: PartialEq>(flag: &str, choices: &[(&str, T)], value: &T) -> String {
        let name = choices.iter().find(|(_, choice)| choice == value).map_or("", |(name, _)| name);
        format!("pass --{flag} {name}")
    }
    match advice {
        Advice::Side(side) => pass("side", SIDES, &side),
        Advice::Unit(Unit::PerPawn(units)) => format!("pass --unit {units}"),
        Advice::Unit(unit) => pass("unit", UNITS, &unit),
        Advice::ResultSide(side) => pass("result-side", SIDES, &side),
        Advice::ResultScale(scale) => pass("result-scale", SCALES, &scale),
        Advice::UseResults => "pass --labels results".to_owned(),
        Advice::Annotate => "`elbowroom annotate` adds scores".to_owned(),
        other => other.to_string(),
    }
}

/// A reader that shows its progress if standard error is a terminal.
fn reader(paths: &[PathBuf], options: Options) -> Reader {
    let sources = paths.iter().cloned().map(Source::Path).collect();
    let shown: Mutex<Option<ProgressBar>> = Mutex::new(None);
    Reader::new(sources, options).with_wording(flag_for).with_progress(move |progress| {
        let Ok(mut shown) = shown.lock() else { return };
        if progress.finished {
            shown.take().inspect(ProgressBar::finish_and_clear);
            return;
        }
        let bar = shown.get_or_insert_with(|| progress_bar(progress));
        bar.set_position(progress.bytes);
        bar.set_message(match progress.positions {
            0 => counted(progress.games, "game"),
            positions => counted(positions, "position"),
        });
    })
}

fn progress_bar(progress: Progress) -> ProgressBar {
    let (bar, template) = match progress.total_bytes {
        Some(total) => (ProgressBar::new(total), "Reading {bar:30} {msg}, {eta} left"),
        None => (ProgressBar::no_length(), "Reading {bytes} at {bytes_per_sec}, {msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()))
}

/// "1 game", "11,013 games".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// Past this many files, only `--json` lists them all.
const FILES_SHOWN: usize = 30;

/// Tells on standard error what was read, and what was not.
pub(crate) fn print_summary(summary: &Summary) {
    for file in summary.files.iter().take(FILES_SHOWN) {
        note!("{}", describe(file));
    }
    if summary.files.len() > FILES_SHOWN {
        note!("… and {}", counted((summary.files.len() - FILES_SHOWN) as u64, "more file"));
    }
    if summary.files.len() > 1 {
        note!("In all: {}", amount(summary.games, summary.positions));
    }
    if summary.stopped_early {
        note!("Stopped early; any further input was not read.");
    }
    if !summary.skipped.is_empty() {
        note!("Skipped:");
    }
    for (cause, &count) in &summary.skipped {
        note!("{:>11}  {cause}", HumanCount(count).to_string());
    }
    for example in &summary.examples {
        note!("  {}", printable(example));
    }
    for warning in &summary.warnings {
        note!("warning: {}", printable(warning));
    }
}

fn describe(file: &FileSummary) -> String {
    let mut parts = vec![file.format.to_string()];
    let notations: Vec<String> = file.notations.iter().map(ToString::to_string).collect();
    if !file.labellers.is_empty() {
        parts.push(format!("labels from {}", file.labellers.join(" and ")));
    } else if !notations.is_empty() {
        parts.push(format!("labels from {}", notations.join(" and ")));
    }
    parts.push(match (file.format, file.games, file.positions) {
        (Format::Pgn, 0, _) => "no usable games".to_owned(),
        (_, games, positions) => amount(games, positions),
    });
    printable(&format!("{}: {}", file.name, parts.join(", ")))
}

fn amount(games: u64, positions: u64) -> String {
    match (games, positions) {
        (0, _) => counted(positions, "position"),
        (_, 0) => counted(games, "game"),
        _ => format!("{} in {}", counted(positions, "position"), counted(games, "game")),
    }
}
