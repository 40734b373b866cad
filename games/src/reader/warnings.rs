//! What a user should know about a file that was read without a fault.

use super::layout::Layout;
use super::purpose::Purpose;
use crate::labels::advice::{Advice, Wording};
use crate::labels::conventions::{Conventions, MIN_EVIDENCE};
use crate::options::{Options, ResultScale, Side};
use crate::parsing::stats::ReadStats;

/// A file that has been read.
pub(crate) struct FinishedFile<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) conventions: &'a Conventions,
    pub(crate) stats: &'a ReadStats,
    pub(crate) options: &'a Options,
    pub(crate) word: Wording,
}

impl FinishedFile<'_> {
    /// The question that is left, if late rows show that the early ones were misread.
    pub(crate) fn contradiction(&self) -> Option<String> {
        let scales = [ResultScale::Signed, ResultScale::HalfPoints];
        let [signed, halves] = scales.map(|scale| (self.word)(Advice::ResultScale(scale)));
        (self.conventions.rows.scale.is_none() && self.stats.results_off_scale >= MIN_EVIDENCE)
            .then(|| {
                format!(
                    "its results start as 1 and 0, but -1 or 2 come later; {signed}, or {halves}"
                )
            })
    }

    pub(crate) fn warnings(&self, purpose: Purpose<'_>) -> Vec<String> {
        let Self { layout, conventions, stats, options, word } = *self;
        let mut warnings = Vec::new();
        if stats.open_ended {
            warnings.push("the last game has no closing result: it may be cut short".to_owned());
        }
        if matches!(layout, Layout::Rows(_))
            && (options.filters_ratings() || !options.speeds.is_empty())
        {
            warnings.push("ratings and time controls come from PGN tags or a game's row, so no position is filtered by them".to_owned());
        }
        if !purpose.needs_labels() {
            return warnings;
        }
        warnings.extend(layout.warning());
        warnings.extend(conventions.rows.warnings(word));
        if let count @ 1.. = stats.probabilities_unused {
            warnings.push(format!(
                "win probabilities that stand beside a score were not used ({count})"
            ));
        }
        if let count @ 1.. = stats.rows_without_ply {
            warnings
                .push(format!("the ply filter kept the FENs that have no move number ({count})"));
        }
        let usual = stats.notations.first().map_or(Side::White, |notation| notation.side());
        let is_all_turned = stats.games_turned >= stats.games;
        if let Some(side) = stats.turned_to {
            let (whose, other) = match side {
                Side::White => ("White's side", Side::Mover),
                _ => ("the mover's side", Side::White),
            };
            let games = if is_all_turned {
                String::new()
            } else {
                format!(" in some games ({})", stats.games_turned)
            };
            warnings.push(format!(
                "by their signs the scores are from {whose}{games}, and were read so; if they are not, {}",
                word(Advice::Side(other))
            ));
        }
        let side = options.side.or(stats.turned_to.filter(|_| is_all_turned)).unwrap_or(usual);
        let result_side = stats.has_relative_results.then_some(conventions.rows.result_side);
        warnings.extend(stats.plausibility.warnings(side, result_side, word));
        warnings
    }
}
