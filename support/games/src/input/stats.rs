//! The running account of a chunk or a file.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::Chess;

use super::notation::Written;
use super::plausibility::Plausibility;
use super::{Cause, Notation, Options, Place, Sample, Score, Side};

/// How many faults are named, and how many labellers.
pub(super) const NAMED: usize = 8;

/// Why a game, a row or a score cannot be used.
#[derive(Debug)]
pub(super) struct Fault {
    pub(super) cause: Cause,
    pub(super) detail: String,
    /// Where it is in its game or row, in bytes.
    pub(super) offset: usize,
}

impl Fault {
    pub(super) fn new(cause: Cause, offset: usize, detail: impl Into<String>) -> Self {
        Self { cause, detail: detail.into(), offset }
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self::new(cause, 0, String::new())
    }
}

/// The start of a user's text, quoted, and safe to show on a terminal.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

#[derive(Debug, Default)]
pub(super) struct ReadStats {
    pub(super) games: u64,
    pub(super) positions: u64,
    pub(super) skipped: BTreeMap<Cause, u64>,
    pub(super) examples: Vec<(Cause, String)>,
    pub(super) first_fault: Option<String>,
    pub(super) notations: BTreeSet<Notation>,
    pub(super) labellers: Vec<String>,
    pub(super) plausibility: Plausibility,
    /// Games that were read from another side than is usual in their notation, and that side.
    pub(super) games_turned: u64,
    pub(super) turned_to: Option<Side>,
    /// Whether some results were not written as `1-0` or its like.
    pub(super) has_relative_results: bool,
    /// Results of 2 or −1 that are not on the file's scale.
    pub(super) results_off_scale: u64,
    /// Win probabilities that stood beside a score, and were not used.
    pub(super) probabilities_unused: u64,
    /// Rows that a ply filter let through for want of a move number.
    pub(super) rows_without_ply: u64,
    /// Whether the file's last game was kept although it lacks its closing result.
    pub(super) open_ended: bool,
}

impl ReadStats {
    /// Counts a fault. Its place, which takes a count of lines, is only found if it is named.
    pub(super) fn skip(&mut self, fault: &Fault, place: impl FnOnce() -> Place) {
        *self.skipped.entry(fault.cause).or_default() += 1;
        let is_first = fault.cause.is_fault() && self.first_fault.is_none();
        if is_first || self.has_room_for(fault.cause) {
            let example = format!("{}: {}", place(), fault.detail);
            if is_first {
                self.first_fault = Some(example.clone());
            }
            self.name(fault.cause, example);
        }
    }

    /// No cause takes more than three places, so that a common one does not hide the rest.
    fn has_room_for(&self, cause: Cause) -> bool {
        cause.is_notable()
            && self.examples.len() < NAMED
            && self.examples.iter().filter(|(named, _)| *named == cause).count() < 3
    }

    pub(super) fn name(&mut self, cause: Cause, example: String) {
        if self.has_room_for(cause) {
            self.examples.push((cause, example));
        }
    }

    pub(super) fn add_labeller(&mut self, name: &str) {
        if self.labellers.len() < NAMED && !self.labellers.iter().any(|known| known == name) {
            self.labellers.push(name.to_owned());
        }
    }

    /// Brings a written score to White's side and centipawns, and notes how plausible it is.
    pub(super) fn settle(
        &mut self,
        written: Written,
        position: &Chess,
        side: Side,
        options: &Options,
    ) -> Result<Score, Fault> {
        let score = written.settle(position, side, options).map_err(|value| {
            let detail = format!("the score {value} is too large to be centipawns");
            Fault::new(Cause::NotCentipawns, 0, detail)
        })?;
        self.plausibility.add(position, score);
        Ok(score)
    }

    /// Applies the ply filter.
    pub(super) fn keeps(&mut self, sample: &Sample, options: &Options) -> bool {
        let kept = options.keeps_ply(sample.ply);
        if !kept {
            *self.skipped.entry(Cause::Ply).or_default() += 1;
        }
        kept
    }

    /// Whether a strict read has met its fault.
    pub(super) fn must_stop(&self, options: &Options) -> bool {
        options.strict && self.first_fault.is_some()
    }

    /// Adds the account of the text that follows.
    pub(super) fn append(&mut self, next: Self) {
        self.games += next.games;
        self.positions += next.positions;
        for (cause, count) in next.skipped {
            *self.skipped.entry(cause).or_default() += count;
        }
        for (cause, example) in next.examples {
            self.name(cause, example);
        }
        self.first_fault = self.first_fault.take().or(next.first_fault);
        self.notations.extend(next.notations);
        for name in &next.labellers {
            self.add_labeller(name);
        }
        self.plausibility.append(&next.plausibility);
        self.games_turned += next.games_turned;
        self.turned_to = self.turned_to.or(next.turned_to);
        self.has_relative_results |= next.has_relative_results;
        self.results_off_scale += next.results_off_scale;
        self.probabilities_unused += next.probabilities_unused;
        self.rows_without_ply += next.rows_without_ply;
        self.open_ended |= next.open_ended;
    }
}
