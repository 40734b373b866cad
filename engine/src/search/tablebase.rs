//! Syzygy endgame tables: they rank the root's moves, and settle nodes after a capture.

use std::io;
use std::path::PathBuf;

use elbowroom_rules::{Game, after, key};
use shakmaty::{Chess, Position as _};
use shakmaty_syzygy::{Dtz, Tablebase, Wdl};

use super::request::RootMove;
use super::score::TABLEBASE_WIN;
use crate::position::{Move, Position};

/// The rank of a win that the fifty-move rule cannot spoil.
const SURE: i32 = 10_000;

#[derive(Default)]
pub(crate) struct Tablebases(Tablebase<Chess>);

impl Tablebases {
    /// Opens the folders of a list that is separated as `PATH` is, and counts their files.
    pub(crate) fn open(folders: &str) -> Result<(Self, usize), (PathBuf, io::Error)> {
        let (mut tables, mut files) = (Tablebase::new(), 0);
        for folder in std::env::split_paths(folders).filter(|f| !f.as_os_str().is_empty()) {
            files += tables.add_directory(&folder).map_err(|error| (folder, error))?;
        }
        Ok((Self(tables), files))
    }

    pub(super) fn men(&self) -> usize {
        self.0.max_pieces()
    }

    /// Ranks the lines, if the tables cover every one of them.
    pub(super) fn rank(&self, game: &Game, lines: &mut [RootMove]) -> bool {
        let root = game.position();
        if root.board().occupied().count() > self.men() || root.castles().any() {
            return false;
        }
        // Once a position has come back, only the shortest way to progress is safe.
        let keys = game.keys();
        let repeated = (0..keys.len()).any(|index| keys[..index].contains(&keys[index]));
        let legal = root.legal_moves();
        let verdicts = lines.iter().map(|line| {
            let mv = *legal.iter().find(|&&mv| Move::of(mv) == line.pv[0])?;
            let plies = self.plies_to_progress(game, mv)?;
            let clock = plies.abs() + root.halfmoves().min(1000) as i32;
            // Some tables round their distances down by a ply.
            let rank = if clock < 99 && plies > 0 && !repeated { SURE } else { SURE - clock };
            let score = if clock <= 100 { TABLEBASE_WIN - plies.abs() } else { 0 };
            Some((plies.signum() * rank, plies.signum() * score))
        });
        let Some(verdicts) = verdicts.collect::<Option<Vec<_>>>() else { return false };
        for (line, (rank, score)) in lines.iter_mut().zip(verdicts) {
            (line.rank, line.tablebase_score) = (rank, Some(score));
        }
        true
    }

    /// The plies from the root to a capture, a pawn's move or mate, when `mv` is played first:
    /// positive for a win, negative for a loss and zero for a draw.
    fn plies_to_progress(&self, game: &Game, mv: shakmaty::Move) -> Option<i32> {
        let next = after(game.position(), mv);
        if next.is_checkmate() {
            Some(1)
        } else if mv.is_zeroing() {
            Some(Dtz::before_zeroing(-self.0.probe_wdl_after_zeroing(&next).ok()?).0)
        } else if game.keys().iter().filter(|&&earlier| earlier == key(&next)).count() >= 2 {
            Some(0)
        } else {
            let plies = -self.0.probe_dtz(&next).ok()?.ignore_rounding().0;
            Some(plies + plies.signum())
        }
    }

    /// The score of a position `ply` plies from the root, whose fifty-move count is zero.
    pub(super) fn probe(&self, position: &Position, ply: usize) -> Option<i32> {
        let chess = position.to_chess().filter(|chess| !chess.is_checkmate())?;
        Some(match self.0.probe_wdl_after_zeroing(&chess).ok()? {
            Wdl::Win => TABLEBASE_WIN - ply as i32,
            Wdl::Loss => ply as i32 - TABLEBASE_WIN,
            Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => 0,
        })
    }
}
