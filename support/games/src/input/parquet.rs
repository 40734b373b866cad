//! Reads some columns of a Parquet file.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};

use polars_arrow::array::{Array, PrimitiveArray, Utf8ViewArray};
use polars_arrow::datatypes::{ArrowDataType as Type, Field};
use polars_arrow::types::NativeType;
use polars_buffer::Buffer;
use polars_parquet::read::{
    BasicDecompressor, FileMetadata, Filter, PageReader, column_iter_to_arrays, infer_schema,
    read_metadata,
};
use polars_utils::mmap::MMapSemaphore;

/// The most rows that are decoded at once, however large their group.
const SLICE_ROWS: usize = 1 << 20;

/// Some columns of a Parquet file as CSV, so that one reader interprets both kinds of table.
pub(super) struct AsCsv {
    bytes: Buffer<u8>,
    metadata: FileMetadata,
    fields: Vec<Field>,
    /// The row group and the rows of each slice that is left, last first.
    slices: Vec<(usize, Range<usize>)>,
    text: Cursor<String>,
}

/// The type to decode a column as: the one that Parquet stores it in.
fn stored_type(name: &str, declared: &Type) -> io::Result<Type> {
    Ok(match declared {
        Type::Int8 | Type::Int16 | Type::UInt8 | Type::UInt16 => Type::Int32,
        Type::Int64 | Type::UInt64 => Type::Int64,
        Type::Int32 | Type::UInt32 | Type::Float32 | Type::Float64 | Type::Decimal(..) => {
            declared.clone()
        }
        Type::Utf8 | Type::LargeUtf8 | Type::Utf8View => Type::Utf8View,
        Type::Dictionary(_, values, _) => stored_type(name, values)?,
        _ => {
            let fault = format!("its column {name:?} holds neither numbers nor text");
            return Err(io::Error::other(fault));
        }
    })
}

impl AsCsv {
    pub(super) fn open(file: &File, wanted: fn(&str) -> bool) -> io::Result<Self> {
        let bytes = Buffer::from_owner(MMapSemaphore::new_from_file(file)?);
        let metadata = guard(|| Ok(read_metadata(&mut Cursor::new(&bytes[..]))?))?;
        let schema = guard(|| Ok(infer_schema(&metadata)?))?;
        let fields: Vec<Field> = (schema.iter_values())
            .filter(|field| wanted(&field.name) && field.dtype != Type::Null)
            .map(|it| Ok(Field::new(it.name.clone(), stored_type(&it.name, &it.dtype)?, true)))
            .collect::<io::Result<_>>()?;
        let mut slices = Vec::new();
        for (index, group) in metadata.row_groups.iter().enumerate().filter(|_| !fields.is_empty())
        {
            let end = group.num_rows().min(u32::MAX as usize);
            slices.extend(
                (0..end).step_by(SLICE_ROWS).map(|at| (index, at..end.min(at + SLICE_ROWS))),
            );
        }
        slices.reverse();
        let mut header = String::new();
        for field in &fields {
            append_text(&mut header, &field.name);
            header.push(',');
        }
        header.push('\n');
        Ok(Self { bytes, metadata, fields, slices, text: Cursor::new(header) })
    }

    fn decode(
        &self,
        field: &Field,
        group: usize,
        rows: Range<usize>,
    ) -> io::Result<Vec<Box<dyn Array>>> {
        let chunks = self.metadata.row_groups[group].columns_under_root_iter(&field.name);
        let chunk =
            chunks.and_then(|mut chunks| chunks.next()).ok_or(io::ErrorKind::InvalidData)?;
        let Range { start, end } = chunk.byte_range();
        let bytes = Cursor::new(self.bytes.clone().sliced(start as usize..end as usize));
        let pages = PageReader::new(bytes, chunk, Vec::new(), usize::MAX);
        let pages = vec![BasicDecompressor::new(pages, Vec::new())];
        let types = vec![&chunk.descriptor().descriptor.primitive_type];
        Ok(column_iter_to_arrays(pages, types, field.clone(), Some(Filter::Range(rows)))?.0)
    }

    fn read_slice(&self, group: usize, rows: Range<usize>) -> io::Result<String> {
        let columns = self.fields.iter().map(|field| {
            Ok(self.decode(field, group, rows.clone())?.iter().map(|it| cells(&**it)).collect())
        });
        let columns = columns.collect::<io::Result<Vec<String>>>()?;
        let mut columns: Vec<_> = columns.iter().map(|cells| cells.split('\n')).collect();
        let mut text = String::new();
        for _ in rows {
            for cell in columns.iter_mut().filter_map(Iterator::next) {
                text.push_str(cell);
                text.push(',');
            }
            text.push('\n');
        }
        Ok(text)
    }
}

impl Read for AsCsv {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let Some((group, rows)) = self.slices.pop() else { return Ok(0) };
            self.text = Cursor::default();
            self.text = Cursor::new(guard(|| self.read_slice(group, rows))?);
        }
    }
}

/// A column's cells, one a line.
fn cells(array: &dyn Array) -> String {
    fn numbers<T: NativeType, N: std::fmt::Debug>(
        array: &dyn Array,
        read: impl Fn(T) -> N,
    ) -> String {
        let mut text = String::new();
        for cell in array.as_any().downcast_ref::<PrimitiveArray<T>>().into_iter().flatten() {
            let _ = cell.map(|&number| write!(text, "{:?}", read(number)));
            text.push('\n');
        }
        text
    }
    match *array.dtype() {
        Type::Int32 => numbers(array, |number: i32| number),
        Type::UInt32 => numbers(array, |number: u32| number),
        Type::Int64 => numbers(array, |number: i64| number),
        Type::Float32 => numbers(array, |number: f32| f64::from(number)),
        Type::Float64 => numbers(array, |number: f64| number),
        Type::Decimal(_, 0) => numbers(array, |number: i128| number),
        Type::Decimal(_, places) => {
            numbers(array, |number: i128| number as f64 / 10_f64.powi(places as i32))
        }
        _ => {
            let mut text = String::new();
            for cell in array.as_any().downcast_ref::<Utf8ViewArray>().into_iter().flatten() {
                append_text(&mut text, cell.unwrap_or_default());
                text.push('\n');
            }
            text
        }
    }
}

fn append_text(text: &mut String, cell: &str) {
    if cell.bytes().any(|byte| matches!(byte, b'"' | b',' | b'\n' | b'\r')) {
        let _ = write!(text, "\"{}\"", cell.replace('"', "\"\"").replace(['\n', '\r'], " "));
    } else {
        text.push_str(cell);
    }
}

/// polars panics on some damaged files.
fn guard<T>(read: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let cause = match panic::catch_unwind(AssertUnwindSafe(read)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it is damaged".to_owned(),
    };
    Err(io::Error::other(format!("not a whole and readable Parquet file: {cause}")))
}
