//! The `elbowroom-uci` chess engine.

fn main() {}
