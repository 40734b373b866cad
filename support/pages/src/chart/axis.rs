//! An axis whose ticks fall on round numbers, or on named categories.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

use crate::page::fixed;

const MOST_TICKS: usize = 7;

#[derive(Clone, Debug)]
pub(super) struct Axis {
    range: Range<f64>,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// An axis that holds every one of the finite `values`.
    pub(super) fn around(values: impl Iterator<Item = f64>) -> Self {
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        let mut whole = true;
        for value in values {
            low = low.min(value);
            high = high.max(value);
            whole &= value.fract() == 0.0;
        }
        if low > high {
            low = 0.0;
            high = 1.0;
        } else if high - low <= 1e-9 * high.abs().max(1e-3) {
            let room = (0.1 * high.abs()).max(if whole { 1.0 } else { 0.01 });
            low -= room;
            high += room;
        }
        let margin = 0.04 * (high - low);
        let range = low - margin..high + margin;

        let mut ticks = RangedCoordf64::from(range.clone()).key_points(MOST_TICKS);
        ticks.retain(|tick| !whole || (tick - tick.round()).abs() < 1e-6);
        let step = if let [first, second, ..] = ticks[..] { second - first } else { 1.0 };
        let decimals = (-(step.log10() + 1e-3).floor()).max(0.0) as usize;
        let ticks = ticks.into_iter().map(|tick| (tick, fixed(tick, decimals))).collect();
        Self { range, ticks }
    }

    /// An axis with one name at each of 0, 1, 2 and so on.
    pub(super) fn of_names(names: &[String]) -> Self {
        Self {
            range: -0.5..names.len() as f64 - 0.5,
            ticks: (0..).map(f64::from).zip(names.iter().cloned()).collect(),
        }
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let share = (value - self.range.start) / (self.range.end - self.range.start);
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        self.ticks.iter().map(|(tick, _)| *tick).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|(tick, _)| tick.total_cmp(value).is_eq());
        tick.map(|(_, label)| label.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> Vec<String> {
        Axis::around(values.iter().copied()).ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels(&[-0.21, 0.33]), ["−0.2", "−0.1", "0.0", "0.1", "0.2", "0.3"]);
        assert_eq!(labels(&[1.0, 3.0]), ["1", "2", "3"]);
    }

    #[test]
    fn one_value_or_none_still_makes_an_axis() {
        assert_eq!(labels(&[5.0]), ["4", "5", "6"]);
        assert_eq!(labels(&[]), ["0", "1"]);
    }
}
