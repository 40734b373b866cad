//! Fitting speed and memory.

fn main() {}
