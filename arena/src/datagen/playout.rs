//! A quick game by static scores, and the positions to keep from it.
//!
//! Each move is drawn by a softmax over the quiescence scores of the moves. The positions kept are
//! those that a search would score: on the game's line, and a move or an exchange away from it.

use elbowroom_features::exchange_gain;
use elbowroom_games::GameResult;
use elbowroom_rules::{Game, after};
use fastrand::Rng;
use shakmaty::{Chess, Move, MoveList, Position, Role};

use super::{Labelled, opening};

/// Beyond any static score.
const MATE: i32 = 30_000;
/// The most plies of a quiescence search.
const QUIESCENCE_PLIES: u32 = 6;
/// A longer game is drawn.
const MAX_PLIES: usize = 300;
/// A score beyond this teaches little, and its position is not kept.
const MAX_CENTIPAWNS: i32 = 2000;
/// A game is won when its score stays beyond [`WINNING`] for longer than this.
const WINNING_PLIES: u32 = 6;
const WINNING: i32 = 700;

/// The softmax's temperature in the first few plies, in centipawns.
const OPENING_TEMPERATURE: f64 = 30.0;
/// After them it is from this to [`TEMPERATURE_RANGE`] times this, drawn for each game.
const LEAST_TEMPERATURE: f64 = 3.0;
const TEMPERATURE_RANGE: f64 = 6.0;
/// How many quiet moves are weighed beside the captures.
const QUIET_MOVES: usize = 14;

/// How many moves of each ply lead to a position that is kept.
const KEPT_MOVES: usize = 4;
/// The chance that a move which loses an exchange may be one of them.
const UNSOUND_SHARE: f64 = 0.2;
/// The share of positions that are kept with their captures still to play.
const UNSETTLED_SHARE: f64 = 0.25;

/// Plays one game. `score` gives a position's centipawns for its mover.
pub(super) fn play(mut score: impl FnMut(&Chess) -> i32, random: &mut Rng) -> Labelled {
    let mut game = Game::new(opening::start(random));
    let mut positions = Vec::new();
    let later_temperature = LEAST_TEMPERATURE * TEMPERATURE_RANGE.powf(random.f64());
    let opening_plies = random.usize(2..10);
    let mut winning_plies = 0;
    let result = loop {
        if let Some((_, outcome)) = game.ending() {
            break GameResult::from(outcome);
        }
        let position = game.position();
        let plies = game.moves().len();
        let temperature =
            if plies < opening_plies { OPENING_TEMPERATURE } else { later_temperature };
        let mut moves = position.legal_moves();
        random.shuffle(&mut moves);
        let (played, best) = choose(&mut score, position, &moves, temperature, random);
        winning_plies = if best.abs() > WINNING { winning_plies + 1 } else { 0 };
        if winning_plies > WINNING_PLIES || best.abs() > MAX_CENTIPAWNS {
            break GameResult::won_by(position.turn() ^ (best < 0));
        }
        let patience = if best.abs() < 60 { 20 } else { 40 };
        if plies >= MAX_PLIES || position.halfmoves() > patience {
            break GameResult::Draw;
        }
        // The first positions recur in many games.
        if plies >= 3 {
            let others = moves.iter().copied().filter(|&mv| {
                mv != played && (random.f64() < UNSOUND_SHARE || is_sound(position, mv))
            });
            let kept: MoveList = [played].into_iter().chain(others).take(KEPT_MOVES).collect();
            for mv in kept {
                keep(&mut score, after(position, mv), &mut positions, random);
            }
        }
        game.play(played);
    };
    Labelled { positions, result }
}

/// Labels `position`, or more often the one that its captures lead to.
fn keep(
    score: &mut impl FnMut(&Chess) -> i32,
    mut position: Chess,
    kept: &mut Vec<(Chess, i32)>,
    random: &mut Rng,
) {
    if position.is_check() || random.f64() >= UNSETTLED_SHARE {
        position = settle(score, position);
    }
    let is_repeat = kept.iter().rev().take(2 * KEPT_MOVES).any(|(other, _)| *other == position);
    if is_repeat || position.is_check() {
        return;
    }
    let centipawns = score(&position);
    if centipawns.abs() <= MAX_CENTIPAWNS {
        let for_white = position.turn().fold_wb(centipawns, -centipawns);
        kept.push((position, for_white));
    }
}

