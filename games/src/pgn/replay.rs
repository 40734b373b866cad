//! Plays a game's main line as pgn-reader parses it, and collects the scores in its comments.

use std::ops::{ControlFlow, Range};

use elbowroom_rules::read_fen;
use pgn_reader::{RawComment, SanPlus, Skip, Visitor};
use shakmaty::san::{San, SanError};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position, Role, Square};

use super::comment::{self, Remark};
use super::cursor::Cursor;
use super::lexer::{MainLine, Token, Tokens};
use super::split::GameText;
use crate::fault::{Cause, Fault, excerpt};
use crate::limits;
use crate::record::sample::{GameResult, Identity, Sample};

/// A game that has been played through. Its buffers serve one game after another.
#[derive(Default)]
pub(crate) struct Replay {
    /// The start, then the position after each move. The labels are left for the caller to fill.
    pub(crate) samples: Vec<Sample>,
    pub(crate) moves: Vec<Move>,
    /// The offset in the game's text just after each move.
    pub(crate) move_ends: Vec<usize>,
    /// Where the null move is that ended the line.
    pub(crate) null_move: Option<usize>,
    /// Where a last move is that only shows the result.
    pub(crate) result_signal: Option<usize>,
    pub(crate) remarks: Vec<PlacedRemark>,
    pub(crate) identity: u64,
}

pub(crate) struct PlacedRemark {
    pub(crate) remark: Remark,
    /// How many moves come before its comment.
    pub(crate) moves: usize,
    /// Where its comment is in the game's text.
    pub(crate) span: Range<usize>,
}

impl Replay {
    pub(crate) fn play(&mut self, game: &GameText<'_>) -> Result<(), Fault> {
        let start = match game.tag("FEN").filter(|fen| !fen.trim().is_empty()) {
            Some(fen) => read_fen(&fen).map_err(|error| {
                Fault::new(Cause::BadFen, 0, format!("the FEN tag cannot be used: {error}"))
            })?,
            None => Chess::default(),
        };
        let text = &game.text[..game.moves_end];
        self.null_move = None;
        self.result_signal = None;
        let as_written = Spans::AsWritten(Cursor::new(text, game.tags_end));
        if self.parse(text, game.movetext(), as_written, &start).is_err() {
            let line = MainLine::read(text, game.tags_end)?;
            self.null_move = line.null_move;
            let respelt = Spans::Respelt(line.spans.into_iter());
            match self.parse(text, &line.movetext, respelt, &start) {
                Err(fault) if is_result_signal(game, &fault) => {
                    self.result_signal = Some(fault.offset);
                }
                outcome => outcome?,
            }
        }
        let codes = self.moves.iter().map(|&played| code(played));
        self.identity = codes.fold(Identity::of(&start), Identity::with).finish();
        Ok(())
    }

    /// Has pgn-reader parse `movetext`, whose tokens stand in `text` where `spans` says.
    fn parse(
        &mut self,
        text: &str,
        movetext: &str,
        spans: Spans<'_>,
        start: &Chess,
    ) -> Result<(), Fault> {
        self.samples.clear();
        self.moves.clear();
        self.move_ends.clear();
        self.remarks.clear();
        self.samples.push(Sample::new(start.clone(), None, None));
        let mut player = Player { text, spans, position: start.clone(), depth: 0, replay: self };
        pgn_reader::Reader::new(movetext.as_bytes())
            .read_game(&mut player)
            .map_err(|error| Fault::new(Cause::UnclosedComment, 0, error.to_string()))?
            .unwrap_or(Ok(()))?;
        let is_whole = match &mut player.spans {
            Spans::AsWritten(cursor) => cursor.is_at_end() && player.depth == 0,
            Spans::Respelt(spans) => spans.len() == 0,
        };
        if is_whole { Ok(()) } else { Err(unparsed()) }
    }
}

/// Players on an electronic board show the result by setting both kings in the centre, which the
/// board may record as the last moves.
fn is_result_signal(game: &GameText<'_>, fault: &Fault) -> bool {
    let text = &game.text[..game.moves_end];
    let words = Tokens { text, at: fault.offset }.filter(|(token, _)| *token == Token::Word);
    let moves: Vec<&str> = words.map(|(_, span)| &text[span]).take(3).collect();
    let is_to_centre = |word: &&str| {
        let word = word.trim_end_matches(['+', '#']);
        word.starts_with('K') && ["d4", "e4", "d5", "e5"].iter().any(|it| word.ends_with(it))
    };
    fault.cause == Cause::IllegalMove
        && game.marker.and_then(GameResult::from_marker).is_some()
        && moves.len() <= 2
        && moves.iter().all(is_to_centre)
}

fn unparsed() -> Fault {
    Fault::new(Cause::UnreadableMove, 0, "some moves cannot be parsed")
}

fn code(played: Move) -> u64 {
    let from = played.from().map_or(0, u64::from);
    from | u64::from(played.to()) << 6 | played.promotion().map_or(0, u64::from) << 12
}

