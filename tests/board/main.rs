//! Drives `elbowroom serve` over HTTP. The page itself is driven by `tests/browser`.

#![cfg(feature = "toolchain")]

mod command;
mod games;
mod guards;
mod positions;
mod searches;
mod server;
