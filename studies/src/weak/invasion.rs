//! The conditions for an empty square: two that are required, and four of which one must hold.

use shakmaty::{Bitboard, Board, Color, Rank, Role, Square, attacks};

use super::cost::{Costs, VERY_WEAK, actual_cost, degree_of_gain};
use super::{exchange, moves};

/// The further conditions that a move to an empty square meets, each with its degree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Invasion {
    /// A piece of at least the invader's cost that it newly attacks.
    pub(super) threat: Option<(Square, f64)>,
    /// The squares that the king loses, with its own if the move is a check.
    pub(super) king: Option<(Bitboard, f64)>,
    /// The pawn that becomes passed, by this move or by recapturing.
    pub(super) passer: Option<(Square, f64)>,
    /// A dearer piece that loses at least half of its squares.
    pub(super) shut_in: Option<(Square, f64)>,
}

/// The empty squares in the half of the board that `side` defends.
pub(super) fn open_squares(board: &Board, side: Color) -> Bitboard {
    side.fold_wb(Bitboard::SOUTH, Bitboard::NORTH) & !board.occupied()
}

impl Invasion {
    /// Judges the move from `from` to the empty square `to`.
    pub(super) fn judge(before: &Board, from: Square, to: Square, costs: Costs) -> Option<Self> {
        let piece = before.piece_at(from)?;
        let promotes = piece.role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
        if piece.role == Role::King || promotes {
            return None;
        }
        let after = moves::after(before, from, to);
        let incursion =
            Incursion { before, after: &after, from, to, defender: !piece.color, costs };
        if !incursion.is_safe() || incursion.can_be_chased() {
            return None;
        }
        let invasion = Self {
            threat: incursion.threat(),
            king: incursion.king(),
            passer: incursion.passer(),
            shut_in: incursion.shut_in(),
        };
        (invasion.degree() > 0.0).then_some(invasion)
    }

    /// Whether the move checks the king that stands on `board`.
    pub(super) fn gives_check(&self, board: &Board) -> bool {
        self.king.is_some_and(|(lost, _)| lost.intersects(board.kings()))
    }

    /// The fuzzy "or" of the conditions: the greatest of their degrees.
    pub(super) fn degree(&self) -> f64 {
        let of_pieces = [self.threat, self.passer, self.shut_in].into_iter().flatten();
        let of_king = self.king.map_or(0.0, |(_, degree)| degree);
        of_pieces.map(|(_, degree)| degree).fold(of_king, f64::max)
    }
}

/// The paper grades two conditions very weak and gives them no degree. `share`, above 0 and at
/// most 1, spreads them over that grade.
fn very_weak(share: f64) -> f64 {
    VERY_WEAK + (1.0 - VERY_WEAK) * share
}

fn strongest(found: impl Iterator<Item = (Square, f64)>) -> Option<(Square, f64)> {
    found.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// One move into the defender's half.
struct Incursion<'a> {
    before: &'a Board,
    after: &'a Board,
    from: Square,
    to: Square,
    defender: Color,
    costs: Costs,
}

