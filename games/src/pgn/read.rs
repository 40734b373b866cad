//! Delivers the games of a chunk, which come from its text or from the rows of a table.

use std::ops::ControlFlow;

use super::assemble::GameRow;
use super::parser::Parser;
use super::replay::Replay;
use super::split::{GameText, Splitter};
use super::{comment, scores};
use crate::fault::{Cause, Fault};
use crate::labels::conventions::{CommentEvidence, Conventions};
use crate::labels::notation::Notation;
use crate::options::{Labels, Options};
use crate::parsing::chunk::{Chunk, Edge};
use crate::parsing::job::ParseJob;
use crate::parsing::stats::ReadStats;
use crate::record::entry::{Entry, Provenance, Verbatim};
use crate::record::game::Game;
use crate::record::place::Place;
use crate::record::sample::{GameResult, Sample, Samples};

/// The games of a table's chunk.
type Rows<'a> = Option<Box<dyn Iterator<Item = GameRow> + 'a>>;

/// A game, or a row that gives none.
struct NumberedGame<'a> {
    text: Result<GameText<'a>, &'a (Fault, String)>,
    number: u64,
    row: Option<usize>,
}

fn each_game(
    chunk: &Chunk,
    rows: Rows<'_>,
    mut visit: impl FnMut(NumberedGame<'_>) -> ControlFlow<()>,
) {
    let Some(mut rows) = rows else {
        let mut games = (chunk.games_before + 1..).zip(Splitter::new(&chunk.text, true));
        let _ = games.try_for_each(|(number, text)| {
            visit(NumberedGame { text: Ok(text), number, row: None })
        });
        return;
    };
    let _ = rows.try_for_each(|GameRow { offset, number, pgn }| {
        let mut found = |text| visit(NumberedGame { text, number, row: Some(offset) });
        match &pgn {
            Ok(pgn) => Splitter::new(pgn, true).map(Ok).try_for_each(found),
            Err(bad) => found(Err(bad)),
        }
    });
}

pub(crate) fn count_games(text: &str) -> u64 {
    Splitter::new(text, true).count() as u64
}

/// The first game of a text, or else what is wrong with it.
pub(crate) fn parse_game(text: &str) -> Result<Game, Fault> {
    let chunk = Chunk::new(text.to_owned(), Place { file: "".into(), line: 1 }, Edge::More);
    let options = &Options::default();
    let conventions = &Conventions::default();
    let mut parser =
        Parser::new(ParseJob { chunk: &chunk, options, conventions, file: 0, room: 1 });
    let text = Splitter::new(text, true).next().ok_or(Cause::NotAGame)?;
    whole_game(&mut parser, &text, 1)
}

/// What is wrong with a game that was skipped, given its text.
pub(crate) fn why_skipped(text: &str) -> Option<String> {
    Some(parse_game(text).err()?.detail).filter(|detail| !detail.is_empty())
}

/// What the first games show about their writer. It reads no more of them than it needs.
pub(crate) fn survey(head: &Chunk, rows: Rows<'_>) -> CommentEvidence {
    let mut evidence = CommentEvidence::default();
    let mut replay = Replay::default();
    each_game(head, rows, |found| {
        if let Ok(text) = found.text
            && text.fault.is_none()
            && comment::may_hold_score(text.movetext())
            && text.movetext().contains('{')
            && replay.play(&text).is_ok()
        {
            let winner = text.marker.and_then(GameResult::from_marker).and_then(GameResult::winner);
            evidence.add(&scores::evidence(&replay, &text, winner));
        }
        if evidence.is_empty() || evidence.is_open() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    evidence
}

/// Delivers the labelled positions of each game in a chunk.
pub(crate) fn read_samples(
    job: ParseJob<'_>,
    rows: Rows<'_>,
    deliver: &mut dyn FnMut(Samples<'_>, Provenance),
) -> ReadStats {
    let mut parser = Parser::new(job);
    each_game(job.chunk, rows, |found| {
        if parser.stats.positions >= job.room || parser.stats.must_stop(job.options) {
            return ControlFlow::Break(());
        }
        parser.row = found.row;
        match found.text {
            Ok(text) => {
                if let Err(fault) = sample_game(&mut parser, &text, job, deliver) {
                    parser.skip(text.start, &fault);
                }
            }
            Err((fault, _)) => parser.skip(0, fault),
        }
        ControlFlow::Continue(())
    });
    parser.stats
}

fn sample_game(
    parser: &mut Parser<'_>,
    text: &GameText<'_>,
    job: ParseJob<'_>,
    deliver: &mut dyn FnMut(Samples<'_>, Provenance),
) -> Result<(), Fault> {
    let options = job.options;
    let by_results = options.labels == Labels::Results;
    parser.admit(text)?;
    // Most games of a dump end here, unplayed. A strict read checks their moves too.
    if !by_results && !options.strict && !comment::may_hold_score(text.movetext()) {
        return Err(Cause::UnscoredGame.into());
    }
    let mut result = parser.play(text, !by_results)?;
    if result.is_some() && text.tag("Termination").is_some_and(|how| !is_decided_on_board(&how)) {
        result = None;
        if by_results {
            return Err(Cause::NotDecidedOnBoard.into());
        }
        parser.skip(text.start, &Cause::NotDecidedOnBoard.into());
    }
    if by_results && result.is_none() {
        return Err(Cause::NoResult.into());
    }
    if !by_results && parser.replay.samples.iter().all(|sample| sample.score.is_none()) {
        return Err(Cause::UnscoredGame.into());
    }
    let provenance = parser.provenance(text);
    let Parser { stats, replay, .. } = parser;
    let room = usize::try_from(job.room - stats.positions).unwrap_or(usize::MAX);
    let samples = gather(&mut replay.samples, |sample| {
        sample.result = result;
        (by_results || sample.score.is_some()) && stats.keeps(sample, options)
    });
    let samples = &samples[..samples.len().min(room)];
    if samples.is_empty() || stats.must_stop(options) {
        return Ok(());
    }
    let tagged = text.tag("Labeller").or_else(|| text.tag("Annotator")).filter(|_| !by_results);
    if by_results {
        stats.notations.insert(Notation::Results);
    } else {
        // A game has one result, so only its last score for each side is compared with it.
        for sample in samples.iter().rev().take(2) {
            stats.plausibility.add_result(sample);
        }
        if let Some(name) = &tagged {
            stats.add_labeller(name);
        }
    }
    stats.plausibility.add_game(replay.identity);
    stats.games += 1;
    stats.positions += samples.len() as u64;
    let labeller = tagged.as_deref().or_else(|| stats.latest_notation?.labeller());
    deliver(Samples { game: replay.identity, labeller, positions: samples }, provenance);
    Ok(())
}

/// Whether the result of a game with this `Termination` tag says anything about its positions.
fn is_decided_on_board(termination: &str) -> bool {
    const ACCIDENTS: [&str; 12] = [
        "forfeit",
        "on time",
        "timeout",
        "outoftime",
        "abandon",
        "infraction",
        "illegal",
        "stalled",
        "disconnect",
        "crash",
        "death",
        "emergency",
    ];
    let termination = termination.to_lowercase();
    !ACCIDENTS.iter().any(|word| termination.contains(word))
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
pub(crate) fn read_entries(
    job: ParseJob<'_>,
    rows: Rows<'_>,
    deliver: &mut dyn FnMut(Entry, Verbatim),
) -> ReadStats {
    let mut parser = Parser::new(job);
    each_game(job.chunk, rows, |NumberedGame { text, number, row }| {
        if parser.stats.games >= job.room {
            return ControlFlow::Break(());
        }
        parser.row = row;
        let offset = row.or(text.as_ref().ok().map(|text| text.start)).unwrap_or(0);
        let entry = match text {
            Ok(text) => entry(&mut parser, &text, number),
            Err((fault, text)) => {
                parser.skip(0, fault);
                Entry::Skipped { text: text.clone(), place: parser.place(0), is_game: false }
            }
        };
        if parser.stats.must_stop(job.options) {
            return ControlFlow::Break(());
        }
        parser.stats.games += u64::from(matches!(entry, Entry::Game(_)));
        deliver(entry, Verbatim { encoding: job.chunk.encoding_at(offset), fields: Vec::new() });
        ControlFlow::Continue(())
    });
    parser.stats
}

fn entry(parser: &mut Parser<'_>, text: &GameText<'_>, number: u64) -> Entry {
    whole_game(parser, text, number).map_or_else(
        |fault| {
            parser.skip(text.start, &fault);
            Entry::Skipped {
                text: text.text.to_owned(),
                place: parser.place(text.start),
                is_game: true,
            }
        },
        Entry::Game,
    )
}

fn whole_game(parser: &mut Parser<'_>, text: &GameText<'_>, number: u64) -> Result<Game, Fault> {
    let place = parser.place(text.start);
    parser.admit(text)?;
    let result = parser.play(text, true)?;
    let replay = &parser.replay;
    Ok(Game {
        is_assembled: parser.row.is_some(),
        place,
        number,
        id: replay.identity,
        tags: text.tags().map(|(name, value)| (name.to_owned(), value.into_owned())).collect(),
        start: replay.samples[0].position.clone(),
        moves: replay.moves.clone(),
        scores: replay.samples.iter().map(|sample| sample.score).collect(),
        result,
        text: text.text.to_owned(),
        tags_end: text.tags_end,
        move_ends: replay.move_ends.clone(),
    })
}
