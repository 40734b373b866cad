//! The checks that an output passes before any work is done.

use std::io;
use std::path::{Path, PathBuf};

use super::packing::Packing;
use super::target::{Target, is_same_file};
use super::{Kind, OutputError, OutputFile, draft, stamp};

/// Who writes a file. An existing one is replaced only if the same command wrote it and it has not
/// changed since, or by force.
#[derive(Clone, Copy, Debug)]
pub struct Author {
    /// The command's name.
    pub command: &'static str,
    /// Whether to replace any file that is not an input.
    pub force: bool,
}

/// A path that may be written. Nothing is on disk until a file is opened and committed.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    target: Target,
    kind: Kind,
    packing: Option<Packing>,
    command: &'static str,
}

impl Destination {
    /// Checks `path` for an output of one of `kinds`: the one that its name asks for, or else the
    /// first. `inputs` are the files that the job reads. Standard input always counts as one, and
    /// whatever is no file is ignored.
    ///
    /// # Errors
    /// When the path cannot be written, is an input, has a name that promises another kind, or holds
    /// a file that `author` may not replace.
    pub fn check(
        path: &Path,
        kinds: &[Kind],
        inputs: &[PathBuf],
        author: Author,
    ) -> Result<Self, OutputError> {
        let destination = Self::examine(path, kinds, inputs, author.command)
            .map_err(|cause| OutputError::new(path, cause))?;
        // An empty file, such as one from `mktemp`, holds nobody's work.
        if let Target::File(slot) = &destination.target
            && slot.occupant.as_ref().is_some_and(|file| file.len() > 0)
            && !(author.force || stamp::is_work_of(&slot.path, author.command))
        {
            return Err(OutputError::foreign(path, author.command));
        }
        Ok(destination)
    }

    fn examine(
        path: &Path,
        kinds: &[Kind],
        inputs: &[PathBuf],
        command: &'static str,
    ) -> io::Result<Self> {
        let target = Target::find(path, inputs)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut extensions = name.split('.').skip(1).collect::<Vec<_>>();
        let packing = extensions.last().and_then(|last| Packing::named(last));
        extensions.truncate(extensions.len() - usize::from(packing.is_some()));
        let extension = extensions.pop().unwrap_or_default();

        let named = Kind::named(extension).filter(|kind| kinds.contains(kind));
        let kind = named.or(kinds.first().copied()).ok_or(io::ErrorKind::InvalidInput)?;
        if let Target::File(slot) = &target {
            draft::start(slot)?;
        }
        if named.is_none() && Kind::is_promised_by(extension) {
            let endings: Vec<_> = kinds.iter().map(|kind| kind.extension()).collect();
            let endings = endings.join(" or ");
            return Err(io::Error::other(format!(
                "its name must end in {endings}, not .{extension}"
            )));
        }
        Ok(Self { path: path.to_owned(), target, kind, packing, command })
    }

    /// The path as given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What to write.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether it is a device or a pipe, which is written as the work goes.
    pub(crate) fn is_stream(&self) -> bool {
        matches!(self.target, Target::Stream)
    }

    /// Whether it is standard output, where nothing else should then be printed.
    pub fn is_stdout(&self) -> bool {
        Self::names_stdout(&self.path)
    }

    /// The same, of a path that has not been checked.
    pub fn names_stdout(path: &Path) -> bool {
        matches!(Target::find(path, &[]), Ok(Target::Stream))
            && is_same_file(path, Path::new("/dev/stdout"))
    }

    /// Where a job that can resume keeps its finished work. A stream has no such place.
    pub fn partial(&self) -> Option<PathBuf> {
        (!self.is_stream()).then(|| self.path.with_added_extension("partial"))
    }

    /// Starts the file, compressed if its name ends in `.zst`, `.gz` or `.bz2`.
    ///
    /// # Errors
    /// When it cannot be started.
    pub fn open(&self) -> Result<OutputFile, OutputError> {
        let is_tight = self.kind == Kind::Pgn;
        OutputFile::open(
            &self.path,
            self.target.clone(),
            self.packing,
            is_tight,
            Some(self.command),
        )
        .map_err(|cause| OutputError::new(&self.path, cause))
    }

    /// Writes the whole file.
    ///
    /// # Errors
    /// As [`OutputFile::commit`].
    pub fn write(&self, bytes: &[u8]) -> Result<(), OutputError> {
        self.open()?.commit_with(bytes)
    }
}
