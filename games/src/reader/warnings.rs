//! What a user should know about a file that was read without a fault, and when it is refused.

use super::layout::Layout;
use super::purpose::Purpose;
use crate::labels::advice::{Advice, Wording};
use crate::labels::conventions::Overrides;
use crate::labels::conventions::{Conventions, MIN_EVIDENCE};
use crate::labels::plausibility::Objection;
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
        let Self { layout, conventions, stats, word, .. } = *self;
        let mut warnings = Vec::new();
        if stats.open_ended {
            warnings.push("the last game has no closing result: it may be cut short".to_owned());
        }
        if matches!(layout, Layout::GameRows(..)) || purpose.needs_labels() {
            warnings.extend(layout.warning(purpose));
        }
        if !purpose.needs_labels() {
            return warnings;
        }
        warnings.extend(conventions.rows.warnings(word));
        if let count @ 1.. = stats.probabilities_unused {
            warnings.push(format!(
                "win probabilities that stand beside a score were not used ({count})"
            ));
        }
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
        warnings.extend(self.objections().into_iter().map(|objection| objection.text));
        warnings
    }

    /// Why the labels cannot be right, unless the user has said how they are written.
    pub(crate) fn refusal(&self, results: Overrides) -> Option<String> {
        let is_settled = |objection: &Objection| match objection.as_read {
            Advice::Side(_) => self.options.side.is_some(),
            Advice::ResultSide(_) => results.side.is_some(),
            _ => self.options.unit.is_some(),
        };
        let open = self.objections().into_iter().filter(|it| it.is_certain && !is_settled(it));
        let texts: Vec<String> = open
            .map(|it| {
                format!(
                    "{}; if they are right as they were read, {}",
                    it.text,
                    (self.word)(it.as_read)
                )
            })
            .collect();
        (!texts.is_empty()).then(|| texts.join("\n  "))
    }

    fn objections(&self) -> Vec<Objection> {
        let stats = self.stats;
        let usual = stats.notations.first().map_or(Side::White, |notation| notation.side());
        let turned = stats.turned_to.filter(|_| stats.games_turned >= stats.games);
        let side = self.options.side.or(turned).unwrap_or(usual);
        let result_side = stats.has_relative_results.then_some(self.conventions.rows.result_side);
        stats.plausibility.objections(side, result_side, self.word)
    }
}
