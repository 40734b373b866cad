//! Means, a straight line and the error of a ranking.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

/// Half the width of the 95% confidence interval for this standard error.
pub(crate) fn margin(error: Option<f64>) -> f64 {
    Normal::standard().inverse_cdf(0.975) * error.unwrap_or(0.0)
}

/// A mean over games.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mean {
    /// The mean.
    pub mean: f64,
    /// Its standard error, given two games or more.
    pub error: Option<f64>,
    /// How many games it is over.
    pub games: u64,
}

/// Running sums of small whole numbers, which stay exact.
#[derive(Default)]
pub(crate) struct Moments {
    count: u64,
    sum: f64,
    squares: f64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.squares += value * value;
    }

    pub(crate) fn mean(&self) -> Option<Mean> {
        let n = self.count as f64;
        let mean = self.sum / n;
        let variance = (self.squares - mean * self.sum).max(0.0) / (n - 1.0);
        let error = (self.count > 1).then(|| (variance / n).sqrt());
        (self.count > 0).then_some(Mean { mean, error, games: self.count })
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sums = Self::default();
        for value in values {
            sums.add(value);
        }
        sums
    }
}

/// A least-squares line.
#[derive(Clone, Copy)]
pub(crate) struct Regression {
    pub(crate) slope: f64,
    pub(crate) intercept: f64,
    pub(crate) slope_error: Option<f64>,
    pub(crate) intercept_error: Option<f64>,
    pub(crate) correlation: Option<f64>,
}

impl Regression {
    /// The line, unless every point has the same x.
    pub(crate) fn through(points: impl Iterator<Item = (f64, f64)> + Clone) -> Option<Self> {
        let (n, sum_x, sum_y) =
            points.clone().fold((0.0, 0.0, 0.0), |s, (x, y)| (s.0 + 1.0, s.1 + x, s.2 + y));
        let mean_x = sum_x / n;
        let mean_y = sum_y / n;
        let (xx, xy, yy) = points
            .map(|(x, y)| (x - mean_x, y - mean_y))
            .fold((0.0, 0.0, 0.0), |s, (x, y)| (s.0 + x * x, s.1 + x * y, s.2 + y * y));
        if xx < f64::EPSILON {
            return None;
        }
        let slope = xy / xx;
        let variance = (n > 2.0).then(|| f64::max(yy - slope * xy, 0.0) / (n - 2.0));
        Some(Self {
            slope,
            intercept: mean_y - slope * mean_x,
            slope_error: variance.map(|variance| (variance / xx).sqrt()),
            intercept_error: variance.map(|v| (v * (1.0 / n + mean_x * mean_x / xx)).sqrt()),
            correlation: (yy > 0.0).then(|| xy / (xx * yy).sqrt()),
        })
    }
}

/// Ranks `games` by their first field, deals out their results from worst to best in that order,
/// and gives the mean absolute error per hundred games. Games of equal rank are averaged over
/// every order, so one rank for all gives the error of chance.
pub(crate) fn misclassified(mut games: Vec<(f64, i8)>) -> f64 {
    let mut dealt: Vec<i8> = games.iter().map(|game| game.1).collect();
    dealt.sort_unstable();
    games.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut rest = dealt.as_slice();
    let mut total = 0.0;
    for tied in games.chunk_by(|a, b| a.0.partial_cmp(&b.0).is_some_and(std::cmp::Ordering::is_eq))
    {
        let guesses;
        (guesses, rest) = rest.split_at(tied.len());
        for alike in guesses.chunk_by(|a, b| a == b) {
            let missed: f64 = tied.iter().map(|game| f64::from(game.1.abs_diff(alike[0]))).sum();
            total += missed * alike.len() as f64 / tied.len() as f64;
        }
    }
    100.0 * total / games.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(value: f64, expected: f64) {
        assert!((value - expected).abs() < 5e-4, "{value} is not {expected}");
    }

    #[test]
    fn chance_misclassifies_89_points_with_results_in_equal_thirds() {
        assert_near(misclassified(vec![(0.0, 1), (0.0, 0), (0.0, -1)]), 800.0 / 9.0);
    }

    #[test]
    fn a_ranking_is_scored_against_the_results_dealt_in_order() {
        assert_near(misclassified(vec![(0.3, 1), (0.0, 0), (-0.1, -1)]), 0.0);
        assert_near(misclassified(vec![(0.3, -1), (0.0, 0), (-0.1, 1)]), 400.0 / 3.0);
        // The tied pair is right in one order, and one point out twice in the other.
        assert_near(misclassified(vec![(0.3, 0), (0.3, 1), (-0.1, -1)]), 100.0 / 3.0);
    }

    #[test]
    fn the_line_has_the_published_figures_of_anscombes_first_set() {
        let x = [10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0];
        let y = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68];
        let line = Regression::through(x.into_iter().zip(y)).unwrap();
        assert_near(line.slope, 0.5);
        assert_near(line.intercept, 3.0);
        assert_near(line.slope_error.unwrap(), 0.118);
        assert_near(line.intercept_error.unwrap(), 1.125);
        assert_near(line.correlation.unwrap(), 0.816);
    }

    #[test]
    fn points_in_one_column_have_no_line() {
        assert!(Regression::through([(0.1, 1.0), (0.1, 0.0), (0.1, 0.0)].into_iter()).is_none());
        assert!(Regression::through(std::iter::empty()).is_none());
    }
}
