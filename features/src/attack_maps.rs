//! The attack maps, built once for a position and shared by everything that needs them.

use elbowroom_rules::pawns::pawn_attacks;
use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Role, Square, attacks};

use crate::placement::Placement;

/// The phase of a full board. An ending with next to nothing left is 0.
pub(crate) const OPENING: i32 = 176;
/// The total empty-board reach at and below which the phase is 0.
const ENDING_REACH: i32 = 24;

/// How far a position is from an ending: 1 in the opening, 0 with next to nothing left. It grows
/// with the number of squares that all the pieces would attack on an empty board.
pub fn phase(board: &Board) -> f64 {
    f64::from(AttackMaps::new(&Placement::new(board, Color::White)).phase) / f64::from(OPENING)
}

/// What a piece other than a pawn attacks. Unlike shakmaty's function, it is always inlined.
#[inline(always)]
pub(crate) fn piece_attacks(role: Role, from: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => Bitboard::EMPTY,
        Role::Knight => attacks::knight_attacks(from),
        Role::Bishop => attacks::bishop_attacks(from, occupied),
        Role::Rook => attacks::rook_attacks(from, occupied),
        Role::Queen => attacks::queen_attacks(from, occupied),
        Role::King => attacks::king_attacks(from),
    }
}

/// What a piece other than a pawn would attack on an empty board.
#[inline(always)]
pub(crate) fn rays(role: Role, from: Square) -> Bitboard {
    static RAYS: [[Bitboard; 64]; 3] = {
        let mut rays = [[Bitboard::EMPTY; 64]; 3];
        let mut index = 0;
        while index < 64 {
            let square = Square::ALL[index];
            rays[0][index] = attacks::bishop_attacks(square, Bitboard::EMPTY);
            rays[1][index] = attacks::rook_attacks(square, Bitboard::EMPTY);
            rays[2][index] = attacks::queen_attacks(square, Bitboard::EMPTY);
            index += 1;
        }
        rays
    };
    match role {
        Role::Bishop => RAYS[0][from as usize],
        Role::Rook => RAYS[1][from as usize],
        Role::Queen => RAYS[2][from as usize],
        _ => piece_attacks(role, from, Bitboard::EMPTY),
    }
}

/// What one side attacks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SideAttacks {
    pub(crate) by_role: ByRole<Bitboard>,
    /// The squares attacked by at least one, two and three pieces.
    pub(crate) once: Bitboard,
    pub(crate) twice: Bitboard,
    pub(crate) thrice: Bitboard,
    /// The empty-board reach of the knights, bishops, rooks and queens together.
    pub(crate) piece_reach: i32,
}

impl SideAttacks {
    const BLANK: Self = {
        let none = Bitboard::EMPTY;
        let by_role =
            ByRole { pawn: none, knight: none, bishop: none, rook: none, queen: none, king: none };
        Self { by_role, once: none, twice: none, thrice: none, piece_reach: 0 }
    };

    #[inline(always)]
    fn add(&mut self, role: Role, attacked: Bitboard) {
        *self.by_role.get_mut(role) |= attacked;
        self.thrice |= self.twice & attacked;
        self.twice |= self.once & attacked;
        self.once |= attacked;
    }

    /// Where this side has more attackers than `other`, counting up to three.
    #[inline(always)]
    pub(crate) fn outnumbers(&self, other: &Self) -> Bitboard {
        (self.once & !other.once) | (self.twice & !other.twice) | (self.thrice & !other.thrice)
    }
}

/// The attack maps of a position.
#[derive(Debug, Clone)]
pub struct AttackMaps {
    /// By square. Only the squares that hold a piece other than a pawn are kept up to date.
    from: [Bitboard; 64],
    pub(crate) sides: ByColor<SideAttacks>,
    /// From 0 to [`OPENING`].
    pub(crate) phase: i32,
}

impl Default for AttackMaps {
    #[inline(always)]
    fn default() -> Self {
        // A constant is written in place. Built from parts it was copied, which stalled the search.
        const {
            let sides = ByColor { white: SideAttacks::BLANK, black: SideAttacks::BLANK };
            Self { from: [Bitboard::EMPTY; 64], sides, phase: 0 }
        }
    }
}

