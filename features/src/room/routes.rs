//! The turns that a piece takes to get to each square of its room.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::Terrain;
use crate::view::View;

impl Terrain {
    /// For each square, the fewest turns in which the piece on `from` reaches it: one for each of
    /// its moves, and one for each piece that has to step aside. A teammate pawn takes two to leave
    /// a file that the piece goes along. `u8::MAX` is never.
    pub(crate) fn turns(&self, view: &View<'_>, role: Role, from: Square) -> [u8; 64] {
        let (exits, footholds) = if role == Role::King {
            (view.king_footholds(), view.king_footholds())
        } else {
            (self.exits(view, from, self.attacks(role, from)), self.footholds)
        };
        let others = view.occupied.without(from);
        // Dijkstra's search, over the squares on which the piece can stop.
        let mut reached = [u8::MAX; 64];
        let mut stopped = [u8::MAX; 64];
        stopped[from as usize] = 0;
        let mut unsettled = Bitboard::FULL;
        while let Some(at) = unsettled.into_iter().min_by_key(|&at| stopped[at as usize])
            && stopped[at as usize] != u8::MAX
        {
            unsettled.discard(at);
            for to in self.attacks(role, at) {
                let passed = attacks::between(at, to) & others;
                let on_file = passed & view.our(Role::Pawn) & Bitboard::from_file(at.file());
                let aside = (passed.count() + on_file.count()) as u8;
                let turns = stopped[at as usize].saturating_add(1 + aside);
                reached[to as usize] = reached[to as usize].min(turns);
                if (if at == from { exits } else { footholds }).contains(to) {
                    stopped[to as usize] = stopped[to as usize]
                        .min(turns.saturating_add(view.ours.contains(to).into()));
                }
            }
        }
        reached
    }
}
