//! Learns from chess games: readers, annotation, datasets, regression, reports and matches.

pub mod annotate;
pub mod assessment;
pub mod client;
pub mod dataset;
pub mod diagram;
pub mod find;
pub mod input;
pub mod matches;
pub mod output;
pub mod regression;
pub mod report;
pub mod selfplay;
pub mod slater;
pub mod table;
