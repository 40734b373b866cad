//! How much one request may ask for. docs/board.md states each limit.

use std::time::Duration;

/// A request's body: a PGN file, or a model.
pub(crate) const BODY_BYTES: usize = 16 << 20;
/// The wait for a request's head, and again for its body.
pub(crate) const REQUEST_TIME: Duration = Duration::from_secs(30);
/// The moves of a game, with its variations.
pub(crate) const PLIES: usize = 20_000;
/// The moves of a game that is reviewed.
pub(crate) const REVIEWED_PLIES: usize = 1000;
/// The games of an opened file that are offered.
pub(crate) const GAMES: usize = 2000;
/// The search of one position.
pub(crate) const SEARCH_SECONDS: f64 = 60.0;
/// The best lines of one position.
pub(crate) const LINES: usize = 5;
/// A review, or a search of games.
pub(crate) const JOB_TIME: Duration = Duration::from_mins(5);
/// A review of one player's games.
pub(crate) const PLAYER_TIME: Duration = Duration::from_hours(6);
/// The searches that run at once, over all tabs.
pub(crate) const SEARCHES: usize = 16;
/// The model files that are kept. The page sends again one that has been dropped.
pub(crate) const MODEL_FILES: usize = 8;
