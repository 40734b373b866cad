//! Writing to the terminal without the panics of `println!` when a pipe has closed.

use std::io::{self, Write};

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