impl Incursion<'_> {
    /// Whether the defender on `square` is cheaper than the invader. A pawn always is, since a
    /// square that a pawn can guard is not weak, and a king never is.
    fn is_cheaper(&self, square: Square) -> bool {
        self.after.pawns().contains(square)
            || !self.after.kings().contains(square)
                && self.costs.compare(self.after, square, self.to).is_lt()
    }

    /// The defender's knights, bishops, rooks and queens.
    fn officers(&self) -> Bitboard {
        self.after.by_color(self.defender) & !self.after.pawns() & !self.after.kings()
    }

    /// The first required condition: no cheaper piece attacks the invader, and it is not lost.
    fn is_safe(&self) -> bool {
        let capturers = moves::capturers(self.after, self.to, self.defender);
        capturers.is_empty()
            || !capturers.into_iter().any(|square| self.is_cheaper(square))
                && exchange::material_won(self.before, self.from, self.to) >= 0
    }

    /// The second required condition fails: a cheaper piece can attack the invader in one move.
    fn can_be_chased(&self) -> bool {
        let board = self.after;
        // A check only puts the chase off by a move, unless the king has nowhere to go.
        let answers = match board.king_of(self.defender) {
            Some(king) if self.gives_check(king) && self.flights(board, king).is_empty() => {
                attacks::between(self.to, king)
            }
            _ => Bitboard::FULL,
        };
        board.by_color(self.defender).into_iter().filter(|&from| self.is_cheaper(from)).any(
            |from| {
                let Some(role) = board.role_at(from) else { return false };
                // Seen from the target, a pawn attacks as one of the other colour does.
                let mirror = role.of(!self.defender);
                let posts = attacks::attacks(self.to, mirror, board.occupied().without(from));
                let posts = posts & answers & moves::reach(board, from);
                posts.any() && posts.intersects(moves::freedom(board, from))
            },
        )
    }

    fn gives_check(&self, king: Square) -> bool {
        self.after.attacks_from(self.to).contains(king)
    }

    /// The squares that the defender's king can step to.
    fn flights(&self, board: &Board, king: Square) -> Bitboard {
        let steps = attacks::king_attacks(king) & !board.by_color(self.defender);
        steps.into_iter().filter(|&step| moves::may_enter(board, king, step)).collect()
    }

    /// Condition (a), graded by the exchange on the attacked piece's square.
    fn threat(&self) -> Option<(Square, f64)> {
        let fresh = self.after.attacks_from(self.to) & !self.before.attacks_from(self.from);
        let targets = (fresh & self.officers())
            .into_iter()
            .filter(|&target| self.costs.compare(self.after, target, self.to).is_ge())
            .filter(|&target| moves::may_enter(self.after, self.to, target));
        strongest(targets.map(|target| {
            (target, degree_of_gain(exchange::play(self.after, self.to, target).gain.actual))
        }))
    }

    /// Condition (b), graded by the share of its squares that the king loses.
    fn king(&self) -> Option<(Bitboard, f64)> {
        let king = self.after.king_of(self.defender)?;
        let invader = self.after.piece_at(self.to)?;
        let covered = attacks::attacks(self.to, invader, self.after.occupied().without(king));
        let near = covered.with(self.to) & attacks::king_attacks(king).with(king);
        if (near & !self.after.by_color(self.defender).without(king)).is_empty() {
            return None;
        }
        let had = self.flights(self.before, king).with(king);
        let lost = had & near & !self.flights(self.after, king);
        lost.any().then(|| (lost, very_weak(lost.count() as f64 / had.count() as f64)))
    }

    /// Condition (c), graded by the new passed pawn's rank.
    fn passer(&self) -> Option<(Square, f64)> {
        let attacker = !self.defender;
        let pawns = if self.before.pawns().contains(self.from) {
            Bitboard::from(self.from)
        } else {
            // A piece makes a passed pawn if the defender trades it off and a pawn takes back.
            let support = attacks::pawn_attacks(self.defender, self.to);
            let support = support & self.after.by_piece(attacker.pawn());
            if support.is_empty() || moves::capturers(self.after, self.to, self.defender).is_empty()
            {
                return None;
            }
            support
        };
        let pawn = pawns.into_iter().find(|&pawn| {
            moves::is_passed(self.after, attacker, self.to)
                && !moves::is_passed(self.before, attacker, pawn)
                && moves::may_enter(self.before, pawn, self.to)
        })?;
        let rank = attacker.relative_rank(self.to.rank());
        Some((pawn, very_weak(f64::from(rank as u8) / f64::from(Rank::Eighth as u8))))
    }

    /// Condition (d), graded by how much more the shut-in piece costs than the invader.
    fn shut_in(&self) -> Option<(Square, f64)> {
        let covered = self.after.attacks_from(self.to).with(self.to);
        let covered_before = self.before.attacks_from(self.from);
        let victims = self.officers().into_iter().filter(|&victim| {
            if self.costs.compare(self.after, victim, self.to).is_le() {
                return false;
            }
            let had = moves::reach(self.before, victim) & !covered_before;
            let left = moves::reach(self.after, victim) & !covered;
            had.any() && 2 * left.count() <= had.count()
        });
        strongest(victims.map(|victim| {
            let margin = actual_cost(self.before, victim) - actual_cost(self.after, self.to);
            (victim, degree_of_gain(margin))
        }))
    }
}
