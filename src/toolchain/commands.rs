//! One module for each subcommand: its arguments, progress and wording.

mod annotate;
mod compare;
mod datagen;
mod dossier;
mod eval;
mod explain;
mod export;
mod extract;
mod find;
mod fit;
mod play_match;
mod review;
mod sample;
mod score;
mod selfplay;
mod serve;
mod slater;
mod solve;
mod weak;

use crate::models;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Fit a model's weights to scored games and write it as JSON
    Fit(Box<fit::Args>),
    /// Measure a model's error on any scored data
    Score(Box<score::Args>),
    /// Tell whether one model predicts better than another, and where they differ
    Compare(Box<compare::Args>),
    /// Write a model's weights as C, Rust, Python or CSV
    Export(Box<export::Args>),
    /// Write the counts of each scored position as CSV, Parquet or a sparse matrix
    Extract(Box<extract::Args>),
    /// Print the static score of a position, in centipawns from White's side
    Eval(Box<eval::Args>),
    /// Show where a score comes from, and what each move nets
    Explain(Box<explain::Args>),
    /// Find a game's inaccuracies, mistakes and blunders, and say why
    Review(Box<review::Args>),
    /// Open a board in the browser: see the squares, review a game, play the engine
    Serve(Box<serve::Args>),
    /// Score games or positions with Stockfish
    Annotate(Box<annotate::Args>),
    /// Make labelled positions in bulk, to train a network on
    Datagen(Box<datagen::Args>),
    /// Play varied games to learn from
    Selfplay(Box<selfplay::Args>),
    /// Draw varied, quiet positions from games, for `annotate` to score
    Sample(Box<sample::Args>),
    /// Play two models or engines against each other
    Match(Box<play_match::Args>),
    /// Find the exact value and best move of a small ending
    Solve(Box<solve::Args>),
    /// Repeat Slater's mobility statistics on a collection of games
    Slater(Box<slater::Args>),
    /// List a position's weak squares and pins
    Weak(Box<weak::Args>),
    /// Search games in a player's words: "good knight against bad bishop"
    Find(Box<find::Args>),
    /// Show which weaknesses a player concedes and exploits
    Dossier(Box<dossier::Args>),
    /// Speak UCI, as `elbowroom-uci` does. Matches start their sides with this
    #[command(hide = true)]
    Uci,
}

impl Command {
    pub(crate) fn run(&self, json: bool) -> anyhow::Result<()> {
        match self {
            Self::Fit(args) => fit::run(args, json),
            Self::Score(args) => score::run(args, json),
            Self::Compare(args) => compare::run(args, json),
            Self::Export(args) => export::run(args, json),
            Self::Extract(args) => extract::run(args, json),
            Self::Eval(args) => eval::run(args, json),
            Self::Explain(args) => explain::run(args, json),
            Self::Review(args) => review::run(args, json),
            Self::Serve(args) => serve::run(args, json),
            Self::Annotate(args) => annotate::run(args, json),
            Self::Datagen(args) => datagen::run(args, json),
            Self::Selfplay(args) => selfplay::run(args, json),
            Self::Sample(args) => sample::run(args, json),
            Self::Match(args) => play_match::run(args, json),
            Self::Solve(args) => solve::run(args, json),
            Self::Slater(args) => slater::run(args, json),
            Self::Weak(args) => weak::run(args, json),
            Self::Find(args) => find::run(args, json),
            Self::Dossier(args) => dossier::run(args, json),
            Self::Uci => Ok(elbowroom_engine::serve(models::CATALOGUE)?),
        }
    }
}

/// The help of every `--model`.
fn model_help() -> String {
    format!("A built-in model ({}) or a model file", models::NAMES.join(", "))
}
