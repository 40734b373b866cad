//! Iterative deepening over the root's moves.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use elbowroom_features::search_support::{Kernel, Reach};

use super::Progress;
use super::node::Query;
use super::score::{self, INFINITE, MAX_PLY, is_decisive, mate_in_moves};
use super::table::Bound;
use super::tuning::{
    ASPIRATION_MIN_DEPTH, PLY, QUIET_HISTORY_PER_PLY, history_bonus, history_penalty, time_stretch,
};
use super::worker::Worker;
use crate::position::Move;

/// A score outside the window is reported only after this long, so as not to flood the GUI.
const REPORT_BOUNDS_AFTER: Duration = Duration::from_secs(1);

/// A root move and what is known of it.
#[derive(Debug, Clone)]
pub(crate) struct Line {
    /// It starts with the root move.
    pub(crate) moves: Vec<Move>,
    /// From the last search that got past this move's alpha, or was the first.
    score: i32,
    bound: Bound,
    pub(crate) depth: i32,
    pub(crate) deepest_ply: usize,
    /// The score in the current pass, which orders the lines. A refuted move has none.
    standing: i32,
    nodes: u64,
    /// From the tablebases: higher is better, and a line is compared only with its equals.
    pub(super) rank: i32,
    pub(super) tablebase_score: Option<i32>,
}

impl Line {
    pub(super) fn new(step: Move) -> Self {
        Self {
            moves: vec![step],
            score: score::NONE,
            bound: Bound::Exact,
            depth: 0,
            deepest_ply: 0,
            standing: score::NONE,
            nodes: 0,
            rank: 0,
            tablebase_score: None,
        }
    }

    /// A line that another kind of player found.
    pub(crate) fn finished(step: Move, score: i32, depth: u32) -> Self {
        Self { score, depth: depth as i32, deepest_ply: depth as usize, ..Self::new(step) }
    }

    /// The score to show, with UCI's word for its bound if it is one.
    pub(crate) fn verdict(&self) -> (i32, Option<&'static str>) {
        match (self.tablebase_score, self.bound) {
            (Some(known), _) if mate_in_moves(self.score).is_none() => (known, None),
            (_, Bound::Lower) => (self.score, Some("lowerbound")),
            (_, Bound::Upper) => (self.score, Some("upperbound")),
            _ => (self.score, None),
        }
    }
}