impl AttackMaps {
    /// The attack maps of `placement`.
    #[inline(always)]
    pub fn new(placement: &Placement) -> Self {
        let mut reach = Self::default();
        reach.update(placement);
        reach
    }

    /// Makes these the attack maps of `placement`.
    #[inline(always)]
    pub fn update(&mut self, placement: &Placement) {
        let total =
            self.update_side(placement, Color::White) + self.update_side(placement, Color::Black);
        self.phase = (total - ENDING_REACH).clamp(0, OPENING);
    }

    /// Returns the side's total empty-board reach.
    #[inline(always)]
    fn update_side(&mut self, placement: &Placement, side: Color) -> i32 {
        let mut reach = SideAttacks::BLANK;
        let [west, east] = pawn_attacks(side, placement.pieces(side, Role::Pawn));
        reach.add(Role::Pawn, west);
        reach.add(Role::Pawn, east);
        reach.piece_reach = self.add_pieces(&mut reach, placement, side, Role::Knight)
            + self.add_pieces(&mut reach, placement, side, Role::Bishop)
            + self.add_pieces(&mut reach, placement, side, Role::Rook)
            + self.add_pieces(&mut reach, placement, side, Role::Queen);
        let king = self.add_pieces(&mut reach, placement, side, Role::King);
        *self.sides.get_mut(side) = reach;
        reach.piece_reach + king + (west.count() + east.count()) as i32
    }

    #[inline(always)]
    fn add_pieces(
        &mut self,
        reach: &mut SideAttacks,
        placement: &Placement,
        side: Color,
        role: Role,
    ) -> i32 {
        let mut total = 0;
        for from in placement.pieces(side, role) {
            let attacked = piece_attacks(role, from, placement.occupied());
            self.from[from as usize] = attacked;
            reach.add(role, attacked);
            total += rays(role, from).count() as i32;
        }
        total
    }

    /// What the piece on `square` attacks. It must not be a pawn.
    #[inline(always)]
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        self.from[square as usize]
    }

    /// Every square that `side` attacks.
    #[inline(always)]
    pub fn attacked_by(&self, side: Color) -> Bitboard {
        self.sides.get(side).once
    }

    /// The squares that `side` attacks with two men or more.
    #[inline(always)]
    pub fn attacked_twice_by(&self, side: Color) -> Bitboard {
        self.sides.get(side).twice
    }

    /// The squares that `side` attacks with a kind of clearly smaller reach than `role`'s.
    #[inline(always)]
    pub fn attacked_by_lesser(&self, side: Color, role: Role) -> Bitboard {
        let by = &self.sides.get(side).by_role;
        match role {
            Role::Pawn => Bitboard::EMPTY,
            Role::Knight | Role::Bishop => by.pawn,
            Role::Rook => by.pawn | by.knight | by.bishop,
            Role::Queen => by.pawn | by.knight | by.bishop | by.rook,
            Role::King => self.attacked_by(side),
        }
    }

    /// For each side, the squares that more enemy pieces than its own attack, counted exactly.
    #[inline(always)]
    pub(crate) fn dominated(&self, placement: &Placement) -> ByColor<Bitboard> {
        let white = self.attacker_counts(placement, Color::White);
        let black = self.attacker_counts(placement, Color::Black);
        let mut dominated = ByColor::<Bitboard>::default();
        for (white, black) in white.into_iter().zip(black) {
            // From the lowest digit up: a higher digit that differs overrules the lower ones.
            let same = !(white ^ black);
            dominated.white = (black & !white) | (dominated.white & same);
            dominated.black = (white & !black) | (dominated.black & same);
        }
        dominated
    }

    /// The binary digits of each square's number of attackers, which is at most 16.
    #[inline(always)]
    fn attacker_counts(&self, placement: &Placement, side: Color) -> [Bitboard; 5] {
        let pawns = placement.pieces(side, Role::Pawn);
        let [west, east] = pawn_attacks(side, pawns);
        let mut digits = [Bitboard::EMPTY; 5];
        digits[0] = west ^ east;
        digits[1] = west & east;
        for from in placement.side(side) & !pawns {
            let mut carry = self.attacks_from(from);
            for digit in &mut digits {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
        digits
    }
}
