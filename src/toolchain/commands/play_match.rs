//! `elbowroom match`.

mod summary;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use clap::value_parser;
use elbowroom_arena::client::Limit;
use elbowroom_arena::matches::{
    self, Adjudication, Book, MatchError, Openings, Pace, Settings, Side, Sprt, Streak, TimeControl,
};

use crate::engines::{self, Setting};
use crate::inputs::{counted, print_summary};
use crate::outputs::Overwrite;
use crate::progress::{Progress, note_unfinished};
use crate::signals;
use crate::terminal::note;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_OPENING_PLIES: u32 = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A built-in model, a model file, a player (minimax, max-average, ratio, random) or a UCI
    /// program. Results are for this side
    a: String,
    /// Its opponent
    b: String,
    /// Play this many games [default: 100; with --sprt, until there is a verdict]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Write the games, with scores; compressed if the name ends in .zst, .gz or .bz2. A match that
    /// is cut short can then be resumed
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Play this many games at once [default: as many as the cores allow]
    #[arg(short = 'j', long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Chooses the openings, and the moves of random players
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    time_controls: TimeControlArgs,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    starts: Starts,
    #[command(flatten)]
    stops: Stops,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Time")]
struct TimeControlArgs {
    /// The clock, as [MOVES/]SECONDS[+INCREMENT]
    #[arg(long, default_value = "5+0.05", group = "pace")]
    tc: TimeControl,
    /// Search this many nodes for each move, with no clock
    #[arg(long, value_name = "N", group = "pace", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search to this depth for each move, with no clock
    #[arg(long, value_name = "N", group = "pace", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// A's own clock
    #[arg(long, value_name = "TC", group = "pace_a")]
    tc_a: Option<TimeControl>,
    /// A's own nodes
    #[arg(long, value_name = "N", group = "pace_a", value_parser = value_parser!(u64).range(1..))]
    nodes_a: Option<u64>,
    /// A's own depth
    #[arg(long, value_name = "N", group = "pace_a", value_parser = value_parser!(u32).range(1..))]
    depth_a: Option<u32>,
    /// B's own clock
    #[arg(long, value_name = "TC", group = "pace_b")]
    tc_b: Option<TimeControl>,
    /// B's own nodes
    #[arg(long, value_name = "N", group = "pace_b", value_parser = value_parser!(u64).range(1..))]
    nodes_b: Option<u64>,
    /// B's own depth
    #[arg(long, value_name = "N", group = "pace_b", value_parser = value_parser!(u32).range(1..))]
    depth_b: Option<u32>,
    /// Let a side overstep its clock by this much
    #[arg(long, value_name = "MS", default_value_t = 0)]
    time_margin: u32,
    /// A side that takes longer over any answer but a move on a clock has hung [default: a minute,
    /// more for large limits]
    #[arg(long, value_name = "SECONDS", value_parser = engines::seconds)]
    timeout: Option<Duration>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sides")]
struct Engines {
    /// Set a UCI option of both sides, such as Hash=64
    #[arg(long, value_name = "NAME=VALUE", value_parser = engines::setting)]
    option: Vec<Setting>,
    /// Set a UCI option of A
    #[arg(long, value_name = "NAME=VALUE", value_parser = engines::setting)]
    option_a: Vec<Setting>,
    /// Set a UCI option of B
    #[arg(long, value_name = "NAME=VALUE", value_parser = engines::setting)]
    option_b: Vec<Setting>,
    /// Add an argument to A's command line
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    arg_a: Vec<String>,
    /// Add an argument to B's command line
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    arg_b: Vec<String>,
    /// What to call A
    #[arg(long, value_name = "NAME")]
    name_a: Option<String>,
    /// What to call B
    #[arg(long, value_name = "NAME")]
    name_b: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
struct Starts {
    /// Take openings from an EPD or PGN file [default: make them from the seed]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The length of an opening [default: 8; the whole line of a PGN book]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=200))]
    opening_plies: Option<u32>,
    /// Play from the starting position, with no opening
    #[arg(long, conflicts_with_all = ["book", "opening_plies"])]
    startpos: bool,
    /// Play Chess960. A book of Chess960 positions needs no flag
    #[arg(long, conflicts_with = "book")]
    chess960: bool,
    /// A is White in every game, and games are not paired
    #[arg(long)]
    fixed_colours: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Stopping early")]
struct Stops {
    /// Stop once it is clear whether A is E0 or E1 Elo stronger
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true, value_parser = hypotheses)]
    sprt: Option<(f64, f64)>,
    /// How often the test may accept E1 when E0 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// How often the test may accept E0 when E1 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
    /// End a game when both sides agree that one leads by this many centipawns
    #[arg(long, value_name = "CP", value_parser = value_parser!(u32).range(1..))]
    resign: Option<u32>,
    /// They must agree for this many moves each
    #[arg(long, value_name = "N", default_value_t = 3, requires = "resign", value_parser = value_parser!(u32).range(1..))]
    resign_moves: u32,
    /// Draw a game when both sides score it within this many centipawns of level
    #[arg(long, value_name = "CP")]
    draw: Option<u32>,
    /// They must do so for this many moves each, with no capture or pawn move
    #[arg(long, value_name = "N", default_value_t = 8, requires = "draw", value_parser = value_parser!(u32).range(1..))]
    draw_moves: u32,
    /// And the game must be past this move, by its own move number
    #[arg(long, value_name = "N", default_value_t = 40, requires = "draw")]
    draw_after: u32,
    /// Draw a game that is this many moves long
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
}

fn hypotheses(text: &str) -> Result<(f64, f64), &'static str> {
    let numbers = text.split_once(',').map(|(e0, e1)| (e0.trim().parse(), e1.trim().parse()));
    match numbers {
        Some((Ok(elo0), Ok(elo1))) => Ok((elo0, elo1)),
        _ => Err("give two Elo differences, such as 0,5"),
    }
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let settings = args.settings()?;
    let interrupt = signals::interrupt()?;
    let mut progress = Progress::new();
    let mut latest = None;
    let mut warned = 0;
    let result = matches::run(&settings, args.pgn.as_deref(), &interrupt, |standing| {
        let games = standing.tally.games() - standing.resumed;
        if games == 0 {
            note!("Resuming after {}.", counted(standing.resumed, "game"));
        }
        for fault in standing.faults.iter().take(summary::FAULTS_NAMED).skip(warned) {
            progress.warn(&summary::fault(fault));
        }
        warned = standing.faults.len();
        let total = (settings.games < u64::MAX).then(|| settings.games - standing.resumed);
        progress.update(games, total, summary::line(standing, &settings));
        latest = Some(standing.clone());
    });
    drop(progress);

