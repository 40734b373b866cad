//! How large the parts of an input may be. Each limit is far above what real files hold.

/// One game, or one line of a table. Past it the file is refused: its end may never come.
pub(super) const RECORD_BYTES: usize = 16 << 20;
/// One comment.
pub(super) const COMMENT_BYTES: usize = 1 << 20;
/// The main line. The seventy-five-move rule ends any game within 17,697 plies.
pub(super) const PLIES: usize = 20_000;
/// Variations within variations.
pub(super) const NESTING: usize = 1000;
/// The lines that one quoted cell may span.
pub(super) const CELL_LINES: usize = 100;
/// The same where cells hold games, with their tags.
pub(super) const GAME_CELL_LINES: usize = 2000;
/// The columns of a table. A spreadsheet has 16,384.
pub(super) const COLUMNS: usize = 20_000;
/// A Parquet cell that holds a position or a label.
pub(super) const LABEL_BYTES: usize = 64 << 10;
/// One page of each Parquet column that is read, unpacked. Writers aim at 1 MB a page.
pub(super) const PAGE_BYTES: usize = 256 << 20;
/// How far into a file to look for evidence of its conventions.
pub(super) const SURVEY_BYTES: usize = 16 << 20;
/// Scores from here up are engines' codes for mates, tablebase wins and "no value".
pub(super) const CENTIPAWNS: f64 = 19_000.0;
