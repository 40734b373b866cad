//! Reviews as one page that opens offline.

use elbowroom_games::Game;
use elbowroom_pages::chart::Chart;
use elbowroom_pages::diagram::{Diagram, Hue};
use elbowroom_pages::{PageError, page};
use elbowroom_rules::{after, side_name};
use elbowroom_studies::timeline::{moves_played, occasion, title};
use serde_json::{Value, json};
use shakmaty::{Move, Position};

use super::{Judgement, MoveReview, Review};

/// Each game's graph and moves, and a diagram of each marked move.
///
/// # Errors
/// When a chart or the template cannot be drawn.
pub fn to_html(games: &[(Game, Review)], annotator: &str) -> Result<String, PageError> {
    let heading = match games {
        [(game, _)] => title(game),
        _ => format!("A review of {} games", games.len()),
    };
    let games = games.iter().map(|(game, review)| section(game, review));
    let context = json!({ "annotator": annotator, "games": games.collect::<Result<Value, _>>()? });
    page::render(&heading, include_str!("page.html"), context)
}

fn section(game: &Game, review: &Review) -> Result<Value, PageError> {
    let token = |mv: &MoveReview| {
        let symbol = mv.judgement.map_or("", Judgement::symbol);
        let is_numbered = mv.side.is_white() || mv.ply == 1;
        let text = if is_numbered { mv.marked() } else { format!("{}{symbol}", mv.san) };
        json!({ "ply": mv.ply, "text": text.replace(' ', "\u{a0}"), "marked": mv.judgement.is_some() })
    };
    Ok(json!({
        "title": title(game),
        "occasion": occasion(game),
        "white": review.white,
        "black": review.black,
        "graph": graph(review).to_html()?,
        "moves": review.moves.iter().map(token).collect::<Value>(),
        "marks": review.moves.iter().filter_map(mark).collect::<Value>(),
    }))
}

fn graph(review: &Review) -> Chart {
    let points = |keep: &dyn Fn(&MoveReview) -> bool| {
        let point = |mv: &MoveReview| (moves_played(&mv.position()) + 0.5, 100.0 * mv.win);
        review.moves.iter().filter(|mv| keep(mv)).map(point).collect()
    };
    Chart::new("Move", "White's winning chances (%)")
        .including_y(0.0)
        .including_y(100.0)
        .line("", Hue::Blue, points(&|_| true))
        .dots(
            "A mistake or a blunder",
            Hue::Red,
            points(&|mv| mv.judgement >= Some(Judgement::Mistake)),
        )
}

/// A marked move with its diagram, for a template.
pub(super) fn mark(mv: &MoveReview) -> Option<Value> {
    let judgement = mv.judgement?;
    let played = *mv.played_moves().first()?;
    let best = *mv.best_moves().first()?;
    let mut diagram = Diagram::new(after(&mv.position(), played).board());
    diagram.title(&format!("After {}", mv.marked())).seen_from(mv.side);
    let mut arrow = |step: Move, side, hue, label: &str, text: &str| {
        let to = step.castling_side().map_or(step.to(), |wing| wing.king_to(side));
        diagram.arrow(step.from().unwrap_or(to), to, hue).tag(to, label);
        diagram.legend(hue, &format!("{label}  {text}"));
    };
    arrow(best, mv.side, Hue::Blue, "!", &format!("Better was {}", mv.best));
    arrow(played, mv.side, Hue::Red, judgement.symbol(), &format!("{} was played", mv.san));
    for square in mv.marked_squares() {
        diagram.ring(square, Hue::Orange);
    }
    Some(json!({
        "ply": mv.ply,
        "board": diagram.to_svg(),
        "move": mv.marked(),
        "judgement": judgement.title(),
        "reason": mv.reason,
        "side": side_name(mv.side),
        "fall": mv.fall(),
        "played": mv.played_text(),
        "best": mv.best_text(),
    }))
}
