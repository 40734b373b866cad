//! The page of plots.

use elbowroom_pages::chart::Chart;
use elbowroom_pages::diagram::Hue;
use elbowroom_pages::{PageError, page};
use serde_json::json;

use super::comparison::{INTERCEPT, SLOPE};
use super::statistics::{MoveMeans, Statistics};
use crate::estimate::margin;

/// A mean of fewer games than this is in the tables, but is too rough to plot.
const FEWEST_GAMES: u64 = 5;

impl Statistics {
    /// One self-contained HTML page with the plots and tables.
    ///
    /// # Errors
    /// When a chart cannot be drawn.
    pub fn to_html(&self) -> Result<String, PageError> {
        let draw = |chart: Option<Chart>| chart.map(|chart| chart.to_html()).transpose();
        let rows: Vec<_> =
            self.beside_slater().iter().map(|row| (row.figure, row.cells())).collect();
        let context = json!({
            "stats": self,
            "rows": rows,
            "fewest": FEWEST_GAMES,
            "line_chart": draw(self.line_chart())?,
            "course_chart": draw(self.course_chart())?,
            "lead_chart": draw(self.lead_chart())?,
            "space_chart": draw(self.space_chart())?,
        });
        page::render("Mobility and results, after Slater", include_str!("page.html"), context)
    }

    fn line_chart(&self) -> Option<Chart> {
        let (slope, intercept) = self.slope.zip(self.intercept)?;
        let bands = self.bands.iter().filter(|band| band.value.games >= FEWEST_GAMES);
        let points: Vec<_> = bands
            .map(|band| {
                let mean = band.value.mean;
                let margin = margin(band.value.error);
                (band.m, (mean - margin).max(-1.0), mean, (mean + margin).min(1.0))
            })
            .collect();
        // Past this the lines would leave the range of results, and M is mostly a matter of checks.
        let ends = [points.first()?.0.clamp(-0.6, -0.1), points.last()?.0.clamp(0.1, 0.6)];
        let line = |slope: f64, intercept: f64| ends.map(|m| (m, intercept + slope * m)).to_vec();
        let chart = Chart::new("M, White's advantage in mobility", "f(P), White's mean result")
            .dashed("Slater's line", Hue::Orange, line(SLOPE, INTERCEPT))
            .line("Fitted line", Hue::Blue, line(slope, intercept))
            .intervals("These games", Hue::Grey, points);
        Some(chart)
    }

    /// The moves that enough decided games reach, if there are two to join.
    fn course(&self) -> Option<Vec<&MoveMeans>> {
        let moves: Vec<_> =
            self.by_move.iter().filter(|means| means.lead.games >= FEWEST_GAMES).collect();
        (moves.len() > 1).then_some(moves)
    }

    fn course_chart(&self) -> Option<Chart> {
        let moves = self.course()?;
        let curve = |side: fn(&MoveMeans) -> f64| {
            moves.iter().map(|means| (f64::from(means.number), side(means))).collect()
        };
        let chart = Chart::new("Move", "Mean legal moves")
            .line("Winners", Hue::Blue, curve(|means| means.winners))
            .line("Losers", Hue::Red, curve(|means| means.losers));
        Some(chart)
    }

    fn lead_chart(&self) -> Option<Chart> {
        let points = self.course()?.into_iter().map(|means| {
            let lead = means.lead.mean;
            let margin = margin(means.lead.error);
            (f64::from(means.number), lead - margin, lead, lead + margin)
        });
        let chart = Chart::new("Move", "Winner's lead in legal moves");
        Some(chart.intervals("", Hue::Blue, points.collect()).including_y(0.0))
    }

    fn space_chart(&self) -> Option<Chart> {
        self.space_correlation?;
        let points = self.leads.keys().map(|&(moves, space)| (f64::from(moves), f64::from(space)));
        let chart = Chart::new("White's lead in legal moves", "White's lead in space");
        Some(chart.dots("", Hue::Blue, points.collect()))
    }
}
