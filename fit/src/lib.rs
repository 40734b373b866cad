//! Learns weights: a [`dataset`] of quiet positions goes through [`regression`] to a model, its
//! [`assessment`] and a [`report`].
//!
//! ```
//! use elbowroom_features::FeatureSet;
//! use elbowroom_fit::dataset::Dataset;
//! use elbowroom_fit::regression::{Settings, fit};
//! use elbowroom_games::{Options, Reader, Source};
//!
//! let table = b"fen,cp\n4k3/8/8/8/8/8/P7/4K3 w - -,90\n4k3/8/8/8/8/8/PP6/4K3 w - -,180\n";
//! let source = Source::Bytes { name: "pawns.csv".into(), bytes: table.into() };
//! let dataset = Dataset::read(&Reader::new(vec![source], Options::default()), 1000, usize::MAX)?;
//! let (model, _) = fit(&dataset, &Settings::new(FeatureSet::Material), &|_, _| {})?;
//! assert_eq!(model.centipawns_per_unit().round(), 90.0, "a pawn");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod assessment;
mod calibration;
pub mod comparison;
pub mod dataset;
pub mod extract;
mod predictor;
pub mod regression;
pub mod report;
mod rounding;
mod solver;
pub mod training;
mod training_games;
pub mod tuning;

pub use predictor::Predictor;
