//! Finding a UCI program, and what it is told when it starts.

use std::env;
use std::io;
use std::path::{Path, PathBuf};

use super::{Fault, Limit};

/// Debian and Ubuntu install engines here, and it is often not on `PATH`.
const GAMES_FOLDER: &str = "/usr/games";

/// An engine could not be made ready to search.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StartError {
    #[error(
        "Stockfish is not on PATH or in {GAMES_FOLDER}. Install it with `apt install stockfish`, \
         `brew install stockfish` or `winget install stockfish`, or download it from \
         https://stockfishchess.org and give its path"
    )]
    NoStockfish,
    #[error("there is no program {} here, on PATH or in {GAMES_FOLDER}", .0.display())]
    NotFound(PathBuf),
    #[error("cannot start {}: {cause}", path.display())]
    Spawn { path: PathBuf, cause: io::Error },
    #[error("{} did not start as a UCI engine: it {fault}", path.display())]
    Handshake { path: PathBuf, fault: Fault },
    #[error("{engine} has no option {name:?}; it has: {known}")]
    UnknownOption { engine: String, name: String, known: String },
    #[error("{engine} cannot set {name} to {value:?}; it takes {allowed}")]
    BadValue { engine: String, name: String, value: String, allowed: String },
}

/// A UCI program with its arguments and options.
#[derive(Clone, Debug)]
pub struct Program {
    pub(super) path: PathBuf,
    pub(super) arguments: Vec<String>,
    pub(super) options: Vec<(String, String)>,
    pub(super) name: Option<String>,
}

impl Program {
    /// Finds a program by its path, or by a bare name on `PATH` and in `/usr/games`.
    ///
    /// # Errors
    /// When there is no such file.
    pub fn find(name: &Path) -> Result<Self, StartError> {
        let mut folders = vec![PathBuf::from(".")];
        if name.components().count() == 1 {
            folders.splice(..0, env::split_paths(&env::var_os("PATH").unwrap_or_default()));
            folders.insert(folders.len() - 1, GAMES_FOLDER.into());
        }
        let found = folders
            .iter()
            .map(|folder| folder.join(name))
            .flat_map(|path| [path.clone(), path.with_added_extension(env::consts::EXE_EXTENSION)])
            .find(|path| path.is_file());
        match found {
            Some(path) => Ok(Self { path, arguments: Vec::new(), options: Vec::new(), name: None }),
            None if name == Path::new("stockfish") => Err(StartError::NoStockfish),
            None => Err(StartError::NotFound(name.to_owned())),
        }
    }

    /// Adds an argument to its command line.
    #[must_use]
    pub fn with_argument(mut self, argument: &str) -> Self {
        self.arguments.push(argument.to_owned());
        self
    }

    /// Sets a UCI option, in place of any earlier value. Names ignore case.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: &str) -> Self {
        self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
        self.options.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Calls it `name` in place of the name that it gives itself.
    #[must_use]
    pub fn with_name(mut self, name: &str) -> Self {
        self.name = Some(name.to_owned());
        self
    }

    /// All that decides its scores, such as `Stockfish 15.1, 2000 nodes, Hash=64`.
    pub(crate) fn label(&self, name: &str, limit: Limit) -> String {
        let options = self.options.iter().map(|(name, value)| format!("{name}={value}"));
        [name.to_owned(), limit.to_string()]
            .into_iter()
            .chain(options)
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub(super) fn sets(&self, option: &str) -> bool {
        self.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(option))
    }
}
