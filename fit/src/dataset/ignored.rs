//! Notices work that was put into a table of counts, and that a fit from its FENs would ignore.

use std::ops::ControlFlow;

use elbowroom_features::{FeatureSet, six_row};
use elbowroom_games::table::is_known_column;
use elbowroom_games::{Format, Reader, Summary};
use shakmaty::Position;

/// The columns by which a table of the six counts differs from what was extracted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct IgnoredColumns {
    /// The counts that are not those of their row's position.
    pub edited: Vec<String>,
    /// The columns that are neither counts nor labels.
    pub added: Vec<String>,
}

impl IgnoredColumns {
    /// Reads the input again, if the `summary` of a first read allows that it is such a table. A
    /// pipe cannot be read again.
    pub fn find(reader: &Reader, summary: &Summary) -> Self {
        let mut found = Self::default();
        if summary.files.iter().any(|file| file.format == Format::Pgn) || !reader.is_repeatable() {
            return found;
        }
        let counts = FeatureSet::Six.weight_names();
        let place = |name: &str| counts.iter().position(|count| count == name);
        let names = reader.column_names().unwrap_or_default();
        if names.iter().filter(|name| place(name).is_some()).count() < 2 {
            return found;
        }
        // A column with no name is the index that a data frame writes.
        let is_added =
            |name: &String| !(name.is_empty() || is_known_column(name)) && place(name).is_none();
        found.added = names.into_iter().filter(is_added).collect();

        let mut edited = vec![false; counts.len()];
        // The first read has reported whatever is wrong with the files.
        let _ = reader.read_table(
            |name| place(name).is_some(),
            |row| {
                let Some(position) = row.position() else { return ControlFlow::Break(()) };
                let expected = six_row(position.board(), position.turn());
                for (column, count) in row.names().iter().filter_map(|name| place(name)).enumerate()
                {
                    edited[count] |= row.number(column).ok() != Some(f64::from(expected[count]));
                }
                ControlFlow::Continue(())
            },
        );
        found.edited =
            counts.iter().zip(edited).filter(|(_, is)| *is).map(|(n, _)| n.clone()).collect();
        found
    }
}
