//! Whole files, starting from CSV and JSON Lines.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| elbowroom_fuzz::read(&[text]));
