//! One side's attack on the enemy king.

use elbowroom_rules::pawns::forward;
use shakmaty::{Bitboard, Role, attacks};

use crate::view::View;

/// The labels of [`KingAttack::queen`].
pub(crate) const QUEEN: [&str; 2] = ["queenless", "queen"];

pub(crate) struct KingAttack {
    /// The squares next to the king, and those one rank further toward the attacker.
    pub(crate) zone: Bitboard,
    /// The attacked squares next to the king that only it defends.
    pub(crate) weak: Bitboard,
    /// The squares from which knights, bishops, rooks and queens can check.
    pub(crate) safe_checks: [Bitboard; 4],
    pub(crate) risky_checks: [Bitboard; 4],
    /// 1 when the attacker has a queen.
    pub(crate) queen: usize,
    /// The pieces that attack the zone, and their attacks next to the king: see [`Self::add`].
    pub(crate) pieces: usize,
    pub(crate) hits: usize,
}

impl KingAttack {
    #[inline(always)]
    pub(crate) fn new(view: &View<'_>) -> Self {
        let ring = view.them.by_role.king;
        let by = &view.us.by_role;
        let weak = view.us.once & !view.them.twice & (ring | view.them.by_role.queen);
        let safe = !view.them.once | (weak & view.us.twice);
        let diagonals = attacks::bishop_attacks(view.enemy_king, view.occupied) & !view.ours;
        let lines = attacks::rook_attacks(view.enemy_king, view.occupied) & !view.ours;
        let leaps = attacks::knight_attacks(view.enemy_king) & !view.ours;
        let knight = leaps & by.knight;
        let bishop = diagonals & by.bishop;
        let rook = lines & by.rook;
        let queen = (diagonals | lines) & by.queen;
        let for_queen = safe & !view.them.by_role.queen;
        Self {
            zone: ring | forward(!view.side, ring),
            weak: weak & ring,
            safe_checks: [knight & safe, bishop & safe, rook & safe, queen & for_queen],
            risky_checks: [knight & !safe, bishop & !safe, rook & !safe, queen & !for_queen],
            queen: usize::from(view.our(Role::Queen).any()),
            pieces: 0,
            hits: 0,
        }
    }

    /// Counts in a knight, bishop, rook or queen that attacks these squares.
    #[inline(always)]
    pub(crate) fn add(&mut self, view: &View<'_>, attacked: Bitboard) {
        self.pieces += usize::from((attacked & self.zone).any());
        self.hits += (attacked & view.them.by_role.king).count();
    }
}
