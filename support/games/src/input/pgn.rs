//! Reads and writes PGN.
//!
//! pgn-reader is lenient where a fit must not be: it drops words that it cannot parse, and ends a
//! game at a blank line. So `split` finds the games, `mend` vets each main line and respells it in
//! standard PGN, and `replay` has pgn-reader parse that.

mod comment;
mod game;
mod mend;
mod replay;
mod scores;
mod split;
mod write;

pub use self::game::Game;
pub(super) use self::mend::opens_with_move;
use self::replay::Replay;
use self::split::{GameText, Splitter};
pub(super) use self::split::{last_boundary, opens_tag};
pub use self::write::{PgnGame, tag_line};
use super::chunk::{Chunk, Edge, Job, Places};
use super::stats::{Fault, ReadStats, excerpt};
use super::{Cause, Entry, GameResult, Labels, Notation, Options, Place, Sample, Samples, Speed};

pub(super) fn count_games(text: &str) -> u64 {
    Splitter::new(text, true).count() as u64
}

/// What is wrong with a game that was skipped, given its text.
pub fn why_skipped(text: &str) -> Option<String> {
    let chunk = Chunk::new(text.to_owned(), Place { file: "".into(), line: 1 }, Edge::More);
    let options = Options::default();
    let mut parser = Parser::new(Job { chunk: &chunk, options: &options, room: 1 });
    let game = Splitter::new(text, true).next()?;
    let fault = parser.admit(&game).and_then(|()| parser.replay.play(&game)).err()?;
    Some(fault.detail).filter(|detail| !detail.is_empty())
}

/// Delivers the labelled positions of each game in a chunk.
pub(super) fn read_samples(job: Job<'_>, deliver: &mut dyn FnMut(Samples<'_>)) -> ReadStats {
    let options = job.options;
    let by_results = options.labels == Labels::Results;
    let mut parser = Parser::new(job);

    for text in Splitter::new(&job.chunk.text, true) {
        if parser.stats.positions >= job.room || parser.stats.must_stop(options) {
            break;
        }
        let labelled = parser.admit(&text).and_then(|()| {
            // Most games of a dump end here, unplayed. A strict read checks their moves too.
            if !by_results && !options.strict && !comment::may_hold_score(text.movetext()) {
                return Err(Cause::UnscoredGame.into());
            }
            let result = parser.play(&text, !by_results)?;
            if by_results && result.is_none() {
                return Err(Cause::NoResult.into());
            }
            if !by_results && parser.replay.samples.iter().all(|sample| sample.score.is_none()) {
                return Err(Cause::UnscoredGame.into());
            }
            Ok(result)
        });
        let result = match labelled {
            Ok(result) => result,
            Err(fault) => {
                parser.skip(&text, &fault);
                continue;
            }
        };
        let Parser { stats, replay, .. } = &mut parser;
        let room = usize::try_from(job.room - stats.positions).unwrap_or(usize::MAX);
        let samples = gather(&mut replay.samples, |sample| {
            sample.result = result;
            (by_results || sample.score.is_some()) && stats.keeps(sample, options)
        });
        let samples = &samples[..samples.len().min(room)];
        if samples.is_empty() || stats.must_stop(options) {
            continue;
        }
        if by_results {
            stats.notations.insert(Notation::Results);
        } else if let Some(name) = text.tag("Labeller").or_else(|| text.tag("Annotator")) {
            stats.add_labeller(&name);
        }
        stats.games += 1;
        stats.positions += samples.len() as u64;
        deliver(Samples { game: replay.identity, positions: samples });
    }
    parser.stats
}

/// Brings together the samples to keep. Positions are large and most that are kept are neighbours
/// already, so unlike `retain` this does not move them to the front.
fn gather(samples: &mut [Sample], mut keep: impl FnMut(&mut Sample) -> bool) -> &[Sample] {
    let mut kept = 0..0;
    for index in 0..samples.len() {
        if keep(&mut samples[index]) {
            if kept.is_empty() {
                kept = index..index;
            } else if kept.end < index {
                samples.swap(kept.end, index);
            }
            kept.end += 1;
        }
    }
    &samples[kept]
}

