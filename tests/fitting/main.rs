//! `fit` and `score`, on generated games whose true weights are known.
#![cfg(feature = "toolchain")]

mod command;
mod experiments;
mod faults;
mod games;
mod intervals;
mod recovery;
mod scoring;
mod selection;
