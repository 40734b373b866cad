//! `selfplay`, `annotate` and `match`, driven through the real binary.

#![cfg(feature = "toolchain")]

mod annotate;
mod matches;
mod mock;
mod sandbox;
mod selfplay;
mod stockfish;
