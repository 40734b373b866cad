//! The arguments that name an engine, and the program that they stand for.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, anyhow};
use elbowroom_arena::client::{EngineFault, Limit, Program, StartError};
use elbowroom_engine::classic_players;

use crate::models;

/// The engine that scores positions.
#[derive(clap::Args)]
pub(crate) struct Labeller {
    /// A UCI program, a built-in model, a model file or a player
    #[arg(long, default_value = "stockfish")]
    engine: String,
    /// Set one of the engine's UCI options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = setting)]
    options: Vec<Setting>,
    /// Add an argument to the engine's command line
    #[arg(long = "arg", value_name = "TEXT", allow_hyphen_values = true)]
    arguments: Vec<String>,
    /// Run this many engines at once
    #[arg(short = 'j', long, value_name = "N", default_value_t = cores())]
    pub(crate) workers: NonZeroUsize,
    /// Give up on an engine that takes longer than this to answer [default: a minute, more for large limits]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
}

impl Labeller {
    pub(crate) fn program(&self) -> anyhow::Result<Program> {
        self.program_of(&self.engine)
    }

    /// Another engine, with the same options and arguments.
    pub(crate) fn program_of(&self, side: &str) -> anyhow::Result<Program> {
        resolve(side, &self.arguments, &self.options)
    }
}

/// That engine, and how hard it looks.
#[derive(clap::Args)]
pub(crate) struct Searcher {
    #[command(flatten)]
    pub(crate) labeller: Labeller,
    /// Search this many nodes in each position
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Search to this depth instead
    #[arg(long, value_name = "N", conflicts_with = "nodes", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
}

impl Searcher {
    pub(crate) fn limit(&self) -> Limit {
        self.depth.map_or(Limit::Nodes(self.nodes), Limit::Depth)
    }
}

pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 1000000")
}

/// A UCI option, as `NAME=VALUE`.
pub(crate) type Setting = (String, String);

pub(crate) fn setting(text: &str) -> Result<Setting, &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as Hash=64")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// A built-in model, a model file, a player or a UCI program, with `options` set in order.
pub(crate) fn resolve(
    side: &str,
    arguments: &[String],
    options: &[Setting],
) -> anyhow::Result<Program> {
    let player = classic_players().find(|name| name.eq_ignore_ascii_case(side));
    let side = player.or(models::builtin(side)).unwrap_or(side);
    let path = Path::new(side);
    let program = if player.is_some() {
        own_engine(side, options)?.with_option("Player", side)
    } else if models::NAMES.contains(&side) || is_model_file(path) {
        models::load(side)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        own_engine(&name, options)?.with_option("Model", side)
    } else {
        Program::find(path).map_err(|error| match error {
            StartError::NotFound(_) => anyhow!(
                "{error}. Nor is it a model file, a built-in model ({}) or a player ({})",
                models::NAMES.join(", "),
                classic_players().collect::<Vec<_>>().join(", ")
            ),
            error => error.into(),
        })?
    };
    let program = arguments.iter().fold(program, |program, text| program.with_argument(text));
    Ok(options.iter().fold(program, |program, (name, value)| program.with_option(name, value)))
}

fn own_engine(name: &str, options: &[Setting]) -> anyhow::Result<Program> {
    // An engine that is given a bad model keeps the one it had, and the wrong side would play.
    for (_, model) in options.iter().filter(|(name, _)| name.eq_ignore_ascii_case("Model")) {
        models::load(model)?;
    }
    let path = env::current_exe().context("cannot find this program's own file")?;
    Ok(Program::find(&path)?.with_argument("uci").with_name(name))
}

/// An error about an engine, with the flags that would mend it.
pub(crate) fn advise(error: StartError) -> anyhow::Error {
    let advice = match &error {
        StartError::Unusable {
            fault: EngineFault::IgnoredLimit { limit: Limit::Nodes(_), .. },
            ..
        } => "use --depth, or in a match a clock (--tc)",
        StartError::Unusable { fault: EngineFault::IgnoredLimit { .. }, .. } => {
            "use --nodes, or in a match a clock (--tc)"
        }
        StartError::Unusable { fault: EngineFault::NoStaticScore, .. } => {
            "use Stockfish, or --depth 1 in place of --static"
        }
        StartError::Workers { .. } => "lower -j",
        StartError::Spawn { cause, .. } if is_exhaustion(cause) => "lower -j",
        _ => return error.into(),
    };
    anyhow!("{error}; {advice}")
}

/// Whether the system has run out of memory, processes or file descriptors.
fn is_exhaustion(cause: &io::Error) -> bool {
    const TOO_MANY_OPEN_FILES: i32 = 24;
    matches!(cause.kind(), io::ErrorKind::OutOfMemory | io::ErrorKind::WouldBlock)
        || cfg!(unix) && cause.raw_os_error() == Some(TOO_MANY_OPEN_FILES)
}

/// Whether a file is named or begins like JSON.
fn is_model_file(path: &Path) -> bool {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    }
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        || start.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{')
}
