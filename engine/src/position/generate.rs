//! Legal moves, read off the attack maps that the evaluation also uses.

use elbowroom_features::search_support::AttackMaps;
use shakmaty::{Bitboard, CastlingSide, File, Role, Square, attacks};

use super::{Move, Position};

/// Which moves to generate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MoveKind {
    /// Captures, and promotions to a queen.
    Noisy,
    /// The rest.
    Quiet,
    All,
}

impl Position {
    /// Calls `emit` with each legal move of the `wanted` kind. `maps` must be this position's.
    #[inline(always)]
    pub(crate) fn generate(&self, maps: &AttackMaps, wanted: MoveKind, mut emit: impl FnMut(Move)) {
        let placement = &self.placement;
        let side = self.turn();
        let king = placement.king(side);
        let theirs = placement.side(!side);
        let targets = match wanted {
            MoveKind::Noisy => theirs,
            MoveKind::Quiet => !placement.occupied(),
            MoveKind::All => !placement.side(side),
        };
        let flags = |to: Square| Move::CAPTURE * u16::from(theirs.contains(to));

        if !self.checkers.more_than_one() {
            let pinned = self.pinned();
            let answers = self.answers_to_check();
            let pawns = placement.pieces(side, Role::Pawn);
            self.pawn_moves(pawns & !pinned, answers, wanted, &mut emit);
            for from in pawns & pinned {
                self.pawn_moves(from.into(), answers & attacks::ray(king, from), wanted, &mut emit);
            }
            for from in placement.side(side) & !pawns & !placement.by_role.king {
                let line =
                    if pinned.contains(from) { attacks::ray(king, from) } else { Bitboard::FULL };
                for to in maps.attacks_from(from) & targets & answers & line {
                    emit(Move::new(from, to, flags(to)));
                }
            }
            if let Some(target) = self.en_passant.filter(|_| wanted != MoveKind::Quiet) {
                for from in self.en_passant_capturers(target) {
                    emit(Move::new(from, target, Move::EN_PASSANT));
                }
            }
        }
        for to in self.king_steps(maps) & targets {
            emit(Move::new(king, to, flags(to)));
        }
        if wanted != MoveKind::Noisy {
            for rook in self.castling & placement.side(side) {
                if self.may_castle(maps, rook) {
                    emit(Move::new(king, rook, Move::CASTLE));
                }
            }
        }
    }

    /// Whether any sixteen bits, as a hash table may give, are a legal move here.
    #[inline(always)]
    pub(crate) fn is_legal(&self, maps: &AttackMaps, mv: Move) -> bool {
        let placement = &self.placement;
        let side = self.turn();
        let from = mv.from();
        let to = mv.to();
        if !placement.side(side).contains(from) {
            return false;
        }
        let plain = Move::CAPTURE * u16::from(placement.side(!side).contains(to));
        let is_plain = mv.flags() == plain && !placement.side(side).contains(to);
        let role = self.mover(mv);
        if role == Role::King {
            let castles =
                mv.flags() == Move::CASTLE && (self.castling & placement.side(side)).contains(to);
            return if castles {
                self.may_castle(maps, to)
            } else {
                is_plain && self.king_steps(maps).contains(to)
            };
        }
        if mv.flags() == Move::EN_PASSANT {
            return self.en_passant == Some(to) && self.en_passant_capturers(to).contains(from);
        }
        let stays_pinned = attacks::aligned(placement.king(side), from, to);
        if self.checkers.more_than_one()
            || !self.answers_to_check().contains(to)
            || (!stays_pinned && self.pinned().contains(from))
        {
            return false;
        }
        if role != Role::Pawn {
            return is_plain && maps.attacks_from(from).contains(to);
        }
        let mut found = false;
        self.pawn_moves(from.into(), to.into(), MoveKind::All, &mut |legal| found |= legal == mv);
        found
    }

    /// Where a piece may go, given at most one check.
    #[inline(always)]
    fn answers_to_check(&self) -> Bitboard {
        self.checkers.first().map_or(Bitboard::FULL, |checker| {
            attacks::between(self.placement.king(self.turn()), checker).with(checker)
        })
    }