/// Delivers each game in a chunk, or its text if it is left out.
pub(super) fn read_entries(job: Job<'_>, deliver: &mut dyn FnMut(Entry)) -> ReadStats {
    let mut parser = Parser::new(job);
    for (number, text) in (job.chunk.games_before + 1..).zip(Splitter::new(&job.chunk.text, true)) {
        if parser.stats.games >= job.room {
            break;
        }
        let place = parser.places.at(text.start);
        let played = parser.admit(&text).and_then(|()| parser.play(&text, true));
        if let Err(fault) = &played {
            parser.skip(&text, fault);
        }
        if parser.stats.must_stop(job.options) {
            break;
        }
        let Ok(result) = played else {
            deliver(Entry::Skipped { text: text.text.to_owned(), place, is_game: true });
            continue;
        };
        parser.stats.games += 1;
        deliver(Entry::Game(Game {
            place,
            number,
            id: parser.replay.identity,
            tags: text.tags().map(|(name, value)| (name.to_owned(), value.into_owned())).collect(),
            start: parser.replay.samples[0].position.clone(),
            moves: parser.replay.moves.clone(),
            scores: parser.replay.samples.iter().map(|sample| sample.score).collect(),
            result,
            text: text.text.to_owned(),
            tags_end: text.tags_end,
            move_ends: parser.replay.move_ends().collect(),
        }));
    }
    parser.stats
}

/// Parses the games of one chunk, reusing its buffers.
struct Parser<'a> {
    job: Job<'a>,
    places: Places<'a>,
    stats: ReadStats,
    replay: Replay,
}

impl<'a> Parser<'a> {
    fn new(job: Job<'a>) -> Self {
        let places = Places::new(job.chunk);
        Self { job, places, stats: ReadStats::default(), replay: Replay::default() }
    }

    fn skip(&mut self, text: &GameText<'_>, fault: &Fault) {
        self.stats.skip(fault, || self.places.at(text.start + fault.offset));
    }

    /// The checks that need no moves played.
    fn admit(&mut self, text: &GameText<'_>) -> Result<(), Fault> {
        if text.tags_end == 0 && text.fault.is_none() && mend::is_only_comments(text.text) {
            return Err(Cause::NotAGame.into());
        }
        self.check_ending(text)?;
        if let Some((cause, offset, detail)) = text.fault {
            return Err(Fault::new(cause, offset, detail));
        }
        if let Some(variant) = text.tag("Variant").filter(|variant| !is_chess(variant)) {
            let detail = format!("the variant {} is not standard chess", excerpt(&variant));
            return Err(Fault::new(Cause::Variant, 0, detail));
        }
        let options = self.job.options;
        let is_rated = |tag| {
            let rating = text.tag(tag).and_then(|rating| rating.trim().parse().ok());
            rating.is_some_and(|rating| options.keeps_rating(rating))
        };
        if options.filters_ratings() && !(is_rated("WhiteElo") && is_rated("BlackElo")) {
            return Err(Cause::Rating.into());
        }
        if !options.speeds.is_empty() {
            let speed = text.tag("TimeControl").and_then(|control| Speed::of(&control));
            if !speed.is_some_and(|speed| options.speeds.contains(&speed)) {
                return Err(Cause::TimeControl.into());
            }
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
    fn play(&mut self, text: &GameText<'_>, scored: bool) -> Result<Option<GameResult>, Fault> {
        self.replay.play(text)?;

        let mut faults = Vec::new();
        if scored {
            scores::place(&mut self.replay, self.job.options, &mut self.stats, &mut faults);
        }
        if let Some(offset) = self.replay.null_move() {
            faults.push(Fault::new(Cause::NullMove, offset, "the game is cut at a null move"));
        }
        let tagged = text.tag("Result").and_then(|result| GameResult::from_marker(result.trim()));
        let result = match (tagged, text.marker.and_then(GameResult::from_marker)) {
            (Some(tagged), Some(closing)) if tagged != closing => {
                let detail = format!("the game is tagged {tagged} but ends in {closing}");
                faults.push(Fault::new(Cause::ResultsDisagree, 0, detail));
                None
            }
            (tagged, closing) => tagged.or(closing),
        };
        for fault in &faults {
            self.skip(text, fault);
        }
        Ok(result)
    }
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
