//! Reads some columns of a Parquet file, as typed cells.

use std::fs::File;
use std::io::{self, Cursor};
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

use super::Cell;

/// The most rows that are decoded at once, however large their group.
const SLICE_ROWS: usize = 1 << 20;

/// The cells of a column that are decoded and not yet taken.
type Column = Box<dyn Iterator<Item = Cell<'static>>>;

pub(super) struct Parquet {
    bytes: Buffer<u8>,
    metadata: FileMetadata,
    fields: Vec<Field>,
    group: usize,
    /// The rows of the group that `columns` still hold.
    rows: Range<usize>,
    columns: Vec<Column>,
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

impl Parquet {
    pub(super) fn open(file: &File, wanted: fn(&str) -> bool) -> io::Result<Self> {
        let bytes = Buffer::from_owner(MMapSemaphore::new_from_file(file)?);
        let metadata = guard(|| Ok(read_metadata(&mut Cursor::new(&bytes[..]))?))?;
        let schema = guard(|| Ok(infer_schema(&metadata)?))?;
        let fields: Vec<Field> = (schema.iter_values())
            .filter(|field| wanted(&field.name) && field.dtype != Type::Null)
            .map(|it| Ok(Field::new(it.name.clone(), stored_type(&it.name, &it.dtype)?, true)))
            .collect::<io::Result<_>>()?;
        Ok(Self { bytes, metadata, fields, group: 0, rows: 0..0, columns: Vec::new() })
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.name.to_string()).collect()
    }

    pub(super) fn next_row(&mut self) -> io::Result<Option<Vec<Cell<'static>>>> {
        while self.rows.next().is_none() {
            let group = self.metadata.row_groups.get(self.group);
            let Some(group) = group.filter(|_| !self.fields.is_empty()) else { return Ok(None) };
            self.columns.clear();
            self.rows.end = group.num_rows().min(self.rows.start + SLICE_ROWS);
            if self.rows.is_empty() {
                (self.group, self.rows) = (self.group + 1, 0..0);
            } else {
                self.columns = guard(|| self.fields.iter().map(|it| self.decode(it)).collect())?;
            }
        }
        Ok(Some(self.columns.iter_mut().map(|cells| cells.next().unwrap_or_default()).collect()))
    }

    fn decode(&self, field: &Field) -> io::Result<Column> {
        let chunks = self.metadata.row_groups[self.group].columns_under_root_iter(&field.name);
        let chunk =
            chunks.and_then(|mut chunks| chunks.next()).ok_or(io::ErrorKind::InvalidData)?;
        let Range { start, end } = chunk.byte_range();
        let bytes = Cursor::new(self.bytes.clone().sliced(start as usize..end as usize));
        let pages = PageReader::new(bytes, chunk, Vec::new(), usize::MAX);
        let pages = vec![BasicDecompressor::new(pages, Vec::new())];
        let types = vec![&chunk.descriptor().descriptor.primitive_type];
        let rows = Some(Filter::Range(self.rows.clone()));
        let (arrays, _) = column_iter_to_arrays(pages, types, field.clone(), rows)?;
        Ok(Box::new(arrays.into_iter().flat_map(|array| cells(&*array))))
    }
}

fn cells(array: &dyn Array) -> Column {
    fn numbers<T: NativeType>(
        array: &dyn Array,
        cell: impl Fn(T) -> Cell<'static> + 'static,
    ) -> Column {
        let numbers = array.as_any().downcast_ref::<PrimitiveArray<T>>().cloned();
        Box::new(numbers.into_iter().flatten().map(move |it| it.map_or(Cell::Empty, &cell)))
    }
    match *array.dtype() {
        Type::Int32 => numbers(array, |number: i32| Cell::Integer(number.into())),
        Type::UInt32 => numbers(array, |number: u32| Cell::Integer(number.into())),
        Type::Int64 => numbers(array, Cell::Integer),
        Type::Float32 => numbers(array, |number: f32| Cell::Float(number.into())),
        Type::Float64 => numbers(array, Cell::Float),
        Type::Decimal(_, places) => numbers(array, move |number: i128| {
            Cell::Float(number as f64 / 10_f64.powi(places as i32))
        }),
        _ => {
            let texts = array.as_any().downcast_ref::<Utf8ViewArray>().cloned();
            Box::new((0..array.len()).map(move |row| {
                let text = texts.as_ref().and_then(|texts| texts.get(row));
                text.map_or(Cell::Empty, |text| Cell::Text(text.to_owned().into()))
            }))
        }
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
