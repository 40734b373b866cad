//! Gives each score in a game's comments to the position that it is of.

use shakmaty::{Color, Position};

use super::comment::Remark;
use super::replay::{PlacedRemark, Replay};
use super::split::GameText;
use crate::fault::{Cause, Fault, excerpt};
use crate::labels::conventions::{CommentEvidence, Reading};
use crate::labels::notation::Notation;
use crate::options::Side;
use crate::parsing::job::ParseJob;
use crate::parsing::stats::ReadStats;
use crate::record::sample::{Sample, Score};

/// What the comments of a game that has been played show about their writer.
pub(crate) fn evidence(
    replay: &Replay,
    text: &GameText<'_>,
    winner: Option<Color>,
) -> CommentEvidence {
    let scores = replay.remarks.iter().filter_map(|placed| match placed.remark {
        Remark::Score(form, written) => Some((form, written, placed.moves)),
        _ => None,
    });
    let first_mover = replay.samples[0].position.turn();
    let site = text.tag("Site");
    CommentEvidence::of_game(
        scores,
        replay.moves.len(),
        first_mover,
        winner,
        &site.unwrap_or_default(),
    )
}

/// Fills in the scores of the replay's samples, and returns what it left out.
pub(crate) fn place(
    replay: &mut Replay,
    text: &GameText<'_>,
    job: ParseJob<'_>,
    stats: &mut ReadStats,
) -> Vec<Fault> {
    let conventions = job.conventions.comments.conventions(&evidence(replay, text, None));
    let mut faults = Vec::new();
    let mut unread = Vec::new();
    let mut last_notation = None;
    let mut turned_to = None;
    let mut settle = |index: usize, notation: Notation, written, side: Side, offset| {
        let sample = replay.samples.get_mut(index).filter(|sample| sample.score.is_none())?;
        if last_notation.replace(notation) != Some(notation) {
            stats.notations.insert(notation);
            turned_to = turned_to.or(Some(side).filter(|&side| side != notation.side()));
        }
        match stats.settle(written, &sample.position, side, job.options) {
            Ok(score) => sample.score = Some(score),
            Err(fault) => return Some(Fault { offset, ..fault }),
        }
        None
    };

    for remarks in replay.remarks.chunk_by(|one, next| one.moves == next.moves) {
        let unread_before = unread.len();
        let mut is_scored = false;
        for PlacedRemark { remark, moves, span } in remarks {
            let reading = match *remark {
                Remark::Score(form, written) => conventions.read(form, written),
                Remark::Book if !conventions.has_eval => Reading::Book,
                Remark::Lookalike if !conventions.has_eval => Reading::Unread,
                Remark::Unreadable(ref text) => {
                    faults.push(Fault::new(
                        Cause::BadScore,
                        span.start,
                        format!("{text} is not a score"),
                    ));
                    continue;
                }
                _ => continue,
            };
            match reading {
                Reading::Score { notation, written, side, is_before_move } => {
                    is_scored = true;
                    if let Some(index) = moves.checked_sub(is_before_move.into()) {
                        faults.extend(settle(index, notation, written, side, span.start));
                    }
                }
                Reading::Book => faults.push(Cause::BookMove.into()),
                Reading::Unread => unread.push(span.clone()),
                Reading::Outranked => {}
            }
        }
        // Beside a score that was read, such a comment is talk about it.
        if is_scored {
            unread.truncate(unread_before);
        }
    }
    faults.extend(unread.into_iter().map(|span| {
        let detail = format!(
            "{} may hold a score, in no notation of this file",
            excerpt(&text.text[span.clone()])
        );
        Fault::new(Cause::UnreadScore, span.start, detail)
    }));
    // A profile fills in where the moves have no scores of their own.
    for PlacedRemark { remark, span, .. } in replay.remarks.iter().filter(|_| !conventions.has_eval)
    {
        let Remark::Profile { first, scores } = remark else { continue };
        for (index, written) in (*first..).zip(scores) {
            if let Some(written) = *written {
                faults.extend(settle(
                    index,
                    Notation::ChessBaseProfile,
                    written,
                    Side::White,
                    span.start,
                ));
            }
        }
    }
    stats.latest_notation = last_notation;
    if turned_to.is_some() && job.options.side.is_none() {
        stats.games_turned += 1;
        stats.turned_to = stats.turned_to.or(turned_to);
    }
    // Some engines count down to a mate in none while it is still a move away.
    for Sample { score, position, .. } in &mut replay.samples {
        if let Some(Score::Mate { moves: moves @ 0, .. }) = score
            && !position.is_checkmate()
        {
            *moves = 1;
        }
    }
    faults
}
