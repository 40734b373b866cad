//! Sparse rows in blocks, at three bytes a term where the values are small whole numbers.

use rayon::prelude::*;

use crate::dataset::Record;

/// A pass is cut into this many parts whatever the number of threads, so its sums never differ.
const PARTS: usize = 16;

/// One position. A label or a phase that it lacks is NaN.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// Where its terms end in its block.
    pub(super) end: u32,
    /// Its game's index.
    pub(super) game: u32,
    pub(super) phase: f32,
    pub(super) scale: f32,
    pub(super) offset: f32,
    pub(super) centipawns: f32,
    pub(super) result: f32,
    /// The win probability that is fitted. NaN leaves the row out.
    pub(super) target: f32,
}

impl Row {
    pub(super) const BLANK: Self = Self {
        end: 0,
        game: 0,
        phase: f32::NAN,
        scale: 1.0,
        offset: 0.0,
        centipawns: f32::NAN,
        result: f32::NAN,
        target: f32::NAN,
    };

    /// What multiplies the opening's weights, and the ending's.
    #[inline]
    pub(super) fn shares(&self) -> [f64; 2] {
        let phase = if self.phase.is_nan() { 1.0 } else { f64::from(self.phase) };
        [phase, 1.0 - phase].map(|share| share * f64::from(self.scale))
    }

    /// What is wrong with its numbers, if anything.
    pub(super) fn fault(&self) -> Option<String> {
        let is_outside = |value: f32| !(value.is_nan() || (0.0..=1.0).contains(&value));
        Some(if is_outside(self.phase) {
            format!(
                "the phase is {}, and must run from 1 in the opening to 0: divide it by its greatest value",
                self.phase
            )
        } else if is_outside(self.result) {
            format!("the result is {}, and must be White's points, from 0 to 1", self.result)
        } else if !(0.0..=16.0).contains(&self.scale) {
            format!(
                "the scale is {}, and must be a factor from 0 to 16, with 1 for no change",
                self.scale
            )
        } else if !self.offset.is_finite() || self.centipawns.is_infinite() {
            "the offset and the score must be finite numbers".to_owned()
        } else {
            return None;
        })
    }
}

pub(super) enum Values {
    Small(Box<[i8]>),
    Any(Box<[f32]>),
}

pub(super) struct Block {
    pub(super) rows: Box<[Row]>,
    pub(super) columns: Box<[u16]>,
    pub(super) values: Values,
}

/// The terms of one row.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    block: &'a Block,
    start: usize,
    end: usize,
}

impl Terms<'_> {
    /// Calls `visit` with each column and its value.
    #[inline]
    pub(super) fn each(self, mut visit: impl FnMut(usize, f64)) {
        let columns = self.block.columns[self.start..self.end].iter().map(|&it| usize::from(it));
        match &self.block.values {
            Values::Small(values) => {
                columns
                    .zip(&values[self.start..self.end])
                    .for_each(|(at, &it)| visit(at, it.into()));
            }
            Values::Any(values) => {
                columns
                    .zip(&values[self.start..self.end])
                    .for_each(|(at, &it)| visit(at, it.into()));
            }
        }
    }

    /// The row's score, given each column's weight in the opening and in the ending.
    #[inline]
    pub(super) fn score(self, row: &Row, pairs: &[[f64; 2]]) -> f64 {
        let mut sums = [f64::from(row.offset); 2];
        self.each(|column, value| {
            let pair = pairs[column];
            sums = [sums[0] + value * pair[0], sums[1] + value * pair[1]];
        });
        let shares = row.shares();
        shares[0] * sums[0] + shares[1] * sums[1]
    }
}

/// Labelled positions, each as the counts of some named terms.
#[derive(Default)]
pub struct Matrix {
    pub(super) names: Vec<String>,
    pub(super) blocks: Vec<Block>,
    /// For each game its least common position, under an identity that is made of all its rows.
    pub(super) games: Vec<Record>,
    /// The games that an input has marked as held out.
    pub(super) marked: Option<Vec<bool>>,
    /// Where the first row is that has no phase.
    pub(super) lacks_phase: Option<String>,
    /// The number of rows that were left out, by the reason.
    pub left_out: Vec<(&'static str, u64)>,
    /// Doubts about the input.
    pub warnings: Vec<String>,
}

impl Matrix {
    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.rows().count()
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.blocks.iter().flat_map(|block| &block.rows)
    }

    pub(super) fn term_count(&self) -> usize {
        self.blocks.iter().map(|block| block.columns.len()).sum()
    }

    /// Goes over the usable rows of the `games` in parallel, and gives each part's sums in order.
    pub(super) fn pass<T: Send>(
        &self,
        games: &[bool],
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &Row, Terms<'_>) + Sync,
    ) -> Vec<T> {
        self.pass_in(PARTS, games, start, add)
    }

    pub(super) fn pass_in<T: Send>(
        &self,
        parts: usize,
        games: &[bool],
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &Row, Terms<'_>) + Sync,
    ) -> Vec<T> {
        let part = |blocks: &[Block]| {
            let mut sums = start();
            for block in blocks {
                let mut end = 0;
                for row in &block.rows {
                    let start = std::mem::replace(&mut end, row.end as usize);
                    if games[row.game as usize] && !row.target.is_nan() {
                        add(&mut sums, row, Terms { block, start, end });
                    }
                }
            }
            sums
        };
        self.blocks.par_chunks(self.blocks.len().div_ceil(parts).max(1)).map(part).collect()
    }
}
