//! What one move does, as facts about the boards before and after it.

use std::cmp::Reverse;

use elbowroom_features::{Category, reached_squares};
use elbowroom_rules::pawns::{fill_forward, pawn_attacks};
use elbowroom_rules::{after, after_pass, role_name, san};
use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Rank, Role, Square, attacks};

use super::board::{
    attackers, behind, is_in_danger, is_trapped, listed, loses_material, name, rank_at, rank_of,
    winning_capture,
};

const MOST_TOLD: usize = 2;
/// A piece that gains fewer squares than this has not been improved.
pub(super) const LEAST_SQUARES: usize = 3;

/// The enemy pieces that a piece attacks, and its free squares that the enemy neither dominates
/// nor guards with a pawn.
pub(super) fn squares(board: &Board, from: Square) -> usize {
    let reached = reached_squares(board, from);
    let enemy = Color::from_white(board.black().contains(from));
    let [west, east] = pawn_attacks(enemy, board.by_piece(enemy.pawn()));
    (reached[Category::Empty as usize] & !west & !east | reached[Category::Opponent as usize])
        .count()
}

/// The squares that the pawns of `side` attack, or could come to attack.
fn pawn_span(board: &Board, side: Color) -> Bitboard {
    let [west, east] = pawn_attacks(side, board.by_piece(side.pawn()));
    fill_forward(side, west | east)
}

pub(super) fn passed_pawns(board: &Board, side: Color) -> Bitboard {
    let stopped = pawn_span(board, !side) | fill_forward(!side, board.by_piece((!side).pawn()));
    board.by_piece(side.pawn()) & !stopped
}

/// The attacks on the squares next to the king of `side`.
pub(super) fn pressure(board: &Board, side: Color) -> usize {
    let zone = board.king_of(side).map_or(Bitboard::EMPTY, attacks::king_attacks);
    zone.into_iter().map(|square| attackers(board, square, !side).count()).sum()
}

fn joined(facts: impl Iterator<Item = String>) -> Option<String> {
    facts.take(MOST_TOLD).reduce(|first, second| {
        let comma = if first.contains(" and ") || second.contains(" and ") { "," } else { "" };
        format!("{first}{comma} and {second}")
    })
}

/// A move, with the positions on either side of it.
pub(super) struct Step<'a> {
    pub(super) before: &'a Chess,
    pub(super) mv: Move,
    pub(super) after: Chess,
}

impl<'a> Step<'a> {
    pub(super) fn new(before: &'a Chess, mv: Move) -> Self {
        Self { before, mv, after: after(before, mv) }
    }

    pub(super) fn san(&self) -> String {
        san(self.before, self.mv)
    }

    fn side(&self) -> Color {
        self.before.turn()
    }

    /// What it does that the `played` move does not, such as `develops the knight and threatens the
    /// pawn on e5`. `reply` is the answer to that move, which it may be meant to stop.
    pub(super) fn merit(&self, played: &Step<'_>, reply: Option<&Step<'_>>) -> Option<String> {
        let shared = played.facts(None);
        let facts = self.facts(reply).into_iter().filter(|fact| !shared.contains(fact));
        joined(facts).or_else(|| self.lesser_purpose())
    }

    /// What it does to the other side.
    pub(super) fn harm(&self) -> Option<String> {
        let rescue = self.rescue();
        let facts = self.facts(None).into_iter().filter(|fact| Some(fact) != rescue.as_ref());
        joined(facts).or_else(|| self.lesser_purpose())
    }

    /// The greatest first.
    fn facts(&self, prevented: Option<&Step<'_>>) -> Vec<String> {
        let stopped = prevented.filter(|reply| self.stops(reply));
        let double_attack = self.double_attack();
        let facts = [
            // A double attack names the king itself.
            self.capture().filter(|_| self.mv.is_capture() || double_attack.is_none()),
            self.rescue(),
            double_attack.or_else(|| self.pin()).or_else(|| self.offer()).or_else(|| self.threat()),
            stopped.map(|reply| format!("stops {}", reply.san())),
            self.attack(),
            self.pawn_play(),
            self.placement().filter(|_| !self.mv.is_capture() && !self.after.is_check()),
        ];
        facts.into_iter().flatten().collect()
    }

    /// What is told of a move that does nothing greater.
    fn lesser_purpose(&self) -> Option<String> {
        let side = self.side();
        let from = self.mv.from()?;
        let [old, new] = [self.before.board(), self.after.board()];
        let is_pinned = |board: &Board, square| {
            let mut pinners = attackers(board, square, !side).into_iter();
            pinners.any(|it| {
                behind(board, it, square).is_some_and(|back| {
                    board.by_color(side).contains(back)
                        && rank_at(board, back) > rank_at(board, it).max(rank_at(board, square))
                })
            })
        };
        let freed = (new.by_color(side) & old.by_color(side))
            .into_iter()
            .find(|&it| is_pinned(old, it) && !is_pinned(new, it));
        let fresh = new.attacks_from(self.mv.to()) & !old.attacks_from(from) & !new.kings();
        let greatest =
            |squares: Bitboard| squares.into_iter().max_by_key(|&square| rank_at(new, square));
        let pressed = (fresh & new.by_color(side))
            .into_iter()
            .filter(|&it| attackers(new, it, !side).any())
            .collect();
        (freed.map(|square| format!("unpins {}", name(new, square))))
            .or_else(|| greatest(pressed).map(|square| format!("defends {}", name(new, square))))
            .or_else(|| {
                greatest(fresh & new.by_color(!side))
                    .map(|square| format!("puts pressure on {}", name(new, square)))
            })
    }

