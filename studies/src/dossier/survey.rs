//! What one game tells of a player.

use std::sync::Arc;

use elbowroom_games::{Game, GameResult};
use elbowroom_rules::side_name;
use shakmaty::Color;

use super::comparison::Marks;
use crate::find::{Hit, Search, SourceGame};
use crate::names;

/// What a player may concede, and the query that finds it. An asset or a tactic is conceded by the
/// side that it tells against.
pub(super) const WEAKNESSES: [(&str, &str); 26] = [
    ("isolated pawn", "isolated pawn"),
    ("isolated queen's pawn", "isolated queen's pawn"),
    ("doubled pawns", "doubled pawns"),
    ("backward pawn", "backward pawn"),
    ("hanging pawns", "hanging pawns"),
    ("passed pawn allowed", "passed pawn"),
    ("bad bishop", "bad bishop"),
    ("shut-in piece", "shut-in piece"),
    ("trapped piece", "very trapped piece"),
    ("bishop pair allowed", "bishop pair"),
    ("outpost allowed", "occupied outpost"),
    ("rook on the seventh allowed", "rook on the seventh"),
    ("hole", "hole for a knight or bishop on the fifth or sixth rank"),
    ("weak file", "weak file"),
    ("weak diagonal", "weak diagonal"),
    ("weak colour complex", "weak colour complex"),
    ("weak back rank", "weak back rank"),
    ("exposed king", "exposed king"),
    ("uncastled king", "uncastled king"),
    ("loose piece", "loose piece"),
    ("hanging piece", "hanging piece"),
    ("overloaded piece", "overloaded piece"),
    ("pin", "pin on a minor or major piece"),
    ("fork", "fork"),
    ("skewer", "skewer"),
    ("discovered attack", "discovered attack"),
];

/// A weakness counts if it holds for this many plies, is exploited, or is there at the end. A
/// tactic always counts.
pub(super) const LASTING_PLIES: usize = 4;

/// The side that the player had, and whether the tag is their whole name.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub(super) side: Color,
    pub(super) is_exact: bool,
}

/// The name fits both players equally well.
pub(super) struct BothSides;

impl Seat {
    pub(super) fn of(player: &str, game: &Game) -> Result<Option<Self>, BothSides> {
        let player = names::fold(player);
        let [white, black] = [Color::White, Color::Black].map(|side| {
            let name = names::fold(game.tag(side_name(side))?);
            let mut words = player.split([' ', ',']);
            words.all(|word| name.contains(word)).then_some(name == player)
        });
        match white.max(black) {
            None => Ok(None),
            Some(_) if white == black => Err(BothSides),
            Some(is_exact) => Ok(Some(Self { side: Color::from_white(white > black), is_exact })),
        }
    }
}

/// One search for each of [`WEAKNESSES`].
pub(super) struct Survey {
    pub(super) searches: Vec<Search>,
}

pub(super) struct Surveyed {
    pub(super) name: String,
    pub(super) marks: Marks,
    /// The player's: 1, ½ or 0.
    pub(super) points: Option<f64>,
    /// For each weakness, the best hit that the player conceded, and the best that they exploited.
    pub(super) best: Vec<[Option<Hit>; 2]>,
}

impl Survey {
    pub(super) fn new() -> Self {
        let search =
            |(_, query): &(_, &str)| Search::new(query.parse().expect("the queries are tested"));
        Self { searches: WEAKNESSES.iter().map(search).collect() }
    }

    pub(super) fn game(&self, record: &Arc<SourceGame>, player: Color) -> Surveyed {
        let game = &record.game;
        let end = record.game.moves.len();
        let name = game.tag(side_name(player)).unwrap_or_default().trim().to_owned();
        let points = game.result.map(|result| match result {
            GameResult::Draw => 0.5,
            won => f64::from((won == GameResult::WhiteWins) == player.is_white()),
        });
        let mut marks = Marks::new(player);
        let mut best = Vec::new();
        for (index, search) in self.searches.iter().enumerate() {
            let mut hits = search.hits(record, &Color::ALL);
            hits.retain(|hit| {
                hit.plies() >= LASTING_PLIES
                    || hit.is_exploited()
                    || hit.span().1 == end
                    || search.query.is_tactic()
            });
            let defender = |hit: &Hit| hit.side() ^ !search.query.is_weakness();
            for hit in &hits {
                marks.set(index, defender(hit), hit.is_exploited());
            }
            hits.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            let conceded = hits.iter().find(|hit| defender(hit) == player);
            let exploited = hits.iter().find(|hit| defender(hit) != player && hit.is_exploited());
            best.push([conceded.cloned(), exploited.cloned()]);
        }
        Surveyed { name, marks, points, best }
    }
}
