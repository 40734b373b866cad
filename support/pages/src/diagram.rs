//! Draws boards as SVG.
//!
//! ```
//! use elbowroom_pages::diagram::{Diagram, Hue};
//! use shakmaty::{Board, Square};
//!
//! let svg = Diagram::new(&Board::default())
//!     .arrow(Square::E2, Square::E4, Hue::Blue)
//!     .legend(Hue::Blue, "The king's pawn")
//!     .to_svg();
//! assert!(svg.starts_with("<svg"));
//! ```

mod hue;
mod pieces;
mod svg;

use shakmaty::{Board, Color, Square};

pub use self::hue::Hue;
pub use self::pieces::piece_svg;

/// A board with marks on it. Any text is drawn as text, whatever markup it holds.
#[derive(Clone, Debug)]
pub struct Diagram {
    board: Board,
    title: String,
    viewer: Color,
    fills: Vec<(Square, Hue, f64)>,
    rings: Vec<(Square, Hue)>,
    labels: Vec<(Square, String)>,
    tags: Vec<(Square, String)>,
    arrows: Vec<(Square, Square, Hue)>,
    legend: Vec<(Option<Hue>, String)>,
}

impl Diagram {
    /// The bare board, seen from White's side.
    pub fn new(board: &Board) -> Self {
        Self {
            board: board.clone(),
            title: String::new(),
            viewer: Color::White,
            fills: Vec::new(),
            rings: Vec::new(),
            labels: Vec::new(),
            tags: Vec::new(),
            arrows: Vec::new(),
            legend: Vec::new(),
        }
    }

    /// Sets the heading above the board.
    pub fn title(&mut self, text: &str) -> &mut Self {
        text.clone_into(&mut self.title);
        self
    }

    /// Puts `side` at the bottom.
    pub fn seen_from(&mut self, side: Color) -> &mut Self {
        self.viewer = side;
        self
    }

    /// Colours a square, from white at a `strength` of 0 to the whole hue at 1. Several fills of
    /// one square share it in stripes.
    pub fn fill(&mut self, square: Square, hue: Hue, strength: f64) -> &mut Self {
        let strength = if strength.is_nan() { 0.0 } else { strength.clamp(0.0, 1.0) };
        self.fills.push((square, hue, strength));
        self
    }

    /// Outlines a square.
    pub fn ring(&mut self, square: Square, hue: Hue) -> &mut Self {
        self.rings.push((square, hue));
        self
    }

    /// Writes a few characters on a square: in the middle, or in a corner if a piece stands there.
    /// A square has one label, the last one given.
    pub fn label(&mut self, square: Square, text: &str) -> &mut Self {
        self.labels.retain(|(labelled, _)| *labelled != square);
        self.labels.push((square, text.to_owned()));
        self
    }

    /// Writes a sign in a square's top left corner, to say without colour what its colour says.
    /// A square has one tag, the last one given.
    pub fn tag(&mut self, square: Square, text: &str) -> &mut Self {
        self.tags.retain(|(tagged, _)| *tagged != square);
        self.tags.push((square, text.to_owned()));
        self
    }

    /// Draws an arrow between the centres of two squares.
    pub fn arrow(&mut self, from: Square, to: Square, hue: Hue) -> &mut Self {
        if from != to {
            self.arrows.push((from, to, hue));
        }
        self
    }

    /// Adds a line to the legend under the board. Its swatch is an outline if the board has rings
    /// of this hue and no fills.
    pub fn legend(&mut self, hue: Hue, text: &str) -> &mut Self {
        self.legend.push((Some(hue), text.to_owned()));
        self
    }

    /// Adds a line to the legend that has no swatch.
    pub fn footnote(&mut self, text: &str) -> &mut Self {
        self.legend.push((None, text.to_owned()));
        self
    }

    /// The diagram as a whole SVG file, which can also stand inside an HTML page.
    pub fn to_svg(&self) -> String {
        svg::Svg(self).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let markup = "<b>\"A\" & B\u{1}</b>";
        let svg = Diagram::new(&Board::default())
            .title(markup)
            .label(Square::A1, markup)
            .tag(Square::A1, markup)
            .footnote(markup)
            .legend(Hue::Red, markup)
            .to_svg();
        assert!(!svg.contains("<b>") && !svg.contains('\u{1}'));
        assert!(svg.contains("&lt;b&gt;&quot;A&quot; &amp; B"));
    }

    #[test]
    fn a1_is_at_the_bottom_left_for_white_and_the_top_right_for_black() {
        let board: Board = "8/8/8/8/8/8/8/R7".parse().unwrap();
        let seen_from = |side| Diagram::new(&board).seen_from(side).to_svg();
        assert!(seen_from(Color::White).contains("translate(0 336) scale"));
        assert!(seen_from(Color::Black).contains("translate(336 0) scale"));
    }

    #[test]
    fn odd_marks_leave_the_numbers_finite() {
        let svg = Diagram::new(&Board::empty())
            .arrow(Square::E4, Square::E4, Hue::Blue)
            .fill(Square::E4, Hue::Blue, f64::NAN)
            .to_svg();
        assert!(!svg.contains("NaN"));
    }
}
