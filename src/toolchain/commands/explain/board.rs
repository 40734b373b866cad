//! The board in the terminal. Every mark is a character, so colour only adds to it.

use console::Style;
use elbowroom::explain::{Focus, caption};
use elbowroom_features::Category;
use shakmaty::{Board, Chess, File, Piece, Position, Rank, Square};

pub(super) fn lines(position: &Chess, focus: Option<Focus>) -> Vec<String> {
    let board = position.board();
    let mut key = focus.map(key).unwrap_or_default().into_iter();
    let mut lines = Vec::new();
    for rank in Rank::ALL.into_iter().rev() {
        let cells = File::ALL.map(|file| cell(board, Square::from_coords(file, rank), focus));
        let line = format!("{rank} {}    {}", cells.concat(), key.next().unwrap_or_default());
        lines.push(line.trim_end().to_owned());
    }
    lines.push("   a  b  c  d  e  f  g  h".to_owned());
    lines
}

fn key(focus: Focus) -> Vec<String> {
    let entry = |category| format!("{} {}", marked(' ', category), caption(category));
    std::iter::once(focus.name()).chain(Category::ALL.map(entry)).collect()
}

fn cell(board: &Board, square: Square, focus: Option<Focus>) -> String {
    let letter = board.piece_at(square).map_or('.', Piece::char);
    let category = focus.and_then(|focus| {
        let xray = focus.squares(board, Category::Xray).contains(square);
        focus.direct_category(board, square).or(xray.then_some(Category::Xray))
    });
    category.map_or_else(|| format!(" {letter} "), |category| marked(letter, category))
}

fn marked(letter: char, category: Category) -> String {
    let (text, background) = match category {
        Category::Own => (format!("[{letter}]"), 227),
        Category::Empty => (" + ".to_owned(), 117),
        Category::Teammate => (format!("({letter})"), 79),
        Category::Opponent => (format!("<{letter}>"), 208),
        Category::Xray => (format!(":{letter}:"), 218),
        Category::Dominated => (" - ".to_owned(), 248),
    };
    Style::new().color256(16).on_color256(background).apply_to(text).to_string()
}
