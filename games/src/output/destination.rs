//! The checks that an output passes before any work is done.

use std::io;
use std::path::{Path, PathBuf};

use super::kind::Occupant;
use super::packing::Packing;
use super::target::{Target, is_same_file};
use super::{Kind, OutputError, OutputFile, draft};

/// A path that may be written. Nothing is on disk until a file is opened and committed.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    target: Target,
    kind: Kind,
    packing: Option<Packing>,
}

impl Destination {
    /// Checks `path` for an output of one of `kinds`: the one that its name asks for, or else the
    /// first. `inputs` are the files that the job reads. Standard input always counts as one, and
    /// whatever is no file is ignored.
    ///
    /// # Errors
    /// When the path cannot be written or is an input, or its name or the file that has that name
    /// is of another kind.
    pub fn check(path: &Path, kinds: &[Kind], inputs: &[PathBuf]) -> Result<Self, OutputError> {
        Self::examine(path, kinds, inputs).map_err(|cause| OutputError::new(path, cause))
    }

    fn examine(path: &Path, kinds: &[Kind], inputs: &[PathBuf]) -> io::Result<Self> {
        let target = Target::find(path, inputs)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut extensions = name.split('.').skip(1).collect::<Vec<_>>();
        let packing = extensions.last().and_then(|last| Packing::named(last));
        extensions.truncate(extensions.len() - usize::from(packing.is_some()));
        let extension = extensions.pop().unwrap_or_default();

        let named = Kind::named(extension).filter(|kind| kinds.contains(kind));
        let kind = named.or(kinds.first().copied()).ok_or(io::ErrorKind::InvalidInput)?;
        if let Target::File(slot) = &target {
            if slot.occupant.is_some() {
                protect_occupant(path, kind, named.is_some())?;
            }
            draft::start(slot)?;
        }
        if named.is_none() && Kind::is_promised_by(extension) {
            let endings: Vec<_> = kinds.iter().map(|kind| kind.extension()).collect();
            let endings = endings.join(" or ");
            return Err(io::Error::other(format!(
                "its name must end in {endings}, not .{extension}"
            )));
        }
        Ok(Self { path: path.to_owned(), target, kind, packing })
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
        self.is_stream() && is_same_file(&self.path, Path::new("/dev/stdout"))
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
        OutputFile::open(&self.path, self.target.clone(), self.packing, self.kind == Kind::Pgn)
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

/// A file is replaced only by one of its own kind. If its content does not tell, its name must.
fn protect_occupant(path: &Path, kind: Kind, is_named_so: bool) -> io::Result<()> {
    let held = match Occupant::of(path) {
        Occupant::Kind(held) if held != kind => held.to_string(),
        Occupant::Data(held) => held,
        Occupant::Unknown if !is_named_so => "something else".to_owned(),
        _ => return Ok(()),
    };
    Err(io::Error::other(format!(
        "the existing file is of another kind: it holds {held}, not {kind}; choose another name, \
         or delete it first"
    )))
}
