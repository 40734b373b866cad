//! Numbers the counts of `reach` that gates read.
//!
//! They are its tallies, the total of each map, and each square of a map. The corrections near a
//! king are left out, and so are the squares of the pieces' second moves.

use std::sync::OnceLock;

use crate::sets::{FeatureSet, reach};

const SLOTS: usize = reach::SIZE[0];
const MAPS: usize = reach::SIZE[1];
/// The squares of the maps come first, and then the slots and the maps' totals.
const FIRST_TALLY: usize = 64 * MAPS;
const TALLIES: usize = (SLOTS + MAPS).next_multiple_of(64);
pub(super) const INPUTS: usize = FIRST_TALLY + TALLIES;

pub(super) struct Numbering {
    /// The term of each input.
    pub(super) terms: Vec<Option<usize>>,
    /// The input of each term.
    pub(super) inputs: Vec<Option<usize>>,
}

pub(super) fn numbering() -> &'static Numbering {
    static NUMBERING: OnceLock<Numbering> = OnceLock::new();
    NUMBERING.get_or_init(|| {
        let layout = FeatureSet::ReachBySquare.layout();
        let mut terms = vec![None; INPUTS];
        terms[FIRST_TALLY..][..SLOTS].copy_from_slice(&layout.slots);
        for (index, map) in layout.maps.iter().enumerate() {
            terms[FIRST_TALLY + SLOTS + index] = Some(map.plain);
            for square in (0..64).filter(|_| !reach::SECOND_MOVES.contains(&index)) {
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
