//! One hit: its position, its words and its PGN. None of them is made until it is asked for.
//!
//! | Its fields in JSON | Meaning |
//! |---|---|
//! | `kind` | a motif's name, or `square`, `pin`, `piece`, `worth`, `material` or `game` |
//! | `square`, `side` | the square that the query names, or that of the piece it names, and the side that has it. A term with neither has the king's |
//! | `squares`, `arrows` | all the squares that make it, and the lines that show it |
//! | `degree`, `grade` | a motif is `definite` if it has no degree, else `clear`, or `marked` from 0.8 |
//! | `term`, `reason` | in words |
//! | `fen`, `after`, `ply` | the position shown |
//! | `first_ply`, `last_ply`, `plies`, `exploited_by` | the episode |
//! | `file`, `line`, `game`, `white`, `black`, `event`, `site`, `date`, `result` | the game |
//!
//! Of a game of more than 1,000 plies, its PGN has only the 50 on either side of the hit.

use std::sync::{Arc, OnceLock};

use elbowroom_games::pgn::PgnWriter;
use elbowroom_games::{Game, Verbatim};
use elbowroom_pages::diagram::{Diagram, Hue};
use elbowroom_rules::{after, fen, numbered};
use serde_json::{Value, json};
use shakmaty::{Chess, Color, Square};

use super::episode::Episode;

/// A position is kept every so many plies, so that no hit replays a long game from its start.
const CHECKPOINT_PLIES: usize = 64;

/// A game of more plies than this is not written whole for each of its hits, only so many plies on
/// either side of the hit.
const LONGEST_WHOLE_GAME: usize = 1000;
const EXCERPT_PLIES: usize = 50;

/// A game that has hits.
#[derive(Debug)]
pub(crate) struct SourceGame {
    pub(crate) game: Game,
    verbatim: Verbatim,
    checkpoints: OnceLock<Vec<Chess>>,
}

impl SourceGame {
    pub(crate) fn new(game: Game, verbatim: Verbatim) -> Arc<Self> {
        Arc::new(Self { game, verbatim, checkpoints: OnceLock::new() })
    }

    fn position_at(&self, ply: usize) -> Chess {
        let checkpoints = self
            .checkpoints
            .get_or_init(|| self.game.positions().step_by(CHECKPOINT_PLIES).collect());
        let moves = &self.game.moves[ply - ply % CHECKPOINT_PLIES..ply];
        moves.iter().fold(checkpoints[ply / CHECKPOINT_PLIES].clone(), |now, &mv| after(&now, mv))
    }
}

/// One episode in one game: what the query asks for, for as long as it lasts.
#[derive(Clone, Debug)]
pub struct Hit {
    pub(super) record: Arc<SourceGame>,
    pub(super) episode: Episode,
    pub(super) merit: f64,
}

impl Hit {
    /// The game.
    pub fn game(&self) -> &Game {
        &self.record.game
    }

    /// The side that has it.
    pub fn side(&self) -> Color {
        self.episode.side
    }

    /// The square that the query names, or that of the piece that it names.
    pub fn square(&self) -> Square {
        self.episode.finding.instance.square
    }

