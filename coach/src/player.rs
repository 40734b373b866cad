//! What one player keeps getting wrong, over many reviewed games.
//!
//! A loss is in win probability, so a loss of 1 is a whole point. Intervals are 95% and clustered
//! by game. A cause is a *habit* if it has come up in at least five games, and by Wilson's (1927)
//! interval comes up in more than one game in twelve.

mod circumstances;
mod names;
mod page;

use std::collections::BTreeMap;

use elbowroom_games::Game;
use serde::Serialize;
use shakmaty::Color;

pub use self::circumstances::latest;
pub use self::names::{NameError, Player, players};
pub use self::page::to_html;
use crate::cause::Cause;
use crate::record::{MoveReview, Review};

const HABITS: usize = 3;
const EXAMPLES: usize = 3;
const HABIT_GAMES: usize = 5;
const HABIT_SHARE: f64 = 1.0 / 12.0;
/// The trend has up to so many periods, of at least so many games.
const PERIODS: usize = 5;
const PERIOD_GAMES: usize = 10;
const OPENINGS: usize = 8;
const Z: f64 = 1.96;

/// A game, the side that the player had, and its review.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    /// The game.
    pub game: &'a Game,
    /// The player's side.
    pub side: Color,
    /// Its review.
    pub review: &'a Review,
}

/// A player's losses.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// As the games spell it.
    pub name: String,
    /// The games, and all the player's moves in them.
    #[serde(flatten)]
    pub overall: Losses,
    /// Each marked move is under one. The costliest comes first.
    pub causes: Vec<CauseLosses>,
    /// Up to three causes that the numbers show to recur, the costliest first.
    pub habits: Vec<Habit>,
    /// The opening, the middlegame and the ending.
    pub phases: Vec<Group>,
    /// The openings with the most games.
    pub openings: Vec<Group>,
    /// White and Black.
    pub colours: Vec<Group>,
    /// By the time left before the move. Empty if the games have no clocks.
    pub clock: Vec<Group>,
    /// The games in order of date, in periods of equal length.
    pub trend: Vec<Group>,
    /// `improving` or `worsening`, if the later half of the games clearly differs from the earlier.
    pub direction: Option<&'static str>,
}

/// What some moves lose.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Losses {
    /// The games that have such moves.
    pub games: usize,
    /// The moves.
    pub moves: usize,
    /// Those that are marked.
    pub marked: usize,
    /// What those lose in all.
    pub loss: f64,
    /// The same for 100 moves.
    pub per_100_moves: f64,
    /// Half the width of its interval, given five games.
    pub margin: Option<f64>,
}

/// The moves that share a phase, an opening, a colour, a state of the clock or a period.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// What they share.
    pub name: String,
    /// What they lose.
    #[serde(flatten)]
    pub losses: Losses,
}

/// The marked moves of one cause.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CauseLosses {
    /// The cause.
    pub cause: Cause,
    /// The same in words.
    pub title: &'static str,
    /// The moves.
    pub moves: usize,
    /// The games that have one.
    pub games: usize,
    /// What they lose in all.
    pub loss: f64,
}

/// A cause that recurs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Habit {
    /// Its figures.
    #[serde(flatten)]
    pub losses: CauseLosses,
    /// What to do about it.
    pub advice: &'static str,
    /// Its costliest moves, each from another game.
    pub examples: Vec<Example>,
}

/// A move, by its place.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The game's index among those reviewed, from 0.
    pub game: usize,
    /// The move's ply, from 1.
    pub ply: usize,
}

/// One move of the player's.
#[derive(Clone, Copy)]
struct Turn<'a> {
    game: usize,
    review: &'a MoveReview,
}

impl Turn<'_> {
    fn loss(&self) -> f64 {
        self.review.judgement.map_or(0.0, |_| self.review.loss)
    }
}

