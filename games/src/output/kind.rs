//! The kinds of file that are written, by name and by content.

use std::fmt;
use std::path::Path;

use crate::format::Format;
use crate::reader::content::{Content, content_of};
use crate::table::TableFormat;

/// What an output holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Games.
    Pgn,
    /// A table, as text.
    Csv,
    /// A table, in Apache Parquet.
    Parquet,
    /// A list of positions.
    Epd,
    /// A model.
    Json,
    /// A page.
    Html,
    /// A picture.
    Svg,
    /// Arrays, as `numpy.load` reads them.
    Npz,
    /// Labelled positions, in bulletformat.
    Bin,
}

/// Extensions that promise a format which is never written.
const FOREIGN: [&str; 15] = [
    "jsonl", "ndjson", "tsv", "xls", "xlsx", "npy", "png", "jpg", "jpeg", "pdf", "zip", "xz", "7z",
    "tar", "tgz",
];

impl Kind {
    /// The format of an output of this kind, if it is a table.
    pub fn table_format(self) -> Option<TableFormat> {
        match self {
            Self::Csv => Some(TableFormat::Csv),
            Self::Parquet => Some(TableFormat::Parquet),
            _ => None,
        }
    }

    /// The kind that an extension in lower case names.
    pub(super) fn named(extension: &str) -> Option<Self> {
        Some(match extension {
            "pgn" => Self::Pgn,
            "csv" => Self::Csv,
            "parquet" | "pq" => Self::Parquet,
            "epd" => Self::Epd,
            "json" => Self::Json,
            "html" | "htm" => Self::Html,
            "svg" => Self::Svg,
            "npz" => Self::Npz,
            "bin" => Self::Bin,
            _ => return None,
        })
    }

    /// Whether an extension promises any particular format.
    pub(super) fn is_promised_by(extension: &str) -> bool {
        Self::named(extension).is_some() || FOREIGN.contains(&extension)
    }

    pub(super) fn extension(self) -> String {
        format!(".{self:?}").to_lowercase()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pgn => "games in PGN",
            Self::Csv => "a CSV table",
            Self::Parquet => "a Parquet table",
            Self::Epd => "a list of positions",
            Self::Json => "a model",
            Self::Html => "an HTML page",
            Self::Svg => "an SVG picture",
            Self::Npz => "NumPy arrays",
            Self::Bin => "positions in bulletformat",
        })
    }
}

/// What an existing file holds.
pub(super) enum Occupant {
    Nothing,
    Kind(Kind),
    /// Data in a form that is read and never written.
    Data(String),
    Unknown,
}

impl Occupant {
    pub(super) fn of(path: &Path) -> Self {
        match content_of(path) {
            Content::Games(Format::Pgn) => Self::Kind(Kind::Pgn),
            Content::Games(format) => Self::Data(format!("games in {format}")),
            Content::Positions(Format::Csv) => Self::Kind(Kind::Csv),
            Content::Positions(Format::Parquet) => Self::Kind(Kind::Parquet),
            Content::Positions(Format::FenLines) => Self::Kind(Kind::Epd),
            Content::Positions(Format::Bullet) => Self::Kind(Kind::Bin),
            Content::Positions(format) => Self::Data(format!("positions in {format}")),
            Content::Other(head) => {
                let head = head.trim().to_ascii_lowercase();
                match head.as_bytes() {
                    [] => Self::Nothing,
                    [b'<', ..] if head.contains("<html") => Self::Kind(Kind::Html),
                    [b'<', ..] if head.contains("<svg") => Self::Kind(Kind::Svg),
                    [b'{', ..] if head.contains("\"weights\"") => Self::Kind(Kind::Json),
                    _ => Self::Unknown,
                }
            }
            Content::Unreadable => Self::Unknown,
        }
    }
}
