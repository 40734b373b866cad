//! Turns what a user calls a side into a program to start.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow};
use elbowroom_arena::client::{Program, StartError};
use elbowroom_engine::classic_players;

use crate::models;

/// A UCI option, as `NAME=VALUE`.
pub(crate) type Setting = (String, String);

pub(crate) fn setting(text: &str) -> Result<Setting, &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as Hash=64")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// A built-in model, a model file, a player or a UCI program, with `options` set in order.
pub(crate) fn resolve(
    side: &str,
    arguments: &[String],
    options: &[Setting],
) -> anyhow::Result<Program> {
    let path = Path::new(side);
    let program = if classic_players().any(|name| name == side) {
        own_engine(side, options)?.with_option("Player", side)
    } else if models::NAMES.contains(&side) || is_model_file(path) {
        models::load(side)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        own_engine(&name, options)?.with_option("Model", side)
    } else {
        Program::find(path).map_err(|error| match error {
            StartError::NotFound(_) => anyhow!(
                "{error}. Nor is it a model file, a built-in model ({}) or a player ({})",
                models::NAMES.join(", "),
                classic_players().collect::<Vec<_>>().join(", ")
            ),
            error => error.into(),
        })?
    };
    let program = arguments.iter().fold(program, |program, text| program.with_argument(text));
    Ok(options.iter().fold(program, |program, (name, value)| program.with_option(name, value)))
}

fn own_engine(name: &str, options: &[Setting]) -> anyhow::Result<Program> {
    // An engine that is given a bad model keeps the one it had, and the wrong side would play.
    for (_, model) in options.iter().filter(|(name, _)| name.eq_ignore_ascii_case("Model")) {
        models::load(model)?;
    }
    let path = env::current_exe().context("cannot find this program's own file")?;
    Ok(Program::find(&path)?.with_argument("uci").with_name(name))
}

/// Whether a file is named or begins like JSON.
fn is_model_file(path: &Path) -> bool {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    }
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        || start.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{')
}
