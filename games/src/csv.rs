//! Delimited text, as programs and spreadsheets save it.

mod read;
mod write;

pub(crate) use self::read::{Dialect, Records, split};
pub use self::write::as_text;

/// The trimmed cells of a small list with no labels, each row with its line's number. The last row
/// tells the delimiter, since a title may have none.
pub fn plain_rows(text: &str) -> Vec<(usize, Vec<String>)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let last = text.lines().rfind(|line| line.contains(char::is_alphanumeric)).unwrap_or_default();
    let cuts = |&delimiter: &char| split(last, delimiter).is_some_and(|cells| cells.len() > 1);
    let delimiter = ['\t', ';', ',', ' '].into_iter().find(cuts).unwrap_or(',');
    let cells = |line: &str| {
        let cells =
            split(line, delimiter).unwrap_or_else(|| vec![crate::table::Cell::Text(line.into())]);
        cells.into_iter().map(|cell| cell.into_text().trim().to_owned()).collect()
    };
    (1..).zip(text.lines().map(cells)).collect()
}
