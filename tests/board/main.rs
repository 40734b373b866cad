//! Drives `elbowroom serve` over HTTP. The page itself is driven by `board/tests`.

#![cfg(feature = "toolchain")]

mod command;
mod games;
mod guards;
mod positions;
mod searches;
mod server;
