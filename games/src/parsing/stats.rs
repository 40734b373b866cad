//! The running account of a chunk or a file.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::Chess;

use crate::fault::{Cause, Fault};
use crate::labels::conventions::Outcome;
use crate::labels::notation::WrittenResult;
use crate::labels::notation::{Notation, Written};
use crate::labels::plausibility::Plausibility;
use crate::options::{Options, Side};
use crate::record::place::Place;
use crate::record::sample::{Sample, Score};

/// How many faults are named, and how many labellers.
pub(crate) const NAMED: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct ReadStats {
    pub(crate) games: u64,
    pub(crate) positions: u64,
    pub(crate) skipped: BTreeMap<Cause, u64>,
    pub(crate) examples: Vec<(Cause, String)>,
    pub(crate) first_fault: Option<String>,
    pub(crate) notations: BTreeSet<Notation>,
    /// That of the game in hand.
    pub(crate) latest_notation: Option<Notation>,
    pub(crate) labellers: Vec<String>,
    pub(crate) plausibility: Plausibility,
    /// Games that were read from another side than is usual in their notation, and that side.
    pub(crate) games_turned: u64,
    pub(crate) turned_to: Option<Side>,
    /// Whether some results were not written as `1-0` or its like.
    pub(crate) has_relative_results: bool,
    /// Results of 2 or −1 that are not on the file's scale.
    pub(crate) results_off_scale: u64,
    /// Win probabilities that stood beside a score, and were not used.
    pub(crate) probabilities_unused: u64,
    /// Rows to which a ply filter cannot apply, for want of a move number.
    pub(crate) rows_without_ply: u64,
    /// Whether the file's last game was kept although it lacks its closing result.
    pub(crate) open_ended: bool,
}

impl ReadStats {
    /// Counts a fault. Its place, which takes a count of lines, is only found if it is named.
    pub(crate) fn skip(&mut self, fault: &Fault, place: impl FnOnce() -> Place) {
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

    pub(crate) fn name(&mut self, cause: Cause, example: String) {
        if self.has_room_for(cause) {
            self.examples.push((cause, example));
        }
    }

    pub(crate) fn add_labeller(&mut self, name: &str) {
        if self.labellers.len() < NAMED && !self.labellers.iter().any(|known| known == name) {
            self.labellers.push(name.to_owned());
        }
    }

    /// Brings a written score to White's side and centipawns, and notes how plausible it is.
    pub(crate) fn settle(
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

    /// Passes on how a result was read, and notes what would cast doubt on the conventions.
    pub(crate) fn count_result(
        &mut self,
        result: WrittenResult,
        outcome: Result<Outcome, Fault>,
    ) -> Result<Outcome, Fault> {
        self.has_relative_results |= !matches!(result, WrittenResult::Stated(_));
        self.results_off_scale +=
            u64::from(outcome.is_err() && matches!(result, WrittenResult::Number(2.0 | -1.0)));
        outcome
    }

    /// Applies the ply filter.
    pub(crate) fn keeps(&mut self, sample: &Sample, options: &Options) -> bool {
        let kept = options.keeps_ply(sample.ply);
        if !kept {
            *self.skipped.entry(Cause::Ply).or_default() += 1;
        }
        kept
    }

    /// Whether a strict read has met its fault.
    pub(crate) fn must_stop(&self, options: &Options) -> bool {
        options.strict && self.first_fault.is_some()
    }

    /// Adds the account of the text that follows.
    pub(crate) fn append(&mut self, next: Self) {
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