    /// A piece that it pins to the king or the queen, if the pinning piece is safe.
    pub(super) fn pin(&self) -> Option<String> {
        let board = self.after.board();
        let to = self.mv.to();
        let pinned = |front: Square| {
            let back =
                behind(board, to, front).filter(|&it| board.color_at(it) != Some(self.side()))?;
            let is_greater = rank_at(board, back)
                > rank_at(board, front).max(rank_at(board, to)).max(rank_of(Role::Rook));
            is_greater.then(|| format!("pins {} to {}", name(board, front), name(board, back)))
        };
        let fronts = board.attacks_from(to) & board.by_color(!self.side()) & !board.pawns();
        fronts.into_iter().find_map(pinned).filter(|_| !is_in_danger(board, to))
    }

    /// Two men that it puts in danger at once, itself or by a line that it opens, from a safe square.
    fn double_attack(&self) -> Option<String> {
        let [old, new] = [self.before.board(), self.after.board()];
        let is_target = |&it: &Square| {
            let [had, has] = [old, new].map(|board| attackers(board, it, self.side()));
            (has & !had).any()
                && (new.kings().contains(it) || (is_in_danger(new, it) && !is_in_danger(old, it)))
        };
        let mut targets: Vec<_> =
            new.by_color(!self.side()).into_iter().filter(is_target).collect();
        targets.sort_by_key(|&target| Reverse(rank_at(new, target)));
        let names: Vec<_> = targets.into_iter().map(|it| name(new, it)).collect();
        (names.len() > 1 && !is_in_danger(new, self.mv.to()))
            .then(|| format!("attacks {}", listed(names)))
    }

    /// A trade of pieces that it offers, by attacking a like one that can take it.
    fn offer(&self) -> Option<String> {
        let board = self.after.board();
        let role = self.mv.role();
        let likes = attackers(board, self.mv.to(), !self.side()) & board.by_role(role);
        (role != Role::Pawn
            && !self.mv.is_capture()
            && likes.any()
            && self.threatened().is_none_or(|target| likes.contains(target))
            && attackers(board, self.mv.to(), self.side()).any())
        .then(|| format!("offers a trade of {}s", role_name(role)))
    }

    fn capture(&self) -> Option<String> {
        if let Some(role) = self.mv.promotion() {
            return Some(format!("makes a {}", role_name(role)));
        }
        let check = if self.after.is_check() { " with check" } else { "" };
        let Some(victim) = self.mv.capture() else {
            let must_flee = self.after.legal_moves().iter().all(|mv| mv.role() == Role::King);
            let words = if must_flee { "drives the king away with check" } else { "gives check" };
            return self.after.is_check().then(|| words.to_owned());
        };
        let is_answered = self.after.capture_moves().iter().any(|mv| mv.to() == self.mv.to());
        Some(if is_answered && victim == self.mv.role() {
            format!("trades {}s on {}{check}", role_name(victim), self.mv.to())
        } else if is_answered && rank_of(victim) == rank_of(self.mv.role()) {
            let piece = name(self.before.board(), self.mv.to());
            format!("trades a {} for {piece}{check}", role_name(self.mv.role()))
        } else if self.mv.is_en_passant() {
            "takes the pawn in passing".to_owned()
        } else {
            format!("takes {}{check}", name(self.before.board(), self.mv.to()))
        })
    }

    fn rescue(&self) -> Option<String> {
        if self.mv.is_capture() {
            return None;
        }
        let threatened = winning_capture(&after_pass(self.before)?)?.to();
        let piece = name(self.before.board(), threatened);
        let is_safe = winning_capture(&self.after).is_none()
            && (!self.after.is_check() || self.mv.from() == Some(threatened));
        let verb = if self.mv.from() == Some(threatened) { "saves" } else { "keeps" };
        let tail = if verb == "saves" { "" } else { " safe" };
        (is_safe && self.before.board().occupied().contains(threatened))
            .then(|| format!("{verb} {piece}{tail}"))
    }

    /// What it threatens to win, if it did not before.
    pub(super) fn threatened(&self) -> Option<Square> {
        let target = winning_capture(&after_pass(&self.after)?)?.to();
        let is_new = winning_capture(self.before).is_none_or(|old| old.to() != target);
        (is_new && self.after.board().occupied().contains(target)).then_some(target)
    }

