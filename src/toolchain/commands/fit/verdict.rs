//! How `fit` ends: the weights for counting by hand, what was learned, and what to try next.

use std::io;
use std::path::Path;

use elbowroom_features::Category;
use elbowroom_fit::assessment::{Assessment, Rows};
use elbowroom_fit::regression::{ByHand, Fit};

use crate::assessing::figures::{figure, row};
use crate::terminal::{command, out, table};

/// A smaller difference in R² is not told.
const CLEAR: f64 = 0.005;

pub(super) fn print_by_hand(fit: &Fit) -> io::Result<()> {
    let Some(ByHand { weights, equal_material, r2_probability, .. }) = &fit.by_hand else {
        return Ok(());
    };
    let mut rows = vec![row!["To count by hand", "guessed", "fitted", "with equal material"]];
    for category in Category::ALL {
        let place = category as usize;
        let equal = equal_material.filter(|_| category != Category::Own).map(|all| all[place]);
        let guess = fraction(category.hand_weight());
        rows.push(row![category.name(), guess, fraction(weights[place]), figure(equal, 1)]);
    }
    rows.push(row!["tempo", 0, fraction(weights[6]), figure(equal_material.map(|all| all[6]), 1)]);
    out!("\n{}", table(&[0], rows))?;
    match r2_probability.zip(r2_of(&fit.assessment, "model")) {
        Some((rounded, exact)) => {
            out!("Rounded like this, R² is {rounded:.3} in place of {exact:.3}.")
        }
        None => Ok(()),
    }
}

/// Such as `2/3` or `1 1/2`, for a multiple of a quarter or a third.
fn fraction(value: f64) -> String {
    let twelfths = (value.abs() * 12.0).round() as u64;
    let common = [6, 4, 3].into_iter().find(|&part| twelfths.is_multiple_of(part)).unwrap_or(1);
    let sign = if value < 0.0 { "-" } else { "" };
    match (twelfths / 12, twelfths % 12) {
        (whole, 0) => format!("{sign}{whole}"),
        (0, rest) => format!("{sign}{}/{}", rest / common, 12 / common),
        (whole, rest) => format!("{sign}{whole} {}/{}", rest / common, 12 / common),
    }
}

fn r2_of(assessment: &Assessment, name: &str) -> Option<f64> {
    assessment.metrics.iter().find(|row| row.name == name)?.overall.r2_probability
}

/// Three sentences on a model that can be played, and the commands that they lead to.
pub(super) fn print(fit: &Fit, path: &Path, inputs: &[String]) -> io::Result<()> {
    let assessment = &fit.assessment;
    let path = path.to_string_lossy();
    out!("\nWrote {path}.")?;
    let worth = |category: Category| assessment.categories.get(category as usize);
    if let [Some(empty), Some(attack), Some(dominated)] =
        [Category::Empty, Category::Opponent, Category::Dominated].map(worth)
    {
        out!(
            "A free square is worth {:.0} centipawns, an attack {:.0}, and a square that the enemy dominates {:.0}.",
            empty.centipawns,
            attack.centipawns,
            dominated.centipawns
        )?;
    }
    let mut is_behind = false;
    if let Some((own, material)) = r2_of(assessment, "model").zip(r2_of(assessment, "material")) {
        is_behind = own < material - CLEAR;
        let relation = match own - material {
            _ if is_behind => "less than",
            CLEAR.. => "more than",
            _ => "as much as",
        };
        let games = if assessment.rows == Rows::HeldOut { "unseen games" } else { "its own games" };
        out!(
            "On {games} the model explains {:.0}% of the variation, {relation} counting material does ({:.0}%).",
            100.0 * own,
            100.0 * material
        )?;
    }
    if is_behind && fit.predictor.name() != "reach" {
        out!(
            "Next, give each kind of piece its own weights, or test this model, or play against it:"
        )?;
        let inputs = inputs.iter().map(String::as_str);
        out!("  {}", command(["fit"].into_iter().chain(inputs).chain(["--features", "reach"])))?;
    } else {
        out!(
            "Next, test it in games, since a smaller error does not always play better, or play against it:"
        )?;
    }
    print_next_steps(&path, "material")
}

pub(super) fn print_next_steps(path: &str, rival: &str) -> io::Result<()> {
    out!("  {}", command(["match", path, rival, "--nodes", "2000", "--games", "40"]))?;
    out!("  {}", command(["serve", "--model", path]))
}
