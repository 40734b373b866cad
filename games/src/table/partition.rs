//! Columns that Hive and Spark keep in the names of folders, as in `result=1/`.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{self, DEPTH, MATE, SCORE};
use crate::source::listing::Listed;

/// A column that has one value in a whole file.
#[derive(Clone)]
pub(crate) struct Partition<'a> {
    pub(crate) name: String,
    pub(crate) value: String,
    /// Its values in all the files.
    pub(crate) values: &'a BTreeSet<String>,
}

/// The values of each such column.
pub(crate) struct Partitions(BTreeMap<String, BTreeSet<String>>);

impl Partitions {
    pub(crate) fn among(files: &[Listed<'_>]) -> Self {
        let mut columns: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (name, value) in files.iter().flat_map(pairs) {
            columns.entry(name).or_default().insert(value);
        }
        Self(columns)
    }

    pub(crate) fn of(&self, file: &Listed<'_>) -> Vec<Partition<'_>> {
        let found = |(name, value)| Some(Partition { values: self.0.get(&name)?, name, value });
        pairs(file).into_iter().filter_map(found).collect()
    }
}

fn pairs(file: &Listed<'_>) -> Vec<(String, String)> {
    let folders = file.path().and_then(|path| path.parent()).into_iter().flatten();
    let pairs = folders.rev().map_while(|folder| folder.to_str()?.split_once('='));
    // Such a folder is the setting of an experiment: nobody parts a table by its scores.
    let pairs = pairs.filter(|(name, _)| !names::is_among(&[SCORE, MATE, DEPTH], name));
    pairs.map(|(name, value)| (name.to_owned(), unescape(value))).collect()
}

/// A draw is `1%2F2-1%2F2` there.
fn unescape(value: &str) -> String {
    if value == "__HIVE_DEFAULT_PARTITION__" {
        return String::new();
    }
    percent_encoding::percent_decode_str(value).decode_utf8_lossy().into_owned()
}