/// Draws a move by a softmax over quiescence scores, and returns it with its score. Adding Gumbel
/// noise to each score and taking the best is the same draw, and lets most searches cut off.
fn choose(
    score: &mut impl FnMut(&Chess) -> i32,
    position: &Chess,
    moves: &[Move],
    temperature: f64,
    random: &mut Rng,
) -> (Move, i32) {
    let mut chosen = (moves[0], -MATE);
    let mut bar = -MATE;
    for mv in candidates(position, moves) {
        let exponential = -random.f64().max(1e-9).ln();
        let noise = (-temperature * exponential.max(1e-9).ln()) as i32;
        let window = [-MATE, noise - bar];
        let value = -quiesce(score, &after(position, mv), window, QUIESCENCE_PLIES).0;
        if value + noise > bar {
            bar = value + noise;
            chosen = (mv, value);
        }
    }
    chosen
}

/// The sound captures, and some sound quiet moves, with those of attacked pieces first.
fn candidates(position: &Chess, moves: &[Move]) -> MoveList {
    let occupied = position.board().occupied();
    let is_attacked = |mv: &Move| {
        mv.from()
            .is_some_and(|from| position.king_attackers(from, !position.turn(), occupied).any())
    };
    let sound = |mv: &&Move| is_sound(position, **mv);
    let noisy = moves.iter().filter(|mv| is_noisy(**mv)).filter(sound);
    let escapes = moves.iter().filter(|mv| !is_noisy(**mv) && is_attacked(mv)).filter(sound);
    let others = moves.iter().filter(|mv| !is_noisy(**mv) && !is_attacked(mv)).filter(sound);
    let quiet = escapes.take(QUIET_MOVES / 3).chain(others).take(QUIET_MOVES);
    let mut candidates: MoveList = noisy.chain(quiet).copied().collect();
    if candidates.is_empty() {
        candidates.push(moves[0]);
    }
    candidates
}

fn is_sound(position: &Chess, mv: Move) -> bool {
    exchange_gain(position, mv) >= 0.0
}

fn is_noisy(mv: Move) -> bool {
    mv.is_capture() || mv.promotion() == Some(Role::Queen)
}

/// Plays the captures and the ways out of check that a quiescence search chooses.
fn settle(score: &mut impl FnMut(&Chess) -> i32, mut position: Chess) -> Chess {
    for plies in (1..=QUIESCENCE_PLIES).rev() {
        let Some(mv) = quiesce(score, &position, [-MATE, MATE], plies).1 else { break };
        position.play_unchecked(mv);
    }
    position
}

/// The mover's score once the captures are played out, and the move that gives it, if one does.
fn quiesce(
    score: &mut impl FnMut(&Chess) -> i32,
    position: &Chess,
    [alpha, beta]: [i32; 2],
    plies: u32,
) -> (i32, Option<Move>) {
    let must_move = position.is_check() && plies > 0;
    let mut best = (if must_move { -MATE } else { score(position) }, None);
    if best.0 >= beta || plies == 0 {
        return best;
    }
    let mut moves: MoveList = position.legal_moves();
    if moves.is_empty() && !must_move {
        return (0, None);
    }
    moves.retain(|mv| must_move || is_noisy(*mv));
    moves.sort_by_key(|mv| (std::cmp::Reverse(mv.capture()), mv.role()));
    // An even trade changes little, so only the first of a line is tried.
    let least_gain = if plies < QUIESCENCE_PLIES { 0.1 } else { 0.0 };
    for mv in moves {
        if best.0 > -MATE && (!is_noisy(mv) || exchange_gain(position, mv) < least_gain) {
            continue;
        }
        let window = [-beta, -alpha.max(best.0)];
        let value = -quiesce(score, &after(position, mv), window, plies - 1).0;
        if value > best.0 {
            best = (value, Some(mv));
            if value >= beta {
                break;
            }
        }
    }
    best
}
