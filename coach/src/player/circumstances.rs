//! When a move was made: in which phase, opening and game, and with what time left.

use elbowroom_games::Game;
use elbowroom_rules::numbered;
use shakmaty::{Chess, Position};

/// The seconds at which each state of the clock ends.
const CLOCK_STATES: [(f64, &str); 5] = [
    (10.0, "Under 10 seconds"),
    (30.0, "10 to 30 seconds"),
    (60.0, "30 seconds to a minute"),
    (180.0, "1 to 3 minutes"),
    (f64::INFINITY, "Over 3 minutes"),
];
const OPENING_MOVES: u32 = 10;
/// An ending has at most so many knights, bishops, rooks and queens.
const ENDING_PIECES: usize = 6;
/// Chess.com's names run on from these words into the variation.
const FAMILY_ENDS: [&str; 6] = ["Opening", "Defense", "Game", "Gambit", "Attack", "System"];

pub(super) fn phase(position: &Chess) -> (usize, String) {
    let board = position.board();
    let pieces = (board.occupied() & !board.pawns() & !board.kings()).count();
    let (order, name) = match position.fullmoves().get() {
        _ if pieces <= ENDING_PIECES => (2, "Ending"),
        ..=OPENING_MOVES => (0, "Opening"),
        _ => (1, "Middlegame"),
    };
    (order, name.to_owned())
}

/// The family that Lichess or Chess.com names, or else the first move of each side.
pub(super) fn opening(game: &Game) -> String {
    let named = game.tag("Opening").and_then(|name| name.split([':', ',']).next());
    let linked = || {
        let words: Vec<_> = game.tag("ECOUrl")?.rsplit('/').next()?.split('-').collect();
        let last = words.iter().position(|word| FAMILY_ENDS.contains(word))?;
        Some(words[..=last].join(" "))
    };
    let first_moves = || numbered(&game.start, &game.moves[..game.moves.len().min(2)]);
    let named = named.filter(|name| !matches!(name.trim(), "" | "?")).map(str::to_owned);
    named.or_else(linked).unwrap_or_else(first_moves)
}

/// The day and the time, which sort as text.
pub(super) fn date(game: &Game) -> Option<(String, String)> {
    let known =
        |tag| game.tag(tag).filter(|value| value.bytes().take(4).all(|it| it.is_ascii_digit()));
    let day = known("UTCDate").or_else(|| known("Date")).filter(|day| day.len() >= 4)?;
    let time = game.tag("UTCTime").unwrap_or_default();
    Some((day.replace(".??", "").replace(['.', '/'], "-"), time.to_owned()))
}

/// The `count` latest games, by their dates and then by their order.
pub fn latest(mut games: Vec<Game>, count: usize) -> Vec<Game> {
    games.sort_by_cached_key(date);
    games.split_off(games.len().saturating_sub(count))
}

/// The mover's seconds after each move, where the comment that follows it has `[%clk]`.
pub(super) fn clocks(game: &Game) -> Vec<Option<f64>> {
    let ends = game.move_ends.iter().copied();
    let spans = ends.clone().zip(ends.skip(1).chain([game.text.len()]));
    let read = |(start, end)| {
        let (_, rest) = game.text.get(start..end)?.split_once("[%clk")?;
        let mut parts = rest.split(']').next()?.trim().split(':');
        parts.try_fold(0.0, |seconds, part| Some(60.0 * seconds + part.parse::<f64>().ok()?))
    };
    spans.map(read).collect()
}

/// The state of the mover's clock before the move of this `ply`, from 1.
pub(super) fn time_left(clocks: &[Option<f64>], ply: usize) -> Option<(usize, String)> {
    let seconds = (*clocks.get(if ply > 2 { ply - 3 } else { ply - 1 })?)?;
    let order = CLOCK_STATES.iter().position(|&(end, _)| seconds < end)?;
    Some((order, CLOCK_STATES[order].1.to_owned()))
}
