//! Lines sent to our engine, and lines that another engine sends us.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let line = String::from_utf8_lossy(bytes);
    elbowroom_engine::fuzz_line(&line);
    elbowroom_fuzz::engine_line::Line::parse(&line);
});
