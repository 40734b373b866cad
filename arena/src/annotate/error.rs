//! Why scoring stopped.

use std::io;
use std::path::PathBuf;

use elbowroom_games::output::OutputError;
use elbowroom_games::{InputError, Place};

use crate::client::StartError;
use elbowroom_games::output::JournalError;

/// Why the job did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum AnnotateError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("cannot keep the progress in {}: {cause}", path.display())]
    Journal { path: PathBuf, cause: io::Error },
    #[error("{}", JournalError::Busy(.0.clone()))]
    Busy(PathBuf),
    #[error("{}", JournalError::OtherJob { path: path.clone(), difference: difference.clone() })]
    OtherJob { path: PathBuf, difference: String },
    #[error("{0}: games and bare positions cannot go into one file; annotate them separately")]
    Mixed(Place),
    #[error("scored games are written as PGN; `extract` turns that into Parquet")]
    Parquet,
    #[error("the input has no game or position to score{0}")]
    Empty(String),
    #[error("{0}")]
    Unscorable(String),
    #[error("interrupted")]
    Interrupted,
}

impl From<JournalError> for AnnotateError {
    fn from(error: JournalError) -> Self {
        match error {
            JournalError::Io { path, cause } => Self::Journal { path, cause },
            JournalError::Busy(path) => Self::Busy(path),
            JournalError::OtherJob { path, difference } => Self::OtherJob { path, difference },
        }
    }
}
