//! What an existing file holds, for those who are about to replace it.

use std::fs::File;
use std::path::Path;

use super::chunker::Chunker;
use super::detect::Detector;
use super::feed::Detected;
use super::layout::Layout;
use super::purpose::Purpose;
use crate::format::Format;
use crate::limits::CHUNK_BYTES;
use crate::record::place::Place;
use crate::source::stream::{self, Opened};

pub(crate) enum Content {
    Games(Format),
    Positions(Format),
    /// Any other text, and how it starts.
    Other(String),
    Unreadable,
}

pub(crate) fn content_of(path: &Path) -> Content {
    let open = || stream::open(Box::new(File::open(path).ok()?), Some(path), None).ok();
    let otherwise = match open() {
        Some(Opened::Text(stream)) => {
            let head = Chunker::new(stream, Place { file: "".into(), line: 1 }).head(CHUNK_BYTES);
            match head.map(|head| head.text) {
                // A page may quote games and positions.
                Ok(text) if text.trim_start().starts_with('<') => return Content::Other(text),
                other => other.map_or(Content::Unreadable, Content::Other),
            }
        }
        Some(Opened::Parquet(_)) => Content::Positions(Format::Parquet),
        Some(Opened::Bullet(_)) => return Content::Positions(Format::Bullet),
        Some(Opened::Archive(_)) | None => return Content::Unreadable,
    };
    let detector = Detector { purpose: Purpose::Entries, partitions: &[] };
    match open().map(|opened| Detected::in_file("", opened, detector, CHUNK_BYTES)) {
        Some(Ok(Detected::Data(_, layout @ Layout::Rows(_)))) => {
            Content::Positions(layout.format())
        }
        Some(Ok(Detected::Data(_, layout))) => Content::Games(layout.format()),
        _ => otherwise,
    }
}
