//! The fixed places of the board: squares, files, ranks, wings, diagonals and colours.

use std::fmt;

use shakmaty::{Bitboard, Color, File, Rank, Square, attacks};

/// Places of one sort are alternatives, and places of different sorts must all hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Area {
    /// For each sort, the squares and their names. No names is anywhere.
    sorts: [(Bitboard, Vec<String>); 4],
}

const SQUARES: usize = 0;
const REGIONS: usize = 1;
/// These are kept as White sees them.
const RANKS: usize = 2;
const COLOURS: usize = 3;

impl Area {
    /// Adds the place that `word` names, if it names one.
    pub(super) fn add(&mut self, word: &str) -> bool {
        let Some((sort, squares, name)) = place(word) else { return false };
        self.sorts[sort].0 |= squares;
        self.sorts[sort].1.push(name);
        true
    }

    pub(super) fn is_place(word: &str) -> bool {
        place(word).is_some()
    }

    pub(super) fn is_anywhere(&self) -> bool {
        self.sorts.iter().all(|(_, names)| names.is_empty())
    }

    /// The squares that were named one by one, or every square.
    pub(super) fn squares(&self) -> Bitboard {
        self.of(SQUARES)
    }

    /// What the other places leave, with ranks counted from the home of `side`.
    pub(super) fn region(&self, side: Color) -> Bitboard {
        let ranks = self.of(RANKS);
        self.of(REGIONS) & self.of(COLOURS) & side.fold_wb(ranks, ranks.flip_vertical())
    }

    fn of(&self, sort: usize) -> Bitboard {
        let (squares, names) = &self.sorts[sort];
        if names.is_empty() { Bitboard::FULL } else { *squares }
    }
}

fn place(word: &str) -> Option<(usize, Bitboard, String)> {
    let file = |file| Bitboard::from_file(file);
    let rank = |rank, name: &str| (RANKS, Bitboard::from_rank(rank), format!("the {name} rank"));
    let region = |squares, name: &str| (REGIONS, squares, format!("the {name}"));
    let diagonals = attacks::ray(Square::A1, Square::H8) | attacks::ray(Square::A8, Square::H1);
    Some(match word {
        "kingside" => region(Bitboard::EAST, word),
        "queenside" => region(Bitboard::WEST, word),
        "center" | "centralised" => region(Bitboard::CENTER, "centre"),
        "rim" => region(file(File::A) | file(File::H), word),
        "corner" => region(Bitboard::CORNERS, "corner squares"),
        "long-diagonal" => region(diagonals, "long diagonals"),
        "light" => (COLOURS, Bitboard::LIGHT_SQUARES, "the light squares".to_owned()),
        "dark" => (COLOURS, Bitboard::DARK_SQUARES, "the dark squares".to_owned()),
        "advanced" => (RANKS, Bitboard::NORTH, "the enemy's half".to_owned()),
        "backrank" => rank(Rank::First, "back"),
        "second" => rank(Rank::Second, word),
        "third" => rank(Rank::Third, word),
        "fourth" => rank(Rank::Fourth, word),
        "fifth" => rank(Rank::Fifth, word),
        "sixth" => rank(Rank::Sixth, word),
        "seventh" => rank(Rank::Seventh, word),
        "eighth" => rank(Rank::Eighth, word),
        _ => match word.split_once('-') {
            None => (SQUARES, word.parse::<Square>().ok()?.into(), word.to_owned()),
            Some((letter, "file")) => region(file(File::from_char(letter.parse().ok()?)?), word),
            Some((from, to)) => {
                let from = from.parse().ok()?;
                let to = to.parse().ok()?;
                attacks::bishop_attacks(from, Bitboard::EMPTY).contains(to).then_some(())?;
                region(attacks::ray(from, to), &format!("{word} diagonal"))
            }
        },
    })
}

/// Each sort of place, as " on d4 or e4".
impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut named = self.sorts.iter().filter(|(_, names)| !names.is_empty());
        named.try_for_each(|(_, names)| write!(f, " on {}", names.join(" or ")))
    }
}