    pub(super) fn threat(&self) -> Option<String> {
        let again = after_pass(&self.after)?;
        if let Some(mate) =
            again.legal_moves().into_iter().find(|&mv| after(&again, mv).is_checkmate())
        {
            return Some(format!("threatens {}", san(&again, mate)));
        }
        let board = self.after.board();
        let target = self.threatened()?;
        let piece = name(board, target);
        let is_uncovered =
            |from| self.mv.from().is_some_and(|left| attacks::between(from, target).contains(left));
        let others = attackers(board, target, self.side()).without(self.mv.to());
        Some(if is_trapped(&self.after, target) {
            format!("attacks {piece} and leaves it no safe square")
        } else if others.into_iter().any(is_uncovered) {
            format!("uncovers an attack on {piece}")
        } else {
            format!("threatens {piece}")
        })
    }

    /// Whether `reply`, which was sound after another move, is then impossible or loses its piece.
    fn stops(&self, reply: &Step<'_>) -> bool {
        let is_same = |mv: &Move| (mv.from(), mv.to()) == (reply.mv.from(), reply.mv.to());
        let same = self.after.legal_moves().into_iter().find(is_same);
        // A capture is no longer the same move once its victim is elsewhere.
        let is_other = reply.mv.is_capture()
            && self.after.board().piece_at(reply.mv.to())
                != reply.before.board().piece_at(reply.mv.to());
        let is_taken = reply.mv.from() == Some(self.mv.to());
        !(self.after.is_check()
            || is_other
            || is_taken
            || self.san() == reply.san()
            || loses_material(reply.before, reply.mv))
            && same.is_none_or(|mv| loses_material(&self.after, mv))
    }

    fn attack(&self) -> Option<String> {
        let board = self.after.board();
        let [before, now] = [self.before.board(), board].map(|it| pressure(it, !self.side()));
        let has_queen = board.by_piece(self.side().queen()).any();
        (has_queen && now >= before + 2 && now >= LEAST_SQUARES)
            .then(|| "brings more force against the king".to_owned())
    }

    fn pawn_play(&self) -> Option<String> {
        let side = self.side();
        let to = self.mv.to();
        let [old, new] = [self.before.board(), self.after.board()];
        if self.mv.role() != Role::Pawn {
            return None;
        }
        if passed_pawns(new, side).contains(to) {
            let was_passed = passed_pawns(old, side).contains(self.mv.from()?);
            return Some(
                if was_passed { "pushes the passed pawn" } else { "makes a passed pawn" }
                    .to_owned(),
            );
        }
        let attacked = new.attacks_from(to) & new.by_color(!side) & !new.kings();
        match attacked.into_iter().max_by_key(|&square| rank_at(new, square)) {
            _ if self.mv.is_capture() => None,
            Some(square) if self.threatened() == Some(square) => None,
            Some(square) => Some(format!("strikes at {}", name(new, square))),
            None if Bitboard::CENTER.contains(to) => Some("takes space in the centre".to_owned()),
            None => {
                let pieces = old.by_color(side) & old.sliders();
                let gain = |square| squares(new, square).saturating_sub(squares(old, square));
                let freed = pieces.into_iter().max_by_key(|&square| gain(square))?;
                (gain(freed) >= LEAST_SQUARES).then(|| format!("frees {}", name(new, freed)))
            }
        }
    }

    pub(super) fn is_to_outpost(&self) -> bool {
        let board = self.after.board();
        let to = self.mv.to();
        self.mv.role() == Role::Knight
            && (Rank::Fifth..=Rank::Sixth).contains(&self.side().relative_rank(to.rank()))
            && !pawn_span(board, !self.side()).contains(to)
            && attackers(board, to, self.side()).intersects(board.pawns())
    }

    fn placement(&self) -> Option<String> {
        let side = self.side();
        let from = self.mv.from()?;
        let to = self.mv.to();
        let [old, new] = [self.before.board(), self.after.board()];
        let kind = role_name(self.mv.role());
        let is_open = |file| !new.by_piece(side.pawn()).intersects(Bitboard::from_file(file));
        let from_centre =
            |square: Square| Bitboard::CENTER.into_iter().map(|it| it.distance(square)).min();
        Some(match self.mv.role() {
            _ if self.mv.is_castle() => "gets the king to safety".to_owned(),
            Role::King if new.queens().is_empty() && from_centre(to) < from_centre(from) => {
                "brings the king toward the centre".to_owned()
            }
            Role::Pawn | Role::King => return None,
            _ if self.is_to_outpost() => format!("puts the knight on the outpost {to}"),
            Role::Knight | Role::Bishop
                if from.rank() == side.backrank() && old.occupied().count() > 24 =>
            {
                format!("develops the {kind}")
            }
            Role::Rook
                if side.relative_rank(to.rank()) == Rank::Seventh && from.rank() != to.rank() =>
            {
                "takes the rook to the seventh rank".to_owned()
            }
            Role::Rook if is_open(to.file()) && !is_open(from.file()) => {
                let has_pawn = new.pawns().intersects(Bitboard::from_file(to.file()));
                let kind = if has_pawn { "half-open" } else { "open" };
                format!("puts the rook on the {kind} {}-file", to.file())
            }
            _ => {
                let [had, has] = [squares(old, from), squares(new, to)];
                (has >= had + LEAST_SQUARES && 2 * has >= 3 * had)
                    .then(|| format!("takes the {kind} from {had} squares to {has}"))?
            }
        })
    }
}
