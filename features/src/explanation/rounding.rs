//! Rounds parts so that they still add up as printed.

/// Whole numbers that sum to `total`, each next to its part: those with the largest fractions go
/// up and the others down. `total` is the parts' sum, rounded either way.
pub fn apportion(total: i64, parts: &[f64]) -> Vec<i64> {
    let mut whole: Vec<i64> = parts.iter().map(|part| part.round() as i64).collect();
    let missing = total - whole.iter().sum::<i64>();
    let step = missing.signum();
    let shortfall = |index: usize| (parts[index] - parts[index].round()) * step as f64;
    let mut order: Vec<usize> = (0..parts.len()).collect();
    // A part that is exactly zero is printed as zero, so it comes last.
    order.sort_by(|&a, &b| {
        (parts[a] == 0.0).cmp(&(parts[b] == 0.0)).then(shortfall(b).total_cmp(&shortfall(a)))
    });
    for &index in order.iter().cycle().take(missing.unsigned_abs() as usize) {
        whole[index] += step;
    }
    whole
}

/// The score, White's total, Black's total, the tempo and the context, rounded so that the last
/// four give the first.
pub fn rounded_totals(white: f64, black: f64, tempo: f64, context: f64) -> [i64; 5] {
    let score = (white - black + tempo + context).round() as i64;
    let parts = apportion(score, &[white, -black, tempo, context]);
    [score, parts[0], -parts[1], parts[2], parts[3]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_fractions_give_way() {
        assert_eq!(apportion(1, &[0.3, 0.4, 0.0, 0.3]), [0, 1, 0, 0]);
        assert_eq!(apportion(2, &[0.7, 0.6, 0.7]), [1, 0, 1]);
        assert_eq!(apportion(-1, &[10.6, -11.3, -0.45]), [11, -11, -1]);
    }
}
