//! Tags and movetext.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| elbowroom_fuzz::read(&[b"[Event \"?\"]\n", text]));
