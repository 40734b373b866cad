//! A finished game as PGN, in the notation of Cute Chess.

use std::time::SystemTime;

use chrono::DateTime;
use elbowroom_games::pgn::PgnWriter;
use elbowroom_games::{GameResult, Score};
use shakmaty::{Color, Position};

use super::referee::{Ending, Finished, Offence};
use super::{Pace, Settings};
use crate::client::{EngineFault, Reply};

pub(super) fn pgn(finished: &Finished, settings: &Settings, names: &[String; 2]) -> String {
    let Finished { number, game, replies, outcome, ending, .. } = finished;
    let mut comments = vec!["book".to_owned(); game.moves().len() - replies.len()];
    let mover = |ply: usize| game.start().turn() ^ (ply % 2 == 1);
    comments.extend((comments.len()..).zip(replies).map(|(ply, reply)| comment(reply, mover(ply))));
    if let Some(last) = comments.last_mut() {
        *last = format!("{last}, {}", result_comment(finished));
    }

    let mut pgn = PgnWriter::new(game.start());
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    pgn.tag("Event", "Elbowroom match");
    pgn.tag("Date", &date(seconds));
    pgn.tag("Round", &number.to_string());
    if game.is_chess960() {
        pgn.tag("Variant", "Chess960");
    }
    let controls = settings.sides.each_ref().map(|side| match side.pace {
        Pace::Timed(control) => control.to_string(),
        Pace::Fixed(_) => "-".to_owned(),
    });
    for (colour, tag) in [(Color::White, "White"), (Color::Black, "Black")] {
        let side = finished.side_of(colour);
        pgn.tag(tag, &names[side]);
        let prefix = if controls[0] == controls[1] { "" } else { tag };
        pgn.tag(&format!("{prefix}TimeControl"), &controls[side]);
    }
    let termination = match ending {
        Ending::Rule(_) => "normal",
        Ending::Adjudication => "adjudication",
        Ending::Forfeit(_, Offence::Flag(_)) => "time forfeit",
        Ending::Forfeit(_, Offence::Engine(EngineFault::IllegalMove(_))) => "rules infraction",
        Ending::Forfeit(..) => "abandoned",
    };
    pgn.tag("Termination", termination);
    for (&mv, comment) in game.moves().iter().zip(&comments) {
        pgn.play(mv);
        pgn.comment(comment);
    }
    pgn.finish(Some(GameResult::from(*outcome)))
}

/// The mover's score before the move, its depth and its time. Mates are counted in plies.
fn comment(reply: &Reply, mover: Color) -> String {
    let time = format!("{:.3}s", reply.elapsed.as_secs_f64());
    let score = match reply.score {
        None => return time,
        Some(Score::Centipawns(0)) => "0.00".to_owned(),
        Some(Score::Centipawns(cp)) => format!("{:+.2}", f64::from(mover.fold_wb(cp, -cp)) / 100.0),
        Some(Score::Mate { winner, moves }) if winner == mover => format!("+M{}", 2 * moves - 1),
        Some(Score::Mate { moves, .. }) => format!("-M{}", 2 * moves),
    };
    format!("{score}/{} {time}", reply.depth)
}

fn result_comment(finished: &Finished) -> String {
    let cause = finished.ending.name();
    match finished.outcome.winner() {
        Some(winner) => format!("{} wins by {cause}", winner.fold_wb("White", "Black")),
        None => format!("Draw by {cause}"),
    }
}

fn date(unix_seconds: u64) -> String {
    let time = DateTime::from_timestamp(unix_seconds as i64, 0).unwrap_or_default();
    time.date_naive().to_string().replace('-', ".")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use shakmaty::Chess;

    use super::*;

    #[test]
    fn comments_count_mates_in_plies() {
        let best = Chess::new().legal_moves()[0];
        let elapsed = Duration::from_millis(500);
        let text =
            |score| comment(&Reply { best, score: Some(score), depth: 12, elapsed }, Color::Black);
        assert_eq!(text(Score::Centipawns(-31)), "+0.31/12 0.500s");
        assert_eq!(text(Score::Mate { winner: Color::Black, moves: 2 }), "+M3/12 0.500s");
        assert_eq!(text(Score::Mate { winner: Color::White, moves: 2 }), "-M4/12 0.500s");
    }

    #[test]
    fn dates_know_leap_years() {
        assert_eq!(date(0), "1970.01.01");
        assert_eq!(date(11_016 * 86_400), "2000.02.29");
        assert_eq!(date(20_088 * 86_400), "2024.12.31");
    }
}
