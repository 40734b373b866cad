//! Drives another engine over UCI.
