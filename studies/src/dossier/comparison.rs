//! A player's rates beside their opponents', and which differences are more than chance.
//!
//! White and Black concede different things, so rates are compared colour for colour, by the
//! Cochran–Mantel–Haenszel statistic. Some fifty comparisons are made on the same games, so each is
//! judged against the largest of them all when the games' seats are dealt out at random: the
//! single-step max-T test of Westfall and Young (1993).

use serde::Serialize;
use shakmaty::{ByColor, Color};

use crate::estimate::margin;

/// How many random dealings a p-value rests on.
const PERMUTATIONS: usize = 1999;
const SEED: u64 = 2016;

/// With fewer games of one colour than this, the colours are pooled.
const FEWEST_OF_A_COLOUR: usize = 5;

/// One game: the player's side, and a bit for each weakness that a side conceded, and for each of
/// those that was exploited.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    pub(super) player: Color,
    pub(super) conceded: ByColor<u32>,
    pub(super) exploited: ByColor<u32>,
}

impl Marks {
    pub(super) fn new(player: Color) -> Self {
        Self { player, conceded: ByColor::default(), exploited: ByColor::default() }
    }

    pub(super) fn set(&mut self, weakness: usize, conceder: Color, is_exploited: bool) {
        self.conceded[conceder] |= 1 << weakness;
        self.exploited[conceder] |= u32::from(is_exploited) << weakness;
    }
}

/// How often the player did something, beside how often their opponents did.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The games in which the player did it.
    pub games: u32,
    /// The games in which they could have.
    pub chances: u32,
    /// The games in which an opponent did it.
    pub opponents_games: u32,
    /// The games in which an opponent could have.
    pub opponents_chances: u32,
    /// The player's rate less the opponents', colour for colour, if both had chances.
    pub difference: Option<f64>,
    /// The low end of its 95% interval, taken by itself.
    pub low: Option<f64>,
    /// The high end.
    pub high: Option<f64>,
    /// The chance that any of the dossier's comparisons would be as far out, for a player with no
    /// habits.
    pub p: f64,
}

/// Whether there are games enough of each colour to compare like with like.
pub(super) fn is_stratified(games: &[Marks]) -> bool {
    let whites = games.iter().filter(|game| game.player.is_white()).count();
    whites.min(games.len() - whites) >= FEWEST_OF_A_COLOUR
}

/// For each of the first `weaknesses`, how often it is conceded, and how often exploited.
pub(super) fn compare(games: &[Marks], weaknesses: usize) -> Vec<[Comparison; 2]> {
    let stratified = is_stratified(games);
    let mut seats: Vec<Color> = games.iter().map(|game| game.player).collect();
    let observed = tables(games, &seats, weaknesses, stratified);

    let mut random = fastrand::Rng::with_seed(SEED);
    let mut largest = Vec::new();
    for _ in 0..PERMUTATIONS {
        if stratified {
            random.shuffle(&mut seats);
        } else {
            seats.fill_with(|| Color::from_white(random.bool()));
        }
        let dealt = tables(games, &seats, weaknesses, stratified);
        largest.push(dealt.iter().flatten().map(Strata::chi_squared).fold(0.0, f64::max));
    }
    let judge = |strata: Strata| {
        // Equal tables must count as equal, whatever the order in which they were summed.
        let statistic = strata.chi_squared() - 1e-9;
        let as_far = largest.iter().filter(|&&dealt| dealt >= statistic).count();
        strata.comparison((as_far + 1) as f64 / (PERMUTATIONS + 1) as f64)
    };
    observed.into_iter().map(|pair| pair.map(judge)).collect()
}

/// Successes and trials.
#[derive(Clone, Copy, Default)]
struct Rate(f64, f64);

/// For each colour of the side that concedes, the player's rate and the opponents'.
#[derive(Clone, Copy)]
struct Strata([[Rate; 2]; 2]);

/// Each weakness's tables of conceding and of exploiting, with the player in these `seats`.
fn tables(
    games: &[Marks],
    seats: &[Color],
    weaknesses: usize,
    stratified: bool,
) -> Vec<[Strata; 2]> {
    // By stratum, and by whether the player or an opponent concedes.
    let mut played = [[0_u32; 2]; 2];
    let mut conceded = [[[0_u32; 32]; 2]; 2];
    let mut exploited = [[[0_u32; 32]; 2]; 2];
    for (game, &seat) in games.iter().zip(seats) {
        for side in Color::ALL {
            let stratum = usize::from(stratified && side.is_white());
            let who = usize::from(side != seat);
            played[stratum][who] += 1;
            count_bits(game.conceded[side], &mut conceded[stratum][who]);
            count_bits(game.exploited[side], &mut exploited[stratum][who]);
        }
    }
    let strata = |rate: &dyn Fn(usize, usize) -> (u32, u32)| {
        Strata([0, 1].map(|stratum| {
            [0, 1].map(|who| rate(stratum, who)).map(|(k, n)| Rate(k.into(), n.into()))
        }))
    };
    let both = |index: usize| {
        [
            strata(&|stratum, who| (conceded[stratum][who][index], played[stratum][who])),
            // The player exploits what an opponent concedes.
            strata(&|stratum, who| {
                (exploited[stratum][1 - who][index], conceded[stratum][1 - who][index])
            }),
        ]
    };
    (0..weaknesses).map(both).collect()
}

