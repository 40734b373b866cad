//! Linear constraints on the weights: bounds at zero, and ties.
//!
//! In `reach` every weight of a square is zero or more. In a starting model with corrections that
//! holds for the plain weight, and for its mean with its corrections, over the squares that pieces reach, in each phase. Otherwise lowering all the
//! corrections together would undo the bound.

use elbowroom_features::Detail;
use ndarray::Array2;

use super::basis::Basis;
use super::combination::{Combination, total};
use super::exposure::Exposure;

/// A combination within this many centipawns of zero is at zero.
const TOUCHING: f64 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// One weight is zero or more.
    Bound,
    /// A plain weight with its corrections is zero or more, on average over the squares reached.
    /// Without this, lowering all the corrections together would undo the plain weight's bound.
    MeanBound,
    /// A free square is worth more than a dominated or a later one.
    Order,
    /// The difference of two weights is zero.
    Tie,
}

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub(crate) kind: Kind,
    /// A bound's plain weight comes first.
    pub(crate) combination: Combination,
}

impl Constraint {
    /// The centipawns by which `weights` break it. Negative when they leave room.
    pub(super) fn violation(&self, weights: &[f64]) -> f64 {
        let value = total(&self.combination, weights);
        if self.kind == Kind::Tie { value.abs() } else { -value }
    }

    pub(crate) fn is_binding(&self, weights: &[f64]) -> bool {
        self.violation(weights) > -TOUCHING
    }
}

/// The bounds of a feature set that concern any `free` weight.
pub(super) fn bounds(basis: Basis<'_>, exposure: &Exposure, free: &[bool]) -> Vec<Constraint> {
    let phases = basis.phases();
    let mut next = 0;
    let mut bounds = Vec::new();
    for terms in basis
        .terms()
        .chunk_by(|_, term| matches!(term.detail, Detail::Square(_) | Detail::NearKing))
    {
        let weights = next..next + terms.len() * phases;
        next = weights.end;
        for plain in weights.clone().take(phases).filter(|_| terms[0].non_negative) {
            if free[plain] {
                bounds.push(Constraint { kind: Kind::Bound, combination: vec![(plain, 1.0)] });
            }
            let has_corrections = terms.len() > 1;
            let Some(&squares) =
                exposure.weights.get(plain).filter(|&&n| has_corrections && n > 0.0)
            else {
                continue;
            };
            let shares = (plain..next).step_by(phases).map(|w| (w, exposure.weights[w] / squares));
            let combination: Combination = shares.filter(|&(_, share)| share != 0.0).collect();
            if combination[1..].iter().any(|&(correction, _)| free[correction]) {
                bounds.push(Constraint { kind: Kind::MeanBound, combination });
            }
        }
    }
    bounds
}

/// Puts the weights that touch their bounds exactly on them.
pub(super) fn snap(constraints: &[Constraint], weights: &mut [f64]) {
    for bound in constraints.iter().filter(|constraint| constraint.kind == Kind::Bound) {
        if bound.is_binding(weights) {
            weights[bound.combination[0].0] = 0.0;
        }
    }
}

/// A row for each constraint: its gradient by the `width` weights.
pub(super) fn normals(constraints: &[&Constraint], width: usize) -> Array2<f64> {
    let mut normals = Array2::zeros((constraints.len(), width));
    for (row, constraint) in constraints.iter().enumerate() {
        for &(weight, share) in &constraint.combination {
            normals[[row, weight]] += share;
        }
    }
    normals
}
