//! Lays a [`Diagram`] out and writes it.

use std::fmt::{self, Display, Formatter, Write};

use shakmaty::{File, Rank, Square};

use super::{Diagram, Hue, pieces};

const SQUARE: f64 = 48.0;
const BOARD: f64 = 8.0 * SQUARE;
/// The room for coordinates, left of the board and under it.
const MARGIN: f64 = 20.0;
const PADDING: f64 = 8.0;
const LINE_HEIGHT: f64 = 19.0;
/// How many characters fit on a line in the widest common sans-serif font.
const TITLE_COLUMNS: usize = 46;
const LEGEND_COLUMNS: usize = 55;
/// The squares are nearly grey, so that every hue stands out on both.
const LIGHT: &str = "#f1eee7";
const DARK: &str = "#cbc5b8";

pub(super) struct Svg<'a>(pub(super) &'a Diagram);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let diagram = self.0;
        let title = wrap(&diagram.title, TITLE_COLUMNS);
        let legend: Vec<_> =
            diagram.legend.iter().map(|(hue, text)| (*hue, wrap(text, LEGEND_COLUMNS))).collect();
        let legend_lines: usize = legend.iter().map(|(_, lines)| lines.len()).sum();
        let top = PADDING + block_height(title.len());
        let width = MARGIN + BOARD + PADDING;
        let height = top + BOARD + MARGIN + block_height(legend_lines);

        write!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{}" font-family="Helvetica, Arial, sans-serif" fill="#1c1c1c">"##,
            Escaped(&format!("Chess board {} {}", diagram.board, diagram.title)),
        )?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        for (number, line) in title.iter().enumerate() {
            let y = (number + 1) as f64 * LINE_HEIGHT + 2.0;
            let line = Escaped(line);
            writeln!(
                f,
                r#"<text x="{MARGIN}" y="{y}" font-size="14" font-weight="bold">{line}</text>"#
            )?;
        }
        writeln!(f, r#"<g transform="translate({MARGIN} {top})">"#)?;
        self.squares(f)?;
        self.coordinates(f)?;
        self.marks(f)?;
        self.pieces(f)?;
        self.arrows(f)?;
        self.labels(f)?;
        self.tags(f)?;
        self.legend(f, &legend)?;
        writeln!(f, "</g></svg>")
    }
}

