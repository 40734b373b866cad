//! Scores and results as files write them, and how they become centipawns and points for White.

pub(crate) mod advice;
pub(crate) mod conventions;
pub(crate) mod notation;
pub(crate) mod plausibility;
pub(crate) mod value;
