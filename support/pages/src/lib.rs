//! Draws boards, charts and self-contained HTML pages.

pub mod chart;
pub mod diagram;
pub mod page;

/// A page could not be made.
#[derive(Debug, thiserror::Error)]
#[error("cannot draw the page: {cause}")]
pub struct PageError {
    cause: String,
}

impl PageError {
    fn new(cause: impl std::fmt::Display) -> Self {
        Self { cause: format!("{cause:#}") }
    }
}
