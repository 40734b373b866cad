//! The 95% intervals cover the truth about 95% of the time, although a game's noise is shared.

use elbowroom_features::FeatureSet;
use elbowroom_fit::assessment::{Assessment, Loss};
use elbowroom_fit::regression::{Settings, fit};
use shakmaty::Chess;

use crate::games::{PLANTED, clustered_table, dataset, games};

fn fit_with_shared_noise(games: &[Vec<Chess>], seed: u64, settings: &Settings) -> Assessment {
    fit(&dataset(clustered_table(games, &PLANTED, seed)), settings, &|_, _| {}).unwrap().1
}

#[test]
fn six_weights_are_covered() {
    let games: Vec<_> =
        games(8, 150).iter().map(|g| g.iter().step_by(3).cloned().collect()).collect();
    for loss in [Loss::Linear, Loss::Logistic] {
        let mut settings = Settings::new(FeatureSet::Six);
        settings.loss = loss;
        let mut covered = 0;
        let mut all = 0;
        for seed in 0..100 {
            let weights = fit_with_shared_noise(&games, seed, &settings).weights;
            for (worth, truth) in weights.iter().zip(PLANTED).filter(|(w, _)| w.name != "empty") {
                let interval = worth.interval.unwrap();
                covered += i32::from((interval.low..interval.high).contains(&(truth / PLANTED[1])));
                all += 1;
            }
        }
        let share = f64::from(covered) / f64::from(all);
        println!("{loss:?}: {covered} of {all}");
        assert!((0.92..0.98).contains(&share), "{loss:?} covers {share}");
    }
}

#[test]
#[ignore = "fits a large set twenty times"]
fn a_large_sets_standard_errors_match_the_scatter_of_repeated_fits() {
    let games = games(9, 1000);
    let mut settings = Settings::new(FeatureSet::Blind);
    settings.ridge = Some(200.0);
    let fits: Vec<_> = (0..20).map(|seed| fit_with_shared_noise(&games, seed, &settings)).collect();
    let mut ratios = Vec::new();
    let count = fits.len() as f64;
    for group in 0..fits[0].groups.len() {
        let worths = || fits.iter().map(|fit| &fit.groups[group]);
        let mean = worths().map(|worth| worth.value).sum::<f64>() / count;
        let scatter = worths().map(|w| (w.value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let claimed = worths().map(|w| w.interval.unwrap().standard_error.powi(2)).sum::<f64>();
        ratios.push((claimed / count / scatter).sqrt());
    }
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    println!("standard error over scatter: {mean:.3} from {ratios:.2?}");
    assert!((0.85..1.15).contains(&mean), "{ratios:?}");
}
