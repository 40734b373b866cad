//! Writes self-contained HTML pages: the report on a fit, and the story of a game.

mod accuracy;
mod assessment;
pub(crate) mod chart;
mod heat_maps;
pub(crate) mod page;
mod piece_values;
mod provenance;
mod timeline;
mod training;
mod worth;

pub use self::assessment::render;
pub use self::piece_values::{PieceValue, Spread, piece_values};
pub use self::timeline::{Step, Timeline};

/// A page could not be made.
#[derive(Debug, thiserror::Error)]
#[error("cannot draw the page: {cause}")]
pub struct ReportError {
    cause: String,
}

impl ReportError {
    fn new(cause: impl std::fmt::Display) -> Self {
        Self { cause: format!("{cause:#}") }
    }
}
