//! Charts as inline SVG.

mod axis;

use std::error::Error;
use std::fmt::Write as _;

use minijinja::HtmlEscape;
use plotters::coord::ranged1d::Ranged;
use plotters::prelude::{
    BLACK, Cartesian2d, ChartBuilder, ChartContext, Circle, Color, DashedLineSeries, ErrorBar,
    IntoDrawingArea, LineSeries, RGBColor, SVGBackend,
};

use self::axis::Axis;
use crate::PageError;
use crate::diagram::Hue;

/// Small enough that the lettering can still be read when a phone scales it down.
const SIZE: (u32, u32) = (480, 320);
const FONT: (&str, u32) = ("sans-serif", 17);
const SMALL_FONT: (&str, u32) = ("sans-serif", 16);
/// More dots than this are drawn small and faint, so that their density shows.
const CROWD: usize = 200;

type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Axis, Axis>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Line,
    Dashed,
    Dots,
    Intervals,
}

#[derive(Debug)]
struct Series {
    name: String,
    hue: Hue,
    mark: Mark,
    /// x, then the low, middle and high y. Only intervals have three different ones.
    points: Vec<[f64; 4]>,
}

/// A chart whose axes follow its data. A series with an empty name stays out of the legend, and
/// points that are not finite stay out of the chart.
#[derive(Debug)]
#[must_use]
pub struct Chart {
    x_label: String,
    y_label: String,
    categories: Vec<String>,
    included_y: Vec<f64>,
    series: Vec<Series>,
}

impl Chart {
    /// A chart with no series yet.
    pub fn new(x_label: &str, y_label: &str) -> Self {
        Self {
            x_label: x_label.to_owned(),
            y_label: y_label.to_owned(),
            categories: Vec::new(),
            included_y: Vec::new(),
            series: Vec::new(),
        }
    }

    /// Adds a line through the points.
    pub fn line(self, name: &str, hue: Hue, points: Vec<(f64, f64)>) -> Self {
        self.with(name, hue, Mark::Line, points.into_iter().map(|(x, y)| [x, y, y, y]))
    }

    /// Adds a dashed line through the points.
    pub fn dashed(self, name: &str, hue: Hue, points: Vec<(f64, f64)>) -> Self {
        self.with(name, hue, Mark::Dashed, points.into_iter().map(|(x, y)| [x, y, y, y]))
    }

    /// Adds a dot for each point.
    pub fn dots(self, name: &str, hue: Hue, points: Vec<(f64, f64)>) -> Self {
        self.with(name, hue, Mark::Dots, points.into_iter().map(|(x, y)| [x, y, y, y]))
    }

    /// Adds error bars, each given as x, low, middle and high.
    pub fn intervals(self, name: &str, hue: Hue, points: Vec<(f64, f64, f64, f64)>) -> Self {
        self.with(name, hue, Mark::Intervals, points.into_iter().map(Into::into))
    }

    /// Names the places 0, 1, 2 and so on of the x axis.
    pub fn categories(mut self, names: &[&str]) -> Self {
        self.categories = names.iter().map(|&name| name.to_owned()).collect();
        self
    }

    /// Stretches the y axis to hold `y`.
    pub fn including_y(mut self, y: f64) -> Self {
        self.included_y.push(y);
        self
    }

    fn with(
        mut self,
        name: &str,
        hue: Hue,
        mark: Mark,
        points: impl Iterator<Item = [f64; 4]>,
    ) -> Self {
        let points = points.filter(|point| point.iter().all(|value| value.is_finite())).collect();
        self.series.push(Series { name: name.to_owned(), hue, mark, points });
        self
    }

