//! Streams the arrays of `NumPy`'s `.npz`, which is a zip archive of `.npy` files.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use flate2::read::DeflateDecoder;
use rawzip::{
    CompressionMethod, FileReader, RECOMMENDED_BUFFER_SIZE, ZipArchive, ZipArchiveEntryWayfinder,
};

const LONGEST_HEADER: u32 = 1 << 16;
const LONGEST_ITEM: usize = 1 << 16;

pub(super) struct Archive {
    zip: ZipArchive<FileReader>,
    members: HashMap<String, (ZipArchiveEntryWayfinder, CompressionMethod)>,
}

impl Archive {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
        let unreadable = |error| io::Error::other(format!("it is no whole .npz file ({error})"));
        let zip = ZipArchive::from_file(File::open(path)?, &mut buffer).map_err(unreadable)?;
        let mut members = HashMap::new();
        let mut entries = zip.entries(&mut buffer);
        while let Some(entry) = entries.next_entry().map_err(unreadable)? {
            let name = String::from_utf8_lossy(entry.file_path().as_ref()).to_lowercase();
            members
                .insert(name.replace(".npy", ""), (entry.wayfinder(), entry.compression_method()));
        }
        Ok(Self { zip, members })
    }

    /// The arrays' names, for a message.
    pub(super) fn listing(&self) -> String {
        let mut names: Vec<_> = self.members.keys().map(String::as_str).collect();
        names.sort_unstable();
        names.join(", ")
    }

    pub(super) fn array(&self, name: &'static str) -> io::Result<Option<Array<'_>>> {
        let Some(&(wayfinder, method)) = self.members.get(name) else { return Ok(None) };
        let entry = self.zip.get_entry(wayfinder).map_err(io::Error::other)?;
        let bytes: Box<dyn Read> = if method == CompressionMethod::STORE {
            Box::new(entry.verifying_reader(entry.reader()))
        } else {
            Box::new(entry.verifying_reader(DeflateDecoder::new(entry.reader())))
        };
        Array::open(name, BufReader::with_capacity(1 << 16, bytes))
            .map(Some)
            .map_err(|error| about(name, &error))
    }
}

fn about(name: &str, cause: &dyn std::fmt::Display) -> io::Error {
    io::Error::other(format!("the array `{name}`: {cause}"))
}

/// An array, whose items are read one after another.
pub(super) struct Array<'a> {
    name: &'static str,
    pub(super) length: u64,
    /// The letter of its type.
    kind: u8,
    item: Vec<u8>,
    bytes: BufReader<Box<dyn Read + 'a>>,
}

impl<'a> Array<'a> {
    fn open(name: &'static str, mut bytes: BufReader<Box<dyn Read + 'a>>) -> io::Result<Self> {
        let mut start = [0; 8];
        bytes.read_exact(&mut start)?;
        let mut length = [0; 4];
        bytes.read_exact(&mut length[..if start[6] == 1 { 2 } else { 4 }])?;
        let mut header = vec![0; u32::from_le_bytes(length).min(LONGEST_HEADER) as usize];
        bytes.read_exact(&mut header)?;
        let header = String::from_utf8_lossy(&header);
        let field = |key: &str, [open, close]: [char; 2]| {
            header.split_once(key)?.1.split_once(open)?.1.split(close).next()
        };
        let fields = field("'descr'", ['\'', '\'']).zip(field("'shape'", ['(', ')']));
        let (kind, shape) = fields
            .filter(|_| start.starts_with(b"\x93NUMPY"))
            .ok_or_else(|| io::Error::other("it is damaged"))?;
        let size = kind.get(2..).and_then(|size| size.parse::<usize>().ok());
        let (kind, size) = match (kind.as_bytes(), size) {
            ([b'<' | b'|', kind @ (b'i' | b'u' | b'b'), ..], Some(size @ (1 | 2 | 4 | 8)))
            | ([b'<', kind @ b'f', ..], Some(size @ (4 | 8)))
            | ([b'|', kind @ b'S', ..], Some(size @ ..LONGEST_ITEM)) => (*kind, size),
            ([b'<', b'U', ..], Some(size @ ..LONGEST_ITEM)) => (b'U', 4 * size),
            _ => {
                return Err(io::Error::other(format!(
                    "its type is {kind}; convert it with .astype(float) or .astype(str)"
                )));
            }
        };
        let sides = shape.split(',').filter_map(|side| side.trim().parse::<u64>().ok());
        let length = sides.fold(1, u64::saturating_mul);
        Ok(Self { name, length, kind, item: vec![0; size], bytes })
    }

    /// The bytes of the next item.
    #[inline]
    pub(super) fn item(&mut self) -> io::Result<&[u8]> {
        self.bytes.read_exact(&mut self.item).map_err(|error| about(self.name, &error))?;
        Ok(&self.item)
    }

    #[inline]
    pub(super) fn number(&mut self) -> io::Result<f64> {
        let kind = self.kind;
        Ok(match (kind, self.item()?) {
            (b'f', &[a, b, c, d]) => f32::from_le_bytes([a, b, c, d]).into(),
            (b'f' | b'i' | b'u' | b'b', item) => {
                let bits = item.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                let spare = 64 - 8 * item.len();
                match kind {
                    b'f' => f64::from_bits(bits),
                    b'i' => ((bits << spare) as i64 >> spare) as f64,
                    _ => bits as f64,
                }
            }
            _ => return Err(about(self.name, &"it holds text, and should hold numbers")),
        })
    }

    pub(super) fn text(&mut self) -> io::Result<String> {
        let kind = self.kind;
        let text: String = match (kind, self.item()?) {
            (b'S', item) => String::from_utf8_lossy(item).into_owned(),
            (b'U', item) => item
                .as_chunks()
                .0
                .iter()
                .filter_map(|&it| char::from_u32(u32::from_le_bytes(it)))
                .collect(),
            _ => return Err(about(self.name, &"it holds numbers, and should hold text")),
        };
        Ok(text.trim_end_matches('\0').to_owned())
    }

    /// Reads to its end, where the archive's checksum is tested.
    pub(super) fn finish(mut self) -> io::Result<()> {
        io::copy(&mut self.bytes, &mut io::sink())
            .map(drop)
            .map_err(|error| about(self.name, &error))
    }
}
