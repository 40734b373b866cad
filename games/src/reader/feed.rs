//! An open file whose layout is known, as a source of chunks.

use super::chunker::Chunker;
use super::detect::Detector;
use super::layout::Layout;
use super::purpose::Purpose;
use crate::bullet::read::PackedFeed;
use crate::error::InputError;
use crate::parquet::chunker::RowChunker;
use crate::parquet::read::Parquet;
use crate::parsing::chunk::{Chunk, Edge};
use crate::record::place::Place;
use crate::source::stream::{Opened, Stream};
use crate::table::grid::{self, Grid, Syntax};
use crate::table::positions::layout::{Meaning, RowLayout};

pub(crate) enum Feed<'a> {
    Text(Box<Chunker<'a>>),
    Parquet(Box<RowChunker>),
    Bullet(PackedFeed<'a>),
}

/// What a file turns out to hold.
pub(crate) enum Detected<'a> {
    /// Games or rows, and the feed is at the first of them.
    Data(Feed<'a>, Layout),
    Archive(Stream<'a>),
    Blank,
    /// It is cut short before its first game or row.
    Truncated,
}

impl<'a> Detected<'a> {
    /// Recognises a file by about `head_bytes` of it.
    pub(crate) fn in_file(
        name: &str,
        opened: Opened<'a>,
        detector: Detector<'_>,
        head_bytes: usize,
    ) -> Result<Self, InputError> {
        let place = Place { file: name.into(), line: 1 };
        let file = name.to_owned();
        let ambiguous = |question| InputError::Ambiguous { file: file.clone(), question };
        let mut miss = None;
        let (feed, layout) = match opened {
            Opened::Archive(stream) => return Ok(Self::Archive(stream)),
            Opened::Text(stream) => {
                let mut chunker = Chunker::new(stream, place.clone());
                let head = chunker.head(head_bytes)?;
                let layout = detector.of_text(&head, &mut miss).map_err(ambiguous)?;
                match (&layout, head.edge) {
                    (Some(layout), _) => {
                        chunker.skip(&head.text[..layout.grid().map_or(0, |it| it.preamble)]);
                    }
                    (None, Edge::Cut) => return Ok(Self::Truncated),
                    (None, Edge::EndOfFile) if head.text.trim().is_empty() => {
                        return Ok(Self::Blank);
                    }
                    (None, _) if !head.text.starts_with(['{', '[']) => {
                        if let Some(lines) = grid::lines_before_too_wide(&head.text, ',') {
                            return Err(InputError::TooWide {
                                place: Place { line: 1 + lines, ..place },
                            });
                        }
                    }
                    (None, _) => {}
                }
                (Feed::Text(chunker.into()), layout)
            }
            Opened::Bullet(stream) => {
                let grid = Grid::new(Syntax::Bullet, Vec::new(), 0);
                let layout = Layout::Rows(RowLayout { grid, meaning: Meaning::Packed });
                (Feed::Bullet(PackedFeed::new(stream, place)), Some(layout))
            }
            Opened::Parquet(stored) => {
                let mut stored = Parquet::open(&stored)
                    .map_err(|cause| InputError::Unreadable { file: file.clone(), cause })?;
                detector.select(&mut stored);
                let grid = Grid::new(Syntax::Parquet, stored.names(), 0);
                let mut chunker = RowChunker::new(stored, place);
                let head = chunker.head(head_bytes)?;
                let layout = detector.interpret(grid, &head, &mut miss).map_err(ambiguous)?;
                (Feed::Parquet(chunker.into()), layout)
            }
        };
        match (layout, detector.purpose) {
            (None, _) => Err(match miss {
                Some(cause) => InputError::NoRows { file, cause },
                None => InputError::Unrecognised { file },
            }),
            (Some(layout @ Layout::Rows(_)), Purpose::Games) => {
                Err(InputError::NotGames { file, format: layout.format() })
            }
            (Some(layout), Purpose::Table(_))
                if layout.grid().is_none_or(|it| it.header.is_empty()) =>
            {
                Err(InputError::NoColumns { file, format: layout.format() })
            }
            (Some(layout), _) => Ok(Self::Data(feed, layout)),
        }
    }
}

impl Feed<'_> {
    /// A copy of about `size` bytes of what is yet to be handed out.
    pub(crate) fn head(&mut self, size: usize) -> Result<Chunk, InputError> {
        match self {
            Self::Text(chunker) => chunker.head(size),
            Self::Parquet(chunker) => chunker.head(size),
            Self::Bullet(feed) => Ok(feed.head()),
        }
    }

    pub(crate) fn next(
        &mut self,
        layout: &Layout,
        size: usize,
    ) -> Result<Option<Chunk>, InputError> {
        match self {
            Self::Text(chunker) => chunker.next(layout, size),
            Self::Parquet(chunker) => chunker.next(layout.repeated_column(), size),
            Self::Bullet(feed) => feed.next(size),
        }
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        match self {
            Self::Text(chunker) => chunker.is_cut_short(),
            Self::Parquet(_) => false,
            Self::Bullet(feed) => feed.is_cut_short(),
        }
    }
}