    // Whatever cut the match short, the finished games stand.
    if let Some(standing) = &latest {
        summary::print(standing, &settings, json)?;
        args.pgn.as_deref().inspect(|pgn| note_unfinished(pgn));
    }
    let tally = match result {
        Err(MatchError::Start(error)) => return Err(engines::advise(error)),
        result => result?.tally,
    };
    if tally.games() < settings.games && settings.sprt.and_then(|t| t.verdict(&tally)).is_none() {
        bail!("interrupted after {}", counted(tally.games(), "game"));
    }
    Ok(())
}

impl Args {
    fn settings(&self) -> anyhow::Result<Settings> {
        let Self { time_controls, engines, stops, .. } = self;
        let pace = |tc: Option<TimeControl>, nodes: Option<u64>, depth: Option<u32>| {
            let limit = nodes.map(Limit::Nodes).or(depth.map(Limit::Depth));
            limit.map(Pace::Fixed).or(tc.map(Pace::Timed))
        };
        let shared = pace(None, time_controls.nodes, time_controls.depth)
            .unwrap_or(Pace::Timed(time_controls.tc));
        let pace_a = pace(time_controls.tc_a, time_controls.nodes_a, time_controls.depth_a)
            .unwrap_or(shared);
        let pace_b = pace(time_controls.tc_b, time_controls.nodes_b, time_controls.depth_b)
            .unwrap_or(shared);

        let side =
            |side: &str, options: &[Setting], arguments: &[String], name: Option<&str>, pace| {
                let mut program =
                    engines::resolve(side, arguments, &[&engines.option, options].concat())?;
                if let Some(name) = name {
                    program = program.with_name(name);
                }
                anyhow::Ok(Side { program, pace })
            };
        let sides = [
            side(&self.a, &engines.option_a, &engines.arg_a, engines.name_a.as_deref(), pace_a)?,
            side(&self.b, &engines.option_b, &engines.arg_b, engines.name_b.as_deref(), pace_b)?,
        ];
        let sprt = stops.sprt.map(|(elo0, elo1)| Sprt::new(elo0, elo1, stops.alpha, stops.beta));
        Ok(Settings {
            force: self.overwrite.force,
            games: self.games.unwrap_or(if sprt.is_some() { u64::MAX } else { DEFAULT_GAMES }),
            sprt: sprt.transpose()?,
            openings: self.starts.openings()?,
            paired: !self.starts.fixed_colours,
            seed: self.seed,
            adjudication: Adjudication {
                resign: stops.resign.map(|cp| Streak { centipawns: cp, moves: stops.resign_moves }),
                draw: stops.draw.map(|cp| Streak { centipawns: cp, moves: stops.draw_moves }),
                draw_after_moves: stops.draw_after,
                max_moves: stops.max_moves,
            },
            time_margin: Duration::from_millis(time_controls.time_margin.into()),
            timeout: time_controls.timeout,
            workers: self.workers(&sides),
            sides,
        })
    }

    /// Games at once: by default as many as give every search thread a core.
    fn workers(&self, sides: &[Side]) -> NonZeroUsize {
        let Engines { option, option_a, option_b, .. } = &self.engines;
        let options = option.iter().chain(option_a).chain(option_b);
        let threads = options.filter(|(name, _)| name.eq_ignore_ascii_case("Threads"));
        let threads = threads.filter_map(|(_, value)| value.parse().ok()).fold(1, usize::max);
        let cores = engines::cores().get();
        let fitting = NonZeroUsize::new(cores / threads).unwrap_or(NonZeroUsize::MIN);
        let workers = self.concurrency.unwrap_or(fitting);
        let busy = workers.get().saturating_mul(threads);
        if busy > cores && sides.iter().any(|side| matches!(side.pace, Pace::Timed(_))) {
            note!("warning: {busy} search threads share {cores} cores, so clocks will be unfair");
        }
        workers
    }
}

impl Starts {
    fn openings(&self) -> anyhow::Result<Openings> {
        let Some(path) = &self.book else {
            let plies = self.opening_plies.unwrap_or(DEFAULT_OPENING_PLIES);
            let plies = if self.startpos { 0 } else { plies };
            return Ok(Openings::Generated { plies, chess960: self.chess960 });
        };
        let (book, summary) = Book::read(path, self.opening_plies)?;
        print_summary(&summary);
        Ok(Openings::Book(book))
    }
}