fn count_bits(mut bits: u32, counts: &mut [u32; 32]) {
    while bits != 0 {
        counts[bits.trailing_zeros() as usize] += 1;
        bits &= bits - 1;
    }
}

impl Strata {
    /// The strata in which both had trials, each with its Mantel–Haenszel weight.
    fn weighted(&self) -> impl Iterator<Item = (f64, Rate, Rate)> {
        let comparable = self.0.into_iter().filter(|[own, other]| own.1 > 0.0 && other.1 > 0.0);
        comparable.map(|[own, other]| (own.1 * other.1 / (own.1 + other.1), own, other))
    }

    fn chi_squared(&self) -> f64 {
        let mut excess = 0.0;
        let mut variance = 0.0;
        for (weight, own, other) in self.weighted() {
            let trials = own.1 + other.1;
            let pooled = (own.0 + other.0) / trials;
            excess += own.0 - own.1 * pooled;
            variance += weight * pooled * (1.0 - pooled) * trials / (trials - 1.0);
        }
        if variance > 0.0 { excess * excess / variance } else { 0.0 }
    }

    fn comparison(&self, p: f64) -> Comparison {
        // One success and one failure are added for the variance, after Agresti and Caffo (2000).
        let spread = |Rate(k, n)| (k + 1.0) * (n - k + 1.0) / (n + 2.0).powi(3);
        let mut total = 0.0;
        let mut sum = 0.0;
        let mut variance = 0.0;
        for (weight, own, other) in self.weighted() {
            total += weight;
            sum += weight * (own.0 / own.1 - other.0 / other.1);
            variance += weight * weight * (spread(own) + spread(other));
        }
        let difference = (total > 0.0).then(|| sum / total);
        let margin = margin(difference.map(|_| variance.sqrt() / total));
        let [[own, other], [own_too, other_too]] = self.0;
        Comparison {
            games: (own.0 + own_too.0) as u32,
            chances: (own.1 + own_too.1) as u32,
            opponents_games: (other.0 + other_too.0) as u32,
            opponents_chances: (other.1 + other_too.1) as u32,
            difference,
            low: difference.map(|difference| (difference - margin).max(-1.0)),
            high: difference.map(|difference| (difference + margin).min(1.0)),
            p,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Games in which a side concedes weakness 0 as `concedes(is_player, side, number)` says.
    fn games(whites: u32, blacks: u32, concedes: impl Fn(bool, Color, u32) -> bool) -> Vec<Marks> {
        let game = |number| {
            let mut marks = Marks::new(Color::from_white(number < whites));
            for side in Color::ALL {
                if concedes(side == marks.player, side, number) {
                    marks.set(0, side, false);
                }
            }
            marks
        };
        (0..whites + blacks).map(game).collect()
    }

    #[test]
    fn what_white_always_concedes_is_no_habit_of_a_player_who_mostly_has_white() {
        let [conceded, _] = compare(&games(90, 10, |_, side, _| side.is_white()), 1)[0];
        assert_eq!((conceded.games, conceded.opponents_games), (90, 10));
        assert_eq!((conceded.difference, conceded.p), (Some(0.0), 1.0));
    }

    #[test]
    fn the_interval_is_the_one_worked_out_on_paper() {
        // 15 of 20 against 5 of 20, with each colour: each rate's variance is 16 × 6 / 22³.
        let games = games(20, 20, |is_player, _, number| (number % 4 == 0) != is_player);
        let [conceded, exploited] = compare(&games, 1)[0];
        let margin = 1.959_964 * (96.0 / 22_f64.powi(3)).sqrt();
        assert_eq!(conceded.difference, Some(0.5));
        assert!((conceded.low.unwrap() - (0.5 - margin)).abs() < 1e-6 && conceded.p < 0.01);
        assert_eq!((exploited.games, exploited.chances, exploited.opponents_chances), (0, 10, 30));
    }
}
