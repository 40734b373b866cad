//! Which writer's scores a file's comments hold, and from whose side.

use shakmaty::Color;

use crate::labels::notation::{Notation, Written};
use crate::options::{Side, Unit};

/// The look of a score in a comment. Several writers may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `[%eval 0.29]`, and any `[%eval #3]`.
    Eval,
    /// `[%eval 29]`.
    WholeEval,
    /// `[%eval 23,18]`.
    ChessBase,
    /// The same after the expected move, as in `(Nf3) [%eval 40,20]`.
    ChessGui,
    /// `[%eval 0,1]`.
    Placeholder,
    /// `+0.31/12`, and any `M2/4`.
    Runner,
    /// `950/4`.
    WholeRunner,
    /// `(Rc2) -0.28/29`.
    Arena,
    OpenBench,
    Tcec,
    Scid,
    /// `+0.30` alone.
    Signed,
    /// `0.30` alone, which could be a time.
    Unsigned,
}

const FORMS: usize = Form::Unsigned as usize + 1;

/// The forms whose side is in question, in groups that each have one answer, and their usual side.
const FAMILIES: [(&[Form], Side); 3] = [
    (&[Form::Runner, Form::WholeRunner, Form::Arena, Form::OpenBench], Side::Mover),
    (&[Form::ChessBase, Form::ChessGui], Side::White),
    (&[Form::Signed, Form::Unsigned], Side::White),
];

/// An advantage, in centipawns, that two engines seldom both claim.
const CLEAR_ADVANTAGE: f64 = 150.0;
/// So many numbers with never a sign among them are not scores.
const UNSIGNED_RUN: u64 = 40;

/// Scores from White's side keep their sign from move to move. The movers' scores alternate.
#[derive(Clone, Copy, Default)]
struct SideVotes {
    white: u64,
    mover: u64,
    games: u64,
}

impl SideVotes {
    fn cast(&mut self, is_for_white: bool) {
        *if is_for_white { &mut self.white } else { &mut self.mover } += 1;
        self.games = 1;
    }

    /// The side that has at least `least` votes, and more than `ratio` times those of the other.
    fn winner(self, least: u64, ratio: u64) -> Option<Side> {
        let wins = |votes, others| votes >= least && votes > ratio * others;
        let white = wins(self.white, self.mover).then_some(Side::White);
        white.or(wins(self.mover, self.white).then_some(Side::Mover))
    }
}

/// What some games show about their writer.
#[derive(Clone, Copy, Default)]
pub(crate) struct CommentEvidence {
    counts: [u64; FORMS],
    /// How many whole `[%eval]`s are too large for an everyday score in pawns.
    large_evals: u64,
    sides: [SideVotes; FAMILIES.len()],
}

impl CommentEvidence {
    /// `scores` are a game's, each with the number of moves before it.
    pub(crate) fn of_game(
        scores: impl Iterator<Item = (Form, Written, usize)>,
        plies: usize,
        first_mover: Color,
        winner: Option<Color>,
        site: &str,
    ) -> Self {
        let mut game = Self::default();
        let mut previous = [None; FAMILIES.len()];
        let mut blacks_last = [None; FAMILIES.len()];
        for (form, written, moves) in scores {
            let is_mate = matches!(written, Written::Mate { .. });
            // Every writer of these two forms spells a mate alike.
            game.counts[form as usize] +=
                u64::from(!is_mate || !matches!(form, Form::Eval | Form::Runner));
            if form == Form::Eval {
                continue;
            }
            game.large_evals +=
                u64::from(form == Form::WholeEval && written.is_ahead(15.0).is_some());
            let Some((family, is_ahead)) = family(form).zip(written.is_ahead(CLEAR_ADVANTAGE))
            else {
                continue;
            };
            if let Some((after, was_ahead)) = previous[family].replace((moves + 1, is_ahead))
                && after == moves
            {
                game.sides[family].cast(was_ahead == is_ahead);
            }
            if (moves % 2 == 0) == first_mover.is_white() {
                blacks_last[family] = Some(is_ahead);
            }
        }
        // Where only one player gives scores, the result shows their side.
        for (votes, is_ahead) in game.sides.iter_mut().zip(blacks_last) {
            if let Some((is_ahead, winner)) = is_ahead.zip(winner).filter(|_| votes.games == 0) {
                votes.cast(is_ahead == winner.is_white());
            }
        }
        // An engine scores most moves. A few comments such as `5/7` are prose.
        if 4 * game.count(&[Form::WholeRunner]) < plies as u64 {
            game.counts[Form::WholeRunner as usize] = 0;
        }
        let bare = FAMILIES[2].0;
        if game.counts.iter().sum::<u64>() > game.count(bare) {
            game.counts[Form::Signed as usize] = 0;
            game.counts[Form::Unsigned as usize] = 0;
            game.sides[2] = SideVotes::default();
        }
        if site.starts_with("ChessGUI") && game.count(&[Form::ChessBase, Form::Placeholder]) > 0 {
            game.counts[Form::ChessGui as usize] += 1;
        }
        game
    }

    pub(crate) fn add(&mut self, other: &Self) {
        for (count, other) in self.counts.iter_mut().zip(other.counts) {
            *count += other;
        }
        for (votes, other) in self.sides.iter_mut().zip(other.sides) {
            votes.white += other.white;
            votes.mover += other.mover;
            votes.games += other.games;
        }
        self.large_evals += other.large_evals;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.counts == [0; FORMS]
    }

