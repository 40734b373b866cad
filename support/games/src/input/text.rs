//! Turns bytes into clean text: UTF-8, with `\n` for line ends and no byte-order marks.

use std::io::{self, Read};
use std::mem;

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::source::Stream;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) struct Text<'a> {
    stream: Stream<'a>,
    encoding: Encoding,
    /// Bytes read but not yet decoded: the start of a character.
    pending: Vec<u8>,
    /// Whether the last character was a carriage return, which a line feed may complete.
    after_return: bool,
    pub(super) ended: bool,
    /// Whether a compressed stream stopped in the middle.
    pub(super) cut_short: bool,
}

enum Encoding {
    Undecided,
    /// UTF-8, with any other byte taken as Windows-1252, which extends Latin-1.
    Narrow,
    Wide(Decoder),
}

impl<'a> Text<'a> {
    pub(super) fn new(stream: Stream<'a>) -> Self {
        Self {
            stream,
            encoding: Encoding::Undecided,
            pending: Vec::new(),
            after_return: false,
            ended: false,
            cut_short: false,
        }
    }

    /// Appends the text of up to `count` more bytes.
    pub(super) fn read(&mut self, count: usize, text: &mut String) -> io::Result<()> {
        let mut bytes = mem::take(&mut self.pending);
        bytes.reserve(count);
        match self.stream.by_ref().take(count as u64).read_to_end(&mut bytes) {
            Ok(read) => self.ended = read < count,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                (self.ended, self.cut_short) = (true, true);
            }
            Err(error) => return Err(error),
        }
        let start = text.len();
        let decoded = self.decode(&bytes, text);
        bytes.drain(..decoded);
        self.pending = bytes;
        self.clean(text, start);
        Ok(())
    }

    /// Returns how many bytes it used.
    fn decode(&mut self, bytes: &[u8], text: &mut String) -> usize {
        if matches!(self.encoding, Encoding::Undecided) {
            self.encoding = match bytes {
                [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => {
                    Encoding::Wide(UTF_16LE.new_decoder())
                }
                [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => {
                    Encoding::Wide(UTF_16BE.new_decoder())
                }
                _ => Encoding::Narrow,
            };
        }
        if let Encoding::Wide(decoder) = &mut self.encoding {
            text.reserve(2 * bytes.len() + 16);
            return decoder.decode_to_string(bytes, text, self.ended).1;
        }
        if let Ok(valid) = str::from_utf8(bytes) {
            text.push_str(valid);
            return bytes.len();
        }
        let mut used = 0;
        for run in bytes.utf8_chunks() {
            text.push_str(run.valid());
            used += run.valid().len();
            if self.ended || used + run.invalid().len() < bytes.len() {
                text.push_str(&WINDOWS_1252.decode_without_bom_handling(run.invalid()).0);
                used += run.invalid().len();
            }
        }
        used
    }

    fn clean(&mut self, text: &mut String, start: usize) {
        let fresh = &text[start..];
        let needs_work = memchr::memchr2(b'\r', BYTE_ORDER_MARK.as_bytes()[0], fresh.as_bytes());
        if fresh.is_empty() || (needs_work.is_none() && !self.after_return) {
            return;
        }
        let rest = fresh.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(fresh);
        self.after_return = fresh.ends_with('\r');
        let cleaned = rest.replace("\r\n", "\n").replace('\r', "\n").replace(BYTE_ORDER_MARK, "");
        text.replace_range(start.., &cleaned);
    }
}
