//! Finds the files that sources name.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::Source;
use super::stream::Stream;
use crate::error::InputError;

/// How the names start of what Spark and its kin keep beside their data.
const BOOKKEEPING: [&str; 7] = [
    "_SUCCESS",
    "_metadata",
    "_common_metadata",
    "_committed_",
    "_started_",
    "_spark_metadata",
    "_delta_log",
];

/// One file to read.
pub(crate) struct Listed<'a> {
    pub(crate) name: String,
    origin: Origin<'a>,
    /// Unknown for a pipe.
    pub(crate) size: Option<u64>,
    /// A folder may hold other files than data, so these may be passed over.
    pub(crate) in_folder: bool,
}

enum Origin<'a> {
    StandardInput,
    File(PathBuf),
    Bytes(&'a [u8]),
}

impl<'a> Listed<'a> {
    pub(crate) fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    /// Its path, if it can be opened more than once.
    pub(crate) fn lasting_path(&self) -> Option<&Path> {
        self.path().filter(|_| self.size.is_some())
    }

    pub(crate) fn open(&self) -> Result<Stream<'a>, InputError> {
        let unreadable = |cause| InputError::Unreadable { file: self.name.clone(), cause };
        Ok(match &self.origin {
            Origin::StandardInput => Box::new(io::stdin()),
            Origin::File(path) => Box::new(File::open(path).map_err(unreadable)?),
            Origin::Bytes(bytes) => Box::new(*bytes),
        })
    }
}

#[derive(Default)]
pub(crate) struct Listing<'a> {
    pub(crate) files: Vec<Listed<'a>>,
    pub(crate) warnings: Vec<String>,
}

impl<'a> Listing<'a> {
    /// Lists every file before any is read, so that a misspelt name fails at once.
    pub(crate) fn of(sources: &'a [Source]) -> Result<Self, InputError> {
        let mut listing = Self::default();
        for source in sources {
            let (name, origin, size) = match source {
                Source::Bytes { name, bytes } => {
                    (name.clone(), Origin::Bytes(bytes), Some(bytes.len() as u64))
                }
                Source::Path(path) if path.as_os_str() == "-" => {
                    ("standard input".to_owned(), Origin::StandardInput, None)
                }
                Source::Path(path) => {
                    listing.walk(path, false, &mut HashSet::new())?;
                    continue;
                }
            };
            listing.files.push(Listed { name, origin, size, in_folder: false });
        }
        Ok(listing)
    }

    /// Adds a file, or a folder's files by name. `seen` keeps links from leading in a circle.
    fn walk(
        &mut self,
        path: &Path,
        in_folder: bool,
        seen: &mut HashSet<PathBuf>,
    ) -> Result<(), InputError> {
        let name = path.display().to_string();
        let with_path = |cause| InputError::Unreadable { file: name.clone(), cause };
        let metadata = match fs::metadata(path) {
            Err(cause) if in_folder && path.is_symlink() => {
                self.warnings.push(format!("passed over: the link {name} leads nowhere: {cause}"));
                return Ok(());
            }
            other => other.map_err(with_path)?,
        };
        if metadata.is_dir() && in_folder && path.ends_with("_temporary") {
            self.warnings.push(format!("passed over: {name} is the work of an unfinished job"));
        } else if metadata.is_dir() {
            if seen.insert(fs::canonicalize(path).map_err(with_path)?) {
                let entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
                let mut entries = entries.map_err(with_path)?;
                entries.retain(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
                entries.sort_by_key(fs::DirEntry::file_name);
                for entry in entries {
                    self.walk(&entry.path(), true, seen)?;
                }
            }
        } else if metadata.is_file() || !in_folder {
            let size = metadata.is_file().then_some(metadata.len());
            self.files.push(Listed {
                name,
                origin: Origin::File(path.to_owned()),
                size,
                in_folder,
            });
        }
        Ok(())
    }
}

/// Whether a file of this name, in a folder or an archive, is no data.
pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || BOOKKEEPING.iter().any(|start| name.starts_with(start))
}
