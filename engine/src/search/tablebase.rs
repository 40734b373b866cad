//! Syzygy endgame tables: they rank the root's moves, and settle nodes after a capture.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

use elbowroom_rules::{Game, after, key};
use shakmaty::{Chess, Move, Position as _};
use shakmaty_syzygy::{Dtz, SyzygyError, Tablebase, Wdl};

use super::request::RootMove;
use super::score::TABLEBASE_WIN;
use crate::position::Position;
use crate::syzygy::add_folder;

/// The rank of a win that the fifty-move rule cannot spoil.
const SURE: i32 = 10_000;

#[derive(Default)]
pub(crate) struct Tablebases {
    tables: Tablebase<Chess>,
    pub(crate) files: usize,
    /// Why a table that was found could not be probed.
    fault: OnceLock<String>,
}

/// How the tables have ranked the root's moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ranking {
    /// By result and by distance to progress.
    Dtz,
    /// By result alone, for want of `.rtbz` files. The search has to find the way.
    Wdl,
}

impl Tablebases {
    /// Opens the folders of a list that is separated as `PATH` is. Also returns the folders and
    /// files that had to be left out.
    pub(crate) fn open(folders: &str) -> (Self, Vec<(PathBuf, io::Error)>) {
        let mut opened = Self::default();
        let mut refused = Vec::new();
        for folder in std::env::split_paths(folders).filter(|f| !f.as_os_str().is_empty()) {
            match add_folder(&mut opened.tables, &folder) {
                Ok(found) => {
                    opened.files += found.files;
                    refused.extend(found.refused);
                }
                Err(error) => refused.push((folder, error)),
            }
        }
        (opened, refused)
    }

    pub(super) fn men(&self) -> usize {
        self.tables.max_pieces()
    }

    pub(super) fn take_fault(&mut self) -> Option<String> {
        self.fault.take()
    }

    /// A probe's answer. A missing table is no fault, since few people have them all.
    fn answer<T>(&self, probed: Result<T, SyzygyError>) -> Option<T> {
        if let Err(error @ SyzygyError::ProbeFailed { .. }) = &probed {
            self.fault.get_or_init(|| format!("SyzygyPath: {error}"));
        }
        probed.ok()
    }

    /// Ranks the lines, if the tables cover every one of them.
    pub(super) fn rank(&self, game: &Game, lines: &mut [RootMove]) -> Option<Ranking> {
        let root = game.position();
        if root.board().occupied().count() > self.men() || root.castles().any() {
            return None;
        }
        [Ranking::Dtz, Ranking::Wdl].into_iter().find(|ranking| {
            let verdicts = lines.iter().map(|line| match ranking {
                Ranking::Dtz => self.dtz_verdict(game, line.pv[0].legal_in(root)?),
                Ranking::Wdl => self.wdl_verdict(game, line.pv[0].legal_in(root)?),
            });
            let Some(verdicts) = verdicts.collect::<Option<Vec<_>>>() else { return false };
            for (line, (rank, score)) in lines.iter_mut().zip(verdicts) {
                line.rank = rank;
                line.tablebase_score = Some(score);
            }
            true
        })
    }

    /// A root move's rank and score, by its distance to progress.
    fn dtz_verdict(&self, game: &Game, mv: Move) -> Option<(i32, i32)> {
        // Once a position has come back, only the shortest way to progress is safe.
        let keys = game.keys();
        let repeated = (0..keys.len()).any(|index| keys[..index].contains(&keys[index]));
        let plies = self.plies_to_progress(game, mv)?;
        let clock = plies.abs() + game.position().halfmoves().min(1000) as i32;
        // Some tables round their distances down by a ply.
        let rank = if clock < 99 && plies > 0 && !repeated { SURE } else { SURE - clock };
        let score = if clock <= 100 { TABLEBASE_WIN - plies.abs() } else { 0 };
        Some((plies.signum() * rank, plies.signum() * score))
    }

    /// A root move's rank and score, as if the fifty moves began after it.
    fn wdl_verdict(&self, game: &Game, mv: Move) -> Option<(i32, i32)> {
        let mut game = game.clone();
        game.play(mv);
        let wdl = match game.ending() {
            Some((_, outcome)) => outcome.winner().map_or(Wdl::Draw, |_| Wdl::Win),
            None => -self.answer(self.tables.probe_wdl_after_zeroing(game.position()))?,
        };
        Some((wdl as i32, score(wdl, 1)))
    }

    /// The plies from the root to a capture, a pawn's move or mate, when `mv` is played first:
    /// positive for a win, negative for a loss and zero for a draw.
    fn plies_to_progress(&self, game: &Game, mv: Move) -> Option<i32> {
        let next = after(game.position(), mv);
        if next.is_checkmate() {
            Some(1)
        } else if mv.is_zeroing() {
            Some(Dtz::before_zeroing(-self.answer(self.tables.probe_wdl_after_zeroing(&next))?).0)
        } else if game.keys().iter().filter(|&&earlier| earlier == key(&next)).count() >= 2 {
            Some(0)
        } else {
            let plies = -self.answer(self.tables.probe_dtz(&next))?.ignore_rounding().0;
            Some(plies + plies.signum())
        }
    }

    /// The score of a position `ply` plies from the root, whose fifty-move count is zero.
    pub(super) fn probe(&self, position: &Position, ply: usize) -> Option<i32> {
        let chess = position.to_chess().filter(|chess| !chess.is_checkmate())?;
        Some(score(self.answer(self.tables.probe_wdl_after_zeroing(&chess))?, ply))
    }
}

/// The score of a result that is known `ply` plies from the root.
fn score(wdl: Wdl, ply: usize) -> i32 {
    match wdl {
        Wdl::Win => TABLEBASE_WIN - ply as i32,
        Wdl::Loss => ply as i32 - TABLEBASE_WIN,
        Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => 0,
    }
}
