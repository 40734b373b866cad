//! Learns weights: datasets, regression, assessment and the report.

pub mod assessment;
pub mod dataset;
mod reexports;
pub mod regression;
pub mod report;

pub use reexports::*;
