//! A move in sixteen bits.

use shakmaty::{CastlingSide, Chess, Position as _, Role, Square};

/// From the lowest bit: the origin, the target, and four flags. Castling targets the rook.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Move(pub(crate) u16);

impl Move {
    /// No move: a1 to a1.
    pub(crate) const NONE: Self = Self(0);

    pub(super) const PLAIN: u16 = 0;
    pub(super) const CASTLE: u16 = 1;
    pub(super) const CAPTURE: u16 = 4;
    pub(super) const EN_PASSANT: u16 = 5;
    /// With the new piece in the two lowest flags, from the knight up. It may also capture.
    pub(super) const PROMOTION: u16 = 8;
    pub(super) const QUEENING: u16 = Self::PROMOTION + 3;

    #[inline(always)]
    pub(super) fn new(from: Square, to: Square, flags: u16) -> Self {
        Self(from as u16 | (to as u16) << 6 | flags << 12)
    }

    #[inline(always)]
    pub(super) fn flags(self) -> u16 {
        self.0 >> 12
    }

    #[inline(always)]
    pub(crate) fn from(self) -> Square {
        Square::new(u32::from(self.0 & 63))
    }

    #[inline(always)]
    pub(crate) fn to(self) -> Square {
        Square::new(u32::from(self.0 >> 6 & 63))
    }

    #[inline(always)]
    pub(crate) fn is_capture(self) -> bool {
        self.flags() & Self::CAPTURE != 0
    }

    /// Whether it captures or makes a queen. Every other move is quiet.
    #[inline(always)]
    pub(crate) fn is_noisy(self) -> bool {
        self.is_capture() || self.flags() == Self::QUEENING
    }

    #[inline(always)]
    pub(crate) fn promotion(self) -> Option<Role> {
        let roles = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
        (self.flags() & Self::PROMOTION != 0).then(|| roles[usize::from(self.flags() & 3)])
    }

    /// The move of shakmaty's that this is.
    pub(crate) fn of(mv: shakmaty::Move) -> Self {
        let flags = if mv.is_castle() {
            Self::CASTLE
        } else if mv.is_en_passant() {
            Self::EN_PASSANT
        } else {
            let promotion = |role| Self::PROMOTION + role as u16 - Role::Knight as u16;
            mv.promotion().map_or(0, promotion) + Self::CAPTURE * u16::from(mv.is_capture())
        };
        Self::new(mv.from().unwrap_or(mv.to()), mv.to(), flags)
    }

    /// This move as shakmaty's, if it is legal in `chess`.
    pub(crate) fn legal_in(self, chess: &Chess) -> Option<shakmaty::Move> {
        chess.legal_moves().into_iter().find(|&mv| Self::of(mv) == self)
    }

    /// The move in UCI's notation, where only Chess960 castles onto the rook.
    pub(crate) fn to_uci(self, chess960: bool) -> String {
        let from = self.from();
        let mut to = self.to();
        if self.flags() == Self::CASTLE && !chess960 {
            let file = CastlingSide::from_king_side(to > from).king_to_file();
            to = Square::from_coords(file, from.rank());
        }
        let mut text = format!("{from}{to}");
        text.extend(self.promotion().map(Role::char));
        text
    }
}
