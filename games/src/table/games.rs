//! Tables that hold one game a row. Each row is written out as PGN, for the one PGN reader.
//!
//! | Column | Names | Values |
//! |---|---|---|
//! | Moves | `pgn`, `movetext`, `AN`; else `moves`, `moves_san`, `transcript`, `moves_uci` | PGN with or without tags, move numbers and scores; or a list of moves |
//! | Result | `result`; else `outcome`, `winner` | As in a table of positions, or the winner's name. An empty `winner` is a draw if no row says `draw` and any `status` agrees |
//! | Start | `initialFen`; else `fen` | A FEN, or nothing. A column of final positions is ignored |
//! | Scores | `analysis` | The Lichess API's `[{"eval": -60}, {"mate": -1}]`: centipawns from White's side, after each move |
//! | Tags | Any other | `white_rating`, `players.white.rating`, `clock`, `increment_code` and their like become the standard tags, so the filters apply |
//!
//! A table that has both FENs and moves holds games if some FENs are empty or the moves are
//! numbered, and it has no score column. Otherwise it holds positions, except to a command that
//! needs games.

mod movetext;
mod tags;

use self::tags::TagColumns;
use super::grid::{Grid, RawRow};
use super::names::{self, FEN, LIKELY_MOVES, MOVES, RESULT, START};
use crate::fault::{Cause, Fault, excerpt};
use crate::labels::conventions::{Outcome, RowConventions, RowEvidence};
use crate::labels::notation::WrittenResult;
use crate::labels::value::{self, Value};
use crate::options::Options;
use crate::parsing::chunk::Chunk;
use crate::pgn;
use crate::pgn::assemble::GameRow;
use crate::record::cell::Cell;
use crate::record::sample::GameResult;

/// How a game with no winner may have ended, if it is a draw.
const DRAWN: [&str; 7] =
    ["draw", "stalemate", "outoftime", "timeout", "insufficient", "repetition", "agree"];

pub(crate) struct GameColumns {
    moves: usize,
    start: Option<usize>,
    pub(crate) result: Option<usize>,
    /// Whether the result column names the winner, and is empty for a draw.
    draws_are_blank: bool,
    status: Option<usize>,
    /// Chess.com's words for how the game went for White, and for Black.
    outcomes: Option<(usize, usize)>,
    /// The Lichess API's score after each move.
    analysis: Option<usize>,
    tags: TagColumns,
}

impl GameColumns {
    /// The columns of a table, if it holds games. One that has positions too holds games only if it
    /// shows so, or if games are what is wanted.
    pub(crate) fn recognise(
        grid: &mut Grid,
        rows: &[Vec<Cell<'_>>],
        wants_games: bool,
    ) -> Option<Self> {
        let fen = names::first(&grid.header, FEN).filter(|&at| {
            value::column(rows, at).next().is_none_or(|it| it.into_text().contains('/'))
        });
        let mut candidates = names::candidates(&grid.header, MOVES);
        candidates.extend(
            names::candidates(&grid.header, LIKELY_MOVES).into_iter().filter(|_| fen.is_none()),
        );
        let texts = |at| value::column(rows, at).take(50).map(|it| movetext::of(&it.into_text()));
        let moves = candidates.iter().copied().find(|&at| {
            let (games, others): (Vec<_>, Vec<_>) =
                texts(at).partition(|text| pgn::assemble::opens_game(text));
            games.len() >= others.len() && games.iter().any(|text| text.contains([' ', '.']))
        })?;
        if fen.is_some() && !wants_games {
            let has_scores = names::first(&grid.header, names::SCORE).is_some();
            let is_numbered =
                texts(moves).any(|text| text.starts_with(|c: char| c == '[' || c.is_ascii_digit()));
            let lacking = rows.iter().filter(|cells| Value::at(cells, fen).is_none()).count();
            if !(2 * lacking > rows.len() || !has_scores && (is_numbered || lacking > 0)) {
                return None;
            }
        }

        let status =
            names::first(&grid.header, &[&["status", "victorystatus", "endtype", "termination"]]);
        grid.expect("initialFen");
        grid.expect("analysis");
        if names::first(&grid.header, &[&["rules"]]).is_none() {
            grid.expect("variant");
        }
        if status.is_some() {
            grid.expect("winner");
        }
        let header = &grid.header[..];
        let tags = TagColumns::of(header);
        let result = names::candidates(header, RESULT).into_iter().find(|&at| {
            let read = rows.iter().map(|cells| written_result(cells, Some(at), &tags));
            2 * read.filter(Result::is_err).count() <= value::column(rows, at).count()
        });
        let is_draw = |it: Value<'_>| {
            matches!(it.result(), Ok(Some(WrittenResult::Stated(GameResult::Draw))))
        };
        let draws_are_blank = result.is_some_and(|at| {
            names::simplify(&header[at]) == "winner" && !value::column(rows, at).any(is_draw)
        });
        let start = names::first(header, START)
            .filter(|&at| fen.is_none() || value::column(rows, at).next().is_some());
        let analysis = names::first(header, &[&["analysis"]]);
        let outcomes = names::first(header, &[&["whiteresult"]])
            .zip(names::first(header, &[&["blackresult"]]));
        let mut columns = Self {
            moves,
            start: start.or(fen),
            result,
            draws_are_blank,
            status,
            outcomes,
            analysis,
            tags,
        };
        if start.is_none() && columns.has_final_positions(rows) {
            columns.start = None;
        }
        let mut used = candidates;
        used.extend([columns.start, start, fen, result, analysis].into_iter().flatten());
        columns.tags.leave_out(&used);
        Some(columns)
    }

