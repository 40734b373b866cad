//! The answers to `--by`, `--tie` and `--learning-curve`, as text.

use std::io;

use elbowroom_fit::regression::{Fit, GroupFit, LearningCurve, TieTest};
use indicatif::HumanCount;

use crate::assessing::figures::{decimals, figure, interval, row, span};
use crate::terminal::{note, out, table};

/// The groups that stand side by side on a terminal.
const GROUPS_ACROSS: usize = 3;

pub(super) fn warn(fit: &Fit) {
    for group in &fit.groups {
        for warning in group.warnings.iter().filter(|w| !fit.assessment.warnings.contains(w)) {
            note!("warning: {}: {warning}", group.name);
        }
    }
}

pub(super) fn print(fit: &Fit) -> io::Result<()> {
    let fitted: Vec<_> = fit.groups.iter().filter(|group| !group.weights.is_empty()).collect();
    fitted.chunks(GROUPS_ACROSS).try_for_each(print_groups)?;
    fit.tie_test.iter().try_for_each(print_ties)?;
    fit.learning_curve.iter().try_for_each(print_curve)
}

fn print_groups(groups: &[&GroupFit]) -> io::Result<()> {
    let line = |name: &str, cell: &dyn Fn(&GroupFit) -> String| {
        [name.to_owned()]
            .into_iter()
            .chain(groups.iter().map(|group| cell(group)))
            .collect::<Vec<_>>()
    };
    let mut rows = vec![line("", &|group| group.name.clone())];
    for (place, first) in groups[0].weights.iter().enumerate() {
        rows.push(line(&first.name, &|group| {
            let worth = &group.weights[place];
            let unit = group.centipawns_per_unit.unwrap_or(1.0);
            let interval = interval(worth, group.constraints.headline_status(&worth.name), unit);
            format!("{} ({interval})", figure(Some(worth.value), decimals(worth)))
        }));
    }
    rows.push(line("centipawns a unit", &|group| figure(group.centipawns_per_unit, 1)));
    rows.push(line("games", &|group| HumanCount(group.games).to_string()));
    rows.push(line("held-out R²", &|group| {
        figure(group.held_out.and_then(|m| m.r2_probability), 4)
    }));
    if groups.iter().any(|group| group.tie_test.is_some()) {
        rows.push(line("p of the ties", &|g| {
            figure(g.tie_test.as_ref().and_then(|t| t.p_value), 4)
        }));
    }
    out!("\n{}", table(&[0], rows))
}

fn print_ties(test: &TieTest) -> io::Result<()> {
    let mut rows = vec![row!["without the ties", "centipawns", "95% interval"]];
    for difference in &test.differences {
        let ends = difference.interval.map(|ends| format!("{:+.2} to {:+.2}", ends.low, ends.high));
        let names = difference.names.join(" - ");
        let centipawns = difference.centipawns;
        rows.push(row![names, format!("{centipawns:+.2}"), ends.as_deref().unwrap_or("-")]);
    }
    out!("\n{}", table(&[0], rows))?;
    if let Some((f, p)) = test.f.zip(test.p_value) {
        let verdict = if p < 0.05 { "rejects" } else { "does not reject" };
        let p = if p < 1e-4 { "p < 0.0001".to_owned() } else { format!("p = {p:.4}") };
        let [above, below] = test.degrees_of_freedom;
        out!("The data {verdict} the ties at the 5% level: F({above}, {below}) = {f:.2}, {p}.")?;
    } else {
        out!(
            "The data cannot test the ties: it has too few games, or does not decide these weights."
        )?;
    }
    if let Some(cost) = &test.r2_difference {
        out!("They change the held-out R² by {:+.5} ({}).", cost.estimate, span(cost))?;
    }
    Ok(())
}

fn print_curve(curve: &LearningCurve) -> io::Result<()> {
    let mut rows = vec![row!["games", "positions", "training R²", "held-out R²"]];
    for point in &curve.points {
        let games = HumanCount(point.games);
        let positions = HumanCount(point.positions as u64);
        rows.push(row![
            games,
            positions,
            figure(point.training_r2, 4),
            figure(point.held_out_r2, 4)
        ]);
    }
    out!("\n{}", table(&[], rows))?;
    let Some(gain) = &curve.last_doubling else { return Ok(()) };
    out!("The last doubling changed the held-out R² by {:+.5} ({}).", gain.estimate, span(gain))?;
    if gain.verdict() > 0 {
        out!("More games would help, though the next doubling will gain less.")
    } else {
        out!("There is no clear sign that more games would help.")
    }
}
