//! `fit` and `score`, on generated games whose true weights are known.
#![cfg(feature = "toolchain")]

mod bounds;
mod columns;
mod command;
mod comparing;
mod experiments;
mod faults;
mod games;
mod intervals;
mod labellers;
mod network;
mod questions;
mod recovery;
mod scoring;
mod selection;
mod tuning;
mod unseen;
