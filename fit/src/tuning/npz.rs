//! Reads a CSR matrix with its names and labels, in the arrays that `extract` writes.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::io;
use std::path::Path;

use rustc_hash::FxBuildHasher;

use super::builder::{Builder, Draft, Identity};
use super::matrix::Row;
use super::npy::{Archive, Array};

/// The arrays that have an item for each row.
const FIELDS: [&str; 7] = ["cp", "result", "phase", "scale", "offset", "holdout", "game"];

pub(super) fn is_npz(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npz"))
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> io::Result<()> {
    if holds { Ok(()) } else { Err(io::Error::other(otherwise())) }
}

fn required<'a>(archive: &'a Archive, name: &'static str) -> io::Result<Array<'a>> {
    let missing = || {
        format!("it has no array `{name}` of a CSR matrix with names; it has {}", archive.listing())
    };
    archive.array(name)?.ok_or_else(|| io::Error::other(missing()))
}

/// The builder's column for each of the matrix's.
fn columns(archive: &Archive, builder: &mut Builder) -> io::Result<Vec<u16>> {
    if let Some(format) = archive.array("format")?.map(|mut it| it.text()).transpose()? {
        ensure(format == "csr", || format!("the matrix is {format}; convert it with .tocsr()"))?;
    }
    let mut names = required(archive, "names")?;
    if let Some(mut shape) = archive.array("shape")? {
        let width = shape.number().and_then(|_| shape.number())? as u64;
        ensure(width == names.length, || {
            format!("it has {width} columns and {} names", names.length)
        })?;
    }
    let mut seen = HashSet::new();
    let mut columns = Vec::new();
    for _ in 0..names.length {
        let name = names.text()?;
        columns.push(builder.column(&name).map_err(io::Error::other)?);
        ensure(seen.insert(name.clone()), || format!("two columns are called {name:?}"))?;
    }
    names.finish().map(|()| columns)
}

pub(super) fn read(path: &Path, builder: &mut Builder) -> io::Result<()> {
    let archive = Archive::open(path)?;
    let columns = columns(&archive, builder)?;
    let mut ends = required(&archive, "indptr")?;
    let mut indices = required(&archive, "indices")?;
    let mut data = required(&archive, "data")?;
    let rows = ends.length.saturating_sub(1);
    let mut fields = Vec::new();
    for name in FIELDS {
        let array = archive.array(name)?;
        let length = array.as_ref().map_or(rows, |array| array.length);
        ensure(length == rows, || {
            format!("`{name}` has {length} items, and the matrix {rows} rows")
        })?;
        fields.push(array);
    }
    let has_label = fields[..2].iter().any(Option::is_some);
    ensure(has_label, || {
        format!("it has no label, `cp` or `result`; it has {}", archive.listing())
    })?;

    let mut draft = Draft::default();
    let mut read = ends.number()? as u64;
    ensure(read == 0, || "`indptr` does not start at 0".to_owned())?;
    for number in 0..rows {
        let about = |cause: &str| format!("row {number}: {cause}");
        let end = ends.number()? as u64;
        ensure((read..=indices.length.min(data.length)).contains(&end), || {
            about("`indptr` is out of order or range")
        })?;
        for _ in std::mem::replace(&mut read, end)..end {
            let index = indices.number()?;
            let column = columns.get(index as usize).filter(|_| index >= 0.0);
            let column = column
                .ok_or_else(|| io::Error::other(about(&format!("column {index} has no name"))))?;
            let value = data.number()?;
            ensure(draft.add(*column, value as f32), || {
                about(&format!("column {index} holds {value:e}"))
            })?;
        }
        let mut field = |index: usize| {
            fields[index].as_mut().map(|it| it.number().map(|it| it as f32)).transpose()
        };
        let mut row = Row::BLANK;
        let places =
            [&mut row.centipawns, &mut row.result, &mut row.phase, &mut row.scale, &mut row.offset];
        for (index, place) in places.into_iter().enumerate() {
            *place = field(index)?.unwrap_or(*place);
        }
        let is_held_out = field(5)?.map(|flag| flag != 0.0);
        let game = fields[6]
            .as_mut()
            .map(|it| it.item().map(|item| FxBuildHasher.hash_one(item)))
            .transpose()?;
        if let Some(fault) = row.fault() {
            return Err(io::Error::other(about(&fault)));
        } else if row.phase.is_nan() {
            builder.lacks_phase(|| format!("{}, row {number},", path.display()));
        }
        // A marked row is kept apart from the unmarked ones of its game or run.
        let game = game.map(|game| game ^ u64::from(is_held_out == Some(true)));
        let game = game.or(is_held_out.map(|flag| number / 16 * 2 + u64::from(flag)));
        draft.end_row(row, Identity { is_held_out, ..Identity::in_game(game) });
        if draft.is_full() || number + 1 == rows {
            builder.push(std::mem::take(&mut draft)).map_err(io::Error::other)?;
        }
    }
    ensure(read == data.length, || {
        format!("`indptr` ends at {read}, and `data` has {} items", data.length)
    })?;
    [ends, indices, data]
        .into_iter()
        .chain(fields.into_iter().flatten())
        .try_for_each(Array::finish)
}
