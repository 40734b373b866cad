//! The classic players: Shannon's minimax, the same for the ratio of the two sides' squares, the
//! best player against a random opponent, and that opponent. They are written to match their
//! definitions, and share nothing with the search.
//!
//! All but `random` deepen a ply at a time within any limit of `go`, and stop at a forced mate.
//! Depth is in plies, so Shannon's strategy of n moves is `go depth 2n`. They know stalemate,
//! threefold repetition, the fifty-move rule and insufficient material. The classic players use one
//! thread, no hash table and no tablebases, and report one move with no continuation.

mod max_average;
mod minimax;
mod ratio;
#[cfg(test)]
mod tests;
mod tree;

use elbowroom_rules::{after, key};
use shakmaty::{Move, Position};

use self::max_average::MaxAverage;
use self::minimax::{Minimax, StaticEval};
use self::ratio::Ratio;
use self::tree::{Strategy, Tree};
pub(crate) use self::tree::{Task, Verdict};

/// Deepening ends here. Only a tree of forced moves gets so far.
const MAX_DEPTH_PLIES: u32 = 100;

/// A way of choosing moves other than the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Classic {
    /// Full width to a fixed depth, expecting the best replies.
    Minimax,
    /// Full width to a fixed depth, expecting random replies.
    MaxAverage,
    /// To a fixed depth, for the best own / (own + opponent's), expecting the best replies.
    Ratio,
    /// Every legal move with the same chance.
    Random,
}

pub(crate) const NAMES: [(&str, Classic); 4] = [
    ("minimax", Classic::Minimax),
    ("max-average", Classic::MaxAverage),
    ("ratio", Classic::Ratio),
    ("random", Classic::Random),
];

/// The names of the classic players, which the UCI option `Player` takes besides `search`.
pub fn classic_players() -> impl Iterator<Item = &'static str> {
    NAMES.into_iter().map(|(name, _)| name)
}

/// A chosen move and what it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub best: Move,
    pub score: Verdict,
    pub depth_plies: u32,
    pub nodes: u64,
}

/// Chooses one of the task's moves, deepening until its depth, a stop or a forced mate.
///
/// `report` hears of each finished depth, and its last call always names the move returned.
pub(crate) fn choose(player: Classic, task: &Task, report: &mut dyn FnMut(&Choice)) -> Choice {
    let mut tree = Tree::new(task);
    let mut moves = task.moves.to_vec();
    if task.mixed || player == Classic::Random {
        lots(task).shuffle(&mut moves);
    }
    match player {
        Classic::Minimax => deepen(&Minimax::new(StaticEval, task), &mut tree, &moves, report),
        Classic::Ratio => {
            let minimax = Minimax::new(Ratio::new(task), task).with_pruning(task.pruning);
            deepen(&minimax, &mut tree, &moves, report)
        }
        Classic::MaxAverage => deepen(&MaxAverage, &mut tree, &moves, report),
        Classic::Random => unexamined(&tree, moves[0], report),
    }
}

/// Random numbers that depend on the seed, the position and its place in the game, and on nothing
/// else.
fn lots(task: &Task) -> fastrand::Rng {
    let parts = [task.seed, key(task.game.position()), task.game.reversible_moves().len() as u64];
    let seed =
        parts.into_iter().fold(0, |seed, part| fastrand::Rng::with_seed(seed ^ part).u64(..));
    fastrand::Rng::with_seed(seed)
}

/// Plays `best` with the static score of the position that it leads to.
fn unexamined(tree: &Tree, best: Move, report: &mut dyn FnMut(&Choice)) -> Choice {
    let next = after(tree.task.game.position(), best);
    let score = if next.is_checkmate() {
        Verdict::MateInPlies(1)
    } else {
        Verdict::Centipawns(-tree.static_eval(&next))
    };
    let choice = Choice { best, score, depth_plies: 1, nodes: tree.nodes.max(1) };
    report(&choice);
    choice
}

fn deepen<S: Strategy>(
    strategy: &S,
    tree: &mut Tree,
    moves: &[Move],
    report: &mut dyn FnMut(&Choice),
) -> Choice {
    let last_depth = tree.task.depth_plies.unwrap_or(MAX_DEPTH_PLIES).clamp(1, MAX_DEPTH_PLIES);
    let mut order: Vec<usize> = (0..moves.len()).collect();
    let mut chosen: Option<Choice> = None;
    for depth_plies in 1..=last_depth {
        let ranking = rank(strategy, tree, moves, &order, depth_plies);
        let finished = ranking.len() == moves.len();
        let Some(&(index, value)) = ranking.first() else { break };
        let choice = Choice {
            best: moves[index],
            score: strategy.verdict(value),
            depth_plies,
            nodes: tree.nodes,
        };

        // The last depth's choice went first, so a move that beat it in an unfinished depth is sound.
        if finished || chosen.is_none_or(|last| last.best != choice.best) {
            report(&choice);
            chosen = Some(choice);
        }
        // A mate found past the depth, among captures, may not be the shortest.
        let settled = matches!(choice.score, Verdict::MateInPlies(plies) if plies.unsigned_abs() <= depth_plies);
        if !finished || settled || (tree.task.should_stop)(tree.nodes) {
            break;
        }
        order = ranking.into_iter().map(|(index, _)| index).collect();
    }
    match chosen {
        Some(choice) => Choice { nodes: tree.nodes, ..choice },
        None => unexamined(tree, moves[0], report),
    }
}

/// Values the moves in the given order until stopped. Returns their indices, best first, and
/// equals by index.
fn rank<S: Strategy>(
    strategy: &S,
    tree: &mut Tree,
    moves: &[Move],
    order: &[usize],
    depth_plies: u32,
) -> Vec<(usize, S::Value)> {
    let root = tree.task.game.position();
    let mut ranking: Vec<(usize, S::Value)> = Vec::with_capacity(order.len());
    for &index in order {
        let rival = ranking.first().map(|&(_, value)| value);
        let Ok(value) = tree.descend(root, moves[index], |tree, position| {
            strategy.value(tree, position, depth_plies - 1, rival)
        }) else {
            break;
        };
        ranking.push((index, value));
        ranking.sort_by(|a, b| S::compare(b.1, a.1).then(a.0.cmp(&b.0)));
    }
    ranking
}
