//! Elo, its interval and the sequential test, all from one likelihood.
//!
//! The two games of a pair share an opening and are not independent, so the unit is the pair, with
//! five outcomes. For any expected score there is a likeliest distribution over those outcomes.
//! The interval holds the scores whose distribution is not much less likely than the observed one,
//! and the test compares two scores. Unlike a normal approximation, this stays sound when every
//! game has the same result.

use argmin::core::{CostFunction, Error, Executor};
use argmin::solver::brent::BrentRoot;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

/// A test gives no verdict on fewer pairs, however far apart its hypotheses are.
const MIN_TRIALS: u64 = 5;
const MAX_HYPOTHESIS_ELO: f64 = 2000.0;

/// One side's results.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// By half-points scored.
    games: [u64; 3],
    pairs: [u64; 5],
    /// The same, less the games and the pairs that repeat an earlier one, which are no new evidence.
    distinct_games: [u64; 3],
    distinct_pairs: [u64; 5],
    /// The pair that has had one game, the half-points from it, and whether it was a repeat.
    open_pair: Option<(u64, usize, bool)>,
}

/// A difference in logistic Elo.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// A clean sweep is rated as if one game had been drawn, which keeps it finite.
    pub elo: f64,
    /// Half the width of the 95% interval; after a sweep, the distance to its one end.
    pub elo_error: f64,
    /// The interval's lower end. There is none when every game was lost.
    pub elo_low: Option<f64>,
    /// The interval's upper end. There is none when every game was won.
    pub elo_high: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl Tally {
    pub(super) fn add(&mut self, half_points: usize, pair: Option<u64>, is_repeat: bool) {
        self.games[half_points] += 1;
        self.distinct_games[half_points] += u64::from(!is_repeat);
        match self.open_pair.take() {
            Some((open, first, was_repeat)) if pair == Some(open) => {
                self.pairs[first + half_points] += 1;
                self.distinct_pairs[first + half_points] += u64::from(!(was_repeat && is_repeat));
            }
            _ => self.open_pair = pair.map(|pair| (pair, half_points, is_repeat)),
        }
    }

    /// Wins, draws and losses.
    pub fn results(&self) -> [u64; 3] {
        [self.games[2], self.games[1], self.games[0]]
    }

    /// How many games.
    pub fn games(&self) -> u64 {
        self.games.iter().sum()
    }

    /// How many finished pairs scored 0, ½, 1, 1½ and 2 points.
    pub fn pentanomial(&self) -> [u64; 5] {
        self.pairs
    }

    /// The independent trials: finished pairs, or single games where there are none.
    fn trials(&self) -> &[u64] {
        if self.pairs == [0; 5] { &self.distinct_games } else { &self.distinct_pairs }
    }

    /// The difference in strength, once there is a game.
    pub fn estimate(&self) -> Option<Estimate> {
        let trials = self.trials();
        let count = trials.iter().sum::<u64>() as f64;
        if count == 0.0 {
            return None;
        }
        let score = outcomes(trials).map(|(count, points)| count * points).sum::<f64>() / count;
        let z = Normal::standard().inverse_cdf(0.975);
        let excess = |score| 2.0 * log_likelihood_drop(trials, score) - z * z;
        let elo_low = (score > 0.0).then(|| to_elo(falling_root(0.0, score, excess)));
        let elo_high = (score < 1.0).then(|| to_elo(falling_root(score, 1.0, |s| -excess(s))));

        let one_draw = 1.0 / (count * (trials.len() - 1) as f64);
        // The cap keeps a single won game on the winning side of level.
        let edge = one_draw.min(0.25);
        let elo = to_elo(score.clamp(edge, 1.0 - edge));
        let elo_error = match (elo_low, elo_high) {
            (Some(low), Some(high)) => (high - low) / 2.0,
            (low, high) => (elo - low.or(high)?).abs(),
        };
        let deviations = (2.0 * log_likelihood_drop(trials, 0.5)).sqrt().copysign(score - 0.5);
        Some(Estimate {
            elo,
            elo_error,
            elo_low,
            elo_high,
            los: Normal::standard().cdf(deviations),
        })
    }
}

/// A sequential probability ratio test between two differences in logistic Elo.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

