//! A finished game as PGN, in the notation of Cute Chess.

use std::time::SystemTime;

use elbowroom_games::input::{GameResult, PgnGame};
use shakmaty::Color;

use super::referee::{Ending, Finished, Offence};
use super::{Pace, Settings};
use crate::client::{Fault, Reply, Score};

pub(super) fn pgn(finished: &Finished, settings: &Settings, names: &[String; 2]) -> String {
    let Finished { number, game, replies, outcome, ending, .. } = finished;
    let mut comments = vec!["book".to_owned(); game.moves().len() - replies.len()];
    comments.extend(replies.iter().map(comment));
    if let Some(last) = comments.last_mut() {
        *last = format!("{last}, {}", epitaph(finished));
    }

    let mut pgn = PgnGame::new(game.start());
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    pgn.tag("Event", "Elbowroom match");
    pgn.tag("Date", &date(seconds / 86_400));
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
        Ending::Forfeit(_, Offence::Engine(Fault::IllegalMove(_))) => "rules infraction",
        Ending::Forfeit(..) => "abandoned",
    };
    pgn.tag("Termination", termination);
    for (&played, comment) in game.moves().iter().zip(&comments) {
        pgn.play(played);
        pgn.comment(comment);
    }
    pgn.finish(Some(outcome.winner().map_or(GameResult::Draw, GameResult::won_by)))
}

/// The mover's score before the move, its depth and its time. Mates are counted in plies.
fn comment(reply: &Reply) -> String {
    let time = format!("{:.3}s", reply.elapsed.as_secs_f64());
    let Some((score, depth)) = reply.score else { return time };
    let score = match score {
        Score::Centipawns(0) => "0.00".to_owned(),
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves) if moves > 0 => format!("+M{}", 2 * moves - 1),
        Score::Mate(moves) => format!("-M{}", -2 * moves),
    };
    format!("{score}/{depth} {time}")
}

fn epitaph(finished: &Finished) -> String {
    let cause = finished.ending.name();
    match finished.outcome.winner() {
        Some(winner) => format!("{} wins by {cause}", winner.fold_wb("White", "Black")),
        None => format!("Draw by {cause}"),
    }
}

/// The date that is `days` after the start of 1970.
fn date(mut days: u64) -> String {
    let (mut year, mut month) = (1970_u64, 1);
    loop {
        let leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = match month {
            2 => 28 + u64::from(leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return format!("{year}.{month:02}.{:02}", days + 1);
        }
        days -= length;
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use shakmaty::{Chess, Position};

    use super::*;

    #[test]
    fn comments_count_mates_in_plies() {
        let best = Chess::new().legal_moves()[0];
        let elapsed = Duration::from_millis(500);
        let text = |score| comment(&Reply { best, score: Some((score, 12)), elapsed });
        assert_eq!(text(Score::Centipawns(31)), "+0.31/12 0.500s");
        assert_eq!(text(Score::Mate(2)), "+M3/12 0.500s");
        assert_eq!(text(Score::Mate(-2)), "-M4/12 0.500s");
    }

    #[test]
    fn dates_know_leap_years() {
        assert_eq!(date(0), "1970.01.01");
        assert_eq!(date(11_016), "2000.02.29");
        assert_eq!(date(20_088), "2024.12.31");
    }
}
