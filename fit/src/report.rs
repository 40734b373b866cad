//! The report on a fit, as one self-contained HTML page.

mod accuracy;
mod assessment;
mod heat_maps;
mod provenance;
mod training;
mod worth;

pub use elbowroom_pages::PageError as ReportError;
#[cfg(feature = "reexports")]
pub use elbowroom_studies::timeline::{Step, Timeline};

pub use self::assessment::render;
pub use crate::assessment::piece_values::{PieceValue, Spread, piece_values};
