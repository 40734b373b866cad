//! Whole files: tables of positions and of games in CSV, JSON and Parquet, `.plain`, PGN and tar.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| elbowroom_fuzz::read(&[text]));
