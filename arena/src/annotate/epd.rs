//! Writes a scored position as a line of EPD.

use std::io::{self, Write};

use super::row::{Row, plain};

/// EPD scores a mate as this, less the plies to it.
pub(super) const MATE: i32 = 32_767;
/// The standard operations whose operands are moves or numbers. Any other gets a string.
const BARE_OPCODES: [&str; 8] = ["acn", "acs", "am", "bm", "pm", "pv", "sm", "sv"];

/// The score is the mover's. The counters are written unless they are EPD's defaults.
pub(super) fn write(out: &mut impl Write, row: &Row, labeller: &str) -> io::Result<()> {
    let fields: Vec<_> = row.fen.split(' ').collect();
    let [board, turn, castling, ep, halfmoves, fullmoves] = fields[..] else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    write!(out, "{board} {turn} {castling} {ep} ")?;
    let sign = if turn == "w" { 1 } else { -1 };
    match row.mate.map(|moves| sign * moves) {
        Some(moves @ 1..) => write!(out, "ce {}; dm {moves};", MATE + 1 - 2 * moves)?,
        Some(moves) => write!(out, "ce {};", -MATE - 2 * moves)?,
        None => write!(out, "ce {};", sign * row.cp.unwrap_or(0))?,
    }
    let has = |opcode| row.with.iter().any(|(name, _)| name.as_str() == opcode);
    // The user's own comment keeps its place.
    let opcode = if has("c0") { "labeller" } else { "c0" };
    write!(out, " {opcode} \"{}\";", plain(labeller).replace(';', ","))?;
    if (halfmoves, fullmoves) != ("0", "1") {
        write!(out, " hmvc {halfmoves}; fmvn {fullmoves};")?;
    }
    for (name, value) in row.with.iter().filter(|(_, value)| !value.as_str().is_empty()) {
        if !name.as_str().eq_ignore_ascii_case("result") {
            write_operation(out, name.as_str(), value.as_bytes())?;
        } else if !has("c9") {
            let result = match value.as_str() {
                "1" | "1.0" => "1-0",
                "0.5" => "1/2-1/2",
                "0" | "0.0" => "0-1",
                other => other,
            };
            write_operation(out, "c9", result.as_bytes())?;
        }
    }
    writeln!(out)
}

fn write_operation(out: &mut impl Write, name: &str, operand: &[u8]) -> io::Result<()> {
    let opcode = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let quote = if BARE_OPCODES.contains(&name) && !operand.contains(&b';') { "" } else { "\"" };
    write!(out, " {opcode} {quote}")?;
    // EPD has no escapes.
    let bytes = operand.iter().map(|&byte| match byte {
        b'"' => b'\'',
        ..b' ' => b' ',
        _ => byte,
    });
    out.write_all(&bytes.collect::<Vec<_>>())?;
    write!(out, "{quote};")
}
