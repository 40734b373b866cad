//! Slater's (1950) mobility statistics.
