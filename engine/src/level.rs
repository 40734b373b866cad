//! Weaker play: a short search, and a choice by lot among the lines that it finds nearly as good.
//!
//! A level never plays a move that its own search knows to be much worse than the best. So its
//! large mistakes are all things that it did not see.

use elbowroom_rules::after;
use shakmaty::{Chess, Position};

use crate::search::RootMove;
use crate::search::score::is_decisive;

/// How a level plays.
#[derive(Clone, Copy)]
struct Handicap {
    nodes: f64,
    lines: f64,
    /// A line that is this many hundredths of a pawn behind is e times less likely to be played.
    temperature: f64,
}

const ELO_STEP: u32 = 400;
/// From [`Level::MIN_ELO`] up, an [`ELO_STEP`] apart. `just levels` measures the steps.
const ANCHORS: [Handicap; 6] = [
    Handicap { nodes: 100.0, lines: 6.0, temperature: 100.0 },
    Handicap { nodes: 450.0, lines: 5.0, temperature: 40.0 },
    Handicap { nodes: 900.0, lines: 4.0, temperature: 25.0 },
    Handicap { nodes: 1750.0, lines: 3.0, temperature: 18.0 },
    Handicap { nodes: 3400.0, lines: 2.0, temperature: 12.0 },
    Handicap { nodes: 11_000.0, lines: 2.0, temperature: 6.0 },
];
/// No line is played that is more than this many temperatures behind.
const MAX_LOSS: f64 = 3.0;
/// From this level up, a bare king is hunted at [`MATING_ELO`] or better.
const KNOWS_THE_MATES: u32 = 1200;
const MATING_ELO: u32 = 2400;

/// A strength to play at. The numbers are spaced as Elo is in games between levels, and are not
/// human ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u32);

impl Level {
    /// The weakest level's number.
    pub const MIN_ELO: u32 = 800;
    /// The strongest level's number.
    pub const MAX_ELO: u32 = Self::MIN_ELO + ELO_STEP * (ANCHORS.len() as u32 - 1);

    /// The level of this number, if it is from [`Self::MIN_ELO`] to [`Self::MAX_ELO`].
    pub fn new(elo: u32) -> Option<Self> {
        (Self::MIN_ELO..=Self::MAX_ELO).contains(&elo).then_some(Self(elo))
    }

    /// The level's number.
    pub fn elo(self) -> u32 {
        self.0
    }

    /// The level to play `position` at. Mating a bare king is learned by rote, and so is done well
    /// by people who do little else well.
    pub(crate) fn at(self, position: &Chess) -> Self {
        let is_hunt = !position.them().more_than_one();
        if is_hunt && self.0 >= KNOWS_THE_MATES { Self(self.0.max(MATING_ELO)) } else { self }
    }

    /// The geometric blend of the anchors on either side.
    fn blend(self, field: fn(Handicap) -> f64) -> f64 {
        let steps = f64::from(self.0 - Self::MIN_ELO) / f64::from(ELO_STEP);
        let [below, above] = [steps.floor(), steps.ceil()].map(|at| field(ANCHORS[at as usize]));
        below * (above / below).powf(steps.fract())
    }

    pub(crate) fn nodes(self) -> u64 {
        self.blend(|handicap| handicap.nodes).round() as u64
    }

    pub(crate) fn lines(self) -> usize {
        self.blend(|handicap| handicap.lines).round() as usize
    }

    /// The index of the line to play, among `lines` of one depth with the best first. `unit` is
    /// the loaded model's pawn, roughly.
    pub(crate) fn pick(self, lines: &[RootMove], unit: i32, lots: &mut fastrand::Rng) -> usize {
        let temperature = self.blend(|handicap| handicap.temperature) * f64::from(unit) / 100.0;
        let score = |line: &RootMove| line.shown_score().0;
        // A mate is played by the shortest way, or put off for the longest.
        if lines.first().is_none_or(|best| is_decisive(score(best))) {
            return 0;
        }
        let losses = lines.iter().take(self.lines()).map(|line| score(&lines[0]) - score(line));
        let losses = losses.map(|loss| f64::from(loss) / temperature);
        let odds: Vec<f64> =
            losses.take_while(|&loss| loss <= MAX_LOSS).map(|loss| (-loss).exp()).collect();
        let mut lot = lots.f64() * odds.iter().sum::<f64>();
        let drawn = odds.iter().position(|odds| {
            lot -= odds;
            lot < 0.0
        });
        drawn.unwrap_or(0)
    }
}

/// Drops the lines that seem to win but stalemate at once, which a search of one ply cannot see.
pub(crate) fn drop_stalemates(lines: &mut Vec<RootMove>, position: &Chess) {
    let is_sound = |line: &RootMove| {
        let next = line.pv.first().and_then(|mv| mv.legal_in(position));
        line.shown_score().0 <= 0 || !next.is_some_and(|mv| after(position, mv).is_stalemate())
    };
    if lines.iter().any(is_sound) {
        lines.retain(is_sound);
    }
}
