//! Keeps a spreadsheet from taking a cell for a formula.

use std::borrow::Cow;

/// A cell's bytes, after an apostrophe if a spreadsheet would compute them. A number is left alone.
pub fn as_text(cell: &[u8]) -> Cow<'_, [u8]> {
    let is_number =
        || str::from_utf8(cell).is_ok_and(|text| text.replace(',', ".").parse::<f64>().is_ok());
    match cell {
        [b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r', _, ..] if !is_number() => {
            [b"'", cell].concat().into()
        }
        _ => cell.into(),
    }
}
