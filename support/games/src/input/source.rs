//! Finds files, and opens them as streams of decompressed bytes.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use sha2::{Digest, Sha256};

use super::InputError;

/// Somewhere to read from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A file, a folder, or `-` for standard input.
    Path(PathBuf),
    /// The contents of a file.
    Bytes {
        /// What to call it in messages.
        name: String,
        /// Compressed or not.
        bytes: Cow<'static, [u8]>,
    },
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self::Path(path)
    }
}

impl From<&Path> for Source {
    fn from(path: &Path) -> Self {
        Self::Path(path.to_owned())
    }
}

/// One file to read.
pub(super) struct Listed<'a> {
    pub(super) name: String,
    pub(super) origin: Origin<'a>,
    /// Unknown for a pipe.
    pub(super) size: Option<u64>,
    /// A folder may hold other files than data, so these may be passed over.
    pub(super) in_folder: bool,
}

pub(super) enum Origin<'a> {
    StandardInput,
    File(PathBuf),
    Bytes(&'a [u8]),
}

/// Lists every file before any is read, so that a misspelt name fails at once.
pub(super) fn list(sources: &[Source]) -> Result<Vec<Listed<'_>>, InputError> {
    let mut files = Vec::new();
    for source in sources {
        match source {
            Source::Bytes { name, bytes } => files.push(Listed {
                name: name.clone(),
                origin: Origin::Bytes(bytes),
                size: Some(bytes.len() as u64),
                in_folder: false,
            }),
            Source::Path(path) if path.as_os_str() == "-" => files.push(Listed {
                name: "standard input".to_owned(),
                origin: Origin::StandardInput,
                size: None,
                in_folder: false,
            }),
            Source::Path(path) => walk(path, false, &mut HashSet::new(), &mut files)?,
        }
    }
    Ok(files)
}

/// Adds a file, or a folder's files by name. `seen` keeps links from leading in a circle.
fn walk(
    path: &Path,
    in_folder: bool,
    seen: &mut HashSet<PathBuf>,
    files: &mut Vec<Listed<'_>>,
) -> Result<(), InputError> {
    let name = path.display().to_string();
    let blame = |cause| InputError::Unreadable { file: name.clone(), cause };
    let metadata = fs::metadata(path).map_err(blame)?;
    if metadata.is_dir() {
        if seen.insert(fs::canonicalize(path).map_err(blame)?) {
            let entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
            let mut entries = entries.map_err(blame)?;
            entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            entries.sort_by_key(fs::DirEntry::file_name);
            for entry in entries {
                walk(&entry.path(), true, seen, files)?;
            }
        }
    } else if metadata.is_file() || !in_folder {
        let size = metadata.is_file().then_some(metadata.len());
        files.push(Listed { name, origin: Origin::File(path.to_owned()), size, in_folder });
    }
    Ok(())
}

/// The count and hash of the stored bytes that have been read so far.
#[derive(Clone, Default)]
pub(super) struct Meter(Rc<RefCell<(u64, Sha256)>>);

impl Meter {
    pub(super) fn bytes(&self) -> u64 {
        self.0.borrow().0
    }

    pub(super) fn sha256(&self) -> String {
        format!("{:x}", self.0.borrow().1.clone().finalize())
    }
}

struct Metered<R>(R, Meter);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let (bytes, hash) = &mut *self.1.0.borrow_mut();
        *bytes += count as u64;
        hash.update(&buffer[..count]);
        Ok(count)
    }
}

pub(super) type Stream<'a> = Box<dyn Read + 'a>;

/// An open file.
pub(super) enum Opened<'a> {
    Text(Stream<'a>),
    Parquet(File),
}

const BUFFER_BYTES: usize = 128 << 10;

impl<'a> Listed<'a> {
    /// Opens the file by what its first bytes say.
    pub(super) fn open(&self, meter: &Meter) -> io::Result<Opened<'a>> {
        let stored: Stream<'a> = match &self.origin {
            Origin::StandardInput => Box::new(io::stdin()),
            Origin::File(path) => Box::new(File::open(path)?),
            Origin::Bytes(bytes) => Box::new(*bytes),
        };
        let (magic, mut stream) = peek(Box::new(Metered(stored, meter.clone())))?;
        let buffered = |stream| BufReader::with_capacity(BUFFER_BYTES, stream);
        let refuse = |kind: &str| {
            let advice = "unpack it, or pipe its contents to standard input (-)";
            Err(io::Error::new(io::ErrorKind::Unsupported, format!("it is {kind}: {advice}")))
        };
        let stream: Stream<'a> = match magic[..] {
            // A zstd frame, or a skippable one.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                let mut decoder = zstd::Decoder::with_buffer(buffered(stream))?;
                decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
                Box::new(decoder)
            }
            [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(buffered(stream))),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
                Box::new(bzip2::bufread::MultiBzDecoder::new(buffered(stream)))
            }
            [b'P', b'A', b'R', b'1', ..] => {
                // Parquet is read from its end, so a pipe goes to disk first.
                let file = if let (Origin::File(path), Some(_)) = (&self.origin, self.size) {
                    io::copy(&mut stream, &mut io::sink())?;
                    File::open(path)?
                } else {
                    let mut copy = tempfile::tempfile()?;
                    io::copy(&mut stream, &mut copy)?;
                    copy
                };
                return Ok(Opened::Parquet(file));
            }
            [b'P', b'K', 3, 4, ..] => return refuse("a zip archive or a workbook"),
            [0xfd, b'7', b'z', b'X', ..] => return refuse("compressed with xz"),
            [b'7', b'z', 0xbc, 0xaf, ..] => return refuse("a 7-Zip archive"),
            _ => stream,
        };
        Ok(Opened::Text(stream))
    }
}

/// The first four bytes of a stream, and the whole stream.
fn peek(mut stream: Stream<'_>) -> io::Result<(Vec<u8>, Stream<'_>)> {
    let mut head = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}
