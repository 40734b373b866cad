//! Reads the chosen columns of a table as sparse rows.

use std::ops::ControlFlow;

use elbowroom_games::table::TableRow;
use elbowroom_games::{GameResult, Reader, Summary};

use super::builder::{Builder, Draft, Identity};
use super::matrix::Row;
use crate::assessment::Loss;
use crate::dataset::table::{MOST_WEIGHTS, content_hash, feature_places, is_feature, matching};
use crate::dataset::{ColumnChoice, DatasetError, Record, mix, unsettled, unusable_label};

/// Columns that describe a row, unless they are chosen by their names.
const FIELDS: [&str; 3] = ["phase", "scale", "offset"];
/// With more weights than this, a fit needs a penalty.
const FEW_WEIGHTS: usize = 60;

/// Where one file has what is wanted.
struct Header {
    names: Vec<String>,
    /// Each term's place, and its column in the matrix.
    terms: Vec<(usize, u16)>,
    fields: [Option<usize>; 3],
    features: Vec<usize>,
}

fn fields(names: &[String], choice: &ColumnChoice) -> [Option<usize>; 3] {
    let is_named = |name: &str| choice.patterns().any(|it| it.eq_ignore_ascii_case(name));
    FIELDS.map(|field| {
        names
            .iter()
            .position(|it| it.eq_ignore_ascii_case(field))
            .filter(|_| field == "phase" || !is_named(field))
    })
}

/// Whether a table is for tuning rather than for a plain regression: its first file has a column
/// `scale` or `offset`, or gives many weights. A pipe cannot be looked into.
pub fn suits_table(reader: &Reader, choice: &ColumnChoice, loss: Loss) -> bool {
    let mut names = Vec::new();
    if reader.paths().iter().all(|path| path.is_file()) {
        let look = |row: &TableRow| {
            names = row.names().to_vec();
            ControlFlow::Break(())
        };
        // A fault is named when the table is read in earnest.
        let _ = reader.read_table(|_| true, look);
    }
    let counts = [matching(choice.patterns(), &names), matching(&choice.tapered, &names)];
    let weights: usize = counts.iter().flatten().map(Vec::len).sum();
    let most = if loss == Loss::Linear { MOST_WEIGHTS } else { FEW_WEIGHTS };
    weights > most || fields(&names, choice)[1..].iter().any(Option::is_some)
}

/// Reads the columns of `choice`, and any others that are `known`.
pub(super) fn read(
    reader: &Reader,
    (choice, known): (&ColumnChoice, &dyn Fn(&str) -> bool),
    builder: &mut Builder,
) -> Result<Summary, DatasetError> {
    let mut header: Option<Header> = None;
    let mut draft = Draft::default();
    let mut chosen = Vec::new();
    let mut add = |row: &TableRow| -> Result<(), DatasetError> {
        let refuse = |cause| DatasetError::Unsuitable(format!("{}: {cause}", row.place()));
        if header.as_ref().is_none_or(|header| header.names != row.names()) {
            if header.is_none() {
                chosen = terms(row.names(), choice, known).map_err(refuse)?;
            }
            header = Some(Header::of(row.names(), &chosen, choice, builder).map_err(refuse)?);
        }
        let exclusion = unusable_label(row.score(), row.result());
        match (exclusion.or_else(|| row.position().and_then(unsettled)), &header) {
            (Some(reason), _) => builder.leave_out(reason.description(), 1),
            (None, Some(header)) => header.add(row, &mut draft, builder)?,
            (None, None) => {}
        }
        if draft.is_full() {
            builder.push(std::mem::take(&mut draft)).map_err(refuse)?;
        }
        Ok(())
    };
    let mut outcome = Ok(());
    let consume = |row: &TableRow| {
        outcome = add(row);
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let summary = reader.read_table(|_| true, consume);
    outcome?;
    builder.push(draft).map_err(DatasetError::Unsuitable)?;
    Ok(summary?)
}

fn terms(
    names: &[String],
    choice: &ColumnChoice,
    known: &dyn Fn(&str) -> bool,
) -> Result<Vec<String>, String> {
    let known = names.iter().filter(|name| is_feature(name) && known(name));
    let mut terms = matching(choice.patterns().chain(known), names)?;
    let fields = fields(names, choice);
    terms.retain(|term| fields[1..].iter().flatten().all(|&place| names[place] != *term));
    Ok(terms)
}

impl Header {
    fn of(
        names: &[String],
        chosen: &[String],
        choice: &ColumnChoice,
        builder: &mut Builder,
    ) -> Result<Self, String> {
        let mut places = std::collections::HashMap::<&str, Vec<usize>>::new();
        for (place, name) in names.iter().enumerate() {
            places.entry(name).or_default().push(place);
        }
        let term = |name: &String| match places.get(name.as_str()).map(Vec::as_slice) {
            Some(&[place]) => Ok((place, builder.column(name)?)),
            Some(several) => Err(format!("{} columns are called {name:?}", several.len())),
            None => Err(format!("there is no column {name:?}, which the first table has")),
        };
        Ok(Self {
            terms: chosen.iter().map(term).collect::<Result<_, _>>()?,
            fields: fields(names, choice),
            features: feature_places(names),
            names: names.to_vec(),
        })
    }

    fn add(
        &self,
        cells: &TableRow,
        draft: &mut Draft,
        builder: &mut Builder,
    ) -> Result<(), DatasetError> {
        let refuse = |cause| Err(DatasetError::Unsuitable(format!("{}: {cause}", cells.place())));
        for &(place, column) in &self.terms {
            if !draft.add(column, cells.number(place)? as f32) {
                return refuse(format!("the value in column {:?} is too large", self.names[place]));
            }
        }
        let position = cells.position().map(|position| Record::new(position, 0, None, None));
        let label = |value: Option<f64>| value.unwrap_or(f64::NAN) as f32;
        let mut row = Row {
            phase: label(position.and_then(|it| it.phase())),
            centipawns: label(cells.centipawns()),
            result: label(cells.result().map(GameResult::points)),
            ..Row::BLANK
        };
        for (value, place) in
            [&mut row.phase, &mut row.scale, &mut row.offset].into_iter().zip(self.fields)
        {
            *value =
                place.map(|place| cells.number(place)).transpose()?.map_or(*value, |it| it as f32);
        }
        if let Some(fault) = row.fault() {
            return refuse(fault);
        } else if row.phase.is_nan() {
            builder.lacks_phase(|| cells.place().to_string());
        }
        let hash = content_hash(cells, &self.features);
        let hash = Some(position.map_or(hash, |it| mix(hash ^ it.key())));
        draft.end_row(row, Identity { position, hash, ..Identity::in_game(cells.game()) });
        Ok(())
    }
}