    /// `square`, `pin`, `piece`, `worth`, `material`, `game`, or the name of a motif.
    pub fn kind(&self) -> &'static str {
        self.episode.finding.kind()
    }

    /// The name of the grade at the peak.
    pub fn grade(&self) -> &'static str {
        self.episode.finding.grade()
    }

    /// The episode's greatest degree.
    pub fn degree(&self) -> f64 {
        self.episode.finding.instance.degree
    }

    pub(crate) fn merit(&self) -> f64 {
        self.merit
    }

    pub(crate) fn is_exploited(&self) -> bool {
        self.episode.exploited.is_some()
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
        self.record.position_at(self.episode.peak)
    }

    /// The move that leads to the peak, as "12... Nf6", unless the game starts there.
    pub fn after(&self) -> Option<String> {
        self.episode.peak.checked_sub(1).map(|ply| self.move_from(ply))
    }

    /// The move with which it was exploited during the episode, if it was.
    pub fn exploited_by(&self) -> Option<String> {
        self.episode.exploited.map(|ply| self.move_from(ply))
    }

    /// The finding at the peak, in words.
    pub fn reason(&self) -> String {
        let Episode { side, finding, board, context, .. } = &self.episode;
        let mut sentences = vec![finding.reason(board, *side)];
        sentences.extend(context.iter().map(|(side, finding)| finding.reason(board, *side)));
        sentences.join(" ")
    }

    /// The players, the event, the date and the result, as far as they are known.
    pub fn heading(&self) -> String {
        let tag =
            |name| self.game().tag(name).filter(|tag| !tag.starts_with('?') && !tag.is_empty());
        let [white, black] = ["White", "Black"].map(|side| tag(side).unwrap_or("?"));
        let mut parts = vec![format!("{white} - {black}")];
        parts.extend(tag("Event").map(str::to_owned));
        parts.extend(tag("Date").map(|date| date.replace(".??", "")));
        parts.extend(self.game().result.map(|result| result.to_string()));
        parts.join(", ")
    }

    /// What was found, when, and for how long, in one line.
    pub fn summary(&self) -> String {
        let when = self.after().map_or("at the start".to_owned(), |mv| format!("after {mv}"));
        let unit = if self.plies() == 1 { "ply" } else { "plies" };
        let plies = self.plies();
        let sequel = self.exploited_by().map_or(String::new(), |mv| format!("; exploited by {mv}"));
        format!("{} {when}; holds for {plies} {unit}{sequel}", self.title())
    }

    /// The finding, its position and its game's tags.
    pub fn to_json(&self) -> Value {
        let game = self.game();
        let (first_ply, last_ply) = self.span();
        let members = self.episode.finding.instance.members.into_iter();
        let arrows = self.arrows().into_iter();
        json!({
            "kind": self.kind(),
            "square": self.square().to_string(),
            "side": self.side().to_string(),
            "grade": self.grade(),
            "degree": self.degree(),
            "reason": self.reason(),
            "term": self.title(),
            "squares": members.map(|square| square.to_string()).collect::<Value>(),
            "arrows": arrows.map(|(from, to)| json!([from.to_string(), to.to_string()])).collect::<Value>(),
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

    /// The board at the peak, with the finding marked.
    pub fn diagram(&self) -> Diagram {
        let instance = self.episode.finding.instance;
        let mut diagram = Diagram::new(&self.episode.board);
        for square in instance.members {
            diagram.fill(square, Hue::Orange, 0.55);
        }
        for square in self.episode.context.iter().flat_map(|(_, finding)| finding.instance.members)
        {
            diagram.fill(square, Hue::Sky, 0.55);
        }
        for square in instance.others {
            diagram.ring(square, Hue::Blue);
        }
        for (from, to) in self.arrows() {
            diagram.arrow(from, to, Hue::Blue);
        }
        diagram
    }

    /// What a page shows of it.
    pub(crate) fn card(&self) -> Value {
        json!({
            "diagram": self.diagram().to_svg(),
            "heading": self.heading(),
            "summary": self.summary(),
            "reason": self.reason(),
            "place": self.game().place.to_string(),
            "site": self.game().tag("Site").filter(|site| *site != "?"),
            "fen": fen(&self.position()),
        })
    }

    /// The game's tags and main line, with the reason, marked squares and arrows at the peak. With
    /// `from_peak`, the game starts there. Of a game of more than 1,000 plies, only the 50 on either
    /// side of the peak are written, with a comment that says so.
    pub fn to_pgn(&self, from_peak: bool) -> String {
        let game = self.game();
        let peak = self.episode.peak;
        let reach =
            if game.moves.len() > LONGEST_WHOLE_GAME { EXCERPT_PLIES } else { LONGEST_WHOLE_GAME };
        let start = if from_peak { peak } else { peak.saturating_sub(reach) };
        let end = game.moves.len().min(peak + reach);
        let mut pgn = PgnWriter::new(&self.record.position_at(start));
        // The writer states the start itself, and the length may have changed.
        let stale = ["FEN", "SetUp", "Variant", "PlyCount"];
        for (name, value) in game.tags.iter().filter(|tag| !stale.contains(&tag.0.as_str())) {
            pgn.tag(name, value);
        }
        let title = format!("{}, degree {:.3}", self.title(), self.degree());
        pgn.tag("Finding", &title);
        game.moves[start..peak].iter().for_each(|&mv| pgn.play(mv));
        pgn.comment(&format!("{} {title}. {}", self.marks(), self.reason()));
        game.moves[peak..end].iter().for_each(|&mv| pgn.play(mv));
        if reach == EXCERPT_PLIES {
            pgn.comment(&format!("An excerpt from a game of {} plies.", game.moves.len()));
        }
        pgn.finish(game.result)
    }

    /// The same, in the encoding that the game came in, so that names come back as they were.
    pub fn to_pgn_bytes(&self, from_peak: bool) -> Vec<u8> {
        self.record.verbatim.encode(&self.to_pgn(from_peak)).into_owned()
    }

    /// The squares and arrows, as the commands that boards read in a comment.
    fn marks(&self) -> String {
        let members = self.episode.finding.instance.members;
        let squares: Vec<_> = members.into_iter().map(|square| format!("R{square}")).collect();
        let arrows: Vec<_> =
            self.arrows().iter().map(|(from, to)| format!("R{from}{to}")).collect();
        let arrows =
            if arrows.is_empty() { String::new() } else { format!(" [%cal {}]", arrows.join(",")) };
        format!("[%csl {}]{arrows}", squares.join(","))
    }

    fn arrows(&self) -> Vec<(Square, Square)> {
        self.episode.finding.arrows(&self.episode.board, self.side())
    }

    fn title(&self) -> String {
        self.episode.finding.title(&self.episode.board)
    }

    fn move_from(&self, ply: usize) -> String {
        numbered(&self.record.position_at(ply), &self.game().moves[ply..=ply])
    }
}
