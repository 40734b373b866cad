//! The comment after each move of a legal game.

#![no_main]

libfuzzer_sys::fuzz_target!(|comment: &[u8]| {
    elbowroom_fuzz::read(&[b"1. e4 {", comment, b"} e5 {", comment, b"} *"]);
});
