//! The board in the terminal. Every mark is a character, so colour only adds to it.

use console::Style;
use elbowroom::explain::Focus;
use elbowroom_features::Category;
use elbowroom_features::explanation::Ledger;
use shakmaty::{Board, File, Piece, Rank, Square};

pub(super) fn draw(board: &Board, ledger: &Ledger, focus: Option<Focus>) -> String {
    let cell = |square| {
        let letter = board.piece_at(square).map(Piece::char);
        match focus.and_then(|focus| focus.mark(ledger, square)) {
            Some(target) => {
                let turns = char::from_digit(target.turns.into(), 10);
                marked(letter.or(turns).unwrap_or('.'), target.category)
            }
            None => format!(" {} ", letter.unwrap_or('.')),
        }
    };
    let mut key = focus.map(|focus| key(focus, ledger)).unwrap_or_default().into_iter();
    let mut lines = Vec::new();
    for rank in Rank::ALL.into_iter().rev() {
        let cells = File::ALL.map(|file| cell(Square::from_coords(file, rank)));
        let line = format!("{rank} {}    {}", cells.concat(), key.next().unwrap_or_default());
        lines.push(line.trim_end().to_owned());
    }
    lines.push("   a  b  c  d  e  f  g  h".to_owned());
    lines.join("\n")
}

fn key(focus: Focus, ledger: &Ledger) -> Vec<String> {
    let entry = |category| match ledger.wording.caption(category) {
        caption if category == Category::Xray => {
            format!("{} {caption}, in that many turns", marked('3', category))
        }
        caption => format!("{} {caption}", marked(' ', category)),
    };
    std::iter::once(focus.name()).chain(Category::ALL.map(entry)).collect()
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
