//! Turns the other columns of a game's row into tags.

use chrono::DateTime;
use shakmaty::Color;

use crate::labels::value::Value;
use crate::record::cell::Cell;
use crate::table::names;

/// The standard tags, each with the simplified names that its column has besides its own.
const KNOWN: [(&str, &[&str]); 16] = [
    ("Event", &[]),
    ("Site", &["url"]),
    ("Date", &[]),
    ("Round", &[]),
    ("White", &["whiteid", "whitename", "whiteplayer", "whiteusername", "playerswhiteusername"]),
    ("Black", &["blackid", "blackname", "blackplayer", "blackusername", "playersblackusername"]),
    ("WhiteElo", &["whiterating", "playerswhiterating"]),
    ("BlackElo", &["blackrating", "playersblackrating"]),
    ("TimeControl", &[]),
    ("Speed", &["timeclass"]),
    ("Variant", &["rules"]),
    ("ECO", &["openingeco"]),
    ("Opening", &["openingname"]),
    ("Termination", &[]),
    ("Annotator", &[]),
    ("Labeller", &[]),
];

pub(crate) struct TagColumns {
    /// Each tag's name and column, the standard ones first.
    tags: Vec<(String, usize)>,
    /// The base time and the increment, in seconds.
    clock: Option<(usize, usize)>,
    /// The same as `15+2`, with the base in minutes.
    increment_code: Option<usize>,
    /// When the game was played, in seconds or milliseconds since 1970.
    time: Option<usize>,
}

impl TagColumns {
    pub(crate) fn of(header: &[String]) -> Self {
        let simple: Vec<String> = header.iter().map(|name| names::simplify(name)).collect();
        let find = |name: &str| simple.iter().position(|known| known.eq_ignore_ascii_case(name));
        let mut tags: Vec<(String, usize)> = (KNOWN.iter())
            .filter_map(|&(tag, others)| {
                Some((tag.to_owned(), find(tag).or_else(|| others.iter().find_map(|it| find(it)))?))
            })
            .collect();
        // A column with no name is an index, and these three tags say how to play the game.
        let is_own = |at: &usize| !["", "fen", "setup", "result"].contains(&simple[*at].as_str());
        let others: Vec<_> = (0..header.len())
            .filter(is_own)
            .filter(|at| tags.iter().all(|(_, known)| known != at))
            .collect();
        tags.extend(others.into_iter().map(|at| (header[at].clone(), at)));
        Self {
            tags,
            time: find("createdat").or_else(|| find("endtime")),
            clock: find("clockinitial").zip(find("clockincrement")),
            increment_code: find("incrementcode").or_else(|| find("timeincrement")),
        }
    }

    pub(crate) fn leave_out(&mut self, columns: &[usize]) {
        self.tags.retain(|(_, at)| !columns.contains(at));
    }

    pub(crate) fn tags(&self, cells: &[Cell<'_>]) -> Vec<(String, String)> {
        let mut tags: Vec<_> = (self.tags.iter())
            .filter_map(|(name, at)| {
                let text = match cells.get(*at).filter(|cell| !cell.is_empty())? {
                    // A column of whole numbers that has gaps is often stored as floats.
                    Cell::Float(number) if number.is_nan() => return None,
                    Cell::Float(number) => number.to_string(),
                    other => other.text().into_owned(),
                };
                Some((name.clone(), text))
            })
            .collect();
        tags.extend(self.date(cells).map(|date| ("Date".to_owned(), date)));
        tags.extend(self.time_control(cells).map(|control| ("TimeControl".to_owned(), control)));
        tags
    }

    fn date(&self, cells: &[Cell<'_>]) -> Option<String> {
        let time = Value::at(cells, self.time)?.number().filter(|&time| time > 1e8)?;
        let seconds = if time > 1e11 { time / 1000.0 } else { time };
        let date = DateTime::from_timestamp(seconds as i64, 0)?.date_naive();
        Some(date.to_string().replace('-', "."))
    }

    fn time_control(&self, cells: &[Cell<'_>]) -> Option<String> {
        let number = |at| Value::at(cells, Some(at))?.number();
        if let Some((base, increment)) = self.clock {
            return Some(format!("{}+{}", number(base)?, number(increment)?));
        }
        let code = Value::at(cells, self.increment_code)?.into_text();
        let (minutes, increment) = code.split_once('+')?;
        Some(format!("{}+{increment}", 60.0 * minutes.parse::<f64>().ok()?))
    }

    /// The side that a player of this name has.
    pub(crate) fn color_of(&self, player: &str, cells: &[Cell<'_>]) -> Option<Color> {
        Color::ALL.into_iter().find(|color| {
            let column = self.tags.iter().find(|(name, _)| name == color.fold_wb("White", "Black"));
            Value::at(cells, column.map(|&(_, at)| at))
                .is_some_and(|name| name.into_text() == player)
        })
    }
}
