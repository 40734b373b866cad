//! Reads a stream as bytes with `\n` for line ends, and turns such bytes into text.
//!
//! The libraries do all the decoding: `encoding_rs_io` that of UTF-16, and chardetng that of the
//! encodings which no mark announces.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::mem;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::stream::{Opened, Stream, open};

/// Opens a file of text, which may be compressed or in UTF-16, for a reader of another format.
///
/// # Errors
/// When it cannot be opened, or holds something else.
pub fn open_text(path: &Path) -> io::Result<impl Read + use<>> {
    match open(Box::new(File::open(path)?), None, None)? {
        Opened::Text(stream) => Ok(Lines::new(stream).stream),
        _ => Err(io::Error::other("it does not hold text")),
    }
}

/// What [`open_text`] has given, whatever its encoding.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    decode(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)).0
}

/// One game or row as text, and the encoding that turns the text back into the same bytes.
pub(crate) fn decode(record: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and words of plain ASCII tell it nothing.
    for word in
        record.split_inclusive(|byte| b" ,\n".contains(byte)).filter(|word| !word.is_ascii())
    {
        detector.feed(word, false);
    }
    let encoding = detector.guess(None, Utf8Detection::Allow);
    (encoding.decode_without_bom_handling(record).0, encoding)
}

pub(crate) struct Lines<'a> {
    stream: DecodeReaderBytes<Stream<'a>, Vec<u8>>,
    /// The start of what may be a line end or a byte-order mark.
    held: Vec<u8>,
    pub(crate) ended: bool,
    /// Whether a compressed stream stopped in the middle.
    pub(crate) cut_short: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(stream: Stream<'a>) -> Self {
        let stream = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(stream);
        Self { stream, held: Vec::new(), ended: false, cut_short: false }
    }

    /// Appends about `count` more bytes.
    pub(crate) fn read(&mut self, count: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        let start = bytes.len();
        bytes.append(&mut self.held);
        bytes.reserve(count);
        match self.stream.by_ref().take(count as u64).read_to_end(bytes) {
            Ok(read) => self.ended = read < count,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                self.ended = true;
                self.cut_short = true;
            }
            Err(error) => return Err(error),
        }
        if let Some(first) = next_to_clean(&bytes[start..]) {
            let rest = bytes.split_off(start + first);
            self.clean(&rest, bytes);
        }
        Ok(())
    }

    /// Mends line ends, and drops the byte-order marks that `cat` leaves and lone zeros.
    fn clean(&mut self, mut rest: &[u8], clean: &mut Vec<u8>) {
        while let Some(at) = next_to_clean(rest) {
            clean.extend(&rest[..at]);
            rest = &rest[at..];
            let (kept, used): (&[u8], usize) = match rest {
                [0 | b'\r' | 0xef] | [b'\r', 0] | [0xef, 0xbb] if !self.ended => {
                    self.held = mem::take(&mut rest).to_vec();
                    break;
                }
                [0, 0, ..] => (&rest[..2], 2),
                [0xef, 0xbb, 0xbf, ..] => (&[], 3),
                [0, ..] | [b'\r', b'\n', ..] | [b'\r', 0, b'\n', ..] => (&[], 1),
                [b'\r', ..] => (b"\n", 1),
                _ => (&rest[..1], 1),
            };
            clean.extend(kept);
            rest = &rest[used..];
        }
        clean.extend(rest);
    }
}

fn next_to_clean(bytes: &[u8]) -> Option<usize> {
    memchr::memchr3(b'\r', 0xef, 0, bytes)
}
