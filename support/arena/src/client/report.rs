//! What an engine has said since the last line that anyone waited for.

use super::process::excerpt;
use super::{Line, Score};

/// UCI has no way to refuse an option, so engines say it in words.
const COMPLAINTS: [&str; 16] = [
    "error",
    "fail",
    "cannot",
    "can't",
    "could not",
    "couldn't",
    "unable",
    "invalid",
    "illegal",
    "unknown",
    "unsupported",
    "no such",
    "not found",
    "not exist",
    "found 0 ",
    "out of range",
];
/// An engine that cannot have these runs as asked all the same.
const HARMLESS: [&str; 3] = ["large page", "huge page", "numa"];
const COMPLAINTS_KEPT: usize = 8;

#[derive(Default)]
pub(super) struct Report {
    /// The last exact score of the first variation, and its depth.
    pub(super) score: Option<(Score, u32)>,
    /// The most that it claims to have searched.
    pub(super) nodes: Option<u64>,
    pub(super) depth: u32,
    /// White's centipawns in each answer to `eval`.
    pub(super) evals: Vec<Option<i32>>,
    pub(super) complaints: Vec<String>,
    /// Set once the engine has shown that it works. Complaints are then no longer looked for.
    pub(super) proven: bool,
}

impl Report {
    /// Hands over what has been heard, and starts afresh.
    pub(super) fn take(&mut self) -> Self {
        let fresh = Self { proven: self.proven, ..Self::default() };
        std::mem::replace(self, fresh)
    }

    /// Takes in a line, or returns it if it is one that is waited for.
    pub(super) fn hear(&mut self, text: &str) -> Option<Line> {
        match Line::parse(text) {
            Line::Scored { score, depth } => self.score = Some((score, depth)),
            Line::Other => {}
            line => return Some(line),
        }
        if text.starts_with("info") && !text.contains(" string ") {
            let after =
                |key| text.split_ascii_whitespace().skip_while(move |&word| word != key).nth(1);
            self.nodes = self.nodes.max(after("nodes").and_then(|n| n.parse().ok()));
            self.depth = self.depth.max(after("depth").and_then(|n| n.parse().ok()).unwrap_or(0));
        } else if let Some(answer) = eval_answer(text) {
            self.evals.push(
                answer
                    .parse()
                    .ok()
                    .filter(|pawns: &f64| pawns.abs() < 1e5)
                    .map(|pawns| (100.0 * pawns).round() as i32),
            );
        } else if !self.proven && self.complaints.len() < COMPLAINTS_KEPT && is_complaint(text) {
            self.complaints.push(excerpt(text));
        }
        None
    }
}

/// The number of pawns, or `none`, in Stockfish's last line on a position. It said `Total` until
/// version 11.
fn eval_answer(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("Final evaluation").or(text.strip_prefix("Total evaluation"))?;
    rest.trim_start_matches(':').split_ascii_whitespace().next()
}

pub(super) fn is_complaint(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    has(&COMPLAINTS) && !has(&HARMLESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effort_static_scores_and_complaints_are_heard() {
        let mut report = Report::default();
        for text in [
            "info depth 9 seldepth 19 time 91 nodes 82007 nps 0",
            "info depth 10",
            "info string nodes 999999",
            "NNUE evaluation        +0.19 (white side)",
            "Final evaluation       +0.29 (white side) [with scaled NNUE, hybrid, ...]",
            "Final evaluation: none (in check)",
            "Total evaluation: -1.10 (white side)",
            "info string Found 0 tablebases",
            "info string Found 10 tablebases",
            "info string Failed to allocate large pages",
            "error Unknown backend: nope",
        ] {
            assert_eq!(report.hear(text), None);
        }
        assert_eq!((report.nodes, report.depth), (Some(82_007), 10));
        assert_eq!(report.evals, [Some(29), None, Some(-110)]);
        assert_eq!(
            report.complaints,
            ["info string Found 0 tablebases", "error Unknown backend: nope"]
        );
    }
}
