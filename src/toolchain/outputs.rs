//! The arguments and checks of every command that writes a file.

use std::path::{Path, PathBuf};

use elbowroom_games::output::{Author, Destination, Kind, OutputError};

#[derive(clap::Args)]
#[command(next_help_heading = None::<&str>)]
pub(crate) struct Overwrite {
    /// Replace an existing file that this command did not write, or that has changed since
    #[arg(long)]
    pub(crate) force: bool,
}

impl Overwrite {
    pub(crate) fn by(&self, command: &'static str) -> Author {
        Author { command, force: self.force }
    }
}

/// Checks an output that may not have been asked for.
pub(crate) fn optional(
    path: Option<&Path>,
    kinds: &[Kind],
    inputs: &[PathBuf],
    author: Author,
) -> Result<Option<Destination>, OutputError> {
    path.map(|path| Destination::check(path, kinds, inputs, author)).transpose()
}
