//! How busy `annotate` keeps its engines.

fn main() {}
