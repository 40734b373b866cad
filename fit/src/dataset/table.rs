//! Reads a table with its own columns, which needs no positions.

use std::collections::HashSet;
use std::ops::ControlFlow;

use elbowroom_games::table::{TableRow, is_known_column};
use elbowroom_games::{GameId, GameResult, Reader, Score, Summary};
use wildmatch::WildMatch;

use super::collector::{Candidate, Collector};
use super::columns::{Column, ColumnChoice, ColumnValues};
use super::error::DatasetError;
use super::filter::{mix, unsettled, unusable_label};
use super::grouping::Grouping;
use super::labellers::Labellers;
use super::record::Record;

/// The fit's matrices grow with the square of this.
pub(crate) const MOST_WEIGHTS: usize = 2000;
/// Squares of larger values would swamp the others' sums, or overflow.
const LARGEST_VALUE: f64 = 1e30;
/// The most names in a message.
const NAMES_SHOWN: usize = 30;

/// Also tells whether no row has a position or a game.
pub(super) fn read(
    reader: &Reader,
    choice: &ColumnChoice,
    grouping: Option<Grouping>,
    collector: &mut Collector,
    labellers: &mut Labellers,
) -> Result<(Summary, bool), DatasetError> {
    let mut table = Table {
        choice,
        grouping,
        collector,
        labellers,
        header: None,
        rows: 0,
        is_anonymous: true,
        values: Vec::new(),
    };
    let mut outcome = Ok(());
    let summary = reader.read_table(
        |_| true,
        |row| {
            outcome = table.add(row);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    outcome?;
    Ok((summary?, table.is_anonymous))
}

/// Where one file has what is wanted.
struct Header {
    names: Vec<String>,
    /// The place of each [`Column`]'s source.
    places: Vec<usize>,
    phase: Option<usize>,
    /// The places of the columns that do not describe a row, as its score does.
    features: Vec<usize>,
    has_positions: bool,
}

struct Table<'a> {
    choice: &'a ColumnChoice,
    grouping: Option<Grouping>,
    collector: &'a mut Collector,
    labellers: &'a mut Labellers,
    header: Option<Header>,
    rows: u64,
    is_anonymous: bool,
    values: Vec<f64>,
}

impl Table<'_> {
    fn add(&mut self, row: &TableRow) -> Result<(), DatasetError> {
        let refuse =
            |text: String| Err(DatasetError::Unsuitable(format!("{}: {text}", row.place())));
        let has_positions = row.position().is_some();
        let header = match self.header.take() {
            Some(header) if header.has_positions != has_positions => {
                return refuse("only some of the tables have positions".into());
            }
            Some(header) if header.names == row.names() => header,
            earlier => match self.open(row.names(), has_positions, earlier.is_none()) {
                Ok(header) => header,
                Err(text) => return refuse(text),
            },
        };
        let header = self.header.insert(header);

        self.rows += 1;
        let game = row.game().unwrap_or(self.rows);
        let own_phase = header
            .phase
            .map(|place| row.number(place).ok().filter(|phase| (0.0..=1.0).contains(phase)));
        let record = if let Some(position) = row.position() {
            Record::new(position, game, row.score().and_then(Score::centipawns), row.result())
        } else {
            let labels = (row.centipawns(), row.result());
            Record::without_position(
                (self.rows, content_hash(row, &header.features)),
                game,
                labels,
                own_phase.flatten(),
            )
        };
        let record = record.labelled_by(self.labellers.number(row.labeller()));
        let game_id = row.provenance().game_id;
        self.is_anonymous &= !has_positions && game_id == GameId::Missing;

        self.values.clear();
        let phase = own_phase.unwrap_or_else(|| record.phase());
        for (column, &place) in self.collector.columns.columns().iter().zip(&header.places) {
            let value = row.number(place)?;
            if value.abs() > LARGEST_VALUE {
                return refuse(format!(
                    "{value:e} in column {:?} is beyond {LARGEST_VALUE:e}",
                    column.source
                ));
            }
            self.values.push(match (column.phase, phase) {
                (None, _) => value,
                (Some(0), Some(phase)) => value * phase,
                (Some(_), Some(phase)) => value * (1.0 - phase),
                (Some(_), None) => {
                    return refuse(format!(
                        "to taper {:?}, a row needs a `phase` from 1 in the opening to 0 in the ending, or a FEN and no such column",
                        column.source
                    ));
                }
            });
        }
        let exclusion = unusable_label(row.score(), row.result());
        if let Some(reason) = exclusion.or_else(|| row.position().and_then(unsettled)) {
            self.collector.filter.add(reason);
        } else {
            let group = self.grouping.map(|grouping| grouping.of(&record, &row.provenance()));
            self.collector
                .offer(Candidate::new(record.key(), record, group, game_id), &self.values);
        }
        Ok(())
    }

    /// The first file decides the columns, and each later one must have them all.
    fn open(
        &mut self,
        names: &[String],
        has_positions: bool,
        is_first: bool,
    ) -> Result<Header, String> {
        if is_first {
            let tapered = matching(&self.choice.tapered, names)?;
            let chosen = matching(self.choice.patterns(), names)?;
            let columns = Column::list(&chosen, |name| tapered.iter().any(|t| t == name));
            if columns.len() > MOST_WEIGHTS {
                return Err(format!(
                    "the columns make {} weights, and the limit for a regression is {MOST_WEIGHTS}; a file with no --features and no questions is tuned, up to 50,000",
                    columns.len()
                ));
            }
            self.collector.columns = ColumnValues::new(columns);
        }
        let place = |Column { source, .. }: &Column| match names
            .iter()
            .filter(|&name| name == source)
            .count()
        {
            0 | 1 => {
                names.iter().position(|name| name == source).ok_or_else(|| missing(source, names))
            }
            count => Err(format!("{count} columns are called {source:?}")),
        };
        Ok(Header {
            names: names.to_vec(),
            places: self.collector.columns.columns().iter().map(place).collect::<Result<_, _>>()?,
            phase: names.iter().position(|name| is_phase(name)),
            features: feature_places(names),
            has_positions,
        })
    }
}

