//! Opens stored bytes by what their first few say.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use sha2::{Digest, Sha256};

use crate::bullet::BulletRecord;

const BUFFER_BYTES: usize = 128 << 10;
/// Where a tar archive says what it is.
const TAR_MAGIC: std::ops::Range<usize> = 257..262;

pub(crate) type Stream<'a> = Box<dyn Read + 'a>;

/// The count and hash of the stored bytes that have been read so far.
#[derive(Clone, Default)]
pub(crate) struct Checksum(Rc<RefCell<(u64, Sha256)>>);

impl Checksum {
    pub(crate) fn bytes(&self) -> u64 {
        self.0.borrow().0
    }

    pub(crate) fn sha256(&self) -> String {
        format!("{:x}", self.0.borrow().1.clone().finalize())
    }
}

struct Checksummed<R>(R, Checksum);

impl<R: Read> Read for Checksummed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let (bytes, hash) = &mut *self.1.0.borrow_mut();
        *bytes += count as u64;
        hash.update(&buffer[..count]);
        Ok(count)
    }
}

/// A file, decompressed.
pub(crate) enum Opened<'a> {
    Text(Stream<'a>),
    Parquet(File),
    Bullet(Stream<'a>),
    Archive(Stream<'a>),
}

/// Opens `stored`, which can be opened again at `path` if that is given.
pub(crate) fn open<'a>(
    mut stored: Stream<'a>,
    path: Option<&Path>,
    checksum: Option<&Checksum>,
) -> io::Result<Opened<'a>> {
    if let Some(checksum) = checksum {
        stored = Box::new(Checksummed(stored, checksum.clone()));
    }
    let (magic, mut stream) = peek(stored, BulletRecord::BYTES)?;
    let buffered = |stream| BufReader::with_capacity(BUFFER_BYTES, stream);
    let refuse = |kind: &str| {
        let advice = "unpack it, or pipe its contents to standard input (-)";
        Err(io::Error::new(io::ErrorKind::Unsupported, format!("it is {kind}: {advice}")))
    };
    let stream: Stream<'a> = match (&magic[..magic.len().min(4)], path) {
        // A record opens with its occupied squares, which can spell any signature.
        _ if BulletRecord::opens(&magic) => return Ok(Opened::Bullet(stream)),
        // A zstd frame, or a skippable one.
        ([0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18], _) => {
            let mut decoder = zstd::Decoder::with_buffer(buffered(stream))?;
            decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
            Box::new(decoder)
        }
        ([0x1f, 0x8b, ..], _) => Box::new(flate2::bufread::MultiGzDecoder::new(buffered(stream))),
        ([b'B', b'Z', b'h', b'1'..=b'9'], _) => {
            Box::new(bzip2::bufread::MultiBzDecoder::new(buffered(stream)))
        }
        (b"PAR1", Some(path)) => {
            if checksum.is_some() {
                io::copy(&mut stream, &mut io::sink())?;
            }
            return File::open(path).map(Opened::Parquet);
        }
        ([b'P', b'K', 3, 4], _) => return refuse("a zip archive or a workbook"),
        ([0xfd, b'7', b'z', b'X'], _) => return refuse("compressed with xz"),
        ([b'7', b'z', 0xbc, 0xaf], _) => return refuse("a 7-Zip archive"),
        _ => stream,
    };
    let (head, mut stream) = peek(stream, TAR_MAGIC.end)?;
    if head.starts_with(b"PAR1") {
        // Parquet is read from its end, so a pipe goes to disk first.
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut stream, &mut copy)?;
        return Ok(Opened::Parquet(copy));
    }
    if BulletRecord::opens(&head) {
        return Ok(Opened::Bullet(stream));
    }
    // A name is padded with zeros, which no text has.
    let is_archive = head.get(TAR_MAGIC) == Some(b"ustar") && head.contains(&0);
    Ok(if is_archive { Opened::Archive(stream) } else { Opened::Text(stream) })
}

/// The first bytes of a stream, and the whole stream.
fn peek(mut stream: Stream<'_>, count: usize) -> io::Result<(Vec<u8>, Stream<'_>)> {
    let mut head = Vec::new();
    let rest: Stream<'_> = match stream.by_ref().take(count as u64).read_to_end(&mut head) {
        Ok(_) => stream,
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Box::new(Exact(io::empty(), 1))
        }
        Err(error) => return Err(error),
    };
    Ok((head.clone(), Box::new(Cursor::new(head).chain(rest))))
}

/// A stream that is cut short if it ends before so many bytes.
pub(crate) struct Exact<R>(pub(crate) R, pub(crate) u64);

impl<R: Read> Read for Exact<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if count == 0 && self.1 > 0 && !buffer.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.1 = self.1.saturating_sub(count as u64);
        Ok(count)
    }
}
