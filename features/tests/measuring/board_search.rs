//! Where a piece can get to, by the manual's rules, found by stepping over a grid. It shares no
//! code with the flood fills, and uses no bitboards.

use shakmaty::{Board, Color, Piece, Role, Square};

type At = (i32, i32);

const STRAIGHT: [At; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [At; 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
const LEAPS: [At; 8] = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

fn square((file, rank): At) -> Option<Square> {
    ((0..8).contains(&file) && (0..8).contains(&rank))
        .then(|| Square::new((8 * rank + file) as u32))
}

fn at(square: Square) -> At {
    (square as i32 % 8, square as i32 / 8)
}

fn ahead(side: Color) -> i32 {
    side.fold_wb(1, -1)
}

/// The rays along which a piece attacks from a square, on an empty board.
fn rays(piece: Piece, (file, rank): At) -> Vec<Vec<At>> {
    let all = [STRAIGHT, DIAGONAL].concat();
    let (directions, length) = match piece.role {
        Role::Pawn => (vec![(-1, ahead(piece.color)), (1, ahead(piece.color))], 1),
        Role::Knight => (LEAPS.to_vec(), 1),
        Role::Bishop => (DIAGONAL.to_vec(), 7),
        Role::Rook => (STRAIGHT.to_vec(), 7),
        Role::Queen => (all, 7),
        Role::King => (all, 1),
    };
    let ray = |(dx, dy): At| {
        let steps = (1..=length).map(|n| (file + n * dx, rank + n * dy));
        steps.filter(|&to| square(to).is_some()).collect()
    };
    directions.into_iter().map(ray).collect()
}

pub(crate) struct Grid<'a> {
    board: &'a Board,
    side: Color,
    /// What attacks each square.
    attackers: Vec<Vec<Piece>>,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(board: &'a Board, side: Color) -> Self {
        let mut grid = Self { board, side, attackers: vec![Vec::new(); 64] };
        for (from, piece) in board {
            for to in grid.attacks(piece, at(from)) {
                grid.attackers[square(to).unwrap() as usize].push(piece);
            }
        }
        grid
    }

    fn piece(&self, place: At) -> Option<Piece> {
        self.board.piece_at(square(place)?)
    }

    fn holds(&self, place: At, side: Color) -> bool {
        self.piece(place).is_some_and(|piece| piece.color == side)
    }

    fn attacks(&self, piece: Piece, from: At) -> Vec<At> {
        let up_to_a_piece = |ray: Vec<At>| {
            let free = ray.iter().take_while(|&&to| self.piece(to).is_none()).count();
            ray.into_iter().take(free + 1)
        };
        rays(piece, from).into_iter().flat_map(up_to_a_piece).collect()
    }

    fn attackers(&self, place: At, wanted: impl Fn(Piece) -> bool) -> usize {
        let pieces = &self.attackers[square(place).unwrap() as usize];
        pieces.iter().filter(|&&piece| wanted(piece)).count()
    }

    /// `depth` is the number of teammate pawns that may stand between it and the cause.
    fn is_stuck(&self, place: At, depth: u8) -> bool {
        let ours = self.side.pawn();
        let theirs = (!self.side).pawn();
        if self.piece(place) != Some(ours)
            || self.attacks(ours, place).into_iter().any(|to| self.holds(to, !self.side))
        {
            return false;
        }
        let next = (place.0, place.1 + ahead(self.side));
        let pawns = |pawn| self.attackers(next, |piece| piece == pawn);
        self.piece(next) == Some(theirs)
            || (pawns(theirs) == 2 && pawns(ours) < 2)
            || (depth > 0 && self.is_stuck(next, depth - 1))
    }

    fn is_wall(&self, place: At) -> bool {
        match self.piece(place) {
            Some(piece) if piece.color != self.side => piece.role == Role::King,
            Some(piece) if matches!(piece.role, Role::Knight | Role::Bishop) => {
                self.attacks(piece, place).into_iter().all(|to| self.is_stuck(to, 2))
            }
            _ => self.is_stuck(place, 2),
        }
    }

    /// The fewest turns to each square for the piece on `from`.
    pub(crate) fn turns(&self, from: Square) -> [Option<u8>; 64] {
        let piece = self.board.piece_at(from).unwrap();
        let mut turns =
            if piece.role == Role::Pawn { self.road(at(from)) } else { self.room(piece, at(from)) };
        for to in self.attacks(piece, at(from)) {
            turns[square(to).unwrap() as usize] = Some(1);
        }
        turns[from as usize] = Some(0);
        turns
    }

    fn road(&self, (file, rank): At) -> [Option<u8>; 64] {
        let mut turns = [None; 64];
        let mut taken = 0;
        for step in 1.. {
            let to = (file, rank + step * ahead(self.side));
            let Some(target) = square(to) else { break };
            if self.piece(to).is_some_and(|piece| piece.role == Role::Pawn) {
                break;
            }
            let double_push = step == 2 && rank == self.side.fold_wb(1, 6);
            taken += u8::from(!double_push) + u8::from(self.piece(to).is_some());
            turns[target as usize] = Some(taken);
        }
        turns
    }

    fn room(&self, piece: Piece, from: At) -> [Option<u8>; 64] {
        let mut turns = [None; 64];
        let mut stops = [u8::MAX; 64];
        let mut queue = std::collections::VecDeque::from([(from, 0)]);
        while let Some((place, taken)) = queue.pop_front() {
            for ray in rays(piece, place) {
                let mut passing = 0;
                for to in ray {
                    let there = self.piece(to).filter(|_| to != from);
                    let teammate = there.is_some_and(|other| other.color == self.side);
                    let total = taken + 1 + passing;
                    let index = square(to).unwrap() as usize;
                    turns[index] = Some(turns[index].map_or(total, |old: u8| old.min(total)));
                    let stopped = total + u8::from(teammate);
                    if !self.is_wall(to) && self.can_stop(piece, to) && stopped < stops[index] {
                        stops[index] = stopped;
                        queue.push_back((to, stopped));
                    }
                    if self.is_wall(to) || there == Some((!self.side).pawn()) {
                        break;
                    }
                    let pawn_on_file = there == Some(self.side.pawn()) && to.0 == place.0;
                    passing += u8::from(there.is_some()) + u8::from(pawn_on_file);
                }
            }
        }
        turns
    }

    fn can_stop(&self, piece: Piece, place: At) -> bool {
        if piece.role == Role::King {
            !self.holds(place, self.side)
                && self.attackers(place, |other| other.color != self.side) == 0
        } else {
            self.attackers(place, |other| other == (!self.side).pawn()) == 0
        }
    }
}
