//! The arguments of a node of the main search, and what is known of it.

use elbowroom_features::search_support::AttackMaps;
use shakmaty::Bitboard;

use super::history::Recent;
use super::tt::TtEntry;
use super::tuning::zugzwang_squares;
use crate::position::{Move, Position};

/// The arguments of a node. Its search returns a score between `alpha` and `beta`, or else a bound.
#[derive(Debug, Clone, Copy)]
pub(super) struct NodeParams {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// Whether the node is expected to reach `beta`.
    pub(super) cut_node: bool,
    /// A move to leave out, to see how the others do.
    pub(super) excluded: Move,
}

impl NodeParams {
    /// The parameters of the node after a move, with the full window.
    #[inline(always)]
    pub(super) fn child(self, depth: i32) -> Self {
        let alpha = -self.beta;
        let beta = -self.alpha;
        let ply = self.ply + 1;
        Self { alpha, beta, depth, ply, cut_node: false, excluded: Move::NONE }
    }

    /// The same with a zero window, which tells only whether the move scores at least `threshold`.
    #[inline(always)]
    pub(super) fn zero_window_child(self, threshold: i32, depth: i32, cut_node: bool) -> Self {
        Self { alpha: -threshold, beta: 1 - threshold, cut_node, ..self.child(depth) }
    }
}

/// What is known of a node before its moves are searched.
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) maps: &'a AttackMaps,
    pub(super) recent: Recent,
    pub(super) tt_entry: TtEntry,
    /// Whether it is, or once was, on a principal variation.
    pub(super) tt_pv: bool,
    /// The model's score, and that score corrected. Both are missing in check.
    pub(super) raw_eval: i32,
    pub(super) static_eval: i32,
    /// Whether the static score is higher than at the mover's last turn.
    pub(super) improving: bool,
}

impl Node<'_> {
    /// Whether the mover may have no move to spare: it has one piece, or few safe squares for them.
    #[inline(always)]
    pub(super) fn may_be_zugzwang(&self) -> bool {
        let pieces = self.position.mover_pieces();
        let mut reached = Bitboard::EMPTY;
        for piece in pieces {
            reached |= self.maps.attacks_from(piece);
        }
        let unsafe_squares =
            self.position.placement.occupied() | self.maps.attacked_by(!self.position.turn());
        !pieces.more_than_one() || (reached & !unsafe_squares).count() as i32 <= zugzwang_squares()
    }
}
