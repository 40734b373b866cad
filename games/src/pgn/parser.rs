//! Takes one game through the filters, plays it, and finds its labels.

use super::replay::Replay;
use super::split::{self, GameText};
use super::{lexer, scores};
use crate::fault::{Cause, Fault, excerpt};
use crate::labels::notation::WrittenResult;
use crate::labels::value;
use crate::options::Speed;
use crate::parsing::chunk::{Edge, Places};
use crate::parsing::job::ParseJob;
use crate::parsing::stats::ReadStats;
use crate::record::entry::Provenance;
use crate::record::place::Place;
use crate::record::sample::GameResult;

/// Parses the games of one chunk, reusing its buffers.
pub(crate) struct Parser<'a> {
    job: ParseJob<'a>,
    places: Places<'a>,
    /// The offset of the row that the game in hand was made from, if it comes from a table.
    pub(crate) row: Option<usize>,
    pub(crate) stats: ReadStats,
    pub(crate) replay: Replay,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(job: ParseJob<'a>) -> Self {
        let places = Places::new(job.chunk);
        Self { job, places, row: None, stats: ReadStats::default(), replay: Replay::default() }
    }

    /// The place of the game that starts at `start` in its text.
    pub(crate) fn place(&mut self, start: usize) -> Place {
        self.places.at(self.row.unwrap_or(start))
    }

    pub(crate) fn skip(&mut self, start: usize, fault: &Fault) {
        self.stats.skip(fault, || self.places.at(self.row.unwrap_or(start + fault.offset)));
    }

    pub(crate) fn provenance(&self, text: &GameText<'_>) -> Provenance {
        Provenance {
            file: self.job.file,
            ratings: ratings(text),
            speed: speed(text),
            ..Provenance::default()
        }
    }

    /// The checks that need no moves played.
    pub(crate) fn admit(&mut self, text: &GameText<'_>) -> Result<(), Fault> {
        if text.tags_end == 0 && text.fault.is_none() && lexer::is_only_comments(text.text) {
            return Err(Cause::NotAGame.into());
        }
        if self.row.is_none() {
            self.check_ending(text)?;
        }
        if let Some((cause, offset, detail)) = text.fault {
            return Err(Fault::new(cause, offset, detail));
        }
        if let Some(variant) = text.tag("Variant").filter(|variant| !is_chess(variant)) {
            let detail = format!("the variant {} is not standard chess", excerpt(&variant));
            return Err(Fault::new(Cause::Variant, 0, detail));
        }
        let options = self.job.options;
        let is_rated = |rating: Option<u32>| rating.is_some_and(|it| options.keeps_rating(it));
        if options.filters_ratings() && !ratings(text).into_iter().all(is_rated) {
            return Err(Cause::Rating.into());
        }
        if !options.speeds.is_empty() && !speed(text).is_some_and(|it| options.speeds.contains(&it))
        {
            return Err(Cause::TimeControl.into());
        }
        Ok(())
    }

    /// Tells a file that was cut short from one whose writer left the closing result out.
    fn check_ending(&mut self, text: &GameText<'_>) -> Result<(), Fault> {
        let chunk = self.job.chunk;
        let rest = &chunk.text[text.start + text.text.len()..];
        if text.marker.is_some() || chunk.edge == Edge::More || !split::is_blank(rest) {
            return Ok(());
        }
        let is_first = chunk.start.line == 1 && split::is_blank(&chunk.text[..text.start]);
        let was_finished = text.tag("Result").is_some_and(|result| result != "*");
        let stops_in_line = !rest.contains('\n');
        if chunk.edge == Edge::Cut || (stops_in_line && (was_finished || !is_first)) {
            return Err(Fault::new(Cause::CutShort, 0, "the file ends inside this game"));
        }
        self.stats.open_ended = was_finished && text.fault.is_none();
        Ok(())
    }

    /// Plays a game, finds its scores if they are wanted, and returns its result.
    pub(crate) fn play(
        &mut self,
        text: &GameText<'_>,
        scored: bool,
    ) -> Result<Option<GameResult>, Fault> {
        self.replay.play(text)?;
        let mut faults = Vec::new();
        if scored && !self.replay.remarks.is_empty() {
            faults = scores::place(&mut self.replay, text, self.job, &mut self.stats);
        }
        if let Some(offset) = self.replay.null_move {
            faults.push(Fault::new(Cause::NullMove, offset, "the game is cut at a null move"));
        }
        if let Some(offset) = self.replay.result_signal {
            faults.push(Fault::new(Cause::ResultSignal, offset, "the last move is left out"));
        }
        let tagged = text.tag("Result").and_then(|result| stated_result(&result));
        let result = match (tagged, text.marker.and_then(GameResult::from_marker)) {
            (Some(tagged), Some(closing)) if tagged != closing => {
                let detail = format!("the game is tagged {tagged} but ends in {closing}");
                faults.push(Fault::new(Cause::ResultsDisagree, 0, detail));
                None
            }
            (tagged, closing) => tagged.or(closing),
        };
        for fault in &faults {
            self.skip(text.start, fault);
        }
        Ok(result)
    }
}

/// A result that names its winner, in any spelling that a table's may have.
fn stated_result(text: &str) -> Option<GameResult> {
    match value::result(text.trim()).ok()?? {
        WrittenResult::Stated(result) => Some(result),
        WrittenResult::Won(_) | WrittenResult::Number(_) => None,
    }
}

fn ratings(text: &GameText<'_>) -> [Option<u32>; 2] {
    ["WhiteElo", "BlackElo"].map(|tag| {
        let rating = text.tag(tag)?;
        rating.trim().trim_end_matches(".0").parse().ok()
    })
}

fn speed(text: &GameText<'_>) -> Option<Speed> {
    let by_clock = text.tag("TimeControl").and_then(|control| Speed::of(&control));
    by_clock.or_else(|| Speed::named(&text.tag("Speed")?))
}

/// Whether a `Variant` tag names chess or Chess960, from any position.
fn is_chess(variant: &str) -> bool {
    let name: String = variant.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    matches!(
        name.as_str(),
        "" | "standard"
            | "chess"
            | "normal"
            | "classical"
            | "fromposition"
            | "chess960"
            | "960"
            | "frc"
            | "dfrc"
            | "fischerandom"
            | "fischerrandom"
            | "freestyle"
            | "wildfr"
    )
}
