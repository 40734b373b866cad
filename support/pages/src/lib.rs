//! Draws boards, charts and self-contained HTML pages.
//!
//! A page needs no script, font or network, and whatever text goes into it stays text.
//!
//! ```
//! use elbowroom_pages::diagram::Diagram;
//! use minijinja::context;
//!
//! let board = Diagram::new(&shakmaty::Board::default()).to_svg();
//! let body = "<figure>{{ board|safe }}<figcaption>{{ caption }}</figcaption></figure>";
//! let caption = "Black <to move>";
//! let page = elbowroom_pages::page::render("The start", body, context! { board, caption })?;
//! assert!(page.contains("<svg") && page.contains("Black &lt;to move&gt;"));
//! # Ok::<(), elbowroom_pages::PageError>(())
//! ```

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
