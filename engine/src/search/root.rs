//! Iterative deepening over the root's moves.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::Duration;

use elbowroom_features::search_support::{AttackMaps, Kernel};

use super::node::NodeParams;
use super::request::{Progress, RootMove};
use super::score::{self, INFINITE, MAX_PLY, is_decisive, mate_in_moves};
use super::tt::Bound;
use super::tuning::{
    PLY, aspiration_min_depth, history_bonus, history_penalty, quiet_history_per_ply, time_stretch,
};
use super::worker::Worker;
use crate::position::Move;

/// A score outside the window is reported only after this long, so as not to flood the GUI.
const REPORT_BOUNDS_AFTER: Duration = Duration::from_secs(1);

type Report<'r> = Option<&'r mut dyn FnMut(&Progress<'_>)>;

impl<K: Kernel> Worker<'_, K> {
    /// Searches ever deeper until told to stop, and returns the best line.
    pub(super) fn deepen(&mut self, mut report: Report<'_>) -> RootMove {
        let request = self.shared.request;
        let mut lines = self.first_guess();
        let wanted = request.multi_pv.clamp(1, lines.len());
        let last_depth = request.limits.depth.map_or(MAX_PLY, |depth| depth as usize);
        let mut stable_depths = 0;
        let mut usual_score = None;

        for depth in 1..=last_depth.clamp(1, MAX_PLY - 1) as i32 {
            self.root_depth = depth;
            let earlier_best = lines[0].pv[0];
            for index in 0..wanted {
                let equals =
                    lines[index..].iter().take_while(|line| line.rank == lines[index].rank);
                let rivals = index..index + equals.count();
                self.aspiration_search(&mut lines, rivals, wanted, &mut report);
                if self.stopped {
                    break;
                }
                lines[..=index].sort_by_key(|line| Reverse((line.rank, line.score)));
            }
            self.report(&lines[..wanted], !self.stopped, &mut report);
            if self.stopped {
                break;
            }
            let best = &lines[0];
            stable_depths = if best.pv[0] == earlier_best { stable_depths + 1 } else { 0 };
            let usual = usual_score.unwrap_or(best.score);
            usual_score = Some((2 * usual + best.score) / 3);
            if report.is_some() && self.is_done(&lines, stable_depths, usual - best.score) {
                break;
            }
        }
        self.publish_nodes();
        lines.swap_remove(0)
    }

    /// The lines in a sensible order, with the static score in case no depth is ever finished.
    fn first_guess(&mut self) -> Vec<RootMove> {
        let position = &self.shared.position;
        let mut lines = self.shared.lines.clone();
        let maps = AttackMaps::new(&position.placement);
        let raw_eval = self.evaluate(position, &maps, 0);
        let static_eval = self.corrected(position, &maps, self.recent(0), raw_eval);
        if !position.in_check() {
            self.frame(0).static_eval = static_eval;
        }
        let tt_move = self.tt.probe(position.key, 0).best;
        for line in &mut lines {
            line.score = static_eval;
        }
        lines.sort_by_key(|line| {
            let mv = line.pv[0];
            let sound = self.see(position, &maps, mv, 0);
            let history = self.history.quiet(position, &maps, self.recent(0), mv);
            Reverse((line.rank, mv == tt_move, sound, self.values.gain(position, mv), history))
        });
        lines
    }

    /// Whether to play the move now, after a finished depth.
    fn is_done(&self, lines: &[RootMove], stable_depths: usize, score_drop: i32) -> bool {
        let request = self.shared.request;
        let best = &lines[0];
        let mate = mate_in_moves(best.score);
        if let (Some(wanted), Some(found)) = (request.limits.mate_in_moves, mate) {
            // Being mated that soon also answers the question.
            if found.unsigned_abs() <= wanted {
                return true;
            }
        }
        if request.signals.is_pondering() || !request.clock.is_running() {
            return false;
        }
        let forced = lines.len() == 1 && self.root_depth >= aspiration_min_depth();
        let mate_is_settled = mate.is_some_and(|moves| self.root_depth > 4 * moves.abs() + 6);
        let node_share = best.nodes as f64 / self.nodes.max(1) as f64;
        let score_drop = f64::from(score_drop) / f64::from(self.margins.score_drop);
        let static_eval = Some(self.before(0, 0).static_eval).filter(|&eval| eval != score::NONE);
        let distance = static_eval.map_or(0, |eval| (best.score - eval).abs());
        let unsettled = f64::from(distance) / f64::from(self.margins.unsettled);
        forced
            || mate_is_settled
            || request.clock.past_soft_limit(time_stretch(
                node_share,
                stable_depths,
                score_drop,
                unsettled,
            ))
    }

    fn report(&mut self, lines: &[RootMove], complete: bool, report: &mut Report<'_>) {
        if let Some(report) = report {
            self.publish_nodes();
            report(&self.shared.progress(lines, complete));
        }
    }

    /// Brings the best of `rivals` to their front, in a window that widens until it holds the score.
    fn aspiration_search(
        &mut self,
        lines: &mut [RootMove],
        rivals: Range<usize>,
        wanted: usize,
        report: &mut Report<'_>,
    ) {
        let guess = lines[rivals.start].score;
        let mut width = self.margins.aspiration + guess.abs() / 24;
        let mut alpha = -INFINITE;
        let mut beta = INFINITE;
        if self.root_depth >= aspiration_min_depth() && self.pruning {
            alpha = (guess - width).max(-INFINITE);
            beta = (guess + width).min(INFINITE);
        }
        let mut depth = self.root_depth;
        self.seldepth = 0;
        loop {
            let params =
                NodeParams { alpha, beta, depth, ply: 0, cut_node: false, excluded: Move::NONE };
            let score = self.search_root(&mut lines[rivals.clone()], params);
            if self.stopped || (alpha < score && score < beta) {
                return;
            }
            if report.is_some() && self.shared.request.clock.elapsed() > REPORT_BOUNDS_AFTER {
                self.report(&lines[..wanted], false, report);
            }
            if score <= alpha {
                beta = alpha.midpoint(beta).max(alpha + 1);
                alpha = (score - width).max(-INFINITE);
                depth = self.root_depth;
            } else {
                beta = (score + width).min(INFINITE);
                // A move that has failed high is usually confirmed by a cheaper search.
                if !is_decisive(score) {
                    depth = (depth - 1).max(self.root_depth - 3).max(1);
                }
            }
            width += width / 2 + 1;
        }
    }

    /// One pass over `lines`, which leaves them best first. A move whose search was cut short by
    /// a stop keeps what was known of it.
    fn search_root(&mut self, lines: &mut [RootMove], mut params: NodeParams) -> i32 {
        let position = &self.shared.position;
        let maps = AttackMaps::new(&position.placement);
        let recent = self.recent(0);
        let mut best_score = -INFINITE;
        for line in lines.iter_mut() {
            line.standing = score::NONE;
        }
        self.frame(2).cutoffs = 0;
        for (index, line) in lines.iter_mut().enumerate() {
            let mv = line.pv[0];
            let nodes_before = self.nodes;
            let mut depth = params.depth - 1;
            let mut next = *position;
            self.play(&mut next, &maps, mv, 0);
            let mut score = INFINITE;
            if index > 0 {
                let mut reduction = 0;
                if index > 1 && self.pruning && !mv.is_noisy() && !next.in_check() {
                    let history = self.history.quiet(position, &maps, recent, mv);
                    reduction = self.base_reduction(params.depth, index as i32, mv) / PLY
                        - history / quiet_history_per_ply()
                        - 1;
                }
                score = self.zero_window_search(
                    &next,
                    params,
                    &mut depth,
                    reduction.max(0),
                    best_score,
                );
            }
            if score > params.alpha {
                score = -self.search::<true>(&next, params.child(depth));
            }
            line.nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            best_score = best_score.max(score);
            if index == 0 || score > params.alpha {
                self.record(line, score, params);
            }
            if score > params.alpha {
                self.history.reward(position, &maps, recent, mv, history_bonus(params.depth));
                params.alpha = score;
            } else if index < 8 {
                self.history.reward(position, &maps, recent, mv, history_penalty(params.depth) / 4);
            }
            if score >= params.beta {
                break;
            }
        }
        lines.sort_by_key(|line| Reverse(line.standing));
        best_score
    }

    fn record(&mut self, line: &mut RootMove, score: i32, params: NodeParams) {
        line.score = score;
        line.standing = score;
        line.depth = self.root_depth;
        line.seldepth = self.seldepth;
        line.bound = match score {
            _ if score <= params.alpha => Bound::Upper,
            _ if score >= params.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        // A search that failed has no line of its own, and the old one is the better guess.
        if line.bound == Bound::Exact || line.pv.len() == 1 {
            line.pv.truncate(1);
            line.pv.extend_from_slice(&self.pv[1]);
        }
    }
}
