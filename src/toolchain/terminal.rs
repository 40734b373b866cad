//! Writing to the terminal without the panics of `println!` when a pipe has closed.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

/// Writes a line of results to standard output, and returns any error.
macro_rules! out {
    ($($argument:tt)*) => {{
        use ::std::io::Write as _;
        writeln!(::std::io::stdout(), $($argument)*)
    }};
}

/// Writes a line of progress or a warning to standard error. There is nowhere to report a failure.
macro_rules! note {
    ($($argument:tt)*) => {{
        use ::std::io::Write as _;
        let _ = writeln!(::std::io::stderr(), $($argument)*);
    }};
}

pub(crate) use {note, out};

/// Writes the one JSON value of a `--json` run.
pub(crate) fn out_json(value: &impl Serialize) -> anyhow::Result<()> {
    let text = serde_json::to_string_pretty(value)?;
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Lays `rows` out in columns. Those numbered in `left` are flush left, and the rest flush right.
pub(crate) fn table(
    left: &[usize],
    rows: impl IntoIterator<Item: IntoIterator<Item: ToString>>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    for row in rows {
        table.add_row(row.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>());
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        let side = if left.contains(&index) { CellAlignment::Left } else { CellAlignment::Right };
        column.set_padding((0, 2)).set_cell_alignment(side);
    }
    table.trim_fmt()
}

/// A gain or loss with its sign, and a bare zero.
pub(crate) fn signed(number: i64) -> String {
    if number == 0 { "0".to_owned() } else { format!("{number:+}") }
}
