//! Streams arrays into `NumPy`'s `.npz`: a zip archive of `.npy` files.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};

/// The magic string and version 1.0 of the `.npy` format.
const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The data starts at a multiple of this.
const ALIGNMENT: usize = 64;

pub(super) struct NpzWriter<W>(ZipArchiveWriter<W>);

impl<W: Write> NpzWriter<W> {
    pub(super) fn new(out: W) -> Self {
        Self(ZipArchiveWriter::new(out))
    }

    /// Adds a vector of `length` items, or a scalar. `fill` writes their bytes.
    pub(super) fn array(
        &mut self,
        name: &str,
        dtype: &str,
        length: Option<u64>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let name = format!("{name}.npy");
        let member = self.0.new_file(name.as_str()).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, checks) = member.start().map_err(io::Error::other)?;
        let mut out = checks.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));

        let shape = length.map_or_else(String::new, |length| format!("{length},"));
        let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape})}}");
        let before = MAGIC.len() + size_of::<u16>();
        let padded = (before + header.len() + 1).next_multiple_of(ALIGNMENT) - before;
        out.write_all(MAGIC)?;
        out.write_all(&(padded as u16).to_le_bytes())?;
        writeln!(out, "{header:width$}", width = padded - 1)?;
        fill(&mut out)?;

        let (encoder, descriptor) = out.finish().map_err(io::Error::other)?;
        encoder.finish()?;
        entry.finish(descriptor).map(drop).map_err(io::Error::other)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.0.finish().map(drop).map_err(io::Error::other)
    }
}

/// Appends ASCII `text` as one item of the type `<U{width}`.
pub(super) fn push_text(bytes: &mut Vec<u8>, text: &str, width: usize) {
    let letters = text.chars().chain(std::iter::repeat('\0')).take(width);
    bytes.extend(letters.flat_map(|letter| u32::from(letter).to_le_bytes()));
}