    /// The chart and its legend, for the inside of a `<figure>`.
    ///
    /// # Errors
    /// When plotters cannot draw it.
    pub fn to_html(&self) -> Result<String, PageError> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(PageError::new)?;
        let description = format!("Chart: {} {}", self.y_label, self.x_label);
        let opening = format!(r#"<svg role="img" aria-label="{}""#, HtmlEscape(&description));
        let mut html = svg.replacen("<svg", &opening, 1);
        self.write_legend(&mut html).map_err(PageError::new)?;
        Ok(html)
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn Error>> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x_axis = if self.categories.is_empty() {
            Axis::around(points().map(|point| point[0]))
        } else {
            Axis::of_names(&self.categories)
        };
        let ys = points().flat_map(|point| &point[1..]).chain(&self.included_y);
        let y_axis = Axis::around(ys.copied());
        let x_range = x_axis.range();
        let y_range = y_axis.range();

        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        let mut plot = ChartBuilder::on(&area)
            .margin(6)
            .margin_right(14)
            .x_label_area_size(if self.x_label.is_empty() { 26 } else { 44 })
            .y_label_area_size(64)
            .build_cartesian_2d(x_axis, y_axis)?;
        let mut mesh = plot.configure_mesh();
        if !self.categories.is_empty() {
            mesh.disable_x_mesh();
        }
        mesh.x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .label_style(FONT)
            .x_label_style(if self.categories.len() > 5 { SMALL_FONT } else { FONT })
            .axis_desc_style(FONT)
            .bold_line_style(BLACK.mix(0.09))
            .axis_style(BLACK.mix(0.5))
            .draw()?;
        if y_range.contains(&0.0) {
            let zero = [(x_range.start, 0.0), (x_range.end, 0.0)];
            plot.draw_series(LineSeries::new(zero, BLACK.mix(0.3)))?;
        }
        for series in &self.series {
            series.draw(&mut plot)?;
        }
        Ok(area.present()?)
    }

    fn write_legend(&self, html: &mut String) -> std::fmt::Result {
        html.push_str(r#"<div class="legend">"#);
        for series in self.series.iter().filter(|series| !series.name.is_empty()) {
            let swatch = match series.mark {
                Mark::Line => r#"<path d="M0 6h20"/>"#,
                Mark::Dashed => r#"<path d="M0 6h8m4 0h8"/>"#,
                Mark::Dots => r#"<circle cx="14" cy="6" r="3"/>"#,
                Mark::Intervals => r#"<path d="M14 0v12M10 1h8M10 11h8"/>"#,
            };
            let hue = series.hue;
            let name = HtmlEscape(&series.name);
            write!(
                html,
                r#"<span><svg width="20" height="12" fill="{hue}" stroke="{hue}" stroke-width="2">{swatch}</svg>{name}</span>"#
            )?;
        }
        html.write_str("</div>")
    }
}

impl Series {
    fn draw(&self, plot: &mut Plot<'_, '_>) -> Result<(), Box<dyn Error>> {
        let [red, green, blue] = self.hue.rgb();
        let colour = RGBColor(red, green, blue);
        let stroke = colour.stroke_width(2);
        let middles = self.points.iter().map(|&[x, _, y, _]| (x, y));
        match self.mark {
            Mark::Line if self.points.len() > 1 => {
                plot.draw_series(LineSeries::new(middles, stroke))?;
            }
            Mark::Dashed if self.points.len() > 1 => {
                plot.draw_series(DashedLineSeries::new(middles, 7, 5, stroke))?;
            }
            Mark::Intervals => {
                plot.draw_series(self.points.iter().map(|&[x, low, middle, high]| {
                    ErrorBar::new_vertical(x, low, middle, high, stroke.filled(), 8)
                }))?;
            }
            // A line of one point would not show at all.
            Mark::Dots | Mark::Line | Mark::Dashed => {
                let (radius, opacity) = if self.points.len() > CROWD { (2, 0.3) } else { (4, 1.0) };
                let style = colour.mix(opacity).filled();
                plot.draw_series(middles.map(|point| Circle::new(point, radius, style)))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_broken_points_are_left_out() {
        let points = vec![(0.0, 1.0), (1.0, f64::NAN), (f64::INFINITY, 2.0)];
        let chart = Chart::new("<x>", "<y>").categories(&["<c>"]).dots("<n>", Hue::Red, points);
        let html = chart.to_html().unwrap();
        for name in ["x", "y", "c", "n"] {
            assert!(html.contains(&format!("&lt;{name}&gt;")), "{name}");
            assert!(!html.contains(&format!("<{name}>")), "{name}");
        }
        // The one finite point, and the legend's.
        assert_eq!(html.matches("<circle").count(), 2);
    }
}
