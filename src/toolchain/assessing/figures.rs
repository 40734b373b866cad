//! Numbers and intervals, as the cells of a table.

use elbowroom_fit::assessment::{Difference, Worth};

/// A table's row, from cells of any types.
macro_rules! row {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}

pub(crate) use row;

pub(crate) fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}

/// Two decimals, or as many as show two digits of a column's small weight.
pub(crate) fn decimals(worth: &Worth) -> usize {
    let size = worth.interval.map_or(0.0, |ends| ends.high - ends.low).max(worth.value.abs());
    if size > 0.0 { (1.0 - size.log10().floor()).clamp(2.0, 12.0) as usize } else { 2 }
}

/// A worth's interval, or why it has none. `status` tells whether it is held or on a bound, and
/// `unit` is the centipawns in a worth of 1.
pub(crate) fn interval(worth: &Worth, status: Option<&str>, unit: f64) -> String {
    let is_scaled = (unit - 1.0).abs() > f64::EPSILON;
    match worth.interval {
        Some(ends)
            if is_scaled && ends.standard_error < 1e-3 && (worth.value - 1.0).abs() < 1e-3 =>
        {
            "the unit".to_owned()
        }
        Some(ends) => format!("{:.2$} to {:.2$}", ends.low, ends.high, decimals(worth)),
        None => status.unwrap_or("-").replace('_', " "),
    }
}

/// The interval of a difference in R².
pub(crate) fn span(difference: &Difference) -> String {
    let ends = difference.low.zip(difference.high);
    ends.map_or("-".to_owned(), |(low, high)| format!("{low:+.5} to {high:+.5}"))
}
