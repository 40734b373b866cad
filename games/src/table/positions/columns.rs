//! Finds what the columns of a table of positions hold, by their names or else by their contents.

use crate::fault::{Cause, Fault, excerpt};
use crate::labels::notation::{Notation, Written};
use crate::labels::value::{self, Value};
use crate::options::Unit;
use crate::parsing::row::{Row, RowLabels};
use crate::plain;
use crate::record::cell::Cell;
use crate::table::grid::{Grid, Syntax};
use crate::table::names::{
    self, CENTIPAWNS, DEPTH, FEN, GAME, LABEL, LABELLER, MATE, PAWNS, RESULT, SCORE,
};

/// The index of each column that is used, and how its values are written.
#[derive(Default)]
pub(crate) struct Columns {
    pub(crate) width: usize,
    pub(crate) fen: Option<usize>,
    score: Option<usize>,
    mate: Option<usize>,
    pub(crate) result: Option<usize>,
    game: Option<usize>,
    pub(crate) depth: Option<usize>,
    labeller: Option<usize>,
    /// The searches of the Lichess evaluation database.
    pub(crate) searches: Option<usize>,
    /// The unit of the scores, if the file names it.
    pub(crate) unit: Option<Unit>,
    /// The decimal mark, if any column shows it. It tells what `1,234` is.
    decimal_mark: Option<char>,
    notation: Option<Notation>,
    /// Whether the file itself has a column of scores.
    has_scores: bool,
    /// Whether semicolons part the cells, as they do where a point may mark thousands.
    has_semicolons: bool,
}

impl Columns {
    /// The columns of a table with a header, if it holds positions or, unless it `needs_fens`,
    /// labels. The error is a question that the table leaves open.
    pub(crate) fn by_name(
        grid: &mut Grid,
        rows: &[Vec<Cell<'_>>],
        needs_fens: bool,
    ) -> Result<Option<Self>, String> {
        let holds_fens = |&at: &usize| {
            let is_plainly_named = names::simplify(&grid.header[at]) == "fen";
            (rows.is_empty() && is_plainly_named)
                || value::column(rows, at).any(|it| it.into_text().contains('/'))
        };
        let has_fens = names::candidates(&grid.header, FEN).iter().any(holds_fens);
        if !has_fens
            && (needs_fens || !grid.header.iter().any(|it| names::is_among(&[SCORE, RESULT], it)))
        {
            return Ok(None);
        }
        let searches = names::first(&grid.header, &[&["evals"]]).filter(|_| grid.is_json());
        let has_scores = searches.or(names::first(&grid.header, SCORE)).is_some();
        for (known, usual) in [(SCORE, "cp"), (MATE, "mate")] {
            if names::first(&grid.header, known).is_none() {
                grid.expect(usual);
            }
        }
        let header = &grid.header[..];
        let score = names::only(header, SCORE, "score")?;
        let is_named = |group: &[&str]| {
            score.is_some_and(|at| group.contains(&&*names::simplify(&header[at])))
        };
        let is_plain = grid.syntax == Syntax::Plain;
        // A column that is only likely to hold results may hold something else, such as three odds.
        let holds_results = |&at: &usize| {
            let (read, unread): (Vec<_>, Vec<_>) =
                value::column(rows, at).partition(|it| it.result().is_ok());
            names::simplify(&header[at]) == "result" || read.len() >= unread.len()
        };
        let is_in_range = |it: Value<'_>| {
            it.result().is_ok() && it.number().is_none_or(|number| (-1.0..=2.0).contains(&number))
        };
        let label = names::first(header, LABEL)
            .filter(|&at| !has_scores && value::column(rows, at).all(is_in_range));
        let columns = Self {
            width: header.len(),
            fen: names::only(header, FEN, "FEN")?.filter(|_| has_fens),
            score,
            mate: names::only(header, MATE, "mate")?,
            result: names::only(header, RESULT, "result")?.filter(holds_results).or(label),
            game: names::only(header, GAME, "game")?,
            depth: names::only(header, DEPTH, "depth")?.filter(|_| has_fens),
            labeller: names::only(header, LABELLER, "labeller")?,
            searches,
            unit: (is_plain.then_some(plain::UNIT))
                .or(is_named(CENTIPAWNS).then_some(Unit::Centipawns))
                .or(is_named(PAWNS).then_some(Unit::Pawns)),
            decimal_mark: None,
            has_scores,
            has_semicolons: matches!(grid.syntax, Syntax::Csv(dialect) if dialect.delimiter == ';'),
            notation: is_plain.then_some(Notation::Plain),
        };
        Ok(Some(columns.with_decimal_mark(rows)))
    }

