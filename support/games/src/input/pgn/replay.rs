//! Plays a game's main line as pgn-reader parses it, and collects the scores in its comments.

use std::ops::{ControlFlow, Range};

use elbowroom_rules::read_fen;
use pgn_reader::{RawComment, SanPlus, Visitor};
use shakmaty::san::{San, SanError};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position, Role, Square};

use super::comment::{self, Remark};
use super::mend::MainLine;
use super::split::GameText;
use crate::input::sample::Identity;
use crate::input::stats::{Fault, excerpt};
use crate::input::{Cause, Sample};

/// A game that has been played through. Its buffers serve one game after another.
#[derive(Default)]
pub(super) struct Replay {
    line: MainLine,
    /// The start, then the position after each move. The labels are left for the caller to fill.
    pub(super) samples: Vec<Sample>,
    pub(super) moves: Vec<Move>,
    pub(super) remarks: Vec<PlacedRemark>,
    pub(super) identity: u64,
}

pub(super) struct PlacedRemark {
    pub(super) remark: Remark,
    /// How many moves come before its comment.
    pub(super) moves: usize,
    /// Where its comment is in the game's text.
    pub(super) span: Range<usize>,
}

impl Replay {
    pub(super) fn play(&mut self, game: &GameText<'_>) -> Result<(), Fault> {
        let start = match game.tag("FEN").filter(|fen| !fen.trim().is_empty()) {
            Some(fen) => read_fen(&fen).map_err(|error| {
                Fault::new(Cause::BadFen, 0, format!("the FEN tag cannot be used: {error}"))
            })?,
            None => Chess::default(),
        };
        self.line.read(&game.text[..game.moves_end], game.tags_end)?;
        let identity = Identity::of(&start);
        self.samples.clear();
        self.moves.clear();
        self.remarks.clear();
        self.samples.push(Sample::new(start.clone(), None, None));

        let mut player = Player {
            text: game.text,
            line: &self.line,
            position: start,
            samples: &mut self.samples,
            moves: &mut self.moves,
            remarks: &mut self.remarks,
            comments_seen: 0,
        };
        pgn_reader::Reader::new(self.line.movetext.as_bytes())
            .read_game(&mut player)
            .map_err(|error| Fault::new(Cause::UnclosedComment, 0, error.to_string()))?
            .unwrap_or(Ok(()))?;
        if self.moves.len() != self.line.moves.len() {
            return Err(Fault::new(Cause::UnreadableMove, 0, "some moves cannot be parsed"));
        }
        self.identity = self.moves.iter().map(|&m| code(m)).fold(identity, Identity::with).finish();
        Ok(())
    }

    pub(super) fn move_ends(&self) -> impl Iterator<Item = usize> {
        self.line.moves.iter().map(|span| span.end)
    }

    pub(super) fn null_move(&self) -> Option<usize> {
        self.line.null_move
    }
}

fn code(played: Move) -> u64 {
    let from = played.from().map_or(0, u64::from);
    from | u64::from(played.to()) << 6 | played.promotion().map_or(0, u64::from) << 12
}

struct Player<'a> {
    text: &'a str,
    line: &'a MainLine,
    position: Chess,
    samples: &'a mut Vec<Sample>,
    moves: &'a mut Vec<Move>,
    remarks: &'a mut Vec<PlacedRemark>,
    comments_seen: usize,
}

impl Visitor for Player<'_> {
    type Tags = ();
    type Movetext = ();
    type Output = Result<(), Fault>;

    fn begin_tags(&mut self) -> ControlFlow<Self::Output> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Self::Output> {
        ControlFlow::Continue(())
    }

    fn san(&mut self, (): &mut (), SanPlus { san, .. }: SanPlus) -> ControlFlow<Self::Output> {
        let position = &mut self.position;
        match san.to_move(position).or_else(|error| loosely(san, position).ok_or(error)) {
            Ok(played) => {
                position.play_unchecked(played);
                self.moves.push(played);
                self.samples.push(Sample::new(position.clone(), None, None));
                ControlFlow::Continue(())
            }
            Err(error) => {
                let span = self.line.moves[self.moves.len()].clone();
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
    fn partial_comment(&mut self, (): &mut (), _: RawComment<'_>) -> ControlFlow<Self::Output> {
        ControlFlow::Continue(())
    }

    fn comment(&mut self, (): &mut (), _: RawComment<'_>) -> ControlFlow<Self::Output> {
        let span = self.line.comments[self.comments_seen].clone();
        self.comments_seen += 1;
        let (offset, moves) = (span.start, self.moves.len());
        let text = &self.text[span.clone()][1..];
        let text = text.strip_suffix('}').unwrap_or(text);
        if let Some(remark) = comment::read(text) {
            self.remarks.push(PlacedRemark { remark, moves, span: span.clone() });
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
        self.remarks.extend(profile.map(|remark| PlacedRemark { remark, moves, span }));
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (): ()) -> Self::Output {
        Ok(())
    }
}

/// Finds a move that is written by its squares alone, as `g1f3`, or that lacks its `x`.
pub(super) fn loosely(san: San, position: &Chess) -> Option<Move> {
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
