//! One value of a table.

use std::borrow::Cow;

use serde::Serialize;

/// A value of a table, typed if its file has types.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// No value.
    #[default]
    Empty,
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Float(f64),
    /// Text, or a number that is not yet parsed.
    Text(Cow<'a, str>),
}

impl<'a> Cell<'a> {
    /// The value as CSV would hold it.
    pub(crate) fn into_text(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Integer(number) => number.to_string().into(),
            Self::Float(number) => format!("{number:?}").into(),
            Self::Text(text) => text,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Empty) || matches!(self, Self::Text(text) if text.is_empty())
    }

    pub(crate) fn borrowed(&self) -> Cell<'_> {
        match self {
            Self::Text(text) => Cell::Text(text.as_ref().into()),
            other => other.clone(),
        }
    }

    pub(crate) fn text(&self) -> Cow<'_, str> {
        self.borrowed().into_text()
    }

    /// The value, if the file stores it as a number.
    pub(crate) fn stored_number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Float(number) => Some(number).filter(|number| number.is_finite()),
            Self::Empty | Self::Text(_) => None,
        }
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

/// What a column holds, as Parquet records it. Any cell may also be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum ColumnType {
    Int32,
    Int64,
    Float,
    Text,
}