    /// The pieces that alone stand between the mover's king and an enemy slider.
    #[inline(always)]
    fn pinned(&self) -> Bitboard {
        let by_role = &self.placement.by_role;
        let king = self.placement.king(self.turn());
        let theirs = self.placement.side(!self.turn());
        let pinners = (attacks::bishop_attacks(king, theirs) & (by_role.bishop | by_role.queen))
            | (attacks::rook_attacks(king, theirs) & (by_role.rook | by_role.queen));
        let mut pinned = Bitboard::EMPTY;
        for pinner in pinners & theirs {
            let between = attacks::between(king, pinner) & self.placement.occupied();
            pinned |= if between.more_than_one() { Bitboard::EMPTY } else { between };
        }
        pinned
    }

    #[inline(always)]
    fn king_steps(&self, maps: &AttackMaps) -> Bitboard {
        let by_role = &self.placement.by_role;
        let king = self.placement.king(self.turn());
        let mut steps = attacks::king_attacks(king) & !maps.attacked_by(!self.turn());
        // The attack maps stop at the king, but a slider's check goes on behind it.
        for slider in self.checkers & !by_role.pawn & !by_role.knight {
            steps &= !attacks::ray(slider, king).without(slider);
        }
        steps
    }

    #[inline(always)]
    fn may_castle(&self, maps: &AttackMaps, rook: Square) -> bool {
        let placement = &self.placement;
        let side = self.turn();
        let king = placement.king(side);
        let wing = CastlingSide::from_king_side(rook > king);
        let king_to = wing.king_to(side);
        let rook_to = wing.rook_to(side);
        let others = placement.occupied().without(king).without(rook);
        let king_path = attacks::between(king, king_to).with(king_to).with(king);
        let rook_path = attacks::between(rook, rook_to).with(rook_to);
        let straight = (placement.by_role.rook | placement.by_role.queen) & placement.side(!side);
        ((king_path | rook_path) & others).is_empty()
            && (king_path & maps.attacked_by(!side)).is_empty()
            // In Chess960 the rook itself may be what shields the king's new square.
            && (attacks::rook_attacks(king_to, others.with(rook_to)) & straight).is_empty()
    }

    /// The moves of `pawns` onto `allowed`, other than en passant.
    #[inline(always)]
    fn pawn_moves(
        &self,
        pawns: Bitboard,
        allowed: Bitboard,
        wanted: MoveKind,
        emit: &mut impl FnMut(Move),
    ) {
        let side = self.turn();
        let vacant = !self.placement.occupied();
        let ahead = side.fold_wb(8, -8);
        let advance = |squares: Bitboard| Bitboard(squares.0.rotate_left((ahead & 63) as u32));
        let back = |to: Square, by: i32| Square::new((to as i32 - by) as u32 % 64);
        let pushes = advance(pawns) & vacant;

        if wanted != MoveKind::Quiet {
            let victims = self.placement.side(!side) & allowed;
            for (aside, edge) in [(-1, File::A), (1, File::H)] {
                let attacked = advance(pawns & !Bitboard::from_file(edge)).shift(aside);
                for to in attacked & victims {
                    let from = back(to, ahead + aside);
                    if Bitboard::BACKRANKS.contains(to) {
                        for flags in Move::PROMOTION..=Move::QUEENING {
                            emit(Move::new(from, to, flags | Move::CAPTURE));
                        }
                    } else {
                        emit(Move::new(from, to, Move::CAPTURE));
                    }
                }
            }
        }
        for to in pushes & allowed & Bitboard::BACKRANKS {
            for flags in Move::PROMOTION..=Move::QUEENING {
                if wanted == MoveKind::All
                    || (wanted == MoveKind::Noisy) == (flags == Move::QUEENING)
                {
                    emit(Move::new(back(to, ahead), to, flags));
                }
            }
        }
        if wanted != MoveKind::Noisy {
            for to in pushes & allowed & !Bitboard::BACKRANKS {
                emit(Move::new(back(to, ahead), to, Move::PLAIN));
            }
            let fourth_rank = Bitboard(side.fold_wb(0xff << 24, 0xff << 32));
            for to in advance(pushes) & vacant & fourth_rank & allowed {
                emit(Move::new(back(to, 2 * ahead), to, Move::PLAIN));
            }
        }
    }
}
