//! The piece or side whose squares are shown, and its picture.

use elbowroom_features::Category;
use elbowroom_features::explanation::{Ledger, PieceLine, Target};
use elbowroom_pages::diagram::{Diagram, Hue};
use elbowroom_rules::{role_name, side_name};
use shakmaty::{Board, Color, Piece, Square};

/// Whose squares are shown.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Focus {
    /// Those of this piece, which stands on this square.
    Piece(Square, Piece),
    /// Those of all of a side's pieces.
    Side(Color),
}

impl Focus {
    /// Such as `White's rook on a1`.
    pub fn name(self) -> String {
        match self {
            Self::Piece(square, piece) => {
                format!("{}'s {} on {square}", side_name(piece.color), role_name(piece.role))
            }
            Self::Side(side) => format!("{}'s pieces", side_name(side)),
        }
    }

    /// The lines of its pieces.
    pub fn pieces(self, ledger: &Ledger) -> impl Iterator<Item = &PieceLine> {
        ledger.pieces.iter().filter(move |line| match self {
            Self::Piece(square, _) => line.square == square,
            Self::Side(side) => line.piece.color == side,
        })
    }

    /// What marks a square. Of several pieces' claims to it, one that holds now comes before a
    /// later one, and a defended piece shows as defended.
    pub fn mark(self, ledger: &Ledger, square: Square) -> Option<Target> {
        let claims = self.entries(ledger).filter_map(|(target, _)| target);
        claims.filter(|target| target.square == square).min_by_key(|target| {
            (target.category == Category::Xray, target.category == Category::Own, target.turns)
        })
    }

    fn entries(self, ledger: &Ledger) -> impl Iterator<Item = (Option<Target>, i64)> {
        self.pieces(ledger).flat_map(|line| line.squares.iter().copied())
    }

    /// The board as an SVG file. One piece's squares each bear their worth, and a side's pieces
    /// bear theirs. Either way the legend adds up to the title.
    pub fn draw(self, board: &Board, ledger: &Ledger) -> String {
        let mut diagram = Diagram::new(board);
        let worth: i64 = self.pieces(ledger).map(PieceLine::worth).sum();
        diagram.title(&format!("{}: {worth} centipawns", self.name()));
        for target in Square::ALL.into_iter().filter_map(|square| self.mark(ledger, square)) {
            let (hue, sign) = look(target.category);
            if target.category == Category::Xray {
                let strength = 1.3 / f64::from(target.turns.max(2));
                diagram
                    .fill(target.square, hue, strength)
                    .tag(target.square, &target.turns.to_string());
            } else {
                diagram.fill(target.square, hue, 0.8).tag(target.square, sign);
            }
        }
        let figures: Vec<(Square, i64)> = match self {
            Self::Piece(..) => {
                self.entries(ledger).filter_map(|(at, worth)| Some((at?.square, worth))).collect()
            }
            Self::Side(_) => self.pieces(ledger).map(|line| (line.square, line.worth())).collect(),
        };
        for (square, worth) in figures {
            diagram.label(square, &worth.to_string());
        }
        self.add_legend(&mut diagram, ledger);
        if self.entries(ledger).any(|(at, _)| at.is_some_and(|at| at.category == Category::Xray)) {
            diagram.footnote("A digit in the top corner is the turns needed.");
        }
        diagram.to_svg()
    }

    fn add_legend(self, diagram: &mut Diagram, ledger: &Ledger) {
        for category in Category::ALL.map(Some).into_iter().chain([None]) {
            let entries =
                self.entries(ledger).filter(|(at, _)| at.map(|at| at.category) == category);
            let worths: Vec<i64> = entries.map(|(_, worth)| worth).collect();
            let count = worths.len();
            let worth = worths.iter().sum::<i64>();
            match category {
                _ if count == 0 => {}
                Some(category) => {
                    let (hue, sign) = look(category);
                    let caption = ledger.wording.caption(category);
                    let is_hidden = category == Category::Own && matches!(self, Self::Side(_));
                    let aside = if is_hidden { " (shown if undefended)" } else { "" };
                    diagram
                        .legend(hue, &format!("{sign} {caption}: {count}, worth {worth}{aside}"));
                }
                None => drop(diagram.footnote(&format!("On no square: worth {worth}"))),
            }
        }
    }
}

/// A category's colour, and the sign that tells it apart without colour.
const fn look(category: Category) -> (Hue, &'static str) {
    match category {
        Category::Own => (Hue::Yellow, "•"),
        Category::Empty => (Hue::Sky, "+"),
        Category::Teammate => (Hue::Green, "="),
        Category::Opponent => (Hue::Red, "×"),
        Category::Xray => (Hue::Purple, "2…"),
        Category::Dominated => (Hue::Grey, "−"),
    }
}