type Report<'r> = Option<&'r mut dyn FnMut(&Progress<'_>)>;

impl<K: Kernel> Worker<'_, K> {
    /// Searches ever deeper until told to stop, and returns the best line.
    pub(super) fn deepen(&mut self, mut report: Report<'_>) -> Line {
        let request = self.shared.request;
        let mut lines = self.first_guess();
        let wanted = request.lines.clamp(1, lines.len());
        let last_depth = request.limits.depth.map_or(MAX_PLY, |depth| depth as usize);
        let (mut stable_depths, mut usual_score) = (0, None);

        for depth in 1..=last_depth.clamp(1, MAX_PLY - 1) as i32 {
            self.root_depth = depth;
            let earlier_best = lines[0].moves[0];
            for index in 0..wanted {
                let equals =
                    lines[index..].iter().take_while(|line| line.rank == lines[index].rank);
                let rivals = index..index + equals.count();
                self.aspire(&mut lines, rivals, wanted, &mut report);
                if self.stopped {
                    break;
                }
                lines[..=index].sort_by_key(|line| Reverse((line.rank, line.score)));
            }
            self.report(&lines[..wanted], &mut report);
            if self.stopped {
                break;
            }
            let best = &lines[0];
            stable_depths = if best.moves[0] == earlier_best { stable_depths + 1 } else { 0 };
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
    fn first_guess(&mut self) -> Vec<Line> {
        let (position, mut lines) = (&self.shared.position, self.shared.lines.clone());
        let reach = Reach::new(&position.placement);
        let static_score =
            self.corrected(position, self.recent(0), self.evaluate(position, &reach));
        if !position.in_check() {
            self.frame(0).static_score = static_score;
        }
        let hash_move = self.table.probe(position.key, 0).best;
        for line in &mut lines {
            line.score = static_score;
        }
        lines.sort_by_key(|line| {
            let step = line.moves[0];
            let sound = self.exchange_reaches(position, &reach, step, 0);
            let history = self.history.quiet(position, &reach, self.recent(0), step);
            Reverse((
                line.rank,
                step == hash_move,
                sound,
                self.values.gain(position, step),
                history,
            ))
        });
        lines
    }

    /// Whether to play the move now, after a finished depth.
    fn is_done(&self, lines: &[Line], stable_depths: usize, fall: i32) -> bool {
        let (request, best) = (self.shared.request, &lines[0]);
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
        let forced = lines.len() == 1 && self.root_depth >= ASPIRATION_MIN_DEPTH;
        let mate_is_settled = mate.is_some_and(|moves| self.root_depth > 4 * moves.abs() + 6);
        let node_share = best.nodes as f64 / self.nodes.max(1) as f64;
        let fall = f64::from(fall) / f64::from(self.margins.worry);
        forced
            || mate_is_settled
            || request.clock.past_soft_limit(time_stretch(node_share, stable_depths, fall))
    }

    fn report(&mut self, lines: &[Line], report: &mut Report<'_>) {
        if let Some(report) = report {
            report(&Progress {
                lines,
                nodes: self.publish_nodes(),
                tablebase_hits: self.shared.tablebase_hits.load(Relaxed),
                table_permille: self.table.permille(),
            });
        }
    }

    /// Brings the best of `rivals` to their front, in a window that widens until it holds the score.
    fn aspire(
        &mut self,
        lines: &mut [Line],
        rivals: Range<usize>,
        wanted: usize,
        report: &mut Report<'_>,
    ) {
        let guess = lines[rivals.start].score;
        let mut width = self.margins.aspiration + guess.abs() / 24;
        let (mut alpha, mut beta) = (-INFINITE, INFINITE);
        if self.root_depth >= ASPIRATION_MIN_DEPTH && self.pruning {
            (alpha, beta) = ((guess - width).max(-INFINITE), (guess + width).min(INFINITE));
        }
        let mut depth = self.root_depth;
        self.deepest_ply = 0;
        loop {
            let query = Query { alpha, beta, depth, ply: 0, cuts: false, excluded: Move::NONE };
            let score = self.search_root(&mut lines[rivals.clone()], query);
            if self.stopped || (alpha < score && score < beta) {
                return;
            }
            if report.is_some() && self.shared.request.clock.elapsed() > REPORT_BOUNDS_AFTER {
                self.report(&lines[..wanted], report);
            }
            if score <= alpha {
                (alpha, beta) =
                    ((score - width).max(-INFINITE), alpha.midpoint(beta).max(alpha + 1));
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
    fn search_root(&mut self, lines: &mut [Line], mut query: Query) -> i32 {
        let position = &self.shared.position;
        let (reach, recent) = (Reach::new(&position.placement), self.recent(0));
        let mut best_score = -INFINITE;
        for line in lines.iter_mut() {
            line.standing = score::NONE;
        }
        self.frame(2).cutoffs = 0;
        for (index, line) in lines.iter_mut().enumerate() {
            let (step, nodes_before, mut depth) = (line.moves[0], self.nodes, query.depth - 1);
            let mut next = *position;
            self.play(&mut next, &reach, step, 0);
            let mut score = INFINITE;
            if index > 0 {
                let mut reduction = 0;
                if index > 1 && self.pruning && !step.is_noisy() && !next.in_check() {
                    let history = self.history.quiet(position, &reach, recent, step);
                    reduction = self.base_reduction(query.depth, index as i32, step) / PLY
                        - history / QUIET_HISTORY_PER_PLY
                        - 1;
                }
                score = self.test_move(&next, query, &mut depth, reduction.max(0), best_score);
            }
            if score > query.alpha {
                score = -self.search::<true>(&next, query.reply(depth));
            }
            line.nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            best_score = best_score.max(score);
            if index == 0 || score > query.alpha {
                self.record(line, score, query);
            }
            if score > query.alpha {
                self.history.reward(position, &reach, recent, step, history_bonus(query.depth));
                query.alpha = score;
            } else if index < 8 {
                self.history.reward(
                    position,
                    &reach,
                    recent,
                    step,
                    history_penalty(query.depth) / 4,
                );
            }
            if score >= query.beta {
                break;
            }
        }
        lines.sort_by_key(|line| Reverse(line.standing));
        best_score
    }

    fn record(&mut self, line: &mut Line, score: i32, query: Query) {
        (line.score, line.standing) = (score, score);
        (line.depth, line.deepest_ply) = (self.root_depth, self.deepest_ply);
        line.bound = match score {
            _ if score <= query.alpha => Bound::Upper,
            _ if score >= query.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        // A search that failed has no line of its own, and the old one is the better guess.
        if line.bound == Bound::Exact || line.moves.len() == 1 {
            line.moves.truncate(1);
            line.moves.extend_from_slice(&self.variations[1]);
        }
    }
}
