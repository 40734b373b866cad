//! Making moves. A position is copied, so none is ever taken back.

use shakmaty::{Bitboard, CastlingSide, Color, Role, Square, attacks};

use super::{Move, Position, keys};

impl Position {
    /// The position after a legal move.
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.play(mv);
        next
    }

    /// Makes a legal move. The search changes a copy where it lies, because moving a position
    /// just after writing single bytes of it stalls the processor.
    #[inline(always)]
    pub(crate) fn play(&mut self, mv: Move) {
        let side = self.turn();
        let from = mv.from();
        let to = mv.to();
        let role = self.mover(mv);
        let victim = self.victim(mv);
        let reversible_plies = self.reversible_plies;
        self.pass();
        self.reversible_plies = reversible_plies.saturating_add(1);
        self.lift(side, role, from);

        if mv.flags() == Move::CASTLE {
            let wing = CastlingSide::from_king_side(to > from);
            self.lift(side, Role::Rook, to);
            self.put(side, Role::Rook, wing.rook_to(side));
            self.put(side, Role::King, wing.king_to(side));
        } else {
            if let Some(victim) = victim {
                let passed = Square::from_coords(to.file(), from.rank());
                self.lift(!side, victim, if mv.flags() == Move::EN_PASSANT { passed } else { to });
            }
            self.put(side, mv.promotion().unwrap_or(role), to);
        }
        let keeps_count = u16::from(role != Role::Pawn && !mv.is_capture());
        self.halfmoves *= keeps_count;
        self.reversible_plies *= keeps_count;

        let home = if role == Role::King { Bitboard::from(side.backrank()) } else { from.into() };
        let lost = self.castling & home.with(to);
        self.castling ^= lost;
        self.key ^= keys::castling(lost);

        let enemy_king = self.placement.king(!side);
        self.checkers =
            self.attackers(enemy_king, self.placement.occupied()) & self.placement.side(side);
        if role == Role::Pawn && from.abs_diff(to) == 16 {
            let skipped = Square::new(u32::midpoint(from as u32, to as u32));
            if self.en_passant_capturers(skipped).any() {
                self.en_passant = Some(skipped);
                self.key ^= keys::en_passant(skipped);
            }
        }
    }

    /// Gives the turn away. The mover must not be in check.
    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        self.placement.turn = !self.turn();
        self.key ^= keys::TURN ^ self.en_passant.take().map_or(0, keys::en_passant);
        self.halfmoves = self.halfmoves.saturating_add(1);
        self.reversible_plies = 0;
    }

    /// The key after `mv`, unless it castles, promotes or changes rights: enough to prefetch.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let side = self.turn();
        let role = self.mover(mv);
        let victim = self.roles[mv.to() as usize];
        self.key
            ^ keys::TURN
            ^ keys::piece(side, role, mv.from())
            ^ keys::piece(side, role, mv.to())
            ^ victim.map_or(0, |victim| keys::piece(!side, victim, mv.to()))
    }

    /// Whether one piece's move to an empty square, with no right lost, leads to `key`.
    #[cold]
    pub(crate) fn can_step_to(&self, key: u64) -> bool {
        let side = self.turn();
        let occupied = self.placement.occupied();
        let change = self.key ^ keys::TURN ^ key;
        (self.placement.side(side) & !self.placement.by_role.pawn).into_iter().any(|from| {
            let role = self.roles[from as usize].unwrap_or(Role::King);
            let arrival = change ^ keys::piece(side, role, from);
            let mut targets =
                (attacks::attacks(from, role.of(side), occupied) & !occupied).into_iter();
            targets.any(|to| keys::piece(side, role, to) == arrival)
        })
    }

    /// The mover's pawns that can legally capture en passant on `target`.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, target: Square) -> Bitboard {
        let side = self.turn();
        let placement = &self.placement;
        let mut capturers =
            attacks::pawn_attacks(!side, target) & placement.pieces(side, Role::Pawn);
        for from in capturers {
            let victim = Square::from_coords(target.file(), from.rank());
            let occupied = placement.occupied().without(from).without(victim).with(target);
            let checks = self.attackers(placement.king(side), occupied) & placement.side(!side);
            capturers.set(from, checks.without(victim).is_empty());
        }
        capturers
    }

    #[inline(always)]
    pub(super) fn put(&mut self, side: Color, role: Role, square: Square) {
        self.toggle(side, role, square);
        self.roles[square as usize] = Some(role);
    }

    #[inline(always)]
    fn lift(&mut self, side: Color, role: Role, square: Square) {
        self.toggle(side, role, square);
        self.roles[square as usize] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, side: Color, role: Role, square: Square) {
        self.placement.by_role.get_mut(role).toggle(square);
        self.placement.by_color.get_mut(side).toggle(square);
        let key = keys::piece(side, role, square);
        let of_pawn = if role == Role::Pawn { key } else { 0 };
        self.key ^= key;
        self.pawn_key ^= of_pawn;
        *self.piece_keys.get_mut(side) ^= key ^ of_pawn;
    }
}
