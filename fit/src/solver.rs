//! Penalised least squares over a design matrix, with standard errors.
//!
//! The result depends only on the data and the settings, and never on the number of threads.

pub(crate) mod basis;
pub(crate) mod cholesky;
pub(crate) mod combination;
mod constrained;
pub(crate) mod constraints;
mod descent;
pub(crate) mod design;
pub(crate) mod error;
pub(crate) mod exposure;
pub(crate) mod fitter;
mod hessian;
pub(crate) mod holds;
mod least_squares;
pub(crate) mod memory;
mod multipliers;
mod objective;
pub(crate) mod occurrences;
mod penalty;
mod preconditioner;
mod quadratic;
mod region;
pub(crate) mod response;
pub(crate) mod ridge_path;
pub(crate) mod scaling;
pub(crate) mod settings;
pub(crate) mod stage;
#[cfg(test)]
mod tests;
pub(crate) mod ties;
pub(crate) mod uncertainty;
mod working_weights;
