//! Cuts a bulletformat file into chunks, and reads its records as rows.

use std::io::{ErrorKind, Read};

use super::BulletRecord;
use crate::error::InputError;
use crate::labels::notation::{Notation, Written, WrittenResult};
use crate::options::Unit;
use crate::parsing::chunk::{Chunk, Edge};
use crate::parsing::row::{Row, RowLabels, bad_record};
use crate::record::place::Place;
use crate::record::sample::Identity;

/// Records that name no game are taken to be of one game in runs of this many, since neighbours
/// often are. A chunk holds whole runs.
const RUN: usize = 256;

pub(crate) struct PackedFeed<'a> {
    stream: Box<dyn Read + 'a>,
    /// The number of the next record.
    place: Place,
    edge: Edge,
}

impl<'a> PackedFeed<'a> {
    pub(crate) fn new(stream: Box<dyn Read + 'a>, place: Place) -> Self {
        Self { stream, place, edge: Edge::More }
    }

    /// A chunk with no records: the format leaves nothing to be judged from them.
    pub(crate) fn head(&self) -> Chunk {
        Chunk::new(String::new(), self.place.clone(), Edge::EndOfFile)
    }

    /// The next chunk, of about `size` bytes.
    pub(crate) fn next(&mut self, size: usize) -> Result<Option<Chunk>, InputError> {
        if self.edge != Edge::More {
            return Ok(None);
        }
        let size = size.next_multiple_of(RUN * BulletRecord::BYTES);
        let mut bytes = Vec::with_capacity(size);
        self.edge = match self.stream.by_ref().take(size as u64).read_to_end(&mut bytes) {
            Ok(length) if length == size => Edge::More,
            Ok(length) if length % BulletRecord::BYTES == 0 => Edge::EndOfFile,
            Err(cause) if cause.kind() != ErrorKind::UnexpectedEof => {
                return Err(InputError::Unreadable { file: self.place.file.to_string(), cause });
            }
            _ => Edge::Cut,
        };
        let packed: Vec<_> = bytes.as_chunks().0.to_vec();
        let start = self.place.clone();
        self.place.line += packed.len() as u64;
        Ok(Some(Chunk { packed, ..Chunk::new(String::new(), start, Edge::More) }))
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        self.edge == Edge::Cut
    }
}

/// A record, and the identity of its game.
#[derive(Clone, Copy)]
pub(crate) struct Packed {
    pub(crate) record: BulletRecord,
    pub(crate) game: u64,
}

pub(crate) fn records(chunk: &Chunk) -> impl Iterator<Item = Packed> {
    chunk.packed.chunks(RUN).flat_map(|run| {
        let words = run[0].as_chunks().0.iter().copied().map(u64::from_le_bytes);
        let of_run = words.fold(Identity::default(), Identity::with).finish();
        run.iter()
            .copied()
            .map(BulletRecord)
            .map(move |record| Packed { record, game: record.game().map_or(of_run, u64::from) })
    })
}

impl Packed {
    pub(crate) fn row(self) -> Row<'static> {
        let Self { record, game } = self;
        let score = Written::Number(record.centipawns().into(), Unit::Centipawns);
        let labels = record.result().map(|result| RowLabels {
            score: Some((Notation::Bullet, score)),
            result: Some(WrittenResult::Stated(result)),
            game: Some(game),
            ..RowLabels::default()
        });
        Row {
            fen: "".into(),
            unpacked: Some(record.position()),
            labeller: None,
            labels: labels.map_err(bad_record),
        }
    }
}
