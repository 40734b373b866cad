//! The options: how each is declared, and how its value is read.

use elbowroom_features::{Model, ModelError};

use crate::engine::DEFAULT_HASH_MEGABYTES;
use crate::level::Level;
use crate::player::{Player, SEARCH};
#[cfg(feature = "spsa")]
use crate::search::{Tunable, tunables};

const DEFAULT_OVERHEAD_MS: i64 = 10;
const DEFAULT_ELO: u32 = 1500;

/// Where the engine gets its models.
#[derive(Debug, Clone, Copy)]
pub struct Catalogue {
    /// The name of the model that it starts with.
    pub default: &'static str,
    /// Finds the model that the `Model` option names.
    pub load: fn(&str) -> Result<Model, ModelError>,
}

/// The options that are only read when a search starts.
#[derive(Debug, Clone)]
#[allow(clippy::struct_excessive_bools, reason = "each is an independent option")]
pub(super) struct Options {
    pub(super) multi_pv: usize,
    pub(super) ponder: bool,
    pub(super) overhead_ms: i64,
    pub(super) chess960: bool,
    pub(super) show_wdl: bool,
    pub(super) pruning: bool,
    pub(super) player: Player,
    pub(super) limit_strength: bool,
    pub(super) elo: u32,
    pub(super) quiescence: bool,
    pub(super) mixed: bool,
    pub(super) seed: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            multi_pv: 1,
            ponder: false,
            overhead_ms: DEFAULT_OVERHEAD_MS,
            chess960: false,
            show_wdl: false,
            pruning: true,
            player: Player::Search,
            limit_strength: false,
            elo: DEFAULT_ELO,
            quiescence: true,
            mixed: false,
            seed: None,
        }
    }
}

impl Options {
    /// The classic players have one strength.
    pub(super) fn player(&self) -> Player {
        match (self.player, Level::new(self.elo)) {
            (Player::Search, Some(level)) if self.limit_strength => Player::Level(level),
            (player, _) => player,
        }
    }
}

/// An option with a value that has been checked.
#[derive(Debug, Clone)]
pub(super) enum Setting {
    Hash(usize),
    ClearHash,
    Threads(usize),
    MultiPv(usize),
    Ponder(bool),
    Overhead(i64),
    Chess960(bool),
    ShowWdl(bool),
    SyzygyPath(String),
    Model(String),
    Pruning(bool),
    Player(Player),
    LimitStrength(bool),
    Elo(u32),
    Quiescence(bool),
    Mixed(bool),
    Seed(u64),
    #[cfg(feature = "spsa")]
    Tunable(&'static Tunable, i32),
}

enum Kind {
    /// The default, the least and the most.
    Spin([i64; 3], fn(i64) -> Setting),
    Check(bool, fn(bool) -> Setting),
    Button,
    SyzygyPath,
    Model,
    Player,
    #[cfg(feature = "spsa")]
    Tunable(&'static Tunable),
}

const ELO: [i64; 3] = [DEFAULT_ELO as i64, Level::MIN_ELO as i64, Level::MAX_ELO as i64];

const DECLARED: [(&str, Kind); 17] = [
    (
        "Hash",
        Kind::Spin([DEFAULT_HASH_MEGABYTES as i64, 1, 1 << 20], |n| Setting::Hash(n as usize)),
    ),
    ("Clear Hash", Kind::Button),
    ("Threads", Kind::Spin([1, 1, 1024], |n| Setting::Threads(n as usize))),
    ("MultiPV", Kind::Spin([1, 1, 256], |n| Setting::MultiPv(n as usize))),
    ("Ponder", Kind::Check(false, Setting::Ponder)),
    ("Move Overhead", Kind::Spin([DEFAULT_OVERHEAD_MS, 0, 5000], Setting::Overhead)),
    ("UCI_Chess960", Kind::Check(false, Setting::Chess960)),
    ("UCI_ShowWDL", Kind::Check(false, Setting::ShowWdl)),
    ("UCI_LimitStrength", Kind::Check(false, Setting::LimitStrength)),
    ("UCI_Elo", Kind::Spin(ELO, |n| Setting::Elo(n as u32))),
    ("SyzygyPath", Kind::SyzygyPath),
    ("Model", Kind::Model),
    ("Pruning", Kind::Check(true, Setting::Pruning)),
    ("Player", Kind::Player),
    ("Quiescence", Kind::Check(true, Setting::Quiescence)),
    ("Mixed", Kind::Check(false, Setting::Mixed)),
    ("Seed", Kind::Spin([0, 0, i32::MAX as i64], |n| Setting::Seed(n as u64))),
];

fn declared() -> impl Iterator<Item = (&'static str, Kind)> {
    let options = DECLARED.into_iter();
    #[cfg(feature = "spsa")]
    let options = options.chain(tunables().map(|tunable| (tunable.name, Kind::Tunable(tunable))));
    options
}

/// The `option` lines that answer `uci`.
pub(super) fn declarations(default_model: &str) -> Vec<String> {
    let spin =
        |[default, min, max]: [i64; 3]| format!("spin default {default} min {min} max {max}");
    let declare = |(name, kind): (&str, Kind)| {
        let rest = match kind {
            Kind::Spin(range, _) => spin(range),
            #[cfg(feature = "spsa")]
            Kind::Tunable(tunable) => spin(tunable.range()),
            Kind::Check(default, _) => format!("check default {default}"),
            Kind::Button => "button".to_owned(),
            Kind::SyzygyPath => "string default <empty>".to_owned(),
            Kind::Model => format!("string default {default_model}"),
            // Not a combo: python-chess reads `var max-average` as a maximum, logs an exception, and
            // then refuses the value.
            Kind::Player => format!("string default {SEARCH}"),
        };
        format!("option name {name} type {rest}")
    };
    declared().map(declare).collect()
}

impl Setting {
    /// Names, and values from a list, ignore case. The error is for the user.
    pub(super) fn parse(name: &str, value: &str) -> Result<Self, String> {
        let Some((name, kind)) = declared().find(|known| known.0.eq_ignore_ascii_case(name)) else {
            return Err(format!("there is no option called {name:?}"));
        };
        let refuse = |expected: &str| format!("{name} must be {expected}, not {value:?}");
        let text = if value == "<empty>" { String::new() } else { value.to_owned() };
        let number = |[_, min, max]: [i64; 3]| {
            let number = value.parse().ok().filter(|number| (min..=max).contains(number));
            number.ok_or_else(|| refuse(&format!("a whole number from {min} to {max}")))
        };
        match kind {
            Kind::Spin(range, make) => number(range).map(make),
            #[cfg(feature = "spsa")]
            Kind::Tunable(tunable) => Ok(Self::Tunable(tunable, number(tunable.range())? as i32)),
            Kind::Check(_, make) => {
                value.to_ascii_lowercase().parse().map(make).map_err(|_| refuse("true or false"))
            }
            Kind::Button => Ok(Self::ClearHash),
            Kind::SyzygyPath => Ok(Self::SyzygyPath(text)),
            Kind::Model => Ok(Self::Model(text)),
            Kind::Player => value.parse().map(Self::Player).map_err(|e| format!("{name}: {e}")),
        }
    }
}
