//! One hit: its position, its words and its PGN. None of them is made until it is asked for.

use std::sync::Arc;

use elbowroom_games::input::{Game, PgnGame, fen};
use elbowroom_rules::{after, numbered};
use serde_json::{Value, json};
use shakmaty::{Chess, Color, Position, Square};

use super::episode::Episode;
use super::query::Finding;

/// One episode in one game: a weak square or a pin, for as long as it lasts.
#[derive(Clone, Debug)]
pub struct Hit {
    pub(super) game: Arc<Game>,
    pub(super) episode: Episode,
}

impl Hit {
    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The side that has the weakness.
    pub fn side(&self) -> Color {
        self.episode.finding.place().0
    }

    /// The weak square, or the pinned piece's.
    pub fn square(&self) -> Square {
        self.episode.finding.place().1
    }

    /// `square` or `pin`.
    pub fn kind(&self) -> &'static str {
        match self.episode.finding {
            Finding::Square(_) => "square",
            Finding::Pin(_) => "pin",
        }
    }

    /// The name of the grade at the peak.
    pub fn grade(&self) -> &'static str {
        match self.episode.finding {
            Finding::Square(found) => found.grade().name(),
            Finding::Pin(pin) => pin.grade.name(),
        }
    }

    /// The episode's greatest degree.
    pub fn degree(&self) -> f64 {
        self.episode.finding.degree()
    }

    /// How many of the game's moves lead to the peak: the first position with that degree.
    pub fn ply(&self) -> usize {
        self.episode.peak
    }

    /// The plies of the episode's first and last positions.
    pub fn span(&self) -> (usize, usize) {
        (self.episode.first, self.episode.last)
    }

    /// In how many positions the finding holds.
    pub fn plies(&self) -> usize {
        self.episode.plies
    }

    /// The position at the peak.
    pub fn position(&self) -> Chess {
        self.position_at(self.episode.peak)
    }

    /// The move that leads to the peak, as "12... Nf6", unless the game starts there.
    pub fn after(&self) -> Option<String> {
        self.episode.peak.checked_sub(1).map(|ply| self.move_from(ply))
    }

    /// The move with which the attacker played to the square during the episode, if it did.
    pub fn exploited_by(&self) -> Option<String> {
        self.episode.exploited.map(|ply| self.move_from(ply))
    }

    /// The finding at the peak, in words.
    pub fn reason(&self) -> String {
        let position = self.position();
        match self.episode.finding {
            Finding::Square(found) => found.reason(position.board()),
            Finding::Pin(pin) => pin.reason(position.board()),
        }
    }

    /// The players, the event, the date and the result, as far as they are known.
    pub fn heading(&self) -> String {
        let tag = |name| self.game.tag(name).filter(|tag| !tag.starts_with('?') && !tag.is_empty());
        let [white, black] = ["White", "Black"].map(|side| tag(side).unwrap_or("?"));
        let mut parts = vec![format!("{white} - {black}")];
        parts.extend(tag("Event").map(str::to_owned));
        parts.extend(tag("Date").map(|date| date.replace(".??", "")));
        parts.extend(self.game.result.map(|result| result.to_string()));
        parts.join(", ")
    }

    /// What was found, when, and for how long, in one line.
    pub fn summary(&self) -> String {
        let when = self.after().map_or("at the start".to_owned(), |mv| format!("after {mv}"));
        let (plies, unit) = (self.plies(), if self.plies() == 1 { "ply" } else { "plies" });
        let sequel = self.exploited_by().map_or(String::new(), |mv| format!("; exploited by {mv}"));
        format!("{} {when}; holds for {plies} {unit}{sequel}", self.title())
    }

    /// The finding, its position and its game's tags.
    pub fn to_json(&self) -> Value {
        let (game, (first_ply, last_ply)) = (self.game(), self.span());
        json!({
            "kind": self.kind(),
            "square": self.square().to_string(),
            "side": self.side().to_string(),
            "grade": self.grade(),
            "degree": self.degree(),
            "reason": self.reason(),
            "fen": fen(&self.position()),
            "after": self.after(),
            "ply": self.ply(),
            "first_ply": first_ply,
            "last_ply": last_ply,
            "plies": self.plies(),
            "exploited_by": self.exploited_by(),
            "file": &*game.place.file,
            "line": game.place.line,
            "game": game.number,
            "white": game.tag("White"),
            "black": game.tag("Black"),
            "event": game.tag("Event"),
            "site": game.tag("Site"),
            "date": game.tag("Date"),
            "result": game.result.map(|result| result.to_string()),
        })
    }

    /// The game's tags and main line, with the reason, a marked square and an arrow at the peak.
    /// With `from_peak`, the game starts there.
    pub fn to_pgn(&self, from_peak: bool) -> String {
        let (before, later) = self.game.moves.split_at(self.episode.peak);
        let start = if from_peak { self.position() } else { self.game.start.clone() };
        let mut pgn = PgnGame::new(&start);
        // The writer states the start itself, and the length may have changed.
        let stale = ["FEN", "SetUp", "Variant", "PlyCount"];
        for (name, value) in self.game.tags.iter().filter(|tag| !stale.contains(&tag.0.as_str())) {
            pgn.tag(name, value);
        }
        let (square, title) =
            (self.square(), format!("{}, degree {:.3}", self.title(), self.degree()));
        pgn.tag("Finding", &title);
        if !from_peak {
            for &mv in before {
                pgn.play(mv);
            }
        }
        let (from, to) = match self.episode.finding {
            Finding::Square(found) => (found.attacker, found.square),
            Finding::Pin(pin) => (pin.attacker, pin.behind),
        };
        pgn.comment(&format!("[%csl R{square}] [%cal R{from}{to}] {title}. {}", self.reason()));
        for &mv in later {
            pgn.play(mv);
        }
        pgn.finish(self.game.result)
    }

    fn title(&self) -> String {
        format!("{} {} on {}", self.grade(), self.kind(), self.square())
    }

    fn position_at(&self, ply: usize) -> Chess {
        self.game.moves[..ply].iter().fold(self.game.start.clone(), |now, &mv| after(&now, mv))
    }

    fn move_from(&self, ply: usize) -> String {
        numbered(&self.position_at(ply), &self.game.moves[ply..=ply])
    }
}
