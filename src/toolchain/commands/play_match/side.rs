//! Turns what a user calls a side into a program to start.

use std::env;
use std::path::Path;

use anyhow::Context;
use elbowroom_fit::client::{Program, StartError};

const PLAYERS: [&str; 3] = ["minimax", "max-average", "random"];
const MODELS: [&str; 5] = ["full", "blind", "six", "hand", "shannon"];

/// A UCI option, as `NAME=VALUE`.
pub(crate) type Setting = (String, String);

pub(crate) fn setting(text: &str) -> Result<Setting, &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as Hash=64")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// A built-in model, a model file, a player or a UCI program, with `options` set in order.
pub(crate) fn resolve(side: &str, options: &[Setting]) -> anyhow::Result<Program> {
    let program = if PLAYERS.contains(&side) {
        own_engine(side)?.with_option("Player", side)
    } else if MODELS.contains(&side) {
        own_engine(side)?.with_option("Model", side)
    } else {
        Program::find(Path::new(side))?
    };
    Ok(options.iter().fold(program, |program, (name, value)| program.with_option(name, value)))
}

fn own_engine(name: &str) -> anyhow::Result<Program> {
    let path = env::current_exe().context("cannot find this program's own file")?;
    let _ = StartError::NoStockfish;
    Ok(Program::find(&path)?.with_argument("uci").with_name(name))
}
