//! Compresses an output file as its name asks.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::Path;

/// Engines make games far more slowly than even this level packs them.
const ZSTD_LEVEL: i32 = 19;

/// Calls `write` with a writer into `file` that suits the extension of `name`.
pub(crate) fn write_through(
    file: &mut impl Write,
    name: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    match name.extension().and_then(OsStr::to_str) {
        Some("zst") => {
            let mut encoder = zstd::Encoder::new(file, ZSTD_LEVEL)?;
            encoder.include_checksum(true)?;
            write(&mut encoder)?;
            encoder.finish().map(drop)
        }
        Some("gz") => {
            let mut encoder = flate2::write::GzEncoder::new(file, flate2::Compression::best());
            write(&mut encoder)?;
            encoder.finish().map(drop)
        }
        Some("bz2") => {
            let mut encoder = bzip2::write::BzEncoder::new(file, bzip2::Compression::best());
            write(&mut encoder)?;
            encoder.finish().map(drop)
        }
        _ => write(file),
    }
}