/// A hash of a row's labels, and of its cells at these places.
pub(crate) fn content_hash(row: &TableRow, places: &[usize]) -> u64 {
    let cells = places.iter().filter_map(|&place| row.number(place).ok());
    let cells = cells.chain(row.centipawns()).chain(row.result().map(GameResult::points));
    cells.fold(0, |hash, cell| mix(hash ^ u64::from((cell as f32).to_bits())))
}

/// The places of the features, by their names, so that the columns' order changes no hash.
pub(crate) fn feature_places(names: &[String]) -> Vec<usize> {
    let mut places: Vec<_> = (0..names.len()).filter(|&place| is_feature(&names[place])).collect();
    places.sort_by_cached_key(|&place| names[place].to_lowercase());
    places
}

pub(crate) fn is_feature(name: &str) -> bool {
    !(name.is_empty() || is_known_column(name) || is_phase(name))
}

fn is_phase(name: &str) -> bool {
    name.eq_ignore_ascii_case("phase")
}

/// The names that each pattern matches, in order and once each. A wildcard passes over the columns
/// that describe a row, such as its score.
pub(crate) fn matching<'a>(
    patterns: impl IntoIterator<Item = &'a String>,
    names: &[String],
) -> Result<Vec<String>, String> {
    let mut chosen: Vec<String> = Vec::new();
    let known: HashSet<_> = names.iter().collect();
    let mut taken = HashSet::new();
    for pattern in patterns {
        let wildcard = WildMatch::new_case_insensitive(pattern);
        let matches = |name: &&String| match *name {
            name if name.eq_ignore_ascii_case(pattern) => true,
            name => wildcard.matches(name) && is_feature(name),
        };
        let found: Vec<_> = known
            .get(pattern)
            .map_or_else(|| names.iter().filter(matches).collect(), |&name| vec![name]);
        if found.is_empty() {
            return Err(missing(pattern, names));
        }
        for name in found {
            chosen.extend(taken.insert(name).then(|| name.clone()));
        }
    }
    Ok(chosen)
}

fn missing(wanted: &str, names: &[String]) -> String {
    let shown = names[..names.len().min(NAMES_SHOWN)].join(", ");
    let more = if names.len() > NAMES_SHOWN { " and more" } else { "" };
    format!("there is no column {wanted:?}; the table has {shown}{more}")
}
