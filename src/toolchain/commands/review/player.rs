//! What a player keeps getting wrong, as text.

use std::io;

use elbowroom_coach::player::{Group, Played, Report};
use elbowroom_studies::timeline::title;

use crate::assessing::figures::row;
use crate::inputs::counted;
use crate::terminal::{out, table};

pub(super) fn print(report: &Report, games: &[Played<'_>]) -> io::Result<()> {
    let overall = report.overall;
    out!(
        "{}: {}, with {} of {} marked. They gave away {:.1} points of winning chances.",
        report.name,
        counted(overall.games as u64, "game"),
        overall.marked,
        counted(overall.moves as u64, "move"),
        overall.loss
    )?;
    if report.habits.is_empty() {
        out!("No cause comes up often enough to be called a habit.")?;
    }
    for (number, habit) in (1..).zip(&report.habits) {
        let losses = &habit.losses;
        out!(
            "\n{number}. {}: {} times in {} games, for {:.1} points.",
            losses.title,
            losses.moves,
            losses.games,
            losses.loss
        )?;
        out!("   {}", habit.advice)?;
        for example in &habit.examples {
            let Played { game, review, .. } = games[example.game];
            let mv = &review.moves[example.ply - 1];
            out!(
                "   {}: {} {}",
                title(game),
                mv.marked(),
                mv.reason.as_deref().unwrap_or_default()
            )?;
        }
    }
    let mut rows = vec![row!["Cause", "moves", "games", "points lost"]];
    rows.extend(
        report
            .causes
            .iter()
            .map(|it| row![it.title, it.moves, it.games, format!("{:.1}", it.loss)]),
    );
    out!("\n{}", table(&[0], rows))?;
    print_groups("Phase", &report.phases)?;
    print_groups("Opening", &report.openings)?;
    print_groups("Colour", &report.colours)?;
    print_groups("Time left", &report.clock)?;
    print_groups("Period", &report.trend)?;
    match report.direction {
        Some(direction) => out!("{} is {direction}, by more than chance.", report.name),
        None if report.trend.is_empty() => Ok(()),
        None => out!("The later games do not clearly differ from the earlier."),
    }
}

fn print_groups(heading: &str, groups: &[Group]) -> io::Result<()> {
    let mut rows = vec![row![heading, "games", "moves", "marked", "points lost in 100 moves"]];
    for Group { name, losses, .. } in groups {
        let margin = losses.margin.map_or(String::new(), |margin| format!(" ± {margin:.1}"));
        let lost = format!("{:.1}{margin}", losses.per_100_moves);
        rows.push(row![name, losses.games, losses.moves, losses.marked, lost]);
    }
    if groups.is_empty() { Ok(()) } else { out!("\n{}", table(&[0], rows)) }
}
