//! Puzzles from a player's mistakes: the positions in which one move was clearly the best.

use elbowroom_games::pgn::PgnWriter;
use elbowroom_rules::{Game, side_name};
use elbowroom_studies::timeline::title;
use shakmaty::{Move, Position};

use crate::engines::{Analyst, ReviewError};
use crate::record::{MoveReview, Review};
use crate::reviewer::Reviewer;

/// The best move must beat the next by this much win probability, and leave at least this much.
const CLEAR_LEAD: f64 = 0.12;
const LEAST_CHANCE: f64 = 0.25;
/// The most moves that the solver is asked for.
const MOVES: usize = 3;

/// The start of the forced `line` in which each move of the side to move is clearly its best.
pub(super) fn solution(
    reviewer: &Reviewer,
    analyst: &mut Analyst<'_>,
    start: &Game,
    line: &[Move],
) -> Result<Vec<Move>, ReviewError> {
    let side = start.position().turn();
    let mut game = start.clone();
    let mut plies = 0;
    for (number, pair) in line.chunks(2).take(MOVES).enumerate() {
        let mut chance = |is_best: bool, nodes| -> Result<_, ReviewError> {
            let found = analyst.best_line(&game, nodes, |mv| (mv == pair[0]) == is_best)?;
            Ok(found.map(|line| line.chance(side, reviewer.factor)))
        };
        let best = chance(true, reviewer.nodes / 2)?.filter(|&best| best >= LEAST_CHANCE);
        let Some(best) = best else { break };
        if chance(false, reviewer.nodes)?.is_none_or(|second| best - second < CLEAR_LEAD) {
            break;
        }
        plies = 2 * number + 1;
        for &mv in pair {
            game.play(mv);
        }
    }
    Ok(line[..plies].to_vec())
}

/// One chapter of a Lichess study for each puzzle of a game, with the solution as its main line.
pub fn to_puzzles(game: &elbowroom_games::Game, review: &Review) -> Vec<String> {
    let chapter = |mv: &MoveReview| {
        let mut pgn = PgnWriter::new(&mv.position());
        let name = format!("{}, move {}", title(game), mv.number.trim_end_matches('.'));
        for tag in ["Site", "Date", "White", "Black"] {
            pgn.tag(tag, game.tag(tag).unwrap_or(if tag == "Date" { "????.??.??" } else { "?" }));
        }
        pgn.tag("Event", &name);
        pgn.tag("ChapterName", &name);
        pgn.tag("ChapterMode", "gamebook");
        pgn.tag("Orientation", &mv.side.to_string());
        pgn.tag("SetUp", "1");
        pgn.tag("FEN", &mv.fen);
        pgn.comment(&format!("{} played {}. Find the better move.", side_name(mv.side), mv.san));
        mv.solution_moves().into_iter().for_each(|mv| pgn.play(mv));
        pgn.comment(&format!("{} {}.", mv.marked(), mv.reason.as_deref().unwrap_or_default()));
        pgn.finish(None)
    };
    review.moves.iter().filter(|mv| !mv.solution.is_empty()).map(chapter).collect()
}
