//! Times the tuner beside the full-batch Adam loop that engine authors write, on the same rows and cores.
//!
//! `cargo bench --bench tuning -- TRACE START.csv [BLEND]`, where every term is tapered and the CSV has
//! `name,opening,ending`. A tenth of the games are kept from both. Reading is not timed. Adam is given
//! the best of several learning rates, and stops at the tuner's training error: first with no
//! penalty, which is Adam's own objective, and then with the one that the tuner chooses.

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::time::Instant;

use elbowroom_fit::tuning::{Matrix, NamedWeights, Settings, Tuning};
use rayon::prelude::*;

const RATES: [f32; 4] = [1.0, 3.0, 10.0, 30.0];
/// Adam never quite ends at the minimum, so there it need only come within this share.
const CLOSE: f64 = 1e-4;
const MOST_EPOCHS: usize = 3000;
const SCALE: f32 = 0.003_682_08;

type Pairs = Vec<[f32; 2]>;

#[derive(Default)]
struct Rows {
    /// The phase, the target, and where the terms start and end.
    rows: Vec<(f32, f32, usize, usize)>,
    terms: Vec<(u16, i16)>,
}

fn chance(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-SCALE * centipawns).exp())
}

impl Rows {
    /// The mean squared error, and its gradient up to a factor.
    fn pass(&self, weights: &Pairs) -> (f64, Pairs) {
        let part = |rows: &[(f32, f32, usize, usize)]| {
            let mut gradient = vec![[0.0; 2]; weights.len()];
            let mut squares = 0.0;
            for &(phase, target, start, end) in rows {
                let terms = self.terms[start..end]
                    .iter()
                    .map(|&(index, count)| (usize::from(index), f32::from(count)));
                let sums = terms.clone().fold([0.0; 2], |sums, (index, count)| {
                    [sums[0] + count * weights[index][0], sums[1] + count * weights[index][1]]
                });
                let chance = chance(sums[0] * phase + sums[1] * (1.0 - phase));
                let slope = (chance - target) * chance * (1.0 - chance);
                squares += f64::from(chance - target).powi(2);
                for (index, count) in terms {
                    gradient[index] = [
                        gradient[index][0] + count * slope * phase,
                        gradient[index][1] + count * slope * (1.0 - phase),
                    ];
                }
            }
            (squares / self.rows.len() as f64, gradient)
        };
        let add = |a: (f64, Pairs), b: (f64, Pairs)| {
            (a.0 + b.0, a.1.iter().zip(b.1).map(|(a, b)| [a[0] + b[0], a[1] + b[1]]).collect())
        };
        let share = self.rows.len().div_ceil(4 * rayon::current_num_threads());
        self.rows.par_chunks(share).map(part).reduce_with(add).unwrap_or_default()
    }

    /// The weights once the error is down to `goal`, the epochs and the seconds. It gives up at `seconds`.
    fn adam(&self, mut weights: Pairs, rate: f32, goal: f64, seconds: f64) -> (Pairs, usize, f64) {
        let started = Instant::now();
        let mut moments = vec![[0.0_f32; 2]; 2 * weights.len()];
        for epoch in 1..=MOST_EPOCHS {
            let (error, gradient) = self.pass(&weights);
            if error <= goal || epoch == MOST_EPOCHS || started.elapsed().as_secs_f64() > seconds {
                return (weights, epoch, started.elapsed().as_secs_f64());
            }
            let [first, second] = [0.9_f32, 0.999].map(|decay| 1.0 - decay.powi(epoch as i32));
            for ((weight, slope), [mean, square]) in
                weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(&mut moments)
            {
                *mean += 0.1 * (slope - *mean);
                *square += 0.001 * (slope * slope - *square);
                *weight -= rate * (*mean / first) / ((*square / second).sqrt() + 1e-8);
            }
        }
        unreachable!("the last epoch returns")
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with("--")).collect();
    let [trace, start, rest @ ..] = &arguments[..] else {
        return Err("give a trace and its starting weights".into());
    };
    let blend: f32 = rest.first().map_or(Ok(0.0), |it| it.parse())?;
    let list = fs::read_to_string(start)?;
    let cells: Vec<Vec<_>> = list.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let places: HashMap<_, _> =
        cells.iter().enumerate().map(|(place, row)| (row[0], place)).collect();
    let first = cells
        .iter()
        .map(|row| Ok([row[1].parse()?, row[2].parse()?]))
        .collect::<Result<Pairs, Box<dyn Error>>>()?;

    let mut parts = [Rows::default(), Rows::default()];
    let mut training = String::new();
    for line in fs::read_to_string(trace)?.lines() {
        let field =
            |name| line.split(' ').find_map(|word| word.strip_prefix(name)?.parse::<f64>().ok());
        let [Some(game), Some(phase), Some(cp), Some(result)] =
            ["game=", "phase=", "cp=", "result="].map(field)
        else {
            continue;
        };
        if cp.abs() > 1000.0 {
            continue;
        }
        let is_held_out = (game as u64).is_multiple_of(10);
        let mut counts = std::collections::BTreeMap::<usize, i16>::new();
        for (name, count) in line.split(' ').filter_map(|word| word.split_once(':')) {
            *counts.entry(places[name]).or_default() += count.parse::<i16>()?;
        }
        let Rows { rows, terms } = &mut parts[usize::from(is_held_out)];
        let before = terms.len();
        terms.extend(
            counts
                .into_iter()
                .filter(|&(_, count)| count != 0)
                .map(|(place, count)| (place as u16, count)),
        );
        rows.push((
            phase as f32,
            (1.0 - blend) * chance(cp as f32) + blend * result as f32,
            before,
            terms.len(),
        ));
        training.extend([line, "\n"].into_iter().filter(|_| !is_held_out));
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("training.trace");
    fs::write(&path, training)?;
    let mut matrix = Matrix::read(&[path], u64::MAX)?;
    let settings = Settings {
        start: Some(NamedWeights::parse(list.as_bytes())?),
        holdout: Some(0.0),
        result_share: blend.into(),
        scale: elbowroom_fit::regression::Scale::Given(SCALE.into()),
        ..Settings::default()
    };
    let errors = |weights: &Pairs| parts.each_ref().map(|part| part.pass(weights).0);
    println!(
        "{} training rows, {} weights; errors in training and held out",
        parts[0].rows.len(),
        2 * first.len()
    );
    println!("start      {:.8?}", errors(&first));
    for (ridge, slack) in [(Some(0.0), CLOSE), (None, 0.0)] {
        let started = Instant::now();
        let tuning = Tuning::run(&mut matrix, &Settings { ridge, ..settings.clone() }, &|_| ())?;
        let ours = started.elapsed().as_secs_f64();
        let mut tuned = first.clone();
        for pair in tuning.weights.chunks(2) {
            tuned[places[pair[0].name.trim_end_matches(".opening")]] =
                [0, 1].map(|phase| pair[phase].centipawns as f32);
        }
        println!(
            "\ntuner      {:.8?} in {ours:.2} s, with a penalty of {}",
            errors(&tuned),
            tuning.training.ridge
        );
        let goal = errors(&tuned)[0] * (1.0 + slack);
        let mut fastest = f64::INFINITY;
        for rate in RATES {
            let (weights, epochs, seconds) = parts[0].adam(first.clone(), rate, goal, 30.0 * ours);
            println!("Adam {rate:<5} {:.8?} in {seconds:.2} s, {epochs} epochs", errors(&weights));
            fastest = fastest.min(seconds);
        }
        println!("the tuner takes {:.2} of the time of the fastest Adam", ours / fastest);
    }
    Ok(())
}