    /// Whether more games could change the judgement.
    pub(crate) fn is_open(&self) -> bool {
        let is_side_open = FAMILIES.iter().zip(self.sides).any(|((forms, _), votes)| {
            self.count(forms) > 0 && (votes.games < 8 || votes.winner(100, 2).is_none())
        });
        let is_unit_open =
            self.count(&[Form::Eval]) == 0 && (1..200).contains(&self.count(&[Form::WholeEval]));
        (is_side_open || is_unit_open) && self.counts.iter().sum::<u64>() < 50_000
    }

    /// How to read a game of the file that this is the evidence of.
    pub(crate) fn conventions(&self, game: &Self) -> CommentConventions {
        let mut both = *self;
        both.add(game);
        // A file may join the games of several interfaces. One that leaves no doubt has its way.
        let side = |at: usize| game.sides[at].winner(6, 10).or(self.sides[at].winner(3, 2));
        let shows = |form, among| {
            game.count(&[form]) > 0 || 10 * self.count(&[form]) > self.count(&[among])
        };
        let is_chessgui = shows(Form::ChessGui, Form::ChessBase) || side(1) == Some(Side::Mover);
        let usual = [Side::Mover, if is_chessgui { Side::Mover } else { Side::White }, Side::White];
        CommentConventions {
            has_eval: game.count(&[Form::Eval, Form::WholeEval]) > 0,
            evals_are_centipawns: both.count(&[Form::Eval]) == 0
                && 2 * both.large_evals > both.count(&[Form::WholeEval]),
            is_chessgui,
            is_arena: shows(Form::Arena, Form::Runner),
            is_whole: game.count(&[Form::WholeRunner]) > game.count(&[Form::Runner, Form::Arena])
                || self.count(&[Form::WholeRunner]) > both.count(&[Form::Runner, Form::Arena]),
            is_bare: game.count(FAMILIES[2].0) > 0
                && (both.count(&[Form::Signed]) > 0
                    || self.count(&[Form::Unsigned]).max(game.count(&[Form::Unsigned]))
                        <= UNSIGNED_RUN),
            sides: std::array::from_fn(|at| side(at).unwrap_or(usual[at])),
        }
    }

    fn count(&self, forms: &[Form]) -> u64 {
        forms.iter().map(|&form| self.counts[form as usize]).sum()
    }
}

fn family(form: Form) -> Option<usize> {
    FAMILIES.iter().position(|(forms, _)| forms.contains(&form))
}

/// The writer's ways, as they apply to one game.
#[expect(clippy::struct_excessive_bools, reason = "each answers a question of its own")]
pub(crate) struct CommentConventions {
    /// One annotator's `[%eval]` outranks the players' own scores.
    pub(crate) has_eval: bool,
    evals_are_centipawns: bool,
    is_chessgui: bool,
    /// Arena and CCRL show the expected move on most comments, and count mates in moves.
    is_arena: bool,
    is_whole: bool,
    is_bare: bool,
    sides: [Side; FAMILIES.len()],
}

/// What a comment comes to.
pub(crate) enum Reading {
    Score {
        notation: Notation,
        written: Written,
        side: Side,
        /// Whether it is of the position that the move was chosen in.
        is_before_move: bool,
    },
    Book,
    /// Another notation has the last word.
    Outranked,
    /// It looks like a score, but nothing tells how to take it.
    Unread,
}

impl CommentConventions {
    pub(crate) fn read(&self, form: Form, written: Written) -> Reading {
        let [runner, chessbase, bare] = self.sides;
        let is_mate = matches!(written, Written::Mate { .. });
        let after = |notation, written| Reading::Score {
            notation,
            written,
            side: Side::White,
            is_before_move: false,
        };
        let before = |notation, written, side| Reading::Score {
            notation,
            written,
            side,
            is_before_move: true,
        };
        match (form, written) {
            (Form::Eval, _) if self.is_chessgui && !self.has_eval => {
                before(Notation::ChessGui, written, chessbase)
            }
            (Form::WholeEval, Written::Number(pawns, _)) if !self.evals_are_centipawns => {
                after(Notation::Eval, Written::Number(pawns, Unit::Pawns))
            }
            (Form::Eval | Form::WholeEval, _) => after(Notation::Eval, written),
            (Form::ChessBase, _) if self.has_eval => Reading::Unread,
            _ if self.has_eval => Reading::Outranked,
            (Form::Placeholder, _) if self.is_chessgui => Reading::Book,
            (Form::ChessBase | Form::ChessGui, _) if self.is_chessgui => {
                before(Notation::ChessGui, written, chessbase)
            }
            (Form::ChessBase | Form::ChessGui | Form::Placeholder, _) => {
                after(Notation::ChessBaseEval, written)
            }
            (Form::WholeRunner, _) if self.is_whole => before(Notation::CChessCli, written, runner),
            (Form::Runner, _) if self.is_whole && is_mate => {
                before(Notation::CChessCli, written, runner)
            }
            (Form::Runner, _) if !self.is_arena => {
                before(Notation::Cutechess, written.counted_in_plies(), runner)
            }
            (Form::Runner | Form::Arena, _) => before(Notation::Arena, written, runner),
            (Form::OpenBench, _) => before(Notation::OpenBench, written, runner),
            (Form::Tcec, _) => before(Notation::Tcec, written, Side::White),
            (Form::Scid, _) => after(Notation::Scid, written),
            (Form::Signed | Form::Unsigned, _) if self.is_bare && bare == Side::White => {
                after(Notation::Bare, written)
            }
            (Form::Signed | Form::Unsigned, _) if self.is_bare => {
                before(Notation::Bare, written, bare)
            }
            (Form::WholeRunner | Form::Signed | Form::Unsigned, _) => Reading::Unread,
        }
    }
}
