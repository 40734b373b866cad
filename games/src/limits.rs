//! How large the parts of an input may be. Each limit is far above what real files hold.

/// One game, or one line of a table. Past it the file is refused: its end may never come.
pub(crate) const RECORD_BYTES: usize = 16 << 20;
/// One comment.
pub(crate) const COMMENT_BYTES: usize = 1 << 20;
/// The main line. The seventy-five-move rule ends any game within 17,697 plies.
pub(crate) const PLIES: usize = 20_000;
/// Variations within variations.
pub(crate) const NESTING: usize = 1000;
/// The lines that one quoted cell may span.
pub(crate) const CELL_LINES: usize = 100;
/// The same where cells hold games, with their tags.
pub(crate) const GAME_CELL_LINES: usize = 2000;
/// The columns of a table. A spreadsheet has 16,384.
pub(crate) const COLUMNS: usize = 20_000;
/// A Parquet cell that holds a position or a label.
pub(crate) const LABEL_BYTES: usize = 64 << 10;
/// One page of each Parquet column that is read, unpacked. Writers aim at 1 MB a page.
pub(crate) const PAGE_BYTES: usize = 256 << 20;
/// How far into a file to look for evidence of its conventions.
pub(crate) const SURVEY_BYTES: usize = 16 << 20;
/// Scores from here up are engines' codes for mates, tablebase wins and "no value".
pub(crate) const CENTIPAWNS: f64 = 19_000.0;
/// How many rows show what a file's columns hold.
pub(crate) const ROWS_SAMPLED: usize = 2000;
/// The usual size of a chunk, and the amount of text that a file is recognised by.
pub(crate) const CHUNK_BYTES: usize = 256 << 10;
