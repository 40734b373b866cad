//! The speed of `find`.

fn main() {}
