//! Static exchange evaluation, with the values that the loaded model implies.

use elbowroom_features::search_support::AttackMaps;
use shakmaty::{ByRole, Role, attacks};

use super::{Move, Position};

/// What the loaded model says that each kind is worth.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ExchangeValues {
    /// By kind, with nothing for no piece and for the king.
    centipawns: [i32; 7],
    /// The order in which a side captures: the cheapest kind first, and the king last.
    order: [Role; 6],
}

impl ExchangeValues {
    pub(crate) fn new(values: ByRole<i32>) -> Self {
        let mut order = Role::ALL;
        order[..5].sort_by_key(|&role| *values.get(role));
        let ByRole { pawn, knight, bishop, rook, queen, .. } = values;
        Self { centipawns: [0, pawn, knight, bishop, rook, queen, 0], order }
    }

    #[inline(always)]
    pub(crate) fn of(&self, role: Option<Role>) -> i32 {
        self.centipawns[role.map_or(0, |role| role as usize)]
    }

    /// The sum over the five kinds: the model's scale.
    pub(crate) fn total(&self) -> i32 {
        self.centipawns.iter().sum()
    }

    /// What `mv` wins if nothing takes back.
    #[inline(always)]
    pub(crate) fn gain(&self, position: &Position, mv: Move) -> i32 {
        let promotion =
            mv.promotion().map_or(0, |role| self.of(Some(role)) - self.of(Some(Role::Pawn)));
        self.of(position.victim(mv)) + promotion
    }
}

impl Position {
    /// Whether the captures on `mv`'s target leave the mover at least `threshold` ahead, when
    /// each side takes with its cheapest piece and may stop. Pins are ignored.
    #[inline(always)]
    pub(crate) fn see(
        &self,
        maps: &AttackMaps,
        values: &ExchangeValues,
        mv: Move,
        threshold: i32,
    ) -> bool {
        let mut balance = values.gain(self, mv) - threshold;
        if balance < 0 {
            return false;
        }
        balance -= values.of(mv.promotion().or(Some(self.mover(mv))));
        let from = mv.from();
        let to = mv.to();
        let mover = self.turn();
        // An enemy that attacks neither square has nothing to take with, even from behind.
        let threatened = maps.attacked_by(!mover);
        if balance >= 0 || !(threatened.contains(to) || threatened.contains(from)) {
            return true;
        }

        let by_role = &self.placement.by_role;
        let diagonal = by_role.bishop | by_role.queen;
        let straight = by_role.rook | by_role.queen;
        let mut occupied = self.placement.occupied().without(from).without(to);
        let mut attackers = self.attackers(to, occupied) & occupied;
        // `side` loses the exchange unless it takes, and `balance` is what it must win back.
        let mut side = !mover;
        loop {
            let own = attackers & self.placement.side(side);
            let can_take = |&role: &Role| by_role.get(role).intersects(own);
            let Some(role) = values.order.into_iter().find(can_take) else { break };
            if role == Role::King && attackers.intersects(self.placement.side(!side)) {
                break;
            }
            side = !side;
            balance = -balance - 1 - values.of(Some(role));
            if balance >= 0 {
                break;
            }
            occupied ^= (own & *by_role.get(role)).isolate_first();
            attackers |= (attacks::bishop_attacks(to, occupied) & diagonal)
                | (attacks::rook_attacks(to, occupied) & straight);
            attackers &= occupied;
        }
        side != mover
    }
}
