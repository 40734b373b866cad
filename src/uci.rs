//! The `elbowroom-uci` chess engine.

use std::io::{self, Write};
use std::process::ExitCode;

use elbowroom::models;
use elbowroom_engine::Catalogue;

const USAGE: &str = "\
A UCI chess engine with no fixed piece values.

Usage: elbowroom-uci
           Speak UCI on standard input and output.
       elbowroom-uci bench [DEPTH] [portable|avx2|avx512|neon] [MODEL]
           Search fixed positions, and print the nodes and the speed.";

/// The model that `make EVALFILE=...` builds in, which is then the default.
#[cfg(evalfile)]
const CATALOGUE: Catalogue = Catalogue {
    default: "evalfile",
    load: |name| match name {
        "evalfile" => elbowroom_features::Model::from_json(include_bytes!(env!("EVALFILE"))),
        _ => models::load(name),
    },
};
#[cfg(not(evalfile))]
const CATALOGUE: Catalogue = models::CATALOGUE;

fn main() -> ExitCode {
    let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let arguments: Vec<String> = arguments.collect();
    let outcome = match arguments.first().map(String::as_str) {
        None => elbowroom_engine::serve(CATALOGUE),
        Some("bench") => elbowroom_engine::run_bench(CATALOGUE, &arguments[1..]),
        Some("--help" | "-h") => writeln!(io::stdout(), "{USAGE}"),
        Some("--version" | "-V") => {
            writeln!(io::stdout(), "elbowroom-uci {}", env!("CARGO_PKG_VERSION"))
        }
        Some(other) => Err(io::Error::other(format!("unknown argument {other:?}\n\n{USAGE}"))),
    };
    if let Err(error) = outcome {
        let _ = writeln!(io::stderr(), "error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
