//! A game of an engine against itself, whose quiet positions take its searches' scores.

use elbowroom_features::pending_tactic;
use elbowroom_games::{GameResult, Score};
use elbowroom_rules::Game;
use fastrand::Rng;
use shakmaty::{Chess, Position};

use super::{Labelled, opening};
use crate::adjudication::{Adjudication, Streak};
use crate::client::{Connection, EngineFault, Limit, short_command};

/// A game opens with a number of random plies in this range.
const RANDOM_PLIES: std::ops::Range<usize> = 4..10;
const ADJUDICATION: Adjudication = Adjudication {
    resign: Some(Streak { centipawns: 1000, moves: 2 }),
    draw: Some(Streak { centipawns: 10, moves: 6 }),
    draw_after_moves: 30,
    max_moves: Some(200),
};

pub(super) fn play(
    engine: &mut Connection,
    limit: Limit,
    random: &mut Rng,
) -> Result<Labelled, EngineFault> {
    let plays_chess960 = engine.require_chess960().is_ok();
    let mut game = Game::new(if plays_chess960 { opening::start(random) } else { Chess::new() });
    for _ in 0..random.usize(RANDOM_PLIES) {
        let moves = game.position().legal_moves();
        if !moves.is_empty() {
            game.play(moves[random.u32(..moves.len() as u32) as usize]);
        }
    }
    engine.new_game(game.is_chess960(), random.u32(..))?;
    let mut positions = Vec::new();
    let mut scores = Vec::new();
    let outcome = loop {
        if let Some((_, outcome)) = game.ending() {
            break outcome;
        }
        let position = game.position();
        let reply = engine.search(position, &short_command(&game), limit)?;
        let is_quiet = pending_tactic(position).is_none() && !reply.best.is_capture();
        if let Some(centipawns) = reply.score.and_then(Score::centipawns).filter(|_| is_quiet) {
            positions.push((position.clone(), centipawns));
        }
        scores.push(reply.score);
        if let Some(outcome) = ADJUDICATION.decide(&game, &scores.iter().rev().copied()) {
            break outcome;
        }
        game.play(reply.best);
    };
    Ok(Labelled { positions, result: GameResult::from(outcome) })
}
