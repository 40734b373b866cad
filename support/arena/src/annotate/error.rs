//! Why scoring stopped.

use std::io;
use std::path::PathBuf;

use elbowroom_games::input::{InputError, Place};
use elbowroom_games::output::OutputError;

use crate::client::StartError;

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
    #[error("another run is at work on {}", .0.display())]
    Busy(PathBuf),
    #[error(
        "{} is left from a run with {difference}; repeat that run, or delete the file to start afresh",
        path.display()
    )]
    OtherJob { path: PathBuf, difference: String },
    #[error("{0}: games and bare positions cannot go into one file; annotate them separately")]
    Mixed(Place),
    #[error("scores are written as PGN, CSV or EPD; `extract` turns those into Parquet")]
    Parquet,
    #[error("the input has no game or position to score{0}")]
    Empty(String),
    #[error("{0}")]
    Unscorable(String),
    #[error("interrupted")]
    Interrupted,
}
