//! Writes scored positions as a table, with the other columns that they came with.

use std::io::{self, Write};

use elbowroom_games::csv::as_text;
use elbowroom_games::table::{Cell, ColumnType, TableFormat, TableWriter};

use super::row::{Row, Text, plain};

const OWN_COLUMNS: [(&str, ColumnType); 4] = [
    ("fen", ColumnType::Text),
    ("cp", ColumnType::Int32),
    ("mate", ColumnType::Int32),
    ("labeller", ColumnType::Text),
];

/// The user's columns, in the order in which they first appear, each with the narrowest type that
/// holds all its values. Inputs may differ in them, as may the lines of one.
#[derive(Default)]
pub(super) struct Columns(Vec<(Text, ColumnType)>);

impl Columns {
    pub(super) fn note(&mut self, row: &Row) {
        for (column, (_, value)) in self.place(row).into_iter().zip(&row.with) {
            let text = value.as_str();
            let kind = &mut self.0[column].1;
            let is_integer = text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
            // `007` and `1e5` are more likely names than numbers.
            let is_decimal = || {
                text.contains('.') && text.parse::<f64>().is_ok() || is_integer && text.len() < 16
            };
            *kind = match *kind {
                kind if text.is_empty() => kind,
                ColumnType::Int64 if is_integer => ColumnType::Int64,
                ColumnType::Int64 | ColumnType::Float if is_decimal() => ColumnType::Float,
                _ => ColumnType::Text,
            };
        }
    }

    /// The column of each of a row's values. Columns of one name are told apart by their order.
    fn place(&mut self, row: &Row) -> Vec<usize> {
        let mut taken = vec![false; self.0.len()];
        let mut next = 0;
        let place = |(name, _): &(Text, Text)| {
            let mut columns = (next..taken.len()).chain(0..next.min(taken.len()));
            let column = columns
                .find(|&at| !taken[at] && self.0[at].0.as_str() == name.as_str())
                .unwrap_or_else(|| {
                    self.0.push((name.clone(), ColumnType::Int64));
                    taken.push(false);
                    taken.len() - 1
                });
            taken[column] = true;
            next = column + 1;
            column
        };
        row.with.iter().map(place).collect()
    }
}

/// A table that is being written.
pub(super) struct Sheet<'a, W: Write> {
    writer: Writer<'a, W>,
    columns: Columns,
    labeller: Text,
}

enum Writer<'a, W: Write> {
    /// It takes the user's text in the bytes that it came in.
    Csv(Box<csv::Writer<W>>),
    Parquet(TableWriter<'a>),
}

impl<'a, W: Write + 'a> Sheet<'a, W> {
    /// `columns` must have noted every row.
    pub(super) fn new(
        out: W,
        format: TableFormat,
        columns: Columns,
        labeller: &str,
    ) -> io::Result<Self> {
        let writer = if format == TableFormat::Csv {
            let mut writer = csv::Writer::from_writer(out);
            let theirs = columns.0.iter().map(|(name, _)| as_text(name.as_bytes()));
            writer.write_record(
                OWN_COLUMNS.iter().map(|(name, _)| name.as_bytes().into()).chain(theirs),
            )?;
            Writer::Csv(Box::new(writer))
        } else {
            let theirs = columns.0.iter().map(|(name, kind)| (name.as_str(), *kind));
            let header: Vec<_> = OWN_COLUMNS.into_iter().chain(theirs).collect();
            Writer::Parquet(TableWriter::new(Box::new(out), format, &header)?)
        };
        Ok(Self { writer, columns, labeller: Text::Utf8(plain(labeller)) })
    }

    pub(super) fn push(&mut self, row: &Row) -> io::Result<()> {
        let [cp, mate] = [row.cp, row.mate]
            .map(|number| Text::Utf8(number.map(|n| n.to_string()).unwrap_or_default()));
        let fen = Text::Utf8(row.fen.clone());
        let empty = Text::default();
        let mut cells = vec![&fen, &cp, &mate, &self.labeller];
        cells.resize(OWN_COLUMNS.len() + self.columns.0.len(), &empty);
        for (column, (_, value)) in self.columns.place(row).into_iter().zip(&row.with) {
            cells[OWN_COLUMNS.len() + column] = value;
        }
        match &mut self.writer {
            Writer::Csv(writer) => {
                Ok(writer.write_record(cells.into_iter().map(|text| as_text(text.as_bytes())))?)
            }
            Writer::Parquet(writer) => {
                let cells = cells.into_iter().map(|text| {
                    if *text == empty { Cell::Empty } else { Cell::Text(text.as_str().into()) }
                });
                writer.push(&cells.collect::<Vec<_>>())
            }
        }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        match self.writer {
            Writer::Csv(mut writer) => writer.flush(),
            Writer::Parquet(writer) => writer.finish().map(drop),
        }
    }
}

#[cfg(test)]
mod tests {
    use elbowroom_games::Score;
    use elbowroom_rules::fen;
    use shakmaty::{Chess, Color, Position};

    use super::*;
    use crate::annotate::epd;
    use crate::annotate::record::first_release_score;

    #[test]
    fn csv_scores_are_for_white_and_epd_scores_for_the_mover() {
        let position = Chess::new().swap_turn().unwrap();
        let labeller = "=E \"1\", depth 2";
        let row = |score: Score| Row {
            fen: fen(&position),
            cp: score.centipawns(),
            mate: score.mate_moves(),
            with: Vec::new(),
        };
        let lines = |row: &Row| {
            let mut csv = Vec::new();
            let mut epd = Vec::new();
            let mut sheet =
                Sheet::new(&mut csv, TableFormat::Csv, Columns::default(), labeller).unwrap();
            sheet.push(row).and_then(|()| sheet.finish()).unwrap();
            epd::write(&mut epd, row, labeller).unwrap();
            [csv.split_off("fen,cp,mate,labeller\n".len()), epd]
                .map(|line| String::from_utf8(line).unwrap())
        };
        for (score, csv, epd) in [
            (Score::Centipawns(30), " 1,30,,\"'=E '1', depth 2\"\n", " b KQkq - ce -30; c0"),
            (Score::mate(-2), " 1,,-2,", "ce 32764; dm 2;"),
            (Score::mate(2), " 1,,2,", "ce -32763; c0"),
        ] {
            let written = lines(&row(score));
            assert!(written[0].contains(csv) && written[1].contains(epd), "{written:?}");
            for line in &written {
                assert_eq!(lines(&row(first_release_score(line, Color::Black).unwrap())), written);
            }
        }
    }
}
