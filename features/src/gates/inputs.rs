//! Numbers the counts of `reach` that gates read.
//!
//! They are its tallies, the total of each map, and each square of a map. The corrections near a
//! king are left out, and so are the squares of the pieces' second moves: there are so many that
//! they would double the work.

use std::sync::OnceLock;

use crate::sets::{FeatureSet, reach};

pub(crate) const SLOTS: usize = reach::SIZE[0];
pub(crate) const MAPS: usize = reach::SIZE[1];
/// The squares of the maps come first, and then the slots and the maps' totals.
pub(crate) const FIRST_TALLY: usize = 64 * MAPS;
pub(crate) const TALLIES: usize = (SLOTS + MAPS).next_multiple_of(64);
pub(crate) const INPUTS: usize = FIRST_TALLY + TALLIES;

/// Integer scoring allows for this many pieces a side, the king included and pawns not.
pub(crate) const MAX_PIECES: usize = 10;

/// Whether gates read only a map's total.
#[inline(always)]
pub(crate) const fn is_pooled(map: usize) -> bool {
    reach::SECOND_MOVES.start <= map && map < reach::SECOND_MOVES.end
}

/// The input that is a map's total.
#[inline(always)]
pub(crate) const fn total_of(map: usize) -> usize {
    FIRST_TALLY + SLOTS + map
}

/// The most that one side can count, with [`MAX_PIECES`] pieces. No term counts a square more than
/// once for each piece, nor more than twice for all the pawns together.
pub(crate) const fn most_count(input: usize) -> u16 {
    MAX_PIECES as u16 * if input < FIRST_TALLY { 1 } else { 64 }
}

pub(crate) struct Numbering {
    /// The term of each input.
    pub(crate) terms: Vec<Option<usize>>,
    /// The input of each term.
    pub(crate) inputs: Vec<Option<usize>>,
}

pub(crate) fn numbering() -> &'static Numbering {
    static NUMBERING: OnceLock<Numbering> = OnceLock::new();
    NUMBERING.get_or_init(|| {
        let layout = FeatureSet::Reach.layout();
        let mut terms = vec![None; INPUTS];
        terms[FIRST_TALLY..][..SLOTS].copy_from_slice(&layout.slots);
        for (index, map) in layout.maps.iter().enumerate() {
            terms[total_of(index)] = Some(map.plain);
            for square in (0..64).filter(|_| !is_pooled(index)) {
                terms[64 * index + square] = Some(map.plain + 1 + square);
            }
        }
        let mut inputs = vec![None; layout.terms.len()];
        for (input, term) in terms.iter().enumerate() {
            if let &Some(term) = term {
                inputs[term] = Some(input);
            }
        }
        Numbering { terms, inputs }
    })
}
