//! Writes self-contained HTML pages.

pub(crate) mod chart;
pub(crate) mod page;

/// A page could not be made.
#[derive(Debug, thiserror::Error)]
#[error("cannot draw the page: {cause}")]
pub struct ReportError {
    cause: String,
}

impl ReportError {
    fn new(cause: impl std::fmt::Display) -> Self {
        Self { cause: format!("{cause:#}") }
    }
}