/// The hypothesis that a test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    /// The lower difference.
    H0,
    /// The higher difference.
    H1,
}

/// A test that cannot be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SprtError {
    #[error("the test's first Elo must be below its second, and both within ±{MAX_HYPOTHESIS_ELO}")]
    Hypotheses,
    #[error("alpha and beta must be above 0 and below 0.5")]
    Rates,
}

impl Sprt {
    /// A test that wrongly accepts `elo1` at the rate `alpha`, and `elo0` at the rate `beta`.
    ///
    /// # Errors
    /// When the hypotheses are out of order, or a number is out of range.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Self, SprtError> {
        if !(-MAX_HYPOTHESIS_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_HYPOTHESIS_ELO) {
            return Err(SprtError::Hypotheses);
        }
        if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err(SprtError::Rates);
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, tally: &Tally) -> f64 {
        log_likelihood_drop(tally.trials(), to_score(self.elo0))
            - log_likelihood_drop(tally.trials(), to_score(self.elo1))
    }

    /// The ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The hypothesis accepted, if the evidence is enough.
    pub fn verdict(&self, tally: &Tally) -> Option<Verdict> {
        let (lower, upper) = self.bounds();
        match self.llr(tally) {
            _ if tally.trials().iter().sum::<u64>() < MIN_TRIALS => None,
            llr if llr <= lower => Some(Verdict::H0),
            llr if llr >= upper => Some(Verdict::H1),
            _ => None,
        }
    }
}

/// The count and score, from 0 to 1, of each outcome that occurred.
fn outcomes(trials: &[u64]) -> impl Iterator<Item = (f64, f64)> {
    let most = (trials.len() - 1) as f64;
    let all = trials.iter().enumerate().map(move |(i, &count)| (count as f64, i as f64 / most));
    all.filter(|&(count, _)| count > 0.0)
}

/// How much log-likelihood is lost by holding the expected score to `score`.
///
/// The likeliest such distribution divides each observed frequency by `1 + tilt * (points - score)`.
/// The right tilt maximises the sum below. It stops at an end of its range when some probability
/// has to go to an outcome that never occurred.
fn log_likelihood_drop(trials: &[u64], score: f64) -> f64 {
    let gaps = || outcomes(trials).map(|(count, points)| (count, points - score));
    let slope =
        |tilt: f64| gaps().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum::<f64>();
    // The slope may have a pole at each end. This factor is positive between them, and cancels both.
    let smooth = |tilt: f64| slope(tilt) * (1.0 + tilt * (1.0 - score)) * (1.0 - tilt * score);
    let tilt = falling_root(-1.0 / (1.0 - score), 1.0 / score, smooth);
    gaps().map(|(count, gap)| count * (tilt * gap).ln_1p()).sum::<f64>().max(0.0)
}

/// Where a falling function crosses zero, strictly between `low` and `high`; or else the nearer end.
fn falling_root(low: f64, high: f64, function: impl Fn(f64) -> f64) -> f64 {
    struct Equation<F>(F);
    impl<F: Fn(f64) -> f64> CostFunction for Equation<F> {
        type Param = f64;
        type Output = f64;

        fn cost(&self, x: &f64) -> Result<f64, Error> {
            Ok(self.0(*x))
        }
    }
    let margin = (high - low) * 1e-12;
    let low = low + margin;
    let high = high - margin;
    let run = Executor::new(Equation(&function), BrentRoot::new(low, high, margin))
        .configure(|state| state.max_iters(200))
        .run();
    let root = run.ok().and_then(|result| result.state.param);
    root.unwrap_or_else(|| if function(low) > 0.0 { high } else { low })
}

