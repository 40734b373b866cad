//! What an engine has said since the last line that anyone waited for.

use super::process::excerpt;
use super::{Line, UciScore};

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

/// A static score in centipawns, by the side that it is for.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Eval {
    White(i32),
    Mover(i32),
    None,
}

#[derive(Default)]
pub(super) struct Report {
    /// The last exact score of the first variation, and its depth.
    pub(super) score: Option<(UciScore, u32)>,
    /// The most that it claims to have searched.
    pub(super) nodes: Option<u64>,
    pub(super) depth: u32,
    /// Each answer to `eval`.
    pub(super) evals: Vec<Eval>,
    /// What the network alone said in each, in centipawns for White.
    pub(super) network_evals: Vec<i32>,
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
        } else if let Some(rest) = text.strip_prefix("NNUE evaluation") {
            let pawns = rest.split_ascii_whitespace().next().and_then(|n| n.parse::<f64>().ok());
            self.network_evals.extend(pawns.map(|pawns| (100.0 * pawns).round() as i32));
        } else if let Some(eval) = Eval::parse(text) {
            self.evals.push(eval);
        } else if !self.proven && self.complaints.len() < COMPLAINTS_KEPT && is_complaint(text) {
            self.complaints.push(excerpt(text));
        }
        None
    }
}

impl Eval {
    /// Reads the last line of Stockfish's answer, which said `Total` in old versions, or Elbowroom's.
    fn parse(text: &str) -> Option<Self> {
        let (kind, rest) = text.split_once(" evaluation")?;
        let mut words = rest.trim_start_matches(':').split_ascii_whitespace();
        let number = words.next()?.parse().ok().filter(|number: &f64| number.abs() < 1e5);
        let eval = match (kind, words.next()) {
            ("Final" | "Total", _) => {
                number.map(|pawns| Self::White((100.0 * pawns).round() as i32))
            }
            ("Static", Some("cp")) if rest.ends_with("(side to move)") => {
                number.map(|cp| Self::Mover(cp as i32))
            }
            _ => return None,
        };
        Some(eval.unwrap_or(Self::None))
    }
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
            "Static evaluation: 37 cp (side to move)",
            "info string Found 0 tablebases",
            "info string Found 10 tablebases",
            "info string Failed to allocate large pages",
            "error Unknown backend: nope",
        ] {
            assert_eq!(report.hear(text), None);
        }
        assert_eq!(report.network_evals, [19]);
        assert_eq!((report.nodes, report.depth), (Some(82_007), 10));
        assert_eq!(report.evals, [Eval::White(29), Eval::None, Eval::White(-110), Eval::Mover(37)]);
        assert_eq!(
            report.complaints,
            ["info string Found 0 tablebases", "error Unknown backend: nope"]
        );
    }
}
