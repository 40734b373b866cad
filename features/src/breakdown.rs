//! A model's exact score, and each piece's part in it.

use shakmaty::{Bitboard, ByColor, Chess, Color, Piece, Position, Square};

use crate::attack_maps::phase;
use crate::category::Category;
use crate::layout::{Layout, Term};
use crate::model::{HiddenLayer, Model};
use crate::row::kings;
use crate::sink::{Sink, Source};

/// A score, split by piece. White's worths, less Black's, plus the tempo and the context
/// make the score.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Breakdown {
    /// Every piece, from a1 to h8.
    pub pieces: Vec<PieceWorth>,
    /// What having the move is worth, in centipawns from White's side.
    pub tempo: f64,
    /// What a network or gates add, from White's side: see [`Model::context`].
    pub context: f64,
}

/// What one piece earns.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct PieceWorth {
    /// Where it stands.
    pub square: Square,
    /// Its side and kind.
    pub piece: Piece,
    /// Centipawns for its own side, by [`Category`]. A term that several pieces earn together is
    /// shared equally. In `full` and `blind`, pressure on a king is charged to that king. A fixed
    /// piece value, which only `material` and `shannon` have, is under [`Category::Own`].
    pub parts: [f64; 6],
}

impl Model {
    /// The score in centipawns from White's side, unrounded.
    pub fn predict(&self, position: &Chess) -> f64 {
        match self.hidden_layer() {
            None => self.linear_score(position),
            Some(HiddenLayer::Gates(gates)) => {
                self.linear_score(position) + gates.context(position)
            }
            Some(HiddenLayer::Network(network)) => network.score(position.board(), position.turn()),
        }
    }

    /// The score by the linear weights alone.
    pub(crate) fn linear_score(&self, position: &Chess) -> f64 {
        let mut score = 0.0;
        self.weigh(position, &self.tapered(position), &mut |side, _, _, centipawns| {
            score += side.fold_wb(centipawns, -centipawns);
        });
        score
    }

    /// The score, split by piece and category.
    pub fn breakdown(&self, position: &Chess) -> Breakdown {
        let credits = self.credits(position);
        let worth = |(square, piece)| {
            let mut parts = credits.by_term[square as usize];
            if self.features().keeps_rule() {
                parts = [0.0; 6];
                for (_, category, worth) in credits.squares_of(square) {
                    parts[category as usize] += worth;
                }
            }
            PieceWorth { square, piece, parts }
        };
        let pieces = position.board().iter().map(worth).collect();
        Breakdown { pieces, tempo: credits.tempo, context: self.context(position) }
    }

    pub(crate) fn credits(&self, position: &Chess) -> Credits {
        self.credits_by(position, &self.tapered(position))
    }

    /// Each term's weight at the phase of `position`.
    fn tapered(&self, position: &Chess) -> impl Fn(Color, usize) -> f64 {
        let phase = phase(position.board());
        move |_, term| {
            let [opening, ending] = self.centipawns(term);
            ending + phase * (opening - ending)
        }
    }

    pub(crate) fn credits_by(&self, position: &Chess, weight: Weight<'_>) -> Credits {
        let board = position.board();
        let terms = self.features().terms();
        let mut credits = Credits::new(board.occupied());
        self.weigh(position, weight, &mut |side, term, earners, centipawns| {
            let Term { category, ref name, .. } = terms[term];
            let part = category.unwrap_or(if name == "mobility" {
                Category::Empty
            } else {
                Category::Own
            });
            match earners {
                Earners::Known(Bitboard::EMPTY) => {
                    credits.tempo += side.fold_wb(centipawns, -centipawns);
                }
                Earners::Known(pieces) => {
                    for piece in pieces {
                        let sign = if board.by_color(side).contains(piece) { 1.0 } else { -1.0 };
                        credits.add(piece, part, None, sign * centipawns / pieces.count() as f64);
                    }
                }
                Earners::Reaching(source, targets) => {
                    for target in targets {
                        let pieces = source.pieces(board, side, target);
                        let share = centipawns / targets.count() as f64 / pieces.count() as f64;
                        for piece in pieces {
                            credits.add(piece, part, category.and(Some(target)), share);
                        }
                    }
                }
            }
        });
        credits
    }

