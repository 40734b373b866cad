//! Finding a UCI program, and what it is told when it starts.

use std::env;
use std::fmt::Display;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::EngineFault;
use crate::digest;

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
    Handshake { path: PathBuf, fault: EngineFault },
    #[error("{engine} has no option {name:?}; it has: {known}")]
    UnknownOption { engine: String, name: String, known: String },
    #[error("{engine} cannot set {name} to {value:?}; it takes {allowed}")]
    BadValue { engine: String, name: String, value: String, allowed: String },
    #[error("{engine} {fault}")]
    Unusable { engine: String, fault: EngineFault },
    #[error("there is no room for {workers} workers at once: {cause}")]
    Workers { workers: NonZeroUsize, cause: io::Error },
}

/// A UCI program with its arguments and options.
#[derive(Clone, Debug)]
pub struct Program {
    pub(super) path: PathBuf,
    pub(super) arguments: Vec<String>,
    pub(super) options: Vec<(String, String)>,
    pub(super) name: Option<String>,
    /// Where it runs, if not where this program does.
    pub(super) folder: Option<PathBuf>,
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
            Some(path) => Ok(Self {
                path,
                arguments: Vec::new(),
                options: Vec::new(),
                name: None,
                folder: None,
            }),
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

    /// The same program, run in `folder`. The files that it is given are still found.
    pub(crate) fn in_folder(&self, folder: &Path) -> Self {
        let locate = |path: &Path| std::path::absolute(path).ok().filter(|path| path.is_file());
        let mut moved = Self { folder: Some(folder.to_owned()), ..self.clone() };
        moved.path = locate(&self.path).unwrap_or(moved.path);
        for word in moved.arguments.iter_mut().chain(moved.options.iter_mut().map(|(_, v)| v)) {
            if let Some(path) = locate(Path::new(word)) {
                *word = path.display().to_string();
            }
        }
        moved
    }

    /// All that decides its scores, such as `Stockfish 15.1, 2000 nodes, Hash=64`.
    pub(crate) fn label(&self, name: &str, limit: &dyn Display) -> String {
        let options = self.options.iter().map(|(name, value)| format!("{name}={value}"));
        [name.to_owned(), limit.to_string()]
            .into_iter()
            .chain(options)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Whatever may be a file that it reads: itself, its arguments and its options' values.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        // A log changes with every run, and decides nothing.
        let options = self.options.iter().filter(|(name, _)| {
            !name
                .to_lowercase()
                .split([' ', '_'])
                .any(|word| word.starts_with("log") || word.ends_with("log"))
        });
        let words =
            self.arguments.iter().map(|argument| argument.rsplit('=').next().unwrap_or(argument));
        let words = words.chain(options.map(|(_, value)| value.as_str()));
        [self.path.clone()].into_iter().chain(words.map(PathBuf::from)).collect()
    }

    /// What decides its moves beyond its [label](Self::label), so that a resumed job notices a
    /// rebuilt engine or a refitted model. Each part opens with a comma.
    pub(crate) fn provenance(&self) -> String {
        // A job outlives an upgrade of the program that runs it.
        let own = env::current_exe().ok();
        let files = self.paths().into_iter().filter(|path| {
            Some(path) != own.as_ref() && path.metadata().is_ok_and(|file| file.len() > 0)
        });
        let files = files.filter_map(|path| {
            Some(format!(
                ", {} with hash {:016x}",
                path.file_name()?.display(),
                digest::of_file(&path)?
            ))
        });
        self.arguments
            .iter()
            .map(|argument| format!(", argument {argument}"))
            .chain(files)
            .collect()
    }

    pub(super) fn option(&self, option: &str) -> Option<&str> {
        let found = self.options.iter().find(|(name, _)| name.eq_ignore_ascii_case(option));
        found.map(|(_, value)| value.as_str())
    }

    /// Whether an engine's words name one of these options, or its value.
    pub(super) fn is_subject_of(&self, words: &str) -> bool {
        let names = |text: &str| text.len() > 4 && words.contains(text);
        self.options.iter().any(|(name, value)| names(name) || names(value))
    }
}
