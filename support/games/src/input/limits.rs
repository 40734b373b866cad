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
/// Scores from here up are engines' codes for mates, tablebase wins and "no value".
pub(super) const CENTIPAWNS: f64 = 19_000.0;