impl Losses {
    /// `turns` are in the order of their games.
    fn of(turns: &[Turn<'_>]) -> Self {
        let sum = |turns: &[Turn<'_>]| turns.iter().map(Turn::loss).sum::<f64>() + 0.0;
        let by_game = || turns.chunk_by(|a, b| a.game == b.game);
        let games = by_game().count();
        let moves = turns.len().max(1) as f64;
        let mean = sum(turns) / moves;
        let squares: f64 =
            by_game().map(|game| (sum(game) - mean * game.len() as f64).powi(2)).sum();
        let error = || (squares * games as f64 / (games - 1) as f64).sqrt() / moves;
        Self {
            games,
            moves: turns.len(),
            marked: turns.iter().filter(|turn| turn.review.judgement.is_some()).count(),
            loss: sum(turns),
            per_100_moves: 100.0 * mean,
            margin: (games >= HABIT_GAMES).then(|| 100.0 * Z * error()),
        }
    }
}

/// The turns under each key that they have, in the order of the keys.
fn sorted<'a, K: Ord>(
    turns: &[Turn<'a>],
    key: impl Fn(&Turn<'a>) -> Option<K>,
) -> BTreeMap<K, Vec<Turn<'a>>> {
    let mut groups = BTreeMap::<K, Vec<Turn<'a>>>::new();
    for turn in turns {
        if let Some(key) = key(turn) {
            groups.entry(key).or_default().push(*turn);
        }
    }
    groups
}

/// `key` gives a turn's place in the order of the groups, and its group's name.
fn groups<'a>(
    turns: &[Turn<'a>],
    key: impl Fn(&Turn<'a>) -> Option<(usize, String)>,
) -> Vec<Group> {
    let group = |((_, name), turns): (_, Vec<_>)| Group { name, losses: Losses::of(&turns) };
    sorted(turns, key).into_iter().map(group).collect()
}

impl Report {
    /// Sums up the games of the player called `name`.
    pub fn of(name: &str, games: &[Played<'_>]) -> Self {
        let mut turns = Vec::new();
        for (game, played) in games.iter().enumerate() {
            let own = played.review.moves.iter().filter(|mv| mv.side == played.side);
            turns.extend(own.map(|review| Turn { game, review }));
        }
        let clocks: Vec<_> = games.iter().map(|it| circumstances::clocks(it.game)).collect();
        let opening_names: Vec<_> =
            games.iter().map(|it| circumstances::opening(it.game)).collect();
        let mut openings = groups(&turns, |turn| {
            let side = elbowroom_rules::side_name(turn.review.side);
            Some((0, format!("{} as {side}", opening_names[turn.game])))
        });
        openings.sort_by_key(|group| std::cmp::Reverse(group.losses.games));
        openings.truncate(OPENINGS);
        let (causes, habits) = causes_and_habits(&turns, games.len());
        let (trend, direction) = trend(&turns, games);
        Self {
            name: name.to_owned(),
            overall: Losses { games: games.len(), ..Losses::of(&turns) },
            causes,
            habits,
            phases: groups(&turns, |turn| Some(circumstances::phase(&turn.review.position()))),
            openings,
            colours: groups(&turns, |turn| {
                let side = turn.review.side;
                Some((side.fold_wb(0, 1), elbowroom_rules::side_name(side).to_owned()))
            }),
            clock: groups(&turns, |turn| {
                circumstances::time_left(&clocks[turn.game], turn.review.ply)
            }),
            trend,
            direction,
        }
    }
}

fn causes_and_habits(turns: &[Turn<'_>], games: usize) -> (Vec<CauseLosses>, Vec<Habit>) {
    let mut all = Vec::new();
    for (cause, turns) in sorted(turns, |turn| turn.review.cause) {
        let Losses { games, moves, loss, .. } = Losses::of(&turns);
        let by_loss = |a: &&Turn<'_>, b: &&Turn<'_>| a.loss().total_cmp(&b.loss());
        let by_game = turns.chunk_by(|a, b| a.game == b.game);
        let mut worst: Vec<_> = by_game.filter_map(|game| game.iter().max_by(by_loss)).collect();
        worst.sort_by(|a, b| by_loss(b, a));
        let examples =
            worst.iter().take(EXAMPLES).map(|it| Example { game: it.game, ply: it.review.ply });
        let losses = CauseLosses { cause, title: cause.title(), moves, games, loss };
        all.push(Habit { losses, advice: cause.advice(), examples: examples.collect() });
    }
    all.sort_by(|a, b| b.losses.loss.total_cmp(&a.losses.loss));
    let causes = all.iter().map(|habit| habit.losses.clone()).collect();
    all.retain(|habit| habit.losses.cause != Cause::Other && recurs(habit.losses.games, games));
    all.truncate(HABITS);
    (causes, all)
}

fn recurs(games_with_it: usize, games: usize) -> bool {
    let [hits, all] = [games_with_it, games].map(|count| count as f64);
    let spread = Z * (hits * (all - hits) / all + Z * Z / 4.0).sqrt();
    games_with_it >= HABIT_GAMES && (hits + Z * Z / 2.0 - spread) / (all + Z * Z) > HABIT_SHARE
}

fn trend(turns: &[Turn<'_>], games: &[Played<'_>]) -> (Vec<Group>, Option<&'static str>) {
    let days = games.iter().map(|it| circumstances::date(it.game)).enumerate();
    let mut dated: Vec<_> = days.filter_map(|(game, date)| Some((date?, game))).collect();
    dated.sort();
    let periods = (dated.len() / PERIOD_GAMES).min(PERIODS);
    if periods < 2 {
        return (Vec::new(), None);
    }
    let mut places = vec![None; games.len()];
    for (place, &(_, game)) in dated.iter().enumerate() {
        places[game] = Some(place);
    }
    let cut_into = |parts: usize| {
        groups(turns, |turn| {
            let part = places[turn.game]? * parts / dated.len();
            let first = &dated[(part * dated.len()).div_ceil(parts)].0.0;
            let last = &dated[((part + 1) * dated.len()).div_ceil(parts) - 1].0.0;
            let days = if first == last { first.clone() } else { format!("{first} to {last}") };
            Some((part, format!("{}. {days}", part + 1)))
        })
    };
    let direction = <[Group; 2]>::try_from(cut_into(2)).ok().and_then(|[early, late]| {
        let change = late.losses.per_100_moves - early.losses.per_100_moves;
        let is_clear = change.abs() > early.losses.margin?.hypot(late.losses.margin?);
        is_clear.then_some(if change < 0.0 { "improving" } else { "worsening" })
    });
    (cut_into(periods), direction)
}

#[cfg(test)]
mod tests {
    use super::recurs;

    #[test]
    fn a_habit_needs_five_games_and_more_than_chance_among_many() {
        assert!(!recurs(4, 4) && recurs(5, 10));
        assert!(!recurs(10, 100) && recurs(15, 100));
    }
}
