//! The `elbowroom` toolchain: annotates games, fits models, explains scores and plays matches.

#![deny(clippy::print_stdout, clippy::print_stderr)]

mod assessing;
mod commands;
mod engines;
mod inputs;
mod outputs;
mod position;
mod progress;
mod signals;
mod terminal;

use std::error::Error;
use std::io;
use std::process::ExitCode;

use clap::Parser;
use elbowroom::models;
use elbowroom_fit::regression::FitError;
use elbowroom_games::output::ForeignFile;

use crate::terminal::note;

/// Fits the worth of the squares that chess pieces reach, with no fixed piece values
#[derive(Parser)]
#[command(name = "elbowroom", version)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
    /// Print the result as one JSON value
    #[arg(long, global = true)]
    json: bool,
}

fn main() -> ExitCode {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !elbowroom_games::parquet::is_catching_panics() {
            print_panic(panic);
        }
    }));
    let arguments = Arguments::parse();
    match arguments.command.run(arguments.json) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) if error.chain().any(<dyn Error>::is::<ForeignFile>) => {
            note!("error: {error:#}; choose another name, or pass --force");
            ExitCode::FAILURE
        }
        Err(error) if matches!(error.downcast_ref(), Some(FitError::AllSeen { .. })) => {
            note!("error: {error:#}; use other games, or --holdout 0 for the training error");
            ExitCode::FAILURE
        }
        Err(error) => {
            note!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Whether standard output was closed, as by `| head`. Other broken pipes arrive wrapped in the
/// error of whatever they led to.
fn reader_left(error: &anyhow::Error) -> bool {
    error.chain().count() == 1
        && error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
}