impl Svg<'_> {
    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (f64, f64) {
        let seen = self.0.viewer.fold_wb(square.flip_vertical(), square.flip_horizontal());
        (f64::from(seen.file().to_u32()) * SQUARE, f64::from(seen.rank().to_u32()) * SQUARE)
    }

    fn centre(&self, square: Square) -> (f64, f64) {
        let (x, y) = self.corner(square);
        (x + SQUARE / 2.0, y + SQUARE / 2.0)
    }

    fn squares(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"<rect width="{BOARD}" height="{BOARD}" fill="{LIGHT}" stroke="{DARK}"/>"#)?;
        write!(f, r#"<path fill="{DARK}" d=""#)?;
        for square in Square::ALL.into_iter().filter(|square| square.is_dark()) {
            let (x, y) = self.corner(square);
            write!(f, "M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z")?;
        }
        writeln!(f, r#""/>"#)
    }

    fn coordinates(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r##"<g font-size="12" fill="#555" text-anchor="middle">"##)?;
        for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
            let (x, y) = self.centre(Square::from_coords(file, rank));
            write!(f, r#"<text x="{x}" y="{}">{file}</text>"#, BOARD + 14.0)?;
            write!(f, r#"<text x="-10" y="{}">{rank}</text>"#, y + 4.0)?;
        }
        writeln!(f, "</g>")
    }

    /// Fills lie on white, so that one strength looks the same on light and dark squares.
    fn marks(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const INSET: f64 = 2.0;
        const SIDE: f64 = SQUARE - 2.0 * INSET;
        for square in Square::ALL {
            let (x, y) = self.corner(square);
            let x = x + INSET;
            let y = y + INSET;
            let fills: Vec<_> = self.0.fills.iter().filter(|fill| fill.0 == square).collect();
            for (stripe, &&(_, hue, strength)) in fills.iter().enumerate() {
                let width = SIDE / fills.len() as f64;
                let x = x + stripe as f64 * width;
                let [red, green, blue] =
                    hue.rgb().map(|full| (255.0 - f64::from(255 - full) * strength).round() as u8);
                writeln!(
                    f,
                    r##"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="{SIDE}" fill="#{red:02x}{green:02x}{blue:02x}"/>"##
                )?;
            }
            let rings = self.0.rings.iter().filter(|ring| ring.0 == square);
            for (depth, (_, hue)) in rings.take(4).enumerate() {
                let inset = 1.5 + 3.0 * depth as f64;
                let x = x + inset;
                let y = y + inset;
                let side = SIDE - 2.0 * inset;
                writeln!(
                    f,
                    r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="none" stroke="{hue}" stroke-width="3"/>"#
                )?;
            }
        }
        Ok(())
    }

    fn pieces(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<g stroke-width="3" stroke-linejoin="round" stroke-linecap="round">"#)?;
        for (square, piece) in &self.0.board {
            let (x, y) = self.corner(square);
            write!(f, r#"<g transform="translate({x} {y}) scale({})">"#, SQUARE / pieces::BOX)?;
            pieces::draw(f, piece)?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</g>")
    }

    fn arrows(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for &(from, to, hue) in &self.0.arrows {
            let (x, y) = self.centre(from);
            let (to_x, to_y) = self.centre(to);
            let angle = (to_y - y).atan2(to_x - x).to_degrees();
            // Both ends stop short of the centres, so that the pieces stay in view.
            let neck = (to_y - y).hypot(to_x - x) - 24.0;
            writeln!(
                f,
                r##"<path transform="translate({x} {y}) rotate({angle:.1})" d="M10-3.5H{neck:.1}v-6.5l16 10-16 10v-6.5H10z" fill="{hue}" stroke="#fff" opacity=".85"/>"##
            )?;
        }
        Ok(())
    }

    fn labels(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (square, text) in &self.0.labels {
            let escaped = Escaped(text);
            if self.0.board.occupied().contains(*square) {
                let (x, y) = self.corner(*square);
                let width = 6.2 * text.chars().count() as f64 + 4.0;
                let left = x + SQUARE - width - 1.0;
                writeln!(
                    f,
                    r##"<rect x="{left:.1}" y="{}" width="{width:.1}" height="13" rx="3" fill="#fff" stroke="#777" stroke-width=".6"/><text x="{:.1}" y="{}" font-size="10.5" text-anchor="middle">{escaped}</text>"##,
                    y + SQUARE - 14.0,
                    left + width / 2.0,
                    y + SQUARE - 3.7,
                )?;
            } else {
                let (x, y) = self.centre(*square);
                let y = y + 5.0;
                writeln!(
                    f,
                    r#"<text x="{x}" y="{y}" font-size="14" text-anchor="middle">{escaped}</text>"#
                )?;
            }
        }
        Ok(())
    }

    fn tags(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (square, text) in &self.0.tags {
            let (x, y) = self.corner(*square);
            let x = x + 4.0;
            let y = y + 13.0;
            let text = Escaped(text);
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="12" font-weight="bold">{text}</text>"#
            )?;
        }
        Ok(())
    }

    fn legend(&self, f: &mut Formatter<'_>, entries: &[(Option<Hue>, Vec<String>)]) -> fmt::Result {
        let mut y = BOARD + MARGIN + 4.0;
        for (hue, lines) in entries {
            if let Some(hue) = hue {
                let ringed = self.0.rings.iter().any(|ring| ring.1 == *hue);
                let filled = self.0.fills.iter().any(|fill| fill.1 == *hue);
                let inside = if ringed && !filled { "none".to_owned() } else { hue.to_string() };
                writeln!(
                    f,
                    r#"<rect x="1" y="{y}" width="11" height="11" fill="{inside}" stroke="{hue}" stroke-width="2.5"/>"#
                )?;
            }
            for line in lines {
                let baseline = y + 10.0;
                let line = Escaped(line);
                writeln!(f, r#"<text x="20" y="{baseline}" font-size="13">{line}</text>"#)?;
                y += LINE_HEIGHT;
            }
        }
        Ok(())
    }
}

fn block_height(lines: usize) -> f64 {
    if lines == 0 { 0.0 } else { lines as f64 * LINE_HEIGHT + 4.0 }
}

/// Breaks `text` between words. SVG cannot do so itself.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= columns => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Text that is safe in an XML element or a quoted attribute.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '"' => f.write_str("&quot;"),
            // XML has no way to write these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}
