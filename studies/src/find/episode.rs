//! Joining the findings of successive positions into episodes.

use elbowroom_features::weak::Costs;
use elbowroom_games::input::Game;
use shakmaty::{Bitboard, Color, Position};

use super::query::{Finding, Query};

/// A finding that is back within this many plies is the same episode. Weaknesses flicker: a piece
/// steps aside for a move, or a check comes in between.
const RETURN_PLIES: usize = 4;

/// One side's weakness on one square, for as long as it lasts. Plies count from the game's start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Episode {
    /// The finding at its greatest degree, and the first ply with that degree.
    pub(super) finding: Finding,
    pub(super) peak: usize,
    pub(super) first: usize,
    pub(super) last: usize,
    /// In how many positions it holds.
    pub(super) plies: usize,
    /// The first position from which the attacker plays to the square.
    pub(super) exploited: Option<usize>,
}

/// The game's episodes that answer the query, in the order in which they begin.
pub(super) fn episodes(
    query: &Query,
    game: &Game,
    defenders: &[Color],
    costs: Costs,
    min_degree: f64,
) -> Vec<Episode> {
    let mut episodes: Vec<Episode> = Vec::new();
    // For each side and square, the index of its latest episode.
    let mut latest = [[None::<usize>; 64]; 2];
    let mut captured_on = Bitboard::EMPTY;

    for (ply, position) in game.positions().enumerate() {
        let next = game.moves.get(ply);
        for &side in defenders {
            let attacker_moves = position.turn() != side;
            let traded = if attacker_moves { captured_on } else { Bitboard::EMPTY };
            let findings = query.findings(position.board(), side, costs, traded);
            for finding in findings.into_iter().filter(|found| found.degree() >= min_degree) {
                let (_, square) = finding.place();
                let slot = &mut latest[usize::from(side.is_white())][usize::from(square)];
                let running = slot.filter(|&index| ply - episodes[index].last <= RETURN_PLIES);
                let index = running.unwrap_or_else(|| {
                    episodes.push(Episode::begin(finding, ply));
                    episodes.len() - 1
                });
                *slot = Some(index);
                let played =
                    attacker_moves && next.is_some_and(|&next| query.is_exploited_by(next, square));
                episodes[index].extend(finding, ply, played);
            }
        }
        captured_on =
            next.filter(|next| next.is_capture()).map(|next| next.to()).into_iter().collect();
    }
    episodes.retain(|episode| episode.exploited.is_some() || !query.exploited);
    episodes
}

impl Episode {
    fn begin(finding: Finding, ply: usize) -> Self {
        Self { finding, peak: ply, first: ply, last: ply, plies: 1, exploited: None }
    }

    fn extend(&mut self, finding: Finding, ply: usize, played: bool) {
        // One piece can be pinned twice in a position.
        self.plies += usize::from(ply > self.last);
        self.last = ply;
        if finding.degree() > self.finding.degree() {
            (self.finding, self.peak) = (finding, ply);
        }
        if played {
            self.exploited.get_or_insert(ply);
        }
    }
}
