//! One line of an engine's output.

use std::ops::Neg;

use shakmaty::Color;

/// A score as UCI spells it: for the side to move. Everything past the client has [`elbowroom_games::Score`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UciScore {
    /// An estimate.
    Centipawns(i32),
    /// Mate in so many moves, negative when being mated.
    Mate(i32),
}

impl UciScore {
    pub(super) fn for_white(self, turn: Color) -> elbowroom_games::Score {
        match turn.fold_wb(self, -self) {
            Self::Centipawns(centipawns) => elbowroom_games::Score::Centipawns(centipawns),
            Self::Mate(moves) => elbowroom_games::Score::mate(moves),
        }
    }
}

impl Neg for UciScore {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(centipawns.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
        }
    }
}

/// What a line from an engine means to this client.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    /// `id name`.
    Name(String),
    /// `option`.
    Option {
        /// As the engine spells it.
        name: String,
        /// The least and greatest value of a number.
        range: Option<(i64, i64)>,
        /// The values of a switch or a list; empty when any text will do.
        choices: Vec<String>,
    },
    /// `uciok`.
    UciOk,
    /// `readyok`.
    ReadyOk,
    /// `info` with an exact score for the first variation.
    Scored {
        /// For the side to move.
        score: UciScore,
        /// In plies; zero when not given.
        depth: u32,
    },
    /// `bestmove`, with the move as written.
    BestMove(String),
    /// Anything else, such as a bound, a lesser variation or a banner.
    Other,
}

impl Line {
    /// Reads any text; what is not understood is [`Line::Other`].
    pub fn parse(text: &str) -> Self {
        let mut words = text.split_ascii_whitespace();
        match words.next() {
            Some("info") => info(words),
            Some("bestmove") => Some(Self::BestMove(words.next().unwrap_or_default().to_owned())),
            Some("readyok") => Some(Self::ReadyOk),
            Some("uciok") => Some(Self::UciOk),
            Some("id") if words.next() == Some("name") => {
                Some(Self::Name(words.collect::<Vec<_>>().join(" ")))
            }
            Some("option") if words.next() == Some("name") => option(&words.collect::<Vec<_>>()),
            _ => None,
        }
        .unwrap_or(Self::Other)
    }
}

fn info<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Line> {
    let mut score = None;
    let mut depth = 0;
    while let Some(word) = words.next() {
        match word {
            "string" => break,
            "lowerbound" | "upperbound" => return None,
            "multipv" if words.next()?.parse::<u32>().ok()? > 1 => return None,
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => score = Some(UciScore::Centipawns(number(words.next()?)?)),
            // `mate 0` has no sign, and is only true of a position that is never sent.
            "mate" => score = number(words.next()?).filter(|&moves| moves != 0).map(UciScore::Mate),
            _ => {}
        }
    }
    Some(Line::Scored { score: score?, depth })
}

/// A score's number, small enough that arithmetic on it cannot overflow.
fn number(word: &str) -> Option<i32> {
    word.parse().ok().filter(|number: &i32| number.unsigned_abs() < 1 << 24)
}

fn option(words: &[&str]) -> Option<Line> {
    let (name, details) = words.split_at(words.iter().position(|&word| word == "type")?);
    let bound = |key| details.windows(2).find(|pair| pair[0] == key)?[1].parse().ok();
    let mut range = None;
    let mut choices = Vec::new();
    match *details.get(1)? {
        "spin" => range = bound("min").zip(bound("max")),
        "check" => choices = vec!["true".to_owned(), "false".to_owned()],
        "combo" => choices = details.split(|&w| w == "var").skip(1).map(|w| w.join(" ")).collect(),
        _ => {}
    }
    Some(Line::Option { name: name.join(" "), range, choices })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_exact_scores_of_the_first_variation_count() {
        assert_eq!(
            Line::parse("info depth 8 seldepth 11 multipv 1 score cp -20 nodes 9 pv e2e4\r\n"),
            Line::Scored { score: UciScore::Centipawns(-20), depth: 8 }
        );
        assert_eq!(
            Line::parse("info score mate -3"),
            Line::Scored { score: UciScore::Mate(-3), depth: 0 }
        );
        for text in [
            "info depth 9 score cp 95 lowerbound",
            "info depth 9 score upperbound cp 95",
            "info depth 9 multipv 2 score cp 5",
            "info string score cp 7",
            "info depth 0 score mate 0",
            "info depth 3 score cp -2147483648",
            "info depth 3 score cp",
            "",
        ] {
            assert_eq!(Line::parse(text), Line::Other, "{text}");
        }
    }

    #[test]
    fn options_keep_their_spaces_ranges_and_choices() {
        assert_eq!(
            Line::parse("option name Move Overhead type spin default 10 min 0 max 5000"),
            Line::Option { name: "Move Overhead".into(), range: Some((0, 5000)), choices: vec![] }
        );
        assert_eq!(
            Line::parse("option name Null type combo default Always var Always var Fail High"),
            Line::Option {
                name: "Null".into(),
                range: None,
                choices: vec!["Always".into(), "Fail High".into()]
            }
        );
    }
}
