//! The piece or side whose squares are shown, and its picture.

use elbowroom_features::{Category, reached_squares};
use elbowroom_pages::diagram::{Diagram, Hue};
use elbowroom_rules::{role_name, side_name};
use shakmaty::{Bitboard, Board, Color, Piece, Square};

use super::ledger::{Ledger, PieceLine};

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

    fn pieces(self, board: &Board) -> Bitboard {
        match self {
            Self::Piece(square, _) => square.into(),
            Self::Side(side) => board.by_color(side),
        }
    }

    /// The squares that at least one of the pieces reaches in `category`.
    pub fn squares(self, board: &Board, category: Category) -> Bitboard {
        let reach = |from| reached_squares(board, from)[category as usize];
        self.pieces(board).into_iter().map(reach).fold(Bitboard::EMPTY, |all, more| all | more)
    }

    /// The one category that marks a square, leaving x-rays aside. Only a defended piece has two,
    /// and it shows as defended.
    pub fn direct_category(self, board: &Board, square: Square) -> Option<Category> {
        let mut direct = Category::ALL.into_iter().rev().filter(|&c| c != Category::Xray);
        direct.find(|&category| self.squares(board, category).contains(square))
    }

    /// The board as an SVG file, with what each category earns in its legend.
    pub fn draw(self, board: &Board, ledger: &Ledger) -> String {
        let pieces = self.pieces(board);
        let entries: Vec<&PieceLine> =
            ledger.pieces.iter().filter(|entry| pieces.contains(entry.square)).collect();
        let worth: i64 = entries.iter().map(|entry| entry.worth()).sum();

        let mut diagram = Diagram::new(board);
        diagram.title(&format!("{}: {worth} centipawns", self.name()));
        for square in Square::ALL {
            if let Some(category) = self.direct_category(board, square) {
                diagram.fill(square, hue(category), 0.8);
            }
        }
        for square in self.squares(board, Category::Xray) {
            diagram.ring(square, hue(Category::Xray));
        }
        for entry in &entries {
            diagram.label(entry.square, &entry.worth().to_string());
        }
        for category in Category::ALL {
            let index = category as usize;
            let count: usize =
                pieces.into_iter().map(|from| reached_squares(board, from)[index].count()).sum();
            let earned: i64 = entries.iter().map(|entry| entry.parts[index]).sum();
            if count > 0 || earned != 0 {
                let worth =
                    if ledger.by_reach { format!(", worth {earned}") } else { String::new() };
                let hidden = category == Category::Own && matches!(self, Self::Side(_));
                let aside = if hidden { " (shown if undefended)" } else { "" };
                let text = format!("{}: {count}{worth}{aside}", caption(category));
                diagram.legend(hue(category), &text);
            }
        }
        diagram.to_svg()
    }
}

const fn hue(category: Category) -> Hue {
    match category {
        Category::Own => Hue::Yellow,
        Category::Empty => Hue::Sky,
        Category::Teammate => Hue::Green,
        Category::Opponent => Hue::Red,
        Category::Xray => Hue::Purple,
        Category::Dominated => Hue::Grey,
    }
}

/// A category's name in a legend.
pub const fn caption(category: Category) -> &'static str {
    match category {
        Category::Own => "Own squares",
        Category::Empty => "Empty squares",
        Category::Teammate => "Teammates defended",
        Category::Opponent => "Opponents attacked",
        Category::Xray => "X-rays through a piece",
        Category::Dominated => "Squares the enemy dominates",
    }
}
