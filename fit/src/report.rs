//! The report on a fit, as one self-contained HTML page.

mod accuracy;
mod assessment;
mod comparison;
mod heat_maps;
mod provenance;
mod questions;
mod training;
mod worth;

pub use elbowroom_pages::PageError as ReportError;
#[cfg(feature = "reexports")]
pub use elbowroom_studies::timeline::{Step, Timeline};

pub use self::assessment::{render, render_fit};
pub use self::comparison::render_contest;
pub use crate::assessment::piece_values::{PieceValue, Spread, piece_values};
