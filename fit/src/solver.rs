//! Penalised least squares over a design matrix, with standard errors.
//!
//! The result depends only on the data and the settings, and never on the number of threads.
//!
//! linfa-linear solves a small linear fit from its rows. The other fits run argmin's L-BFGS,
//! preconditioned by a Gauss-Newton Hessian from a sample of rows, with one block for the plain
//! terms and blocks for each kind's corrections. A large fit stops when a Newton step promises less
//! than a millionth of the loss. Its rows are kept as the changes from one position of a game to
//! the next.
//!
//! Bounds and ties need sequential quadratic programming. Each step is the exact constrained
//! minimum of a quadratic model, which starts from the same Hessian and takes BFGS updates.

pub(crate) mod basis;
pub(crate) mod cholesky;
pub(crate) mod combination;
mod constrained;
pub(crate) mod constraints;
pub(crate) mod descent;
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
mod order;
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
