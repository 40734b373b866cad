//! The Lagrange multipliers of a constrained Newton step, by the active-set method of Lawson and
//! Hanson (1974).

use ndarray::{Array1, Array2, Axis};

use super::cholesky::inverse_factor;

/// The centipawns by which a step may miss a constraint.
pub(super) const TOLERANCE: f64 = 1e-7;
/// This share of the diagonal is added for each step, since constraints may be redundant. It
/// shortens the steps and does not move their limit.
const DAMPING: f64 = 1e-10;
/// Only constraints that contradict each other need this many full steps.
const MOST_STEPS: usize = 60;

/// Moves `x` to the minimum of ½ xᵀ `gram` x + `slack`·x, with x ≥ 0 wherever it is not `signed`.
pub(super) fn solve(gram: &Array2<f64>, slack: &Array1<f64>, signed: &[bool], x: &mut Array1<f64>) {
    for _ in 0..MOST_STEPS {
        let gradient = gram.dot(x) + slack;
        let may_move = |&i: &usize| signed[i] || x[i] > 0.0 || gradient[i] < -TOLERANCE;
        let mut moving: Vec<_> = (0..x.len()).filter(may_move).collect();
        if moving.iter().all(|&i| gradient[i].abs() <= TOLERANCE) {
            return;
        }
        // Each step that would cross zero stops there, and leaves that multiplier behind.
        loop {
            let mut products = gram.select(Axis(0), &moving).select(Axis(1), &moving);
            products.diag_mut().mapv_inplace(|product| product * (1.0 + DAMPING));
            let factor = inverse_factor(products);
            let gradient = (gram.dot(x) + slack).select(Axis(0), &moving);
            let step = -factor.t().dot(&factor.dot(&gradient));
            let room = |(&i, &step): (&usize, &f64)| {
                if signed[i] || step >= 0.0 { f64::INFINITY } else { x[i] / -step }
            };
            let rooms: Vec<_> = moving.iter().zip(&step).map(room).collect();
            let length = rooms.iter().copied().fold(1.0, f64::min);
            for ((&i, step), &room) in moving.iter().zip(&step).zip(&rooms) {
                x[i] = if room <= length { 0.0 } else { x[i] + length * step };
            }
            if length >= 1.0 {
                break;
            }
            let mut rooms = rooms.iter();
            moving.retain(|_| rooms.next().is_some_and(|&room| room > length));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kkt_conditions_hold_also_with_redundant_constraints() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let mut normals = Array2::from_shape_simple_fn((30, 40), || random.f64() - 0.3);
            let copy = normals.row(3).to_owned();
            normals.row_mut(9).assign(&copy);
            let point = Array1::from_shape_simple_fn(40, || random.f64() - 0.55);
            let gram = normals.dot(&normals.t());
            let slack = normals.dot(&point);
            let signed: Vec<_> = (0..30).map(|i| i < 2).collect();
            let mut x = Array1::zeros(30);
            solve(&gram, &slack, &signed, &mut x);
            for (i, left) in (gram.dot(&x) + &slack).into_iter().enumerate() {
                assert!(left > -1e-6 && (signed[i] || x[i] >= 0.0), "{left} with {}", x[i]);
                assert!(x[i] == 0.0 || left.abs() < 1e-6, "{left} with {}", x[i]);
            }
        }
    }
}
