//! The search's margins, depths, reductions and history weights, which SPSA can move, and the
//! constants of its time management. A few small factors stand beside the rules that use them.

use std::sync::LazyLock;

use elbowroom_features::Evaluator;

use crate::position::ExchangeValues;

/// Margins are written for a model whose five exchange values sum to this, and scaled to the one
/// that is loaded.
const REFERENCE_TOTAL: i32 = 2510;

macro_rules! margins {
    ($($(#[$doc:meta])* $name:ident: $value:expr,)*) => {
        mod reference {
            crate::search::spsa::tunables! { $($name: $value,)* }
        }

        /// The margins, in the loaded model's centipawns.
        #[derive(Debug, Clone, Copy)]
        pub(super) struct Margins {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Margins {
            pub(super) fn new(values: &ExchangeValues) -> Self {
                let total = values.total().min(10 * REFERENCE_TOTAL);
                Self { $($name: (reference::$name() * total / REFERENCE_TOTAL).max(1),)* }
            }
        }
    };
}

margins! {
    aspiration: 14,
    /// For each ply of depth.
    reverse_futility: 58,
    /// For each ply of depth.
    razoring: 240,
    /// Each such lead over beta reduces the null move's search by another ply.
    null_move_lead: 170,
    probcut: 180,
    /// Pruning and reductions grow with log2(1 + gap / this), where the gap is alpha less the static
    /// score.
    shortfall: 25,
    /// What a capture may gain beyond its victim, for each ply of depth.
    noisy_futility: 160,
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
    /// A root whose score is this far from its static score earns the most extra time.
    unsettled: 150,
    /// In a vote between threads, what the lowest score weighs for each ply of depth.
    vote_floor: 10,
    /// A fall in the root's score of this much earns the most extra time.
    score_drop: 50,
    /// In a hunt for the king: for each eight squares that it has lost, each step that the other
    /// king has come nearer, and each step towards any corner, or towards one that a bishop sees.
    drive_room: 32,
    drive_approach: 24,
    drive_to_corner: 24,
    drive_to_bishop_corner: 120,
    /// A pawn, roughly: the unit in which scores feed the histories.
    unit: 100,
}

/// Every number that SPSA may move.
#[cfg(feature = "spsa")]
pub(crate) fn tunables() -> impl Iterator<Item = &'static super::spsa::Tunable> {
    reference::cells::ALL.iter().chain(cells::ALL).copied()
}

/// [`Margins::unit`] for a model.
pub(crate) fn unit(evaluator: &Evaluator) -> i32 {
    Margins::new(&ExchangeValues::new(evaluator.exchange_values())).unit
}

/// Hash scores are not trusted this close to the fifty-move rule.
pub(super) const TT_MAX_HALFMOVES: u16 = 90;
/// Reductions are counted in this many parts of a ply.
pub(super) const PLY: i32 = 1024;
pub(super) const HISTORY_LIMIT: i32 = 16_384;

super::spsa::tunables! {
    aspiration_min_depth: 4,
    reverse_futility_max_depth: 9,
    razoring_max_depth: 4,
    null_move_min_depth: 3,
    null_move_reduction: 4,
    null_move_depth_divisor: 3,
    null_move_max_lead_plies: 3,
    /// From this depth a null move's cutoff is checked by a real search, in case of zugzwang.
    null_move_verify_depth: 14,
    /// And at any depth, if the mover's pieces have no more safe squares than this.
    zugzwang_squares: 4,
    probcut_min_depth: 5,
    probcut_reduction: 4,
    internal_reduction_min_depth: 4,
    singular_min_depth: 6,
    /// The hash entry may be this much shallower than the node.
    singular_depth_slack: 3,
    /// Captures tried in the quiescence search before only recaptures are.
    quiescence_moves: 2,
    /// A static score fades to nothing over this many plies without progress.
    fade_halfmoves: 220,

    reduce_non_pv: 900,
    reduce_at_cut_node: 1500,
    reduce_not_improving: 700,
    reduce_after_noisy_tt_move: 900,
    reduce_after_cutoffs: 800,
    spare_tt_pv: 800,
    spare_check: 900,
    reduce_per_doubled_shortfall: 150,
    /// How much of a quiet move's ordering bonuses counts as history in its reduction.
    bonus_percent_in_reductions: 35,
    /// A history of this much saves one ply of reduction.
    quiet_history_per_ply: 9000,
    noisy_history_per_ply: 7000,

    /// Pruning: the move score that a quiet move needs to be searched, and what raises or lowers that.
    move_score_needed: 5000,
    move_score_needed_per_ply: 13_000,
    move_score_per_doubled_move_count: 8000,
    move_score_per_doubled_shortfall: 14_000,
    move_score_when_threatened: 15_000,
    move_score_spared_improving: 3000,
    move_score_spared_tt_pv: 12_000,

    /// Ordering: what is added to a quiet move's history to give its move score.
    killer_bonus: 19_000,
    escape_bonus: 22_000,
    pawn_escape_bonus: 9000,
    check_bonus: 7000,
    safe_check_bonus: 22_000,
    threat_bonus: 17_000,
    hanging_penalty: 26_000,
    outranked_penalty: 12_000,
    /// Ordering: a victim worth a unit weighs this much against a capture's history.
    victim_weight: 1800,
    /// Ordering: this much history lets a capture lose a unit and still count as good.
    history_per_see_unit: 6000,
    /// A cutoff's reward and its rivals' penalty: for each ply of depth, the offset, and the most.
    bonus_per_ply: 220,
    bonus_offset: 100,
    bonus_limit: 2000,
    penalty_per_ply: 260,
    penalty_offset: 120,
    penalty_limit: 1600,
}

pub(super) fn history_bonus(depth: i32) -> i32 {
    (bonus_per_ply() * depth - bonus_offset()).min(bonus_limit())
}

pub(super) fn history_penalty(depth: i32) -> i32 {
    -(penalty_per_ply() * depth - penalty_offset()).min(penalty_limit())
}

/// The clock is shared out as if this many moves were left.
pub(super) const MOVES_AHEAD: f64 = 20.0;
/// Kept on the clock, so that a game played on the increment survives a pause of the system.
pub(super) const RESERVE_SECONDS: f64 = 0.06;
pub(super) const INCREMENT_SHARE: f64 = 0.75;
pub(super) const SOFT_LIMIT_BUDGETS: f64 = 0.62;
pub(super) const HARD_LIMIT_BUDGETS: f64 = 4.0;
/// The most of the clock that one move may take, and the last move before a time control.
pub(super) const HARD_LIMIT_SHARE: f64 = 0.45;
pub(super) const LAST_MOVE_SHARE: f64 = 0.8;

/// How far to stretch the soft limit, from the best move's share of the nodes, the depths for
/// which it has stood, and two shares: the fall in its score, of [`Margins::score_drop`], and its
/// distance from the static score, of [`Margins::unsettled`].
pub(super) fn time_stretch(
    node_share: f64,
    stable_depths: usize,
    score_drop: f64,
    unsettled: f64,
) -> f64 {
    let stability = [1.7, 1.25, 1.1, 1.0, 0.92, 0.86][stable_depths.min(5)];
    (1.55 - node_share)
        * 1.4
        * stability
        * (1.0 + 0.4 * score_drop.clamp(-0.3, 1.0))
        * (0.9 + 0.35 * unsettled.min(1.0))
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
