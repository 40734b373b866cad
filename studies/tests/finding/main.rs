//! `find` and the dossier, through the library.

mod dossier;
mod episodes;
mod grammar;
mod motifs;

use std::fmt::Write;

use elbowroom_games::{Options, Reader, Source};
use elbowroom_studies::find::{Hit, Search};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Position};

fn reader(pgn: &str) -> Reader {
    let source = Source::Bytes { name: "games.pgn".into(), bytes: pgn.as_bytes().to_vec().into() };
    Reader::new(vec![source], Options { strict: true, ..Options::default() })
}

fn hits(query: &str, pgn: &str) -> Vec<Hit> {
    let query = query.parse().unwrap_or_else(|error| panic!("{error}"));
    Search::new(query).run(&reader(pgn)).unwrap().0.hits
}

/// The hits' squares, best first.
fn squares(query: &str, pgn: &str) -> String {
    hits(query, pgn).iter().map(|hit| hit.square().to_string()).collect::<Vec<_>>().join(" ")
}

/// A game from a placement of the pieces, with White to make move 20.
fn from(placement: &str, moves: &str) -> String {
    format!("[FEN \"{placement} w - - 0 20\"]\n\n{moves} *\n\n")
}

/// Random moves, with a taste for captures so that the board empties.
fn random_moves(start: &Chess, plies: usize, random: &mut fastrand::Rng) -> Vec<Move> {
    let mut position = start.clone();
    let mut moves = Vec::new();
    while let Some(any) = random.choice(position.legal_moves()).filter(|_| moves.len() < plies) {
        let mv = random.choice(position.capture_moves()).filter(|_| random.bool()).unwrap_or(any);
        position.play_unchecked(mv);
        moves.push(mv);
    }
    moves
}

fn movetext(start: &Chess, moves: &[Move]) -> String {
    let mut position = start.clone();
    let mut text = String::new();
    for &mv in moves {
        write!(text, "{} ", SanPlus::from_move_and_play_unchecked(&mut position, mv)).unwrap();
    }
    text
}
