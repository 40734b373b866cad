//! Scoring and search speed on each code path.

fn main() {}
