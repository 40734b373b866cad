//! The arguments that say what to read, and the summary of what was read.