/// Where the tokens that pgn-reader reports are in the game's text.
enum Spans<'a> {
    AsWritten(Cursor<'a>),
    /// Of each move and comment of the main line.
    Respelt(std::vec::IntoIter<Range<usize>>),
}

type Flow<T = ()> = ControlFlow<Result<(), Fault>, T>;

struct Player<'a> {
    text: &'a str,
    spans: Spans<'a>,
    position: Chess,
    /// How many variations are open.
    depth: usize,
    replay: &'a mut Replay,
}

impl<'a> Player<'a> {
    fn span(
        &mut self,
        find: impl FnOnce(&mut Cursor<'a>) -> Option<Range<usize>>,
    ) -> Flow<Range<usize>> {
        let span = match &mut self.spans {
            Spans::AsWritten(cursor) => find(cursor),
            Spans::Respelt(rest) => rest.next(),
        };
        span.map_or_else(|| ControlFlow::Break(Err(unparsed())), ControlFlow::Continue)
    }
}

impl Visitor for Player<'_> {
    type Tags = ();
    type Movetext = ();
    type Output = Result<(), Fault>;

    fn begin_tags(&mut self) -> Flow {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> Flow {
        ControlFlow::Continue(())
    }

    fn san(&mut self, (): &mut (), written: SanPlus) -> Flow {
        let has_room = self.replay.moves.len() < limits::PLIES;
        let span = self.span(|cursor| cursor.san(written).filter(|_| has_room))?;
        if self.depth > 0 {
            return ControlFlow::Continue(());
        }
        let position = &mut self.position;
        match written
            .san
            .to_move(position)
            .or_else(|error| loosely(written.san, position).ok_or(error))
        {
            Ok(played) => {
                position.play_unchecked(played);
                self.replay.moves.push(played);
                self.replay.move_ends.push(span.end);
                self.replay.samples.push(Sample::new(position.clone(), None, None));
                ControlFlow::Continue(())
            }
            Err(error) => {
                let detail = format!(
                    "{}'s move {}, {}, is {}",
                    position.turn().fold_wb("White", "Black"),
                    position.fullmoves(),
                    excerpt(&self.text[span.clone()]),
                    if error == SanError::AmbiguousSan { "ambiguous" } else { "illegal" },
                );
                ControlFlow::Break(Err(Fault::new(Cause::IllegalMove, span.start, detail)))
            }
        }
    }

    // The whole of a long comment is at hand when its last part comes.
    fn partial_comment(&mut self, (): &mut (), _: RawComment<'_>) -> Flow {
        ControlFlow::Continue(())
    }

    fn comment(&mut self, (): &mut (), _: RawComment<'_>) -> Flow {
        let span = self.span(Cursor::comment)?;
        if self.depth > 0 {
            return ControlFlow::Continue(());
        }
        let offset = span.start;
        let moves = self.replay.moves.len();
        let text = &self.text[span.clone()][1..];
        let text = text.strip_suffix('}').unwrap_or(text);
        if let Some(remark) = comment::read(text) {
            self.replay.remarks.push(PlacedRemark { remark, moves, span: span.clone() });
        }
        // Few comments have a brace, or the last letter of `[%evp`.
        if memchr::memchr2(b'{', b'p', text.as_bytes()).is_none() {
            return ControlFlow::Continue(());
        }
        // A score after a second `{` is that of some later move, which this comment swallowed.
        let inner = text.split_once('{').and_then(|(_, inner)| comment::read(inner));
        if inner.is_some_and(|remark| remark != Remark::Lookalike) {
            let detail = "a comment is not closed before the next opens";
            return ControlFlow::Break(Err(Fault::new(Cause::UnclosedComment, offset, detail)));
        }
        let profile = comment::read_profile(text);
        self.replay.remarks.extend(profile.map(|remark| PlacedRemark { remark, moves, span }));
        ControlFlow::Continue(())
    }

    fn begin_variation(&mut self, (): &mut ()) -> Flow<Skip> {
        let has_room = self.depth < limits::NESTING;
        self.span(|cursor| cursor.bracket(b'(').filter(|_| has_room))?;
        self.depth += 1;
        ControlFlow::Continue(Skip(false))
    }

    fn end_variation(&mut self, (): &mut ()) -> Flow {
        let is_open = self.depth > 0;
        self.span(|cursor| cursor.bracket(b')').filter(|_| is_open))?;
        self.depth -= 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (): ()) -> Self::Output {
        Ok(())
    }
}

/// Finds a move that is written by its squares alone, as `g1f3`, or that lacks its `x`.
pub(crate) fn loosely(san: San, position: &Chess) -> Option<Move> {
    let San::Normal { role, file, rank, capture, to, promotion } = san else { return None };
    if let (Role::Pawn, Some(file), Some(rank)) = (role, file, rank) {
        let from = Square::from_coords(file, rank);
        return UciMove::Normal { from, to, promotion }.to_move(position).ok();
    }
    // A pawn's `d5` is never `exd5`.
    if capture || (role == Role::Pawn && file.is_none()) {
        return None;
    }
    San::Normal { role, file, rank, capture: true, to, promotion }.to_move(position).ok()
}