    /// The columns of a table with no header.
    pub(crate) fn by_content(
        rows: &[Vec<Cell<'_>>],
        fen: usize,
        width: usize,
    ) -> Result<Self, String> {
        let mut columns = Self { width, fen: Some(fen), ..Self::default() };
        for index in (0..width.min(256)).filter(|&index| index != fen) {
            let cells: Vec<_> = value::column(rows, index).map(Value::into_text).collect();
            let count = |test: fn(&str) -> bool| cells.iter().filter(|cell| test(cell)).count();
            let results = count(|cell| value::is_usual_result(cell) || matches!(cell, "-1" | "2"));
            // A few zeros and ones alone may as well be scores.
            let is_telling = cells.len() >= 10
                || count(|cell| cell.len() > 1 && value::is_usual_result(cell)) > 0;
            let (slot, what) = if is_telling && 10 * results >= 9 * cells.len() {
                (&mut columns.result, "result")
            } else if 2 * count(|cell| value::score(cell, Unit::Centipawns).is_ok())
                >= cells.len().max(1)
            {
                (&mut columns.score, "score")
            } else {
                continue;
            };
            if let Some(other) = slot.replace(index) {
                return Err(format!(
                    "it has no header, and column {} or {} could be the {what}; add a header that \
                     names the columns fen, cp and result",
                    other + 1,
                    index + 1
                ));
            }
        }
        Ok(columns.with_decimal_mark(rows))
    }

    fn with_decimal_mark(self, rows: &[Vec<Cell<'_>>]) -> Self {
        let columns = self.score.into_iter().chain(0..self.width.min(256));
        let cells = columns.flat_map(|at| value::column(rows, at)).map(Value::into_text);
        let mut numbers =
            cells.filter(|cell| !value::may_mark_thousands(cell) && value::number(cell).is_some());
        Self {
            decimal_mark: numbers.find_map(|cell| cell.chars().rfind(|c| matches!(c, '.' | ','))),
            ..self
        }
    }

    /// Whether a column holds the position or belongs to its score.
    pub(crate) fn is_of_the_score(&self, index: usize) -> bool {
        [self.fen, self.score, self.mate, self.depth, self.labeller, self.searches]
            .contains(&Some(index))
    }

    /// Tells of a column that looks like scores and is not read.
    pub(crate) fn warning(&self, header: &[String]) -> Option<String> {
        let mut others =
            (0..header.len()).filter(|&at| !self.is_of_the_score(at)).map(|at| &header[at]);
        if let Some(used) = self.score.and_then(|at| header.get(at))
            && let Some(other) = others.clone().find(|name| names::is_among(&[SCORE], name))
        {
            return Some(format!(
                "the scores were read from the column {}, not {}",
                excerpt(used),
                excerpt(other)
            ));
        }
        let other =
            others.find(|name| names::looks_like_scores(name)).filter(|_| !self.has_scores)?;
        Some(format!(
            "the column {} was not read: if it holds scores, name it cp or pawns",
            excerpt(other)
        ))
    }

    /// `has_pawns` says whether the scores have been judged to be pawns.
    pub(crate) fn row<'a>(&self, cells: &[Cell<'a>], has_pawns: bool) -> Row<'a> {
        let cell = |index: Option<usize>| cells.get(index?).cloned();
        Row {
            unpacked: None,
            fen: cell(self.fen).map(value::text).unwrap_or_default(),
            labeller: cell(self.labeller).map(Cell::into_text).filter(|name| !name.is_empty()),
            labels: self.labels(cells, has_pawns),
        }
    }

    fn labels(&self, cells: &[Cell<'_>], has_pawns: bool) -> Result<RowLabels, Fault> {
        let at = |index| Value::at(cells, index);
        let score = at(self.score).map(|score| self.written(&score, has_pawns));
        let written = value::score_or_mate(score, at(self.mate).map(Value::into_text).as_deref())?;
        let usual = if self.depth.is_some() { Notation::LichessDatabase } else { Notation::Column };
        let game = at(self.game).and(self.game).map(|index| match cells[index] {
            Cell::Integer(number @ 0..) => number as u64,
            ref other => value::game(&value::text(other.borrowed())),
        });
        Ok(RowLabels {
            score: written.map(|written| (self.notation.unwrap_or(usual), written)),
            result: at(self.result).map_or(Ok(None), |result| result.result())?,
            game,
            is_game_named: at(self.game).is_some_and(|game| game.number().is_none()),
            depth: at(self.depth).and_then(value::depth),
        })
    }

    fn written(&self, score: &Value<'_>, has_pawns: bool) -> Result<Written, Fault> {
        let unit = self.unit.unwrap_or(Unit::Centipawns);
        let cell = match score {
            Value::Number(number) => return Ok(Written::Number(*number, unit)),
            Value::Text(cell) => cell,
        };
        if has_pawns || unit == Unit::Pawns || !value::may_mark_thousands(cell) {
            return value::score(cell, unit);
        }
        value::score(&self.without_thousands(cell)?, unit)
    }

    /// The value of any other column as a number, or else what it holds, in words.
    pub(crate) fn number(&self, cells: &[Cell<'_>], index: usize) -> Result<f64, Box<str>> {
        let text = match Value::at(cells, Some(index)).ok_or("nothing")? {
            Value::Number(number) => return Ok(number),
            Value::Text(text) => text,
        };
        // Unlike centipawns, a feature often has three decimals.
        let is_decimal = text.contains('.') && self.decimal_mark.is_none() && !self.has_semicolons;
        let number = if is_decimal || !value::may_mark_thousands(&text) {
            value::number(&text)
        } else {
            let ambiguous =
                |_| format!("{}, whose mark may set off decimals or thousands", excerpt(&text));
            value::number(&self.without_thousands(&text).map_err(ambiguous)?)
        };
        let truth = || text.to_lowercase().parse::<bool>().ok().map(f64::from);
        number.or_else(truth).ok_or_else(|| excerpt(&text).into())
    }

    /// Settles a cell such as `1,234` by the table's decimal mark.
    fn without_thousands(&self, cell: &str) -> Result<String, Fault> {
        match self.decimal_mark {
            Some(mark) if cell.contains(mark) => Ok(cell.to_owned()),
            Some(_) => Ok(cell.replace(['.', ','], "")),
            None => {
                let detail = format!(
                    "{} is ambiguous: its mark may set off decimals or thousands; save the table \
                     without thousands separators",
                    excerpt(cell)
                );
                Err(Fault::new(Cause::BadScore, 0, detail))
            }
        }
    }

    /// Refuses a row that sums up the others, as a spreadsheet adds at the foot of a table.
    pub(crate) fn check_is_data(&self, cells: &[Cell<'_>]) -> Result<(), Fault> {
        const SUMMARIES: [&str; 8] =
            ["total", "totals", "grand total", "subtotal", "sum", "average", "mean", "median"];
        let Some(Cell::Text(first)) = cells.iter().find(|cell| !cell.is_empty()) else {
            return Ok(());
        };
        let is_summary =
            SUMMARIES.iter().any(|word| first.trim_end_matches(':').eq_ignore_ascii_case(word));
        let has_position =
            || Value::at(cells, self.fen).is_some_and(|it| it.into_text().contains('/'));
        if is_summary && !has_position() {
            return Err(Fault::new(
                Cause::NotData,
                0,
                format!("the row {} is left out", excerpt(first)),
            ));
        }
        Ok(())
    }
}
