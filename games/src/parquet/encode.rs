//! A typed column that is being filled.

use polars_arrow::array::{Array, MutableArray, MutablePlString, MutablePrimitiveArray};

use crate::record::cell::{Cell, ColumnType};

pub(crate) enum Column {
    Int32(MutablePrimitiveArray<i32>),
    Int64(MutablePrimitiveArray<i64>),
    Float(MutablePrimitiveArray<f64>),
    Text(Box<MutablePlString>),
}

impl Column {
    pub(crate) fn new(holds: ColumnType) -> Self {
        match holds {
            ColumnType::Int32 => Self::Int32(MutablePrimitiveArray::new()),
            ColumnType::Int64 => Self::Int64(MutablePrimitiveArray::new()),
            ColumnType::Float => Self::Float(MutablePrimitiveArray::new()),
            ColumnType::Text => Self::Text(Box::default()),
        }
    }

    /// Gives nothing if the cell is of another type.
    pub(crate) fn push(&mut self, cell: &Cell<'_>) -> Option<()> {
        let integer =
            || if let Cell::Integer(it) = *cell { Some(it) } else { cell.text().parse().ok() };
        let float = || cell.stored_number().or_else(|| cell.text().parse().ok());
        match self {
            _ if cell.is_empty() => self.array().push_null(),
            Self::Int32(array) => array.push(Some(integer()?.try_into().ok()?)),
            Self::Int64(array) => array.push(Some(integer()?)),
            Self::Float(array) => array.push(Some(float()?)),
            Self::Text(array) => array.push_value(cell.text()),
        }
        Some(())
    }

    /// Hands over the cells, and is empty again.
    pub(crate) fn take(&mut self) -> Box<dyn Array> {
        self.array().as_box()
    }

    fn array(&mut self) -> &mut dyn MutableArray {
        match self {
            Self::Int32(array) => array,
            Self::Int64(array) => array,
            Self::Float(array) => array,
            Self::Text(array) => &mut **array,
        }
    }
}
