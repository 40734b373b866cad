//! The search's own position: shakmaty's types and attack tables, with hash keys that follow
//! every move, a cheap null move and staged generation.

mod exchange;
mod generate;
mod keys;
mod moves;
mod play;
#[cfg(test)]
mod tests;

use elbowroom_features::search_support::{AttackMaps, Placement};
use elbowroom_rules::ignore_harmless_errors;
use shakmaty::{
    Bitboard, Board, ByColor, CastlingMode, Chess, Color, EnPassantMode, Position as _, Role,
    Setup, Square, attacks,
};

pub(crate) use exchange::ExchangeValues;
pub(crate) use generate::MoveKind;
pub(crate) use keys::TURN as TURN_KEY;
pub(crate) use moves::Move;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Position {
    pub(crate) placement: Placement,
    roles: [Option<Role>; 64],
    /// The rooks that may still castle.
    castling: Bitboard,
    /// Set only when the capture is legal.
    en_passant: Option<Square>,
    /// Plies since a capture or a pawn's move.
    pub(crate) halfmoves: u16,
    /// How far back a repetition can lie: `halfmoves`, cut short by a null move.
    pub(crate) reversible_plies: u16,
    pub(crate) key: u64,
    pub(crate) pawn_key: u64,
    pub(crate) piece_keys: ByColor<u64>,
    checkers: Bitboard,
}

impl Position {
    pub(crate) fn new(chess: &Chess) -> Self {
        let halfmoves = chess.halfmoves().min(1000) as u16;
        let mut position = Self {
            placement: Placement::new(&Board::empty(), chess.turn()),
            roles: [None; 64],
            castling: chess.castles().castling_rights(),
            en_passant: chess.legal_ep_square(),
            halfmoves,
            reversible_plies: halfmoves,
            key: chess.turn().fold_wb(0, keys::TURN),
            pawn_key: 0,
            piece_keys: ByColor::default(),
            checkers: chess.checkers(),
        };
        for (square, piece) in chess.board() {
            position.put(piece.color, piece.role, square);
        }
        position.key ^= keys::castling(position.castling);
        position.key ^= position.en_passant.map_or(0, keys::en_passant);
        position
    }

    /// The same position for code that wants shakmaty's.
    #[cold]
    pub(crate) fn to_chess(self) -> Option<Chess> {
        let board = Board::try_from_bitboards(self.placement.by_role, self.placement.by_color);
        let setup = Setup {
            board: board.ok()?,
            turn: self.turn(),
            castling_rights: self.castling,
            ep_square: self.en_passant,
            halfmoves: self.halfmoves.into(),
            ..Chess::new().to_setup(EnPassantMode::Legal)
        };
        setup.position(CastlingMode::Chess960).or_else(ignore_harmless_errors).ok()
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> Color {
        self.placement.turn
    }

    #[inline(always)]
    pub(crate) fn in_check(&self) -> bool {
        self.checkers.any()
    }

    #[inline(always)]
    pub(crate) fn can_castle(&self) -> bool {
        self.castling.any()
    }

    /// The kind that makes `mv`.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Role {
        self.roles[mv.from() as usize].unwrap_or(Role::Pawn)
    }

    /// The kind that `mv` captures.
    #[inline(always)]
    pub(crate) fn victim(&self, mv: Move) -> Option<Role> {
        if mv.is_capture() { self.roles[mv.to() as usize].or(Some(Role::Pawn)) } else { None }
    }

    /// Whether the piece that makes `mv` then attacks the enemy king.
    #[inline(always)]
    pub(crate) fn gives_direct_check(&self, mv: Move) -> bool {
        let to = mv.to();
        let occupied = self.placement.occupied();
        let attacked = match self.mover(mv) {
            Role::Pawn => attacks::pawn_attacks(self.turn(), to),
            Role::Knight => attacks::knight_attacks(to),
            Role::Bishop => attacks::bishop_attacks(to, occupied),
            Role::Rook => attacks::rook_attacks(to, occupied),
            Role::Queen => attacks::queen_attacks(to, occupied),
            Role::King => Bitboard::EMPTY,
        };
        attacked.contains(self.placement.king(!self.turn()))
    }

    /// The mover's knights, bishops, rooks and queens, without which zugzwang is common.
    #[inline(always)]
    pub(crate) fn mover_pieces(&self) -> Bitboard {
        let by_role = &self.placement.by_role;
        self.placement.side(self.turn()) & !by_role.pawn & !by_role.king
    }

    /// Whether no series of legal moves can end in mate, for want of pieces.
    #[inline(always)]
    pub(crate) fn is_dead(&self) -> bool {
        let by_role = &self.placement.by_role;
        if (by_role.pawn | by_role.rook | by_role.queen).any() {
            return false;
        }
        let one_colour = by_role.bishop.is_subset(Bitboard::LIGHT_SQUARES)
            || by_role.bishop.is_subset(Bitboard::DARK_SQUARES);
        !(by_role.knight | by_role.bishop).more_than_one()
            || (by_role.knight.is_empty() && one_colour)
    }

    /// Both sides' pieces that attack `square`, if only `occupied` blocked the way.
    #[inline(always)]
    fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let Placement { by_role, by_color, .. } = &self.placement;
        let pawns = (attacks::pawn_attacks(Color::White, square) & by_color.black)
            | (attacks::pawn_attacks(Color::Black, square) & by_color.white);
        (pawns & by_role.pawn)
            | (attacks::knight_attacks(square) & by_role.knight)
            | (attacks::king_attacks(square) & by_role.king)
            | (attacks::bishop_attacks(square, occupied) & (by_role.bishop | by_role.queen))
            | (attacks::rook_attacks(square, occupied) & (by_role.rook | by_role.queen))
    }

    /// Every legal move. The search itself generates in stages.
    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        let maps = AttackMaps::new(&self.placement);
        let mut moves = Vec::new();
        self.generate(&maps, MoveKind::All, |mv| moves.push(mv));
        moves
    }

    /// The number of ways to play `depth` plies.
    pub(crate) fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let mut leaves = 0;
        self.generate(&AttackMaps::new(&self.placement), MoveKind::All, |mv| {
            leaves += if depth == 1 { 1 } else { self.after(mv).perft(depth - 1) };
        });
        leaves
    }
}
