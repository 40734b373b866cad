//! Why a dataset cannot be made.

use elbowroom_games::{InputError, Summary};

use super::filter::FilterCounts;

/// The input gave nothing to work on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatasetError {
    /// It could not be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The input lacks the columns or the groups that were asked for.
    #[error("{0}")]
    Unsuitable(String),
    /// Every position was left out.
    #[error("{inputs}: none of the {} positions is usable ({filter})", filter.total())]
    NothingUsable {
        /// The names of the files.
        inputs: String,
        /// Why the positions were left out.
        filter: Box<FilterCounts>,
    },
}

impl DatasetError {
    pub(crate) fn nothing_usable(summary: &Summary, filter: FilterCounts) -> Self {
        let names: Vec<_> = summary.files.iter().map(|file| file.name.as_str()).collect();
        Self::NothingUsable { inputs: names.join(", "), filter: Box::new(filter) }
    }
}
