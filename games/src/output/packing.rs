//! Compresses an output as its name asks.

use std::fs::File;
use std::io::{self, Write};

use bzip2::write::BzEncoder;
use flate2::write::GzEncoder;

/// Engines make games far more slowly than even this level packs them.
const TIGHT_ZSTD_LEVEL: i32 = 19;

#[derive(Clone, Copy, Debug)]
pub(super) enum Packing {
    Zstd,
    Gzip,
    Bzip2,
}

impl Packing {
    pub(super) fn named(extension: &str) -> Option<Self> {
        match extension {
            "zst" | "zstd" => Some(Self::Zstd),
            "gz" => Some(Self::Gzip),
            "bz2" => Some(Self::Bzip2),
            _ => None,
        }
    }
}

pub(super) enum Packer {
    Plain(File),
    Zstd(zstd::Encoder<'static, File>),
    Gzip(GzEncoder<File>),
    Bzip2(BzEncoder<File>),
}

impl Packer {
    /// A `tight` packer takes its time.
    pub(super) fn new(file: File, packing: Option<Packing>, tight: bool) -> io::Result<Self> {
        Ok(match packing {
            None => Self::Plain(file),
            Some(Packing::Zstd) => {
                let level = if tight { TIGHT_ZSTD_LEVEL } else { zstd::DEFAULT_COMPRESSION_LEVEL };
                let mut encoder = zstd::Encoder::new(file, level)?;
                encoder.include_checksum(true)?;
                Self::Zstd(encoder)
            }
            Some(Packing::Gzip) if tight => {
                Self::Gzip(GzEncoder::new(file, flate2::Compression::best()))
            }
            Some(Packing::Gzip) => Self::Gzip(GzEncoder::new(file, flate2::Compression::default())),
            Some(Packing::Bzip2) => Self::Bzip2(BzEncoder::new(file, bzip2::Compression::best())),
        })
    }

    pub(super) fn finish(self) -> io::Result<File> {
        match self {
            Self::Plain(file) => Ok(file),
            Self::Zstd(encoder) => encoder.finish(),
            Self::Gzip(encoder) => encoder.finish(),
            Self::Bzip2(encoder) => encoder.finish(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(file) => file,
            Self::Zstd(encoder) => encoder,
            Self::Gzip(encoder) => encoder,
            Self::Bzip2(encoder) => encoder,
        }
    }
}

impl Write for Packer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
