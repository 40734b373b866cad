//! What to read, and how to take it.

use serde::Serialize;
use shakmaty::Color;

/// Filters and overrides. The default reads everything, as its notation says.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Options {
    /// Stop at the first bad game or row instead of skipping it.
    pub strict: bool,
    /// Stop after this many positions, or this many games where whole games are read.
    pub limit: Option<u64>,
    /// Whose side the scores are written from.
    pub side: Option<Side>,
    /// What the scores are written in.
    pub unit: Option<Unit>,
    /// Both players must be rated at least this.
    pub min_rating: Option<u32>,
    /// Both players must be rated at most this.
    pub max_rating: Option<u32>,
    /// The time controls to keep. None listed keeps all.
    pub speeds: Vec<Speed>,
    /// The first ply to keep. The usual starting position is ply 0.
    pub min_ply: Option<u32>,
    /// The last ply to keep.
    pub max_ply: Option<u32>,
    /// Whether to read scores or results.
    pub labels: Labels,
}

impl Options {
    pub(crate) fn filters_ratings(&self) -> bool {
        self.min_rating.is_some() || self.max_rating.is_some()
    }

    pub(crate) fn keeps_rating(&self, rating: u32) -> bool {
        within(rating, self.min_rating, self.max_rating)
    }

    pub(crate) fn keeps_ply(&self, ply: u32) -> bool {
        within(ply, self.min_ply, self.max_ply)
    }
}

fn within(value: u32, least: Option<u32>, most: Option<u32>) -> bool {
    least.is_none_or(|least| value >= least) && most.is_none_or(|most| value <= most)
}

/// The side for which a written score is positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// White.
    White,
    /// Black.
    Black,
    /// The side to move in the position that is scored.
    Mover,
}

impl Side {
    pub(crate) fn color(self, turn: Color) -> Color {
        match self {
            Self::White => Color::White,
            Self::Black => Color::Black,
            Self::Mover => turn,
        }
    }
}

/// The numbers that stand for a win, a draw and a loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResultScale {
    /// 1, 0.5 and 0, or a probability between them.
    #[default]
    Points,
    /// 1, 0 and −1.
    Signed,
    /// 2, 1 and 0.
    HalfPoints,
}

/// The unit of a written score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    /// `0.29`.
    Pawns,
    /// `29`.
    Centipawns,
    /// An engine's internal units, so many to a pawn.
    PerPawn(u32),
}

impl Unit {
    pub(crate) fn to_centipawns(self, value: f64) -> f64 {
        match self {
            Self::Pawns => value * 100.0,
            Self::Centipawns => value,
            Self::PerPawn(units) => value * 100.0 / f64::from(units),
        }
    }
}

/// Which labels to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Labels {
    /// Scores, but results from a list of positions that has only those.
    #[default]
    Auto,
    /// Scored positions only.
    Scores,
    /// Every position whose game has a result. Scores are ignored.
    Results,
}

/// Lichess's classes of time control, by the base time plus forty increments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    /// Under 30 seconds.
    UltraBullet,
    /// Under 3 minutes.
    Bullet,
    /// Under 8 minutes.
    Blitz,
    /// Under 25 minutes.
    Rapid,
    /// Under 6 hours.
    Classical,
    /// Longer, or with no clock.
    Correspondence,
}

impl Speed {
    /// The class of this name, as Lichess and Chess.com spell it.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "ultrabullet" => Self::UltraBullet,
            "bullet" => Self::Bullet,
            "blitz" => Self::Blitz,
            "rapid" => Self::Rapid,
            "classical" => Self::Classical,
            "correspondence" | "daily" => Self::Correspondence,
            _ => return None,
        })
    }

    /// Classes a `TimeControl` tag, such as `180+2` or `40/7200:3600`, by its first period.
    pub(crate) fn of(time_control: &str) -> Option<Self> {
        if time_control == "-" {
            return Some(Self::Correspondence);
        }
        let seconds = Self::standard_seconds(time_control);
        Some(match seconds.or_else(|| Self::typed_seconds(time_control))? {
            ..30.0 => Self::UltraBullet,
            30.0..180.0 => Self::Bullet,
            180.0..480.0 => Self::Blitz,
            480.0..1500.0 => Self::Rapid,
            1500.0..21_600.0 => Self::Classical,
            _ => Self::Correspondence,
        })
    }

    /// The base time plus forty increments.
    fn standard_seconds(time_control: &str) -> Option<f64> {
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|n| n.is_finite());
        let period = time_control.split(':').next()?;
        let (base, increment) = period.split_once('+').unwrap_or((period, "0"));
        let base = match base.split_once('/') {
            Some((moves, seconds)) => number(seconds)? * (40.0 / number(moves)?).max(1.0),
            None => number(base)?,
        };
        Some(base + 40.0 * number(increment)?)
    }

    /// The same for `90 min + 30 sec`, `G/90+30`, `G/25;d5`, `15'+10"` or `2 hours`.
    fn typed_seconds(time_control: &str) -> Option<f64> {
        let text = time_control.trim().to_lowercase();
        let game_in = text.strip_prefix("g/").or(text.strip_prefix('g'));
        let text = game_in.unwrap_or(&text);
        let is_digit = |c: char| c.is_ascii_digit();
        let (base, rest) = text.split_at(text.find(|c| !is_digit(c)).unwrap_or(text.len()));
        let unit = match rest.trim_start().chars().next() {
            Some('h') => 3600.0,
            Some('m' | '\'' | '’') => 60.0,
            _ if game_in.is_some() => 60.0,
            Some('s') => 1.0,
            _ => return None,
        };
        let added = rest.rsplit_once(['+', ';']).map_or("", |(_, added)| added);
        let increment = added.split(|c| !is_digit(c)).find_map(|digits| digits.parse().ok());
        Some(base.parse::<f64>().ok()? * unit + 40.0 * increment.unwrap_or(0.0))
    }
}
