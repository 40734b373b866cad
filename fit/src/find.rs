//! Searches games for weak squares and pins.
