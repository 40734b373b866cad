//! Writes self-contained HTML pages.