fn to_elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn to_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(pairs: [u64; 5]) -> Tally {
        Tally { pairs, distinct_pairs: pairs, ..Tally::default() }
    }

    /// Adds a pair between sides that are `elo` apart, from an opening that favours one colour.
    fn simulate_pair(tally: &mut Tally, elo: f64, random: &mut fastrand::Rng) {
        let bias = 0.25 * random.f64();
        let pair = Some(tally.games() / 2);
        for expected in [to_score(elo) + bias, to_score(elo) - bias] {
            let draw = expected.min(1.0 - expected);
            let win = expected - draw / 2.0;
            let roll = random.f64();
            tally.add(usize::from(roll < win) + usize::from(roll < win + draw), pair, false);
        }
    }

    #[test]
    fn the_interval_covers_the_true_elo_95_times_in_100() {
        let mut random = fastrand::Rng::with_seed(1);
        for (elo, pairs) in [(0.0, 50), (30.0, 500), (-150.0, 100)] {
            let covered = (0..2000).filter(|_| {
                let mut tally = Tally::default();
                (0..pairs).for_each(|_| simulate_pair(&mut tally, elo, &mut random));
                let estimate = tally.estimate().unwrap();
                (estimate.elo_low.unwrap()..estimate.elo_high.unwrap()).contains(&elo)
            });
            let rate = covered.count() as f64 / 2000.0;
            println!("{elo} Elo, {pairs} pairs: covered {rate}");
            assert!((0.935..0.965).contains(&rate));
        }
    }

    #[test]
    fn the_test_errs_at_its_stated_rates() {
        let mut random = fastrand::Rng::with_seed(2);
        let test = Sprt::new(0.0, 30.0, 0.05, 0.1).unwrap();
        for (elo, wrong, stated) in [(0.0, Verdict::H1, 0.05), (30.0, Verdict::H0, 0.1)] {
            let errors = (0..2000).filter(|_| {
                let mut tally = Tally::default();
                loop {
                    simulate_pair(&mut tally, elo, &mut random);
                    if let Some(verdict) = test.verdict(&tally) {
                        break verdict == wrong;
                    }
                }
            });
            let rate = errors.count() as f64 / 2000.0;
            println!("{elo} Elo: erred {rate}, stated {stated}");
            assert!((0.65 * stated..1.2 * stated).contains(&rate));
        }
    }

    #[test]
    fn a_long_match_agrees_with_the_normal_approximation() {
        // The mean is 0.525 and the variance 0.05875, so the score is within 0.004751.
        let estimate = tally([500, 2000, 4250, 2500, 750]).estimate().unwrap();
        assert!((estimate.elo - 17.386).abs() < 0.001);
        assert!((estimate.elo_error - 3.309).abs() < 0.01, "{estimate:?}");
    }

    #[test]
    fn sweeps_draws_and_single_pairs_stay_finite() {
        // Thirty won pairs are as likely as the interval allows at a score of exp(-1.92 / 30).
        let sweep = tally([0, 0, 0, 0, 30]).estimate().unwrap();
        assert!((sweep.elo_low.unwrap() - 471.9).abs() < 0.1, "{sweep:?}");
        assert!(sweep.elo_high.is_none() && sweep.elo.is_finite() && sweep.elo_error > 0.0);

        let drawn = tally([0, 0, 30, 0, 0]).estimate().unwrap();
        assert!(drawn.elo.abs() < 1e-9 && drawn.elo_error > 10.0 && (drawn.los - 0.5).abs() < 1e-3);

        let wide = Sprt::new(-1000.0, 1000.0, 0.05, 0.05).unwrap();
        for outcome in 0..5 {
            let pair = tally(std::array::from_fn(|index| u64::from(index == outcome)));
            let estimate = pair.estimate().unwrap();
            assert!(estimate.elo.abs() < estimate.elo_error && estimate.elo_error.is_finite());
            assert_eq!(wide.verdict(&pair), None);
        }
        assert!(Tally::default().estimate().is_none());
    }

    #[test]
    fn a_pair_that_repeats_another_does_not_narrow_the_interval() {
        let mut tally = Tally::default();
        let mut errors = Vec::new();
        for (pair, is_repeat) in [(1, false), (2, true), (3, false)] {
            tally.add(2, Some(pair), is_repeat);
            tally.add(1, Some(pair), is_repeat);
            errors.push(tally.estimate().unwrap().elo_error);
        }
        assert!((errors[0] - errors[1]).abs() < 1e-9 && errors[2] < errors[1], "{errors:?}");
    }

    #[test]
    fn games_of_different_pairs_are_never_joined() {
        let mut tally = Tally::default();
        for (half_points, pair) in [(2, 1), (0, 2), (1, 2), (2, 3)] {
            tally.add(half_points, Some(pair), false);
        }
        assert_eq!((tally.results(), tally.pentanomial()), ([2, 1, 1], [0, 1, 0, 0, 0]));
    }
}
