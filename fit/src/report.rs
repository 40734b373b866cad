//! The report on a fit, as one self-contained HTML page.

mod accuracy;
mod assessment;
mod comparison;
mod heat_maps;
mod provenance;
mod questions;
mod training;
mod tuning;
mod worth;

pub use self::assessment::{render, render_fit};
pub use self::comparison::render_comparison;
pub use self::tuning::render_tuning;
