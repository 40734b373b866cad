//! EPD and tuner text.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    elbowroom_fuzz::read(&[b"4k3/8/8/8/8/8/8/R3K3 b - - ", text]);
});
