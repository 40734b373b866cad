//! Turns the arrays that polars decodes into cells.

use std::fmt::{self, Write};
use std::io;

use polars_arrow::array::{
    Array, ListArray, PrimitiveArray, StructArray, Utf8ViewArray, get_display,
};
use polars_arrow::datatypes::{ArrowDataType as Type, Field};
use polars_arrow::types::NativeType;

use super::panics::guard;
use crate::limits;
use crate::record::cell::Cell;

/// The cells of a column that are decoded and not yet taken.
pub(crate) type Column = Box<dyn Iterator<Item = Cell<'static>>>;

/// A field with the type to decode it as: the one that Parquet stores it in.
pub(crate) fn as_stored(field: &Field) -> Field {
    fn stored(declared: &Type) -> Type {
        match declared {
            Type::Int8 | Type::Int16 | Type::UInt8 | Type::UInt16 => Type::Int32,
            Type::UInt64 => Type::Int64,
            Type::Utf8 | Type::LargeUtf8 => Type::Utf8View,
            Type::Dictionary(_, values, _) => stored(values),
            other => other.clone(),
        }
    }
    Field::new(field.name.clone(), stored(&field.dtype), field.is_nullable)
}

pub(crate) fn cells(boxed: Box<dyn Array>) -> Column {
    fn numbers<T: NativeType>(
        array: &dyn Array,
        cell: impl Fn(T) -> Cell<'static> + 'static,
    ) -> Column {
        let numbers = array.as_any().downcast_ref::<PrimitiveArray<T>>().cloned();
        Box::new(numbers.into_iter().flatten().map(move |it| it.map_or(Cell::Empty, &cell)))
    }
    let array = &*boxed;
    match *array.dtype() {
        Type::Int32 => numbers(array, |number: i32| Cell::Integer(number.into())),
        Type::UInt32 => numbers(array, |number: u32| Cell::Integer(number.into())),
        Type::Int64 => numbers(array, Cell::Integer),
        Type::Float32 => numbers(array, |number: f32| Cell::Float(number.into())),
        Type::Float64 => numbers(array, Cell::Float),
        Type::Decimal(_, places) => numbers(array, move |number: i128| {
            Cell::Float(number as f64 / 10_f64.powi(places as i32))
        }),
        Type::Null => Box::new(std::iter::repeat_n(Cell::Empty, array.len())),
        Type::Utf8View => {
            let texts = array.as_any().downcast_ref::<Utf8ViewArray>().cloned();
            Box::new((0..array.len()).map(move |row| {
                let text = texts.as_ref().and_then(|texts| texts.get(row));
                text.map_or(Cell::Empty, |text| Cell::Text(text.to_owned().into()))
            }))
        }
        _ => Box::new((0..array.len()).map_while(move |row| {
            let mut text = String::new();
            guard(|| print(&*boxed, row, &mut text).map_err(io::Error::other)).ok()?;
            Some(Cell::Text(text.into()))
        })),
    }
}

/// Appends a truth value, a date, a list as `[a, b]` or a structure as `{name: a}`. It stops once
/// `text` is past the limit, and is then refused for its length.
fn print(array: &dyn Array, row: usize, text: &mut String) -> fmt::Result {
    let any = array.as_any();
    let short_list = || any.downcast_ref::<ListArray<i32>>().map(|lists| lists.value(row));
    if array.is_null(row) {
        return Ok(());
    }
    if let Some(items) =
        any.downcast_ref::<ListArray<i64>>().map(|it| it.value(row)).or_else(short_list)
    {
        text.push('[');
        for item in 0..items.len() {
            if text.len() >= limits::RECORD_BYTES {
                break;
            }
            text.push_str(if item == 0 { "" } else { ", " });
            print(&*items, item, text)?;
        }
        text.write_char(']')
    } else if let Some(structures) = any.downcast_ref::<StructArray>() {
        text.push('{');
        for (index, (field, values)) in
            structures.fields().iter().zip(structures.values()).enumerate()
        {
            write!(text, "{}{}: ", if index == 0 { "" } else { ", " }, field.name)?;
            print(&**values, row, text)?;
        }
        text.write_char('}')
    } else if let Some(texts) = any.downcast_ref::<Utf8ViewArray>() {
        text.write_str(texts.value(row))
    } else {
        get_display(array, "")(text, row)
    }
}
