//! Every tuned number of the search.

use std::sync::LazyLock;

use elbowroom_features::Evaluator;

use crate::position::ExchangeValues;

/// Margins are written for a model whose five exchange values sum to this, and scaled to the one
/// that is loaded.
const REFERENCE_TOTAL: i32 = 2200;

macro_rules! margins {
    ($($(#[$doc:meta])* $name:ident: $value:expr,)*) => {
        /// The margins, in the loaded model's centipawns.
        #[derive(Debug, Clone, Copy)]
        pub(super) struct Margins {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Margins {
            pub(super) fn new(values: &ExchangeValues) -> Self {
                let total = values.total().min(10 * REFERENCE_TOTAL);
                Self { $($name: ($value * total / REFERENCE_TOTAL).max(1),)* }
            }
        }
    };
}

margins! {
    aspiration: 14,
    /// For each ply of depth.
    reverse_futility: 70,
    /// For each ply of depth.
    razoring: 240,
    /// Each such lead over beta reduces the null move's search by another ply.
    null_move_lead: 170,
    probcut: 180,
    futility: 90,
    futility_per_ply: 85,
    /// The loss that a quiet move may risk, for each ply of depth squared.
    quiet_see: 22,
    /// The loss that a capture may risk, for each ply of depth.
    noisy_see: 90,
    /// For each 16 plies of depth.
    singular: 18,
    double_extension: 14,
    triple_extension: 80,
    /// A reduced move that beats the best by this much is searched a ply deeper.
    deeper_search: 45,
    deeper_search_per_ply: 2,
    quiescence_futility: 130,
    /// The loss that a capture may risk in the quiescence search.
    quiescence_see: 20,
    /// The most that one table may correct a static score.
    correction_limit: 80,
    /// A fall in the root's score of this much earns the most extra time.
    score_drop: 50,
    /// A pawn, roughly: the unit in which scores feed the histories.
    unit: 100,
}

/// [`Margins::unit`] for a model.
pub(crate) fn unit(evaluator: &Evaluator) -> i32 {
    Margins::new(&ExchangeValues::new(evaluator.exchange_values())).unit
}

pub(super) const ASPIRATION_MIN_DEPTH: i32 = 4;
pub(super) const REVERSE_FUTILITY_MAX_DEPTH: i32 = 9;
pub(super) const RAZORING_MAX_DEPTH: i32 = 4;
pub(super) const NULL_MOVE_MIN_DEPTH: i32 = 3;
pub(super) const NULL_MOVE_REDUCTION: i32 = 4;
pub(super) const NULL_MOVE_DEPTH_DIVISOR: i32 = 3;
pub(super) const NULL_MOVE_MAX_LEAD_PLIES: i32 = 3;
/// From this depth a null move's cutoff is checked by a real search, in case of zugzwang.
pub(super) const NULL_MOVE_VERIFY_DEPTH: i32 = 14;
pub(super) const PROBCUT_MIN_DEPTH: i32 = 5;
pub(super) const PROBCUT_REDUCTION: i32 = 4;
pub(super) const INTERNAL_REDUCTION_MIN_DEPTH: i32 = 4;
pub(super) const LATE_MOVE_BASE: i32 = 3;
pub(super) const FUTILITY_MAX_DEPTH: i32 = 8;
pub(super) const HISTORY_PRUNING_MAX_DEPTH: i32 = 4;
pub(super) const HISTORY_PRUNING_PER_PLY: i32 = -3500;
pub(super) const SINGULAR_MIN_DEPTH: i32 = 6;
/// The hash entry may be this much shallower than the node.
pub(super) const SINGULAR_DEPTH_SLACK: i32 = 3;
/// Captures tried in the quiescence search before only recaptures are.
pub(super) const QUIESCENCE_MOVES: i32 = 2;
/// Hash scores are not trusted this close to the fifty-move rule.
pub(super) const TT_MAX_HALFMOVES: u16 = 90;
/// A static score fades to nothing over this many plies without progress.
pub(super) const FADE_HALFMOVES: i32 = 220;

/// Reductions are counted in this many parts of a ply.
pub(super) const PLY: i32 = 1024;
pub(super) const REDUCE_NON_PV: i32 = 900;
pub(super) const REDUCE_AT_CUT_NODE: i32 = 1500;
pub(super) const REDUCE_NOT_IMPROVING: i32 = 700;
pub(super) const REDUCE_AFTER_NOISY_TT_MOVE: i32 = 900;
pub(super) const REDUCE_AFTER_CUTOFFS: i32 = 800;
pub(super) const SPARE_TT_PV: i32 = 800;
pub(super) const SPARE_CHECK: i32 = 900;
pub(super) const SPARE_KILLER: i32 = 800;
/// A history of this much saves one ply of reduction.
pub(super) const QUIET_HISTORY_PER_PLY: i32 = 9000;
pub(super) const NOISY_HISTORY_PER_PLY: i32 = 7000;

pub(super) const HISTORY_LIMIT: i32 = 16_384;
/// Ordering: for leaving, or entering, the attack of a kind of smaller reach.
pub(super) const ESCAPE_BONUS: i32 = 9000;
/// Ordering: a victim worth a unit weighs this much against a capture's history.
pub(super) const VICTIM_WEIGHT: i32 = 1800;
/// Ordering: this much history lets a capture lose a unit and still count as good.
pub(super) const HISTORY_PER_SEE_UNIT: i32 = 6000;

pub(super) fn history_bonus(depth: i32) -> i32 {
    (220 * depth - 100).min(2000)
}

pub(super) fn history_penalty(depth: i32) -> i32 {
    -(260 * depth - 120).min(1600)
}

/// The clock is shared out as if this many moves were left.
pub(super) const MOVES_AHEAD: f64 = 20.0;
pub(super) const INCREMENT_SHARE: f64 = 0.75;
pub(super) const SOFT_LIMIT_BUDGETS: f64 = 0.62;
pub(super) const HARD_LIMIT_BUDGETS: f64 = 4.0;
/// The most of the clock that one move may take, and the last move before a time control.
pub(super) const HARD_LIMIT_SHARE: f64 = 0.45;
pub(super) const LAST_MOVE_SHARE: f64 = 0.8;

/// How far to stretch the soft limit, from the best move's share of the nodes, the depths for
/// which it has stood, and the fall in its score as a share of [`Margins::score_drop`].
pub(super) fn time_stretch(node_share: f64, stable_depths: usize, score_drop: f64) -> f64 {
    let stability = [1.7, 1.25, 1.1, 1.0, 0.92, 0.86][stable_depths.min(5)];
    (1.55 - node_share) * 1.4 * stability * (1.0 + 0.4 * score_drop.clamp(-0.3, 1.0))
}

/// The base reduction by depth and by the number of moves tried: for quiet moves, then noisy.
pub(super) static REDUCTIONS: LazyLock<[[[i16; 2]; 64]; 64]> = LazyLock::new(|| {
    // Rounded, so that no platform's last digit of a logarithm can change the search.
    let log = |n: usize| ((n.max(1) as f64).ln() * 32.0).round() as i32;
    std::array::from_fn(|depth| {
        std::array::from_fn(|move_count| {
            let product = log(depth) * log(move_count);
            [(300 + product * 43 / 100) as i16, (-350 + product * 33 / 100) as i16]
        })
    })
});
