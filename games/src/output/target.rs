//! What lies at the path of an output.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Folders whose entries lead to files that the shell has open, which must not be replaced.
const DESCRIPTOR_FOLDERS: [&str; 3] = ["/dev", "/dev/fd", "/proc/self/fd"];

/// A file's length and the time of its last change.
type Version = (u64, Option<SystemTime>);

#[derive(Clone, Debug)]
pub(super) enum Target {
    /// A device or a pipe, which is written directly.
    Stream,
    File(Slot),
}

/// The place of an ordinary file, as it was found.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    /// A link keeps pointing at the file, which is replaced where it lies.
    pub(super) path: PathBuf,
    pub(super) occupant: Option<Metadata>,
}

impl Target {
    pub(super) fn find(path: &Path, inputs: &[PathBuf]) -> io::Result<Self> {
        if path == Path::new("-") {
            return Err(io::Error::other("for standard output, name /dev/stdout"));
        }
        let occupant = match fs::metadata(path) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        if ends_in_separator || occupant.as_ref().is_some_and(Metadata::is_dir) {
            return Err(io::Error::other("it is a folder"));
        }
        if let Some(metadata) = &occupant {
            let mut inputs = inputs.iter().map(PathBuf::as_path).chain([Path::new("/dev/stdin")]);
            if metadata.is_file() && inputs.any(|input| is_same_file(input, path)) {
                return Err(io::Error::other("it is also an input"));
            }
            let folder = path.parent().and_then(Path::to_str).unwrap_or_default();
            if !metadata.is_file() || DESCRIPTOR_FOLDERS.contains(&folder) {
                return Ok(Self::Stream);
            }
        }
        let slot = Slot { path: fs::canonicalize(path).unwrap_or_else(|_| path.into()), occupant };
        if !slot.folder().is_dir() {
            return Err(io::Error::other(format!(
                "there is no folder {}",
                slot.folder().display()
            )));
        }
        Ok(Self::File(slot))
    }
}

impl Slot {
    pub(super) fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// Whether the file that was found is still there, unchanged.
    pub(super) fn keeps_its_occupant(&self) -> bool {
        let version = |file: &Metadata| -> Version { (file.len(), file.modified().ok()) };
        let now = fs::metadata(&self.path).ok();
        now.is_some() && now.as_ref().map(version) == self.occupant.as_ref().map(version)
    }
}

/// Whether two paths lead to one file, by any kind of link.
pub(super) fn is_same_file(first: &Path, second: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).ok().map(|file| (file.dev(), file.ino()))
    };
    #[cfg(not(unix))]
    let identity = |path| fs::canonicalize(path).ok();
    identity(first).is_some_and(|first| Some(first) == identity(second))
}
