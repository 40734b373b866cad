//! Finds what the columns of a table hold, by their names or else by their contents.

use std::borrow::Cow;

use super::cells::{self, Records};
use super::row::{ROWS_SAMPLED, Row, RowLabels, cut_short};
use super::{epd, value};
use crate::input::advice::Wording;
use crate::input::notation::Written;
use crate::input::stats::{Fault, excerpt};
use crate::input::{Advice, Cause, Cell, Notation, Options, Unit};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// The names of a column, as [`simplify`] leaves them. An earlier group outranks a later one.
type Names = &'static [&'static [&'static str]];

const FEN: Names = &[&["fen"], &["epd", "position", "board"]];
const CENTIPAWNS: &[&str] = &["cp", "centipawns", "centipawn", "evalcp", "scorecp", "evaluationcp"];
const PAWNS: &[&str] = &["pawns", "evalpawns", "scorepawns", "evaluationpawns"];
const SCORE: Names = &[CENTIPAWNS, PAWNS, &["evaluation", "eval", "score"]];
const MATE: Names = &[&["mate", "matein"]];
const RESULT: Names = &[&["result"], &["outcome", "wdl"]];
const GAME: Names = &[&["game"], &["gameid"]];
const LABELLER: Names = &[&["labeller"]];
const DEPTH: Names = &[&["depth"]];

fn simplify(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_among(names: Names, name: &str) -> bool {
    let name = simplify(name);
    names.iter().any(|group| group.contains(&name.as_str()))
}

/// Whether a column of this name would be used.
pub(crate) fn is_known_column(name: &str) -> bool {
    [FEN, SCORE, MATE, RESULT, GAME, DEPTH, LABELLER].iter().any(|names| is_among(names, name))
}

/// The index of each column that is used, and how its values are written.
#[derive(Default)]
pub(super) struct Columns {
    /// Parquet has none.
    pub(super) delimiter: Option<char>,
    header: Option<Vec<String>>,
    width: usize,
    pub(super) fen: usize,
    score: Option<usize>,
    mate: Option<usize>,
    result: Option<usize>,
    game: Option<usize>,
    depth: Option<usize>,
    labeller: Option<usize>,
    scale: Scale,
    /// The decimal mark, if the scores show it. It tells what `1,234` is.
    decimal_mark: Option<char>,
    has_signed_results: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Scale {
    #[default]
    Centipawns,
    Pawns,
    /// Pawns by the look of the values alone.
    LikelyPawns,
}

type Cells<'a> = Vec<Cell<'a>>;

impl Columns {
    /// The columns and the offset of the first row, if `line`, at `offset` in `head`, is a table's
    /// header or row. The error is a question that the table leaves open.
    pub(super) fn recognise(
        head: &str,
        offset: usize,
        line: &str,
    ) -> Result<Option<(Self, usize)>, String> {
        for delimiter in DELIMITERS {
            let Some(cells) = cells::split(line, delimiter) else { continue };
            let after = head.len().min(offset + line.len() + 1);
            let is_header = cells.iter().any(|cell| cell.len() < 20 && is_among(FEN, cell));
            let is_quoted = line.trim_start().starts_with('"');
            let fen = cells.iter().position(|cell| epd::is_fen(cell));
            if is_header && fen.is_none() {
                let names = cells.into_iter().map(String::from).collect();
                let rows = sample(&head[after..], delimiter);
                if let Some(columns) = Self::named(names, Some(delimiter), &rows)? {
                    return Ok(Some((columns, after)));
                }
            } else if let Some(fen) = fen
                && (cells.len() > 1 || is_quoted)
                && delimiter != '|'
                && !epd::has_operations(line)
            {
                let rows = sample(&head[offset..], delimiter);
                let columns = Self::by_content(&rows, fen, cells.len(), delimiter)?;
                return Ok(Some((columns.learn(&rows), 0)));
            }
        }
        Ok(None)
    }

    /// The columns of a table with this header, if its first rows hold positions.
    pub(super) fn named(
        header: Vec<String>,
        delimiter: Option<char>,
        rows: &[Cells<'_>],
    ) -> Result<Option<Self>, String> {
        let names: Vec<String> = header.iter().map(|name| simplify(name)).collect();
        let has_fens = rows.iter().flatten().any(|cell| cell.text().contains('/'));
        if !(has_fens || rows.is_empty() && names.iter().any(|name| name == "fen")) {
            return Ok(None);
        }
        let find = |groups: Names, what: &str| {
            for group in groups {
                let mut found = (0..names.len()).filter(|&at| group.contains(&names[at].as_str()));
                match (found.next(), found.next()) {
                    (Some(first), Some(second)) => {
                        let (first, second) = (excerpt(&header[first]), excerpt(&header[second]));
                        return Err(format!(
                            "both {first} and {second} could be the {what} column; rename one"
                        ));
                    }
                    (None, _) => {}
                    (only, None) => return Ok(only),
                }
            }
            Ok(None)
        };
        let score = find(SCORE, "score")?;
        let is_pawns = score.is_some_and(|at| PAWNS.contains(&names[at].as_str()));
        let Some(fen) = find(FEN, "FEN")? else { return Ok(None) };
        let columns = Self {
            delimiter,
            width: header.len(),
            fen,
            score,
            mate: find(MATE, "mate")?,
            result: find(RESULT, "result")?,
            game: find(GAME, "game")?,
            depth: find(DEPTH, "depth")?,
            labeller: find(LABELLER, "labeller")?,
            scale: if is_pawns { Scale::Pawns } else { Scale::Centipawns },
            header: Some(header),
            ..Self::default()
        };
        Ok(Some(columns.learn(rows)))
    }

    fn by_content(
        rows: &[Cells<'_>],
        fen: usize,
        width: usize,
        delimiter: char,
    ) -> Result<Self, String> {
        let mut columns = Self { delimiter: Some(delimiter), width, fen, ..Self::default() };
        for index in (0..width.min(256)).filter(|&index| index != fen) {
            let cells: Vec<_> = column(rows, Some(index)).collect();
            let count = |test: fn(&str) -> bool| cells.iter().filter(|cell| test(cell)).count();
            let results = count(|cell| value::result(cell, false).is_ok());
            // A few zeros and ones alone may as well be scores.
            let is_telling = cells.len() >= 10
                || count(|cell| cell.len() > 1 && value::result(cell, false).is_ok()) > 0;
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
        Ok(columns)
    }

    /// Learns from the first rows how the numbers are written.
    fn learn(mut self, rows: &[Cells<'_>]) -> Self {
        let plain = column(rows, self.score).filter(|cell| !value::may_mark_thousands(cell));
        let scores: Vec<_> = plain.filter_map(|cell| Some((value::number(&cell)?, cell))).collect();
        self.decimal_mark =
            scores.iter().find_map(|(_, cell)| cell.chars().rfind(|c| matches!(c, '.' | ',')));
        let fractions = scores.iter().filter(|(score, _)| score.fract() != 0.0).count();
        let small = scores.iter().filter(|(score, _)| score.abs() < 15.0).count();
        let says_centipawns =
            self.name(self.score).is_some_and(|name| is_among(&[CENTIPAWNS], name));
        if self.scale == Scale::Centipawns
            && !says_centipawns
            && 4 * fractions > scores.len()
            && 4 * small >= 3 * scores.len()
        {
            self.scale = Scale::LikelyPawns;
        }
        self.has_signed_results = column(rows, self.result)
            .any(|cell| value::number(&cell) == Some(-1.0))
            && !column(rows, self.result).any(|cell| value::number(&cell) == Some(0.5));
        self
    }

    fn name(&self, column: Option<usize>) -> Option<&str> {
        Some(&self.header.as_ref()?[column?])
    }

    /// Whether a position may have several rows, one for each line of a search.
    pub(super) fn has_lines(&self) -> bool {
        self.depth.is_some()
    }

    pub(super) fn doubts(&self, options: &Options, word: Wording) -> Vec<String> {
        let mut doubts = Vec::new();
        if self.scale == Scale::LikelyPawns && options.unit.is_none() {
            doubts.push(format!(
                "the scores are 100 times too small for centipawns and have decimals, so they \
                 were read as pawns; to settle it, {} or {}",
                word(Advice::Unit(Unit::Pawns)),
                word(Advice::Unit(Unit::Centipawns))
            ));
        }
        if let Some(used) = self.name(self.score) {
            let mut others = self.header.iter().flatten().filter(|name| *name != used);
            if let Some(other) = others.find(|name| is_among(SCORE, name)) {
                let (used, other) = (excerpt(used), excerpt(other));
                doubts.push(format!("the scores were read from the column {used}, not {other}"));
            }
        }
        doubts
    }

    pub(super) fn parse<'a>(
        &self,
        record: &'a str,
        ends_file: bool,
    ) -> Result<Option<Row<'a>>, Fault> {
        let cells = cells::split(record, self.delimiter.unwrap_or(','))
            .ok_or_else(|| Fault::new(Cause::BadRow, 0, "a quote is never closed"))?;
        if self.header.as_ref().is_some_and(|header| cells.iter().eq(header)) {
            return Ok(None);
        }
        let is_cut = ends_file && cells.len() < self.width;
        let row = self.row(cells.into_iter().map(Cell::Text).collect());
        if is_cut && row.is_some() { Err(cut_short()) } else { Ok(row) }
    }

    /// Gives nothing for an empty row.
    pub(super) fn row<'a>(&self, mut cells: Cells<'a>) -> Option<Row<'a>> {
        let filled = 1 + cells.iter().rposition(|it| !it.is_empty())?;
        let labels = if filled > self.width {
            let hint =
                if self.delimiter == Some(',') { "; is a decimal comma unquoted?" } else { "" };
            let detail = format!("{filled} cells where the table has {} columns{hint}", self.width);
            Err(Fault::new(Cause::BadRow, 0, detail))
        } else {
            self.labels(&cells)
        };
        let mut take = |index: usize| Some(std::mem::take(cells.get_mut(index)?).into_text());
        let labeller = self.labeller.and_then(&mut take).filter(|name| !name.is_empty());
        Some(Row { fen: take(self.fen).unwrap_or_default(), labels, labeller })
    }

    fn labels(&self, cells: &Cells<'_>) -> Result<RowLabels, Fault> {
        let cell = |index: Option<usize>| cells.get(index?).filter(|cell| !value::is_absent(cell));
        let text = |index| cell(index).map(Cell::text);
        let written =
            match (cell(self.score), text(self.mate).as_deref().map(value::mate).transpose()?) {
                // Some tables fill the mate column with zeros where there is no mate.
                (Some(score), None | Some(Written::Mate { moves: 0, .. })) => {
                    Some(self.written(score)?)
                }
                (_, mate) => mate,
            };
        let notation = if self.has_lines() { Notation::LichessDatabase } else { Notation::Column };
        let result =
            value::result(&text(self.result).unwrap_or_default(), self.has_signed_results)?;
        Ok(RowLabels {
            score: written.map(|written| (notation, written)),
            result,
            game: text(self.game).as_deref().map(value::game),
            depth: text(self.depth).as_deref().and_then(value::number).map(|depth| depth as u32),
        })
    }

    fn written(&self, cell: &Cell<'_>) -> Result<Written, Fault> {
        let unit = if self.scale == Scale::Centipawns { Unit::Centipawns } else { Unit::Pawns };
        if let Some(number) = cell.stored_number() {
            return Ok(Written::Number(number, unit));
        }
        let cell = &*cell.text();
        if unit == Unit::Pawns || !value::may_mark_thousands(cell) {
            return value::score(cell, unit);
        }
        match self.decimal_mark {
            Some(mark) if cell.contains(mark) => value::score(cell, unit),
            Some(_) => value::score(&cell.replace(['.', ','], ""), unit),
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
}

fn sample(text: &str, delimiter: char) -> Vec<Cells<'_>> {
    let records = Records::new(text, Some(delimiter)).take(ROWS_SAMPLED);
    let rows = records.filter_map(|(_, record)| cells::split(record, delimiter));
    rows.map(|cells| cells.into_iter().map(Cell::Text).collect()).collect()
}

/// The cells of a column that have a value.
fn column<'a>(rows: &'a [Cells<'_>], index: Option<usize>) -> impl Iterator<Item = Cow<'a, str>> {
    let cells = rows.iter().take(ROWS_SAMPLED).filter_map(move |cells| cells.get(index?));
    cells.filter(|cell| !value::is_absent(cell)).map(Cell::text)
}
