//! The value of a position in which one side has a bare king, and how a turn combines such values.

use std::cmp::Ordering;

use super::solution::{Distance, Value};

/// A smaller chance is raised to this, so that neither it nor a product of two rounds to zero and
/// passes for a certainty.
const LEAST_CHANCE: f64 = 1e-150;

/// How the game will end. Both chances are kept, because either can be too small to survive being
/// taken from 1.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Wdl {
    /// The chance that the bare king is mated.
    mate: f64,
    draw: f64,
    /// The plies to each mate, weighted by its chance.
    weighted_plies: f64,
}

/// How the side on move picks its move.
#[derive(Clone, Copy)]
pub(super) enum Policy {
    Attack,
    Defend,
    Random,
}

impl Wdl {
    pub(super) const MATE: Self = Self { mate: 1.0, draw: 0.0, weighted_plies: 0.0 };
    pub(super) const DRAW: Self = Self { mate: 0.0, draw: 1.0, weighted_plies: 0.0 };

    /// The same prospect seen from one ply before.
    pub(super) fn one_ply_earlier(self) -> Self {
        Self { weighted_plies: self.weighted_plies + self.mate, ..self }
    }

    /// Orders by the odds of mate and then its nearness, with the attacker's preference greater.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let odds = (self.mate * other.draw).total_cmp(&(other.mate * self.draw));
        odds.then_with(|| other.weighted_plies.total_cmp(&self.weighted_plies))
    }

    pub(super) fn value(self, for_attacker: bool) -> Value {
        let (win, loss) = if for_attacker { (self.mate, 0.0) } else { (0.0, self.mate) };
        let distance = (self.mate > 0.0).then(|| Distance::Mate(self.weighted_plies / self.mate));
        Value { win, draw: self.draw, loss, distance }
    }
}

impl Policy {
    /// A position's prospect from those after its moves. With no moves it is stalemate.
    pub(super) fn back_up(self, options: impl ExactSizeIterator<Item = Wdl>) -> Wdl {
        let chosen = match self {
            Self::Attack => options.max_by(Wdl::compare),
            Self::Defend => options.min_by(Wdl::compare),
            Self::Random => mean(options),
        };
        chosen.map_or(Wdl::DRAW, Wdl::one_ply_earlier)
    }
}

fn mean(options: impl ExactSizeIterator<Item = Wdl>) -> Option<Wdl> {
    let count = options.len() as f64;
    let sum = options.reduce(|a, b| Wdl {
        mate: a.mate + b.mate,
        draw: a.draw + b.draw,
        weighted_plies: a.weighted_plies + b.weighted_plies,
    })?;
    let chance = |sum: f64| if sum > 0.0 { (sum / count).max(LEAST_CHANCE) } else { 0.0 };
    Some(Wdl {
        mate: chance(sum.mate),
        draw: chance(sum.draw),
        weighted_plies: sum.weighted_plies / count,
    })
}
