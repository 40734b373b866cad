//! Syzygy endgame tables: they rank the root's moves, and settle nodes after a capture.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use elbowroom_features::search_support::Kernel;
use shakmaty::{Chess, Position as _};
use shakmaty_syzygy::{Dtz, Tablebase, Wdl};

use super::root::Line;
use super::score::TABLEBASE_WIN;
use super::worker::Worker;
use crate::game::Game;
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
    pub(super) fn rank(&self, game: &Game, lines: &mut [Line]) -> bool {
        let root = &game.current;
        if root.board().occupied().count() > self.men() || root.castles().any() {
            return false;
        }
        // Once a position has come back, only the shortest way to progress is safe.
        let seen: Vec<&Chess> = game.earlier.iter().chain([root]).collect();
        let repeated =
            seen.iter().enumerate().any(|(index, position)| seen[..index].contains(position));
        let legal = root.legal_moves();
        let verdicts = lines.iter().map(|line| {
            let step = *legal.iter().find(|&&step| Move::of(step) == line.moves[0])?;
            let plies = self.plies_to_progress(game, step)?;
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

    /// The plies from the root to a capture, a pawn's move or mate, when `step` is played first:
    /// positive for a win, negative for a loss and zero for a draw.
    fn plies_to_progress(&self, game: &Game, step: shakmaty::Move) -> Option<i32> {
        let mut next = game.current.clone();
        next.play_unchecked(step);
        if next.is_checkmate() {
            Some(1)
        } else if step.is_zeroing() {
            Some(Dtz::before_zeroing(-self.0.probe_wdl_after_zeroing(&next).ok()?).0)
        } else if game.earlier.iter().filter(|&earlier| *earlier == next).count() >= 2 {
            Some(0)
        } else {
            let plies = -self.0.probe_dtz(&next).ok()?.ignore_rounding().0;
            Some(plies + plies.signum())
        }
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// The score of a position whose fifty-move count is zero, if a table holds it.
    #[inline(always)]
    pub(super) fn probe_tablebases(&self, position: &Position, ply: usize) -> Option<i32> {
        if position.placement.occupied().count() > self.shared.tablebase_men
            || position.can_castle()
        {
            return None;
        }
        let chess = position.to_chess().filter(|chess| !chess.is_checkmate())?;
        let result = self.shared.tablebases.0.probe_wdl_after_zeroing(&chess).ok()?;
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        Some(match result {
            Wdl::Win => TABLEBASE_WIN - ply as i32,
            Wdl::Loss => ply as i32 - TABLEBASE_WIN,
            Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => 0,
        })
    }
}
