//! A model's exact score, and each piece's part in it.

use shakmaty::{Bitboard, ByColor, Chess, Color, Piece, Position, Square};

use crate::attack_maps::phase;
use crate::category::Category;
use crate::layout::Layout;
use crate::model::Model;
use crate::row::kings;
use crate::sets::FeatureSet;
use crate::sink::{Sink, Source};

/// A score, split by piece. White's worths, less Black's, plus the tempo make the score.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Breakdown {
    /// Every piece, from a1 to h8.
    pub pieces: Vec<PieceWorth>,
    /// What having the move is worth, in centipawns from White's side.
    pub tempo: f64,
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
    /// shared equally, and pressure on a king is charged to that king. A fixed piece value, which
    /// only `material` and `shannon` have, is under [`Category::Own`].
    pub parts: [f64; 6],
}

impl Model {
    /// The score in centipawns from White's side, unrounded.
    pub fn predict(&self, position: &Chess) -> f64 {
        let mut score = 0.0;
        self.weigh(position, |side, _, _, centipawns| {
            score += side.fold_wb(centipawns, -centipawns);
        });
        score
    }

    /// The score, split by piece and category.
    pub fn breakdown(&self, position: &Chess) -> Breakdown {
        let (board, terms) = (position.board(), self.features().terms());
        let (mut parts, mut tempo) = ([[0.0; 6]; 64], 0.0);
        self.weigh(position, |side, term, earners, centipawns| {
            let category = terms[term].category.unwrap_or_else(|| {
                let moves =
                    self.features() == FeatureSet::Shannon && terms[term].name == "mobility";
                if moves { Category::Empty } else { Category::Own }
            });
            let mut share_out = |earners: Bitboard, centipawns: f64| {
                if earners.is_empty() {
                    tempo += side.fold_wb(centipawns, -centipawns);
                }
                for square in earners {
                    let sign = if board.by_color(side).contains(square) { 1.0 } else { -1.0 };
                    parts[square as usize][category as usize] +=
                        sign * centipawns / earners.count() as f64;
                }
            };
            match earners {
                Earners::Known(pieces) => share_out(pieces, centipawns),
                Earners::Reaching(source, targets) => {
                    for target in targets {
                        share_out(
                            source.pieces(board, side, target),
                            centipawns / targets.count() as f64,
                        );
                    }
                }
            }
        });
        let worth = |(square, piece)| PieceWorth { square, piece, parts: parts[square as usize] };
        Breakdown { pieces: board.iter().map(worth).collect(), tempo }
    }

    fn weigh(&self, position: &Chess, credit: impl FnMut(Color, usize, Earners, f64)) {
        let mut scale = Scale {
            model: self,
            layout: self.features().layout(),
            kings: kings(position),
            phase: phase(position.board()),
            credit,
        };
        self.features().walk_position(position, &mut scale);
    }
}

/// The pieces that earn a term. Finding them is left to a caller that cares.
#[derive(Clone, Copy)]
enum Earners {
    Known(Bitboard),
    Reaching(Source, Bitboard),
}

struct Scale<'a, F> {
    model: &'a Model,
    layout: &'a Layout,
    kings: ByColor<Square>,
    phase: f64,
    credit: F,
}

impl<F> Scale<'_, F> {
    fn centipawns(&self, term: usize) -> f64 {
        let [opening, ending] = self.model.centipawns(term);
        ending + self.phase * (opening - ending)
    }
}

impl<F: FnMut(Color, usize, Earners, f64)> Sink for Scale<'_, F> {
    fn map(&mut self, side: Color, map: usize, source: Source, squares: Bitboard) {
        let map = self.layout.maps[map];
        let king = *self.kings.get(map.anchor.owner(side));
        for target in squares {
            let (square, near) = map.corrections(side, king, target);
            let centipawns = self.centipawns(map.plain)
                + self.centipawns(square)
                + near.map_or(0.0, |near| self.centipawns(near));
            (self.credit)(side, map.plain, Earners::Reaching(source, target.into()), centipawns);
        }
    }

    fn count(&mut self, side: Color, slot: usize, source: Source, squares: Bitboard) {
        let Some(term) = self.layout.slots[slot] else { return };
        let centipawns = squares.count() as f64 * self.centipawns(term);
        (self.credit)(side, term, Earners::Reaching(source, squares), centipawns);
    }

    fn times(&mut self, side: Color, slot: usize, earners: Bitboard, times: i32) {
        let Some(term) = self.layout.slots[slot] else { return };
        let centipawns = f64::from(times) * self.centipawns(term);
        (self.credit)(side, term, Earners::Known(earners), centipawns);
    }
}
