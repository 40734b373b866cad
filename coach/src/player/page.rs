//! A player's report, as one page that opens offline.

use elbowroom_pages::chart::Chart;
use elbowroom_pages::diagram::Hue;
use elbowroom_pages::{PageError, page};
use elbowroom_studies::timeline::title;
use serde_json::{Value, json};

use super::{Example, Habit, Played, Report};
use crate::page::mark;

/// The habits with their diagrams, and the losses by cause and by circumstance. `games` are those
/// that the report is of.
///
/// # Errors
/// When a chart or the template cannot be drawn.
pub fn to_html(
    report: &Report,
    games: &[Played<'_>],
    annotator: &str,
) -> Result<String, PageError> {
    let example = |&Example { game, ply }: &Example| {
        let mut marked = mark(games.get(game)?.review.moves.get(ply - 1)?)?;
        marked["game"] = title(games[game].game).into();
        Some(marked)
    };
    let diagrams = |habit: &Habit| habit.examples.iter().filter_map(example).collect::<Value>();
    let points =
        (1..).zip(&report.trend).map(|(x, period)| (f64::from(x), period.losses.per_100_moves));
    let trend = Chart::new("Period", "Points lost in 100 moves").including_y(0.0);
    let trend = trend.line("", Hue::Blue, points.collect());
    let context = json!({
        "report": report,
        "annotator": annotator,
        "diagrams": report.habits.iter().map(diagrams).collect::<Value>(),
        "trend": (!report.trend.is_empty()).then(|| trend.to_html()).transpose()?,
    });
    page::render(
        &format!("What {} keeps getting wrong", report.name),
        include_str!("page.html"),
        context,
    )
}
