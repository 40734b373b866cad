//! Drives the real `elbowroom-uci` as a GUI would. No test needs the machine to be fast.

mod commands;
mod endings;
mod engine;
mod go;
mod levels;
#[cfg(target_os = "linux")]
mod limits;
mod options;
mod outside_client;
mod players;
mod positions;
mod reply;
mod streams;
mod tables;
