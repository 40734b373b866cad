//! Writing to the terminal. Nothing here panics when a pipe has closed, as `println!` does, and
//! no text that passes through can steer the terminal.

use std::fmt::Write as _;
use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

/// Writes a line of results to standard output, and returns any error.
macro_rules! out {
    () => { $crate::terminal::out!("") };
    ($($argument:tt)*) => {
        $crate::terminal::write_lines(::std::io::stdout(), &format!($($argument)*))
    };
}

/// Writes a line of progress or a warning to standard error. There is nowhere to report a failure.
macro_rules! note {
    () => { $crate::terminal::note!("") };
    ($($argument:tt)*) => {{
        let _ = $crate::terminal::write_lines(::std::io::stderr(), &format!($($argument)*));
    }};
}

pub(crate) use {note, out};

/// Control characters, and those that turn the direction of the text after them.
fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with a mark in place of each character that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(steers, "\u{fffd}")
}

pub(crate) fn write_lines(mut stream: impl Write, text: &str) -> io::Result<()> {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    stream.write_all((lines.join("\n") + "\n").as_bytes())
}

/// Writes the program's own coloured text, which must hold none of a user's.
pub(crate) fn out_styled(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// Writes the one JSON value of a `--json` run. A reader of it gets every character back.
pub(crate) fn out_json(value: &impl Serialize) -> anyhow::Result<()> {
    let mut text = String::new();
    for character in serde_json::to_string_pretty(value)?.chars() {
        // JSON itself escapes only those below the space.
        if character > ' ' && steers(character) {
            write!(text, "\\u{:04x}", u32::from(character))?;
        } else {
            text.push(character);
        }
    }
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
        table.add_row(row.into_iter().map(|cell| printable(&cell.to_string())).collect::<Vec<_>>());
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

/// A command for the user to type, with this program named as it was started. It need not be on
/// `PATH`, as under `cargo run`.
pub(crate) fn command<'a>(arguments: impl IntoIterator<Item = &'a str>) -> String {
    let program = std::env::args_os().next().unwrap_or_default();
    let quoted = |word: &str| match shlex::try_quote(word) {
        // Quotes would make PowerShell take a program's path for text.
        Ok(quoted) if cfg!(unix) || word.contains(' ') => quoted.into_owned(),
        _ => word.to_owned(),
    };
    let arguments = arguments.into_iter().map(|word| format!(" {}", quoted(word)));
    quoted(&program.to_string_lossy()) + &arguments.collect::<String>()
}
