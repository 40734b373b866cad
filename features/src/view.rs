//! A position from one side, with what every feature set asks of it.

use elbowroom_rules::pawns::fill_forward;
use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::attack_maps::{AttackMaps, SideAttacks, rays};
use crate::placement::{Placement, when};
use crate::sink::Source;

/// A position as one side sees it.
pub(crate) struct View<'a> {
    pub(crate) placement: &'a Placement,
    pub(crate) attacks: &'a AttackMaps,
    pub(crate) side: Color,
    pub(crate) us: &'a SideAttacks,
    pub(crate) them: &'a SideAttacks,
    pub(crate) ours: Bitboard,
    pub(crate) theirs: Bitboard,
    pub(crate) occupied: Bitboard,
    pub(crate) enemy_king: Square,
    /// Where the enemy has more attackers.
    pub(crate) outnumbered: Bitboard,
    /// Where an enemy pawn attacks now, or could after advancing.
    pub(crate) enemy_pawn_span: Bitboard,
    /// 1 when it is this side's move, and 0 when it is waiting.
    pub(crate) moving: usize,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn new(placement: &'a Placement, attacks: &'a AttackMaps, side: Color) -> Self {
        let us = attacks.sides.get(side);
        let them = attacks.sides.get(!side);
        Self {
            placement,
            attacks,
            side,
            us,
            them,
            ours: placement.side(side),
            theirs: placement.side(!side),
            occupied: placement.occupied(),
            enemy_king: placement.king(!side),
            outnumbered: them.outnumbers(us),
            enemy_pawn_span: fill_forward(!side, them.by_role.pawn),
            moving: usize::from(placement.turn == side),
        }
    }

    #[inline(always)]
    pub(crate) fn our(&self, role: Role) -> Bitboard {
        self.placement.pieces(self.side, role)
    }

    #[inline(always)]
    pub(crate) fn their(&self, role: Role) -> Bitboard {
        self.placement.pieces(!self.side, role)
    }

    /// Whichever of our pieces of one kind attack a square.
    #[inline(always)]
    pub(crate) fn by(&self, role: Role) -> Source {
        Source::Attackers(self.our(role))
    }

    /// Our knights, bishops, rooks and queens.
    #[inline(always)]
    pub(crate) fn pieces(&self) -> Bitboard {
        self.ours & !self.placement.by_role.pawn & !self.placement.by_role.king
    }

    /// Where the enemy has more attackers, or one of a kind of smaller reach than `role`.
    #[inline(always)]
    pub(crate) fn dominated(&self, role: Role) -> Bitboard {
        self.outnumbered | self.attacks.attacked_by_lesser(!self.side, role)
    }

    /// Where the enemy attacks, and a piece of ours that moved there would have no defender.
    #[inline(always)]
    pub(crate) fn exposed(&self) -> Bitboard {
        self.them.once & !self.us.twice
    }

    /// Where our king can go: no enemy attacks there, and no teammate is in the way.
    #[inline(always)]
    pub(crate) fn king_footholds(&self) -> Bitboard {
        !self.them.once & !self.ours & !self.their(Role::King)
    }

    /// The squares of the colours on which we have a bishop.
    #[inline(always)]
    pub(crate) fn bishop_colours(&self) -> Bitboard {
        let with_bishop = |colour| when(self.our(Role::Bishop).intersects(colour), colour);
        with_bishop(Bitboard::LIGHT_SQUARES) | with_bishop(Bitboard::DARK_SQUARES)
    }

    /// Our sliders that are in line with the enemy king.
    #[inline(always)]
    pub(crate) fn snipers(&self) -> Bitboard {
        let by_role = &self.placement.by_role;
        let diagonal = rays(Role::Bishop, self.enemy_king) & (by_role.bishop | by_role.queen);
        let straight = rays(Role::Rook, self.enemy_king) & (by_role.rook | by_role.queen);
        (diagonal | straight) & self.ours
    }

    /// The piece between a sniper and the enemy king, if there is just one.
    #[inline(always)]
    pub(crate) fn sole_blocker(&self, sniper: Square) -> Bitboard {
        let between = attacks::between(sniper, self.enemy_king) & self.occupied;
        when(between.count() == 1, between)
    }
}

/// The place of a knight, bishop, rook or queen among those four.
#[inline(always)]
pub(crate) fn piece_index(role: Role) -> usize {
    role as usize - Role::Knight as usize
}
