//! Linear combinations of the weights.

/// Each weight with its coefficient.
pub(crate) type Combination = Vec<(usize, f64)>;

pub(crate) fn total(combination: &[(usize, f64)], weights: &[f64]) -> f64 {
    combination.iter().map(|&(weight, share)| share * weights[weight]).sum()
}
