//! Where a score comes from, and what each move nets.