    fn weigh(&self, position: &Chess, weight: Weight<'_>, credit: Credit<'_>) {
        let layout = self.features().layout();
        let kings = kings(position);
        self.features().walk_position(position, &mut Scale { layout, kings, weight, credit });
    }
}

/// What each piece earns, by the category of the term and by the square that it sits on.
pub(crate) struct Credits {
    pieces: Bitboard,
    by_term: [[f64; 6]; 64],
    /// For each of the pieces. A square has the category of the first term to count it.
    by_square: Vec<[Option<(Category, f64)>; 64]>,
    pub(crate) tempo: f64,
}

impl Credits {
    fn new(pieces: Bitboard) -> Self {
        let by_square = vec![[None; 64]; pieces.count()];
        Self { pieces, by_term: [[0.0; 6]; 64], by_square, tempo: 0.0 }
    }

    fn index(&self, piece: Square) -> usize {
        (self.pieces & Bitboard((1 << piece as u32) - 1)).count()
    }

    fn add(&mut self, piece: Square, category: Category, square: Option<Square>, centipawns: f64) {
        self.by_term[piece as usize][category as usize] += centipawns;
        if let Some(square) = square {
            let index = self.index(piece);
            self.by_square[index][square as usize].get_or_insert((category, 0.0)).1 += centipawns;
        }
    }

    pub(crate) fn squares_of(
        &self,
        piece: Square,
    ) -> impl Iterator<Item = (Square, Category, f64)> {
        let squares = Square::ALL.into_iter().zip(&self.by_square[self.index(piece)]);
        squares.filter_map(|(square, credit)| {
            credit.map(|(category, worth)| (square, category, worth))
        })
    }
}

/// The pieces that earn a term. Finding them is left to a caller that cares.
#[derive(Clone, Copy)]
enum Earners {
    Known(Bitboard),
    Reaching(Source, Bitboard),
}

type Credit<'a> = &'a mut dyn FnMut(Color, usize, Earners, f64);

/// The centipawns of one count of a term, for a side.
type Weight<'a> = &'a dyn Fn(Color, usize) -> f64;

struct Scale<'a, 'b> {
    layout: &'a Layout,
    kings: ByColor<Square>,
    weight: Weight<'a>,
    credit: Credit<'b>,
}

// Not inlined: a copy at each term would add much to the build, and nothing to the speed.
impl Sink for Scale<'_, '_> {
    #[inline(never)]
    fn map(&mut self, side: Color, map: usize, source: Source, squares: Bitboard) {
        let map = self.layout.maps[map];
        let king = *self.kings.get(map.anchor.owner(side));
        for target in squares {
            let mut centipawns = 0.0;
            map.for_each_term(side, king, target, |term, count| {
                centipawns += f64::from(count) * (self.weight)(side, term);
            });
            (self.credit)(side, map.plain, Earners::Reaching(source, target.into()), centipawns);
        }
    }

    #[inline(never)]
    fn count(&mut self, side: Color, slot: usize, source: Source, squares: Bitboard) {
        self.shared(side, slot, source, squares, squares.count() as i32);
    }

    #[inline(never)]
    fn shared(&mut self, side: Color, slot: usize, source: Source, squares: Bitboard, times: i32) {
        let Some(term) = self.layout.slots[slot] else { return };
        let centipawns = f64::from(times) * (self.weight)(side, term);
        (self.credit)(side, term, Earners::Reaching(source, squares), centipawns);
    }

    #[inline(never)]
    fn times(&mut self, side: Color, slot: usize, earners: Bitboard, times: i32) {
        let Some(term) = self.layout.slots[slot] else { return };
        let centipawns = f64::from(times) * (self.weight)(side, term);
        (self.credit)(side, term, Earners::Known(earners), centipawns);
    }
}
