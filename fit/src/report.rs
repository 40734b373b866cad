//! Writes self-contained HTML pages: the report on a fit, and the story of a game.

mod accuracy;
mod assessment;
mod heat_maps;
mod piece_values;
mod provenance;
mod timeline;
mod training;
mod worth;

pub use elbowroom_pages::PageError as ReportError;

pub use self::assessment::render;
pub use self::piece_values::{PieceValue, Spread, piece_values};
pub use self::timeline::{Step, Timeline};
