//! One hit: its position, its words and its PGN. None of them is made until it is asked for.

use std::sync::Arc;

use elbowroom_games::input::{Game, PgnGame};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Position, Square};

use super::episode::Episode;
use super::query::Finding;

/// One episode in one game: a weak square or a pin, for as long as it lasts.
#[derive(Clone, Debug)]
pub struct Hit {
    game: Arc<Game>,
    episode: Episode,
}

impl Hit {
    pub(super) fn new(game: Arc<Game>, episode: Episode) -> Self {
        Self { game, episode }
    }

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

    /// The game's tags and main line, with the reason, a marked square and an arrow at the peak.
    /// With `from_peak`, the game starts there.
    pub fn to_pgn(&self, from_peak: bool) -> String {
        let (before, after) = self.game.moves.split_at(self.episode.peak);
        let start = if from_peak { self.position() } else { self.game.start.clone() };
        let mut pgn = PgnGame::new(&start);
        // The writer states the start itself, and the length may have changed.
        let stale = ["FEN", "SetUp", "Variant", "PlyCount"];
        for (name, value) in self.game.tags.iter().filter(|tag| !stale.contains(&tag.0.as_str())) {
            pgn.tag(name, value);
        }
        let (grade, kind, square, degree) =
            (self.grade(), self.kind(), self.square(), self.degree());
        let title = format!("{grade} {kind} on {square}, degree {degree:.3}");
        pgn.tag("Finding", &title);
        if !from_peak {
            for &played in before {
                pgn.play(played);
            }
        }
        let (from, to) = match self.episode.finding {
            Finding::Square(found) => (found.attacker, found.square),
            Finding::Pin(pin) => (pin.attacker, pin.behind),
        };
        pgn.comment(&format!("[%csl R{square}] [%cal R{from}{to}] {title}. {}", self.reason()));
        for &played in after {
            pgn.play(played);
        }
        pgn.finish(self.game.result)
    }

    fn position_at(&self, ply: usize) -> Chess {
        let mut position = self.game.start.clone();
        for &played in &self.game.moves[..ply] {
            position.play_unchecked(played);
        }
        position
    }

    fn move_from(&self, ply: usize) -> String {
        let position = self.position_at(ply);
        let (number, dots) = (position.fullmoves(), position.turn().fold_wb(".", "..."));
        format!("{number}{dots} {}", SanPlus::from_move(position, self.game.moves[ply]))
    }
}
