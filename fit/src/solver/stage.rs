//! A fit's reports of its progress.

/// What a fit is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stage {
    /// Counting each position's terms.
    Counting,
    /// Finding rough weights.
    Pilot,
    /// Trying this strength of the L2 penalty.
    Ridge(f64),
    /// Finding the final weights.
    Final,
    /// Working out the intervals and the held-out error.
    Assessing,
    /// Fitting again without this category.
    Ablation(&'static str),
    /// Fitting again on this many of the training games.
    LearningCurve(u64),
}

/// Gets the stage, and the training error after each step.
pub(crate) type Progress<'a> = &'a dyn Fn(Stage, Option<f64>);
