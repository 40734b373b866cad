//! Keeps a free square of `reach` worth more than a dominated or a later one.
//!
//! The counts of a piece's squares rise and fall together, so the data alone would let them trade
//! worth freely. For each kind but the pawn and the king, and in each phase, a free square in a poor
//! place must beat each lesser kind of square in a good one.

use elbowroom_features::{Detail, FeatureSet};

use super::basis::Basis;
use super::combination::Combination;
use super::constraints::{Constraint, Kind};

const PIECES: [&str; 4] = ["knight", "bishop", "rook", "queen"];
const NOW: [&str; 2] = ["dominated", "later.move1"];
const LATER: [&str; 5] =
    ["later.move2", "later.move3.home", "later.move3.away", "later.move4", "later.move5"];
/// What every one of those later squares may earn besides.
const BESIDES: [&str; 2] = ["later.with-pawns", "later.paired"];
/// A lesser square is worth at most this share of a free one.
const SHARE: f64 = 0.9;
/// The share of a factor's steps that a poor place has, and a good one. Few are near a king.
const POOR_PLACE: [f64; 2] = [0.15, 0.0];
const GOOD_PLACE: [f64; 2] = [0.7, 0.3];

/// The constraints for the kinds whose `empty` is `free`.
pub(super) fn constraints(basis: Basis<'_>, free: &[bool]) -> Vec<Constraint> {
    if basis.features != Some(FeatureSet::Reach) {
        return Vec::new();
    }
    let terms = basis.terms();
    let mut constraints = Vec::new();
    for (piece, phase) in PIECES.into_iter().flat_map(|piece| [(piece, 0), (piece, 1)]) {
        // The worth of such a square in such a place, times `sign`.
        let worth = |name: &str, place: [f64; 2], sign: f64| -> Combination {
            let name = format!("{piece}.{name}");
            let Some(plain) = terms.iter().position(|term| term.name == name) else {
                return Vec::new();
            };
            let factors = terms[plain + 1..].iter().map_while(|term| match term.detail {
                Detail::Factor(most) => {
                    Some(f64::from(most) * place[usize::from(term.name.contains("king"))])
                }
                _ => None,
            });
            let steps = (plain..).zip([1.0].into_iter().chain(factors));
            steps.map(|(term, steps)| (2 * term + phase, sign * steps)).collect()
        };
        let empty = worth("empty", POOR_PLACE, SHARE);
        let besides = BESIDES.map(|name| worth(name, GOOD_PLACE, -1.0)).concat();
        let kinds = NOW.iter().map(|name| (name, &[][..]));
        for (name, besides) in kinds.chain(LATER.iter().map(|name| (name, &besides[..]))) {
            let lesser = worth(name, GOOD_PLACE, -1.0);
            if free[empty[0].0] && !lesser.is_empty() {
                let combination = [&empty[..], &lesser, besides].concat();
                constraints.push(Constraint { kind: Kind::Order, combination });
            }
        }
    }
    constraints
}
