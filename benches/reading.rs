//! Reading speed and memory, beside `zstd -dc` and pgn-reader.

fn main() {}