    /// Whether the FENs are where the games end: the moves can be played, but not from there.
    fn has_final_positions(&self, rows: &[Vec<Cell<'_>>]) -> bool {
        let balance = rows.iter().filter_map(|cells| {
            let fen = Value::at(cells, self.start)?.into_text().into_owned();
            let moves = movetext::of(&cells.get(self.moves)?.text());
            let plays = |tags: Vec<_>| {
                pgn::read::why_skipped(&pgn::assemble::assemble(&moves, tags, None)).is_none()
            };
            Some(i32::from(plays(Vec::new())) - i32::from(plays(vec![("FEN".to_owned(), fen)])))
        });
        balance.take(8).sum::<i32>() > 0
    }

    /// Tells of a column that looks like scores or results and is not read.
    pub(crate) fn warning(&self, header: &[String], needs_scores: bool) -> Option<String> {
        if let Some(at) = names::first(header, RESULT)
            .filter(|_| self.result.is_none() && self.outcomes.is_none())
        {
            return Some(format!(
                "the column {} was not read: it does not say which side won",
                excerpt(&header[at])
            ));
        }
        let name = header.iter().find(|name| needs_scores && names::looks_like_scores(name))?;
        Some(format!(
            "the column {} was not read: a game's scores are taken from its comments",
            excerpt(name)
        ))
    }

    /// Adds what the results of `head` show, until that is enough.
    pub(crate) fn survey(&self, grid: &Grid, head: &Chunk, evidence: &mut RowEvidence) {
        let rows = grid.records(head, 0).filter_map(|record| grid.cells(record).ok()?);
        for cells in rows.take_while(|_| self.result.is_some()) {
            let result = written_result(&cells, self.result, &self.tags).ok().flatten();
            evidence.add("", None, result, &Options::default());
            if evidence.is_enough()
                || matches!(result, Some(WrittenResult::Stated(_))) && !evidence.is_open()
            {
                return;
            }
        }
    }

    /// Each row of a chunk, as PGN.
    pub(crate) fn games<'a>(
        &'a self,
        grid: &'a Grid,
        chunk: &'a Chunk,
        conventions: &'a RowConventions,
    ) -> impl Iterator<Item = GameRow> + 'a {
        (chunk.games_before + 1..).zip(grid.records(chunk, 0)).filter_map(|(number, record)| {
            let pgn = self.to_pgn(grid, record, conventions).transpose()?;
            Some(GameRow {
                offset: record.offset,
                number,
                pgn: pgn.map_err(|fault| (fault, record.to_text())),
            })
        })
    }

    fn to_pgn(
        &self,
        grid: &Grid,
        record: RawRow<'_>,
        conventions: &RowConventions,
    ) -> Result<Option<String>, Fault> {
        let Some(cells) = grid.cells(record)? else { return Ok(None) };
        grid.check_width(record, &cells, grid.header.len())?;
        if cells.len() <= self.moves {
            return Err(Fault::new(Cause::BadRow, 0, "the row ends before its moves"));
        }
        let moves =
            Value::at(&cells, Some(self.moves)).map(|_| movetext::of(&cells[self.moves].text()));
        let mut moves = moves.unwrap_or_default();
        if let Some(analysis) = Value::at(&cells, self.analysis) {
            moves = movetext::with_analysis(moves, &analysis.into_text());
        }
        let mut tags = self.tags.tags(&cells);
        let has_players = tags.iter().any(|(name, _)| name == "White");
        if moves.is_empty()
            && !has_players
            && Value::at(&cells, self.result.or(self.start)).is_none()
        {
            return Err(Fault::new(Cause::NotData, 0, "the row has no moves, players or result"));
        }
        // A game with tags of its own says there where it starts.
        if let Some(fen) = Value::at(&cells, self.start).filter(|_| !moves.starts_with('[')) {
            tags.extend([
                ("SetUp".to_owned(), "1".to_owned()),
                ("FEN".to_owned(), fen.into_text().into()),
            ]);
        }
        let result = match written_result(&cells, self.result, &self.tags)? {
            Some(written) => match conventions.outcome(written, shakmaty::Color::White)? {
                Outcome::Known(result) => Some(result),
                Outcome::Expected(_) => None,
            },
            None => (self.is_blank_draw(&cells).then_some(GameResult::Draw))
                .or_else(|| self.result_of_outcomes(&cells))
                .filter(|_| !pgn::assemble::has_result(&moves)),
        };
        Ok(Some(pgn::assemble::assemble(&moves, tags, result)))
    }

    fn result_of_outcomes(&self, cells: &[Cell<'_>]) -> Option<GameResult> {
        let word = |at| Some(names::simplify(&Value::at(cells, Some(at))?.into_text()));
        let (white, black) = self.outcomes?;
        match (word(white)?.as_str(), word(black)?.as_str()) {
            ("win", "win") => None,
            ("win", _) => Some(GameResult::WhiteWins),
            (_, "win") => Some(GameResult::BlackWins),
            (white, black) => {
                let is_draw = white == "50move" || DRAWN.iter().any(|word| white.contains(word));
                (white == black && is_draw).then_some(GameResult::Draw)
            }
        }
    }

    fn is_blank_draw(&self, cells: &[Cell<'_>]) -> bool {
        let says_draw = |status: Value<'_>| {
            let status = names::simplify(&status.into_text());
            DRAWN.iter().any(|word| status.contains(word))
        };
        self.draws_are_blank
            && Value::at(cells, self.result).is_none()
            && (self.status.is_none() || Value::at(cells, self.status).is_some_and(says_draw))
    }
}

/// A result, a winner's colour or a winner's name. A bare `win` is some player's, and is refused.
fn written_result(
    cells: &[Cell<'_>],
    column: Option<usize>,
    tags: &TagColumns,
) -> Result<Option<WrittenResult>, Fault> {
    let Some(value) = Value::at(cells, column) else { return Ok(None) };
    let result = value.result();
    let text = value.into_text();
    match result {
        Ok(Some(WrittenResult::Won(_))) if text.eq_ignore_ascii_case("w") => {
            Ok(Some(WrittenResult::Stated(GameResult::WhiteWins)))
        }
        Ok(Some(WrittenResult::Won(_))) => Err(Fault::new(
            Cause::BadRow,
            0,
            format!("{} does not say which side won", excerpt(&text)),
        )),
        Err(fault) => tags
            .color_of(&text, cells)
            .map(|winner| Some(WrittenResult::Stated(GameResult::won_by(winner))))
            .ok_or(fault),
        read => read,
    }
}
