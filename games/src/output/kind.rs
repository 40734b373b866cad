//! The kinds of file that are written, and their names.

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
