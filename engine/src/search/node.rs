//! A node of the main search, told in steps.

use arrayvec::ArrayVec;
use elbowroom_features::search_support::{Kernel, Reach};

use super::history::{Landing, Recent};
use super::picker::Picker;
use super::pruning::Singularity;
use super::score::{self, INFINITE, MATE, MAX_PLY, WIN};
use super::table::{Bound, Entry};
use super::tuning::{
    INTERNAL_REDUCTION_MIN_DEPTH, PLY, TABLE_MAX_HALFMOVES, history_bonus, history_penalty,
};
use super::worker::Worker;
use crate::position::{Move, Position};

/// What a node is asked: its score, if that lies between `alpha` and `beta`, or else a bound.
#[derive(Debug, Clone, Copy)]
pub(super) struct Query {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// Whether the node is expected to reach `beta`.
    pub(super) cuts: bool,
    /// A move to leave out, to see how the others do.
    pub(super) excluded: Move,
}

impl Query {
    /// The same question, put to the opponent after a move.
    #[inline(always)]
    pub(super) fn reply(self, depth: i32) -> Self {
        let (alpha, beta, ply) = (-self.beta, -self.alpha, self.ply + 1);
        Self { alpha, beta, depth, ply, cuts: false, excluded: Move::NONE }
    }

    /// Asks the opponent only whether a move scores at least `threshold`.
    #[inline(always)]
    pub(super) fn test(self, threshold: i32, depth: i32, cuts: bool) -> Self {
        Self { alpha: -threshold, beta: 1 - threshold, cuts, ..self.reply(depth) }
    }
}

/// What is known of a node before its moves are searched.
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) reach: &'a Reach,
    pub(super) recent: Recent,
    pub(super) entry: Entry,
    /// Whether it is, or once was, on a principal variation.
    pub(super) was_principal: bool,
    /// The model's score, and that score corrected. Both are missing in check.
    pub(super) raw_score: i32,
    pub(super) static_score: i32,
    /// Whether the static score is higher than at the mover's last turn.
    pub(super) improving: bool,
}

impl<K: Kernel> Worker<'_, K> {
    /// `PV` is whether the node is on the principal variation, with a window wider than one.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, position: &Position, query: Query) -> i32 {
        if query.depth <= 0 && self.pruning {
            if PV {
                self.variations[query.ply].clear();
            }
            return self.quiesce::<PV>(position, query.alpha, query.beta, query.ply);
        }
        self.kernel().enable(
            #[inline(always)]
            move || self.visit::<PV>(position, query),
        )
    }

    #[inline(always)]
    fn visit<const PV: bool>(&mut self, position: &Position, mut query: Query) -> i32 {
        let ply = query.ply;
        if PV {
            self.variations[ply].clear();
        }
        if let Some(settled) = self.enter(position, ply) {
            return settled;
        }
        if !self.pruning {
            return self.search_every_move(position, query);
        }
        // No line from here can beat a mate that is nearer to the root.
        query.alpha = query.alpha.max(ply as i32 - MATE);
        query.beta = query.beta.min(MATE - ply as i32 - 1);
        if query.alpha >= query.beta {
            return query.alpha;
        }
        query.depth = query.depth.min(MAX_PLY as i32);

        // The attack maps are usually needed, and building them hides the table's latency.
        let mut reach = Reach::default();
        self.survey(position, &mut reach);

        // What an earlier search, or a tablebase, already knows.
        let whole = query.excluded == Move::NONE;
        let entry = self.table.probe(position.key, ply);
        if !PV
            && whole
            && entry.depth >= query.depth
            && entry.bound.settles(entry.score, query.beta)
            && position.halfmoves < TABLE_MAX_HALFMOVES
        {
            return entry.score;
        }
        if position.halfmoves == 0
            && whole
            && let Some(known) = self.probe_tablebases(position, ply)
        {
            return known;
        }

        let node = self.appraise::<PV>(position, &reach, entry, query);
        if whole {
            self.frame(ply + 1).killer = Move::NONE;
            self.frame(ply + 2).cutoffs = 0;
            if !position.in_check() {
                query.depth += self.hindsight(&node, query);
                if !PV && let Some(score) = self.cut_early(&node, query) {
                    return score;
                }
            }
            // With no hash move the ordering is poor, and a shallower search will supply one.
            if query.depth >= INTERNAL_REDUCTION_MIN_DEPTH
                && (PV || query.cuts)
                && entry.best == Move::NONE
            {
                query.depth -= 1;
            }
        }
        self.search_moves::<PV>(&node, query)
    }

    /// Finds the static score, and records it for this line and for the table.
    #[inline(always)]
    fn appraise<'a, const PV: bool>(
        &mut self,
        position: &'a Position,
        reach: &'a Reach,
        entry: Entry,
        query: Query,
    ) -> Node<'a> {
        let (ply, recent) = (query.ply, self.recent(query.ply));
        let was_principal = PV || entry.was_principal;
        let (mut raw_score, mut static_score) = (score::NONE, score::NONE);
        if !position.in_check() {
            raw_score = entry.static_score;
            if raw_score == score::NONE {
                raw_score = self.evaluate(position, reach);
                let entry = Entry { static_score: raw_score, was_principal, ..Entry::MISSING };
                self.table.store(position.key, ply, entry);
            }
            static_score = self.corrected(position, recent, raw_score);
        }
        self.frame(ply).static_score = static_score;

        let mut earlier = self.before(ply, 2).static_score;
        if earlier == score::NONE {
            earlier = self.before(ply, 4).static_score;
        }
        let improving = static_score > earlier;
        Node { position, reach, recent, entry, was_principal, raw_score, static_score, improving }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &Node<'_>, mut query: Query) -> i32 {
        let (position, reach, ply) = (node.position, node.reach, query.ply);
        let (mut best_score, mut best, mut tried) = (-INFINITE, Move::NONE, 0);
        let mut failures = ArrayVec::<Move, 48>::new();
        let mut picker = Picker::all(node.entry.best, self.frame(ply).killer);

        while let Some(step) = picker.next(self, position, reach, node.recent) {
            if step == query.excluded {
                continue;
            }
            self.table.prefetch(position.likely_key_after(step));
            tried += 1;
            let history = if step.is_noisy() {
                self.history.noisy(position, reach, step)
            } else {
                self.history.quiet(position, reach, node.recent, step)
            };
            // Only once some move is known not to lose by force may others go unsearched.
            if best_score > -WIN && self.is_hopeless(node, query, step, tried, history, &mut picker)
            {
                continue;
            }
            let mut depth = query.depth - 1;
            if step == node.entry.best {
                match self.singularity::<PV>(node, query) {
                    Singularity::Extend(plies) => depth += plies,
                    Singularity::Cut(score) => return score,
                }
            }

            let mut next = *position;
            self.play(&mut next, reach, step, ply);
            let mut score = INFINITE;
            if tried > 1 || !PV {
                let mut reduction = 0;
                if tried > 1 + i32::from(PV) && query.depth >= 2 {
                    reduction = self.reduction::<PV>(node, query, step, tried, history, &next);
                }
                score = self.test_move(&next, query, &mut depth, reduction / PLY, best_score);
            }
            if PV && score > query.alpha {
                score = -self.search::<true>(&next, query.reply(depth));
            }
            if self.stopped {
                return 0;
            }

            best_score = best_score.max(score);
            if score > query.alpha {
                best = step;
                if PV {
                    self.extend_variation(ply, step);
                }
                if score >= query.beta {
                    break;
                }
                query.alpha = score;
            } else {
                // The latest failures are dropped: there is little to learn from them.
                let _ = failures.try_push(step);
            }
        }

        if tried == 0 {
            let ending = if position.in_check() { ply as i32 - MATE } else { 0 };
            return if query.excluded == Move::NONE { ending } else { query.alpha };
        }
        self.learn(node, query, best, best_score, &failures);
        best_score
    }

    /// Asks whether the move that led to `next` beats alpha: first at a reduced depth, and if it
    /// does, again at `depth`, which that first answer may adjust.
    #[inline(always)]
    pub(super) fn test_move(
        &mut self,
        next: &Position,
        query: Query,
        depth: &mut i32,
        reduction: i32,
        best_score: i32,
    ) -> i32 {
        let threshold = query.alpha + 1;
        let reduced = (*depth - reduction).max(1);
        if reduced < *depth {
            self.frame(query.ply).reduction = *depth - reduced;
            let score = -self.search::<false>(next, query.test(threshold, reduced, true));
            self.frame(query.ply).reduction = 0;
            if score < threshold {
                return score;
            }
            *depth += i32::from(score > best_score + self.margins.deeper_search + 2 * *depth);
            *depth -= i32::from(score < best_score + self.margins.unit / 12);
            if reduced >= *depth {
                return score;
            }
        }
        -self.search::<false>(next, query.test(threshold, *depth, !query.cuts))
    }

    /// Writes a searched node's outcome into the histories and the table.
    #[inline(always)]
    fn learn(&mut self, node: &Node<'_>, query: Query, best: Move, score: i32, failures: &[Move]) {
        let (position, ply, depth) = (node.position, query.ply, query.depth);
        let mut bound = if best == Move::NONE { Bound::Upper } else { Bound::Exact };
        if score >= query.beta {
            bound = Bound::Lower;
            self.frame(ply).cutoffs += 1;
            if !best.is_noisy() {
                self.frame(ply).killer = best;
            }
            // A cutoff that the static score did not foresee says more.
            let weight = depth + i32::from(node.static_score < query.beta);
            self.history.reward(position, node.reach, node.recent, best, history_bonus(weight));
            for &step in failures {
                if step.is_noisy() || !best.is_noisy() {
                    self.history.reward(
                        position,
                        node.reach,
                        node.recent,
                        step,
                        history_penalty(weight),
                    );
                }
            }
        }
        if query.excluded != Move::NONE {
            return;
        }
        let parent = *self.before(ply, 1);
        if let (Bound::Upper, true, Some((row, column))) = (bound, query.cuts, parent.quiet_place) {
            // The opponent's move was better than expected.
            let bonus = history_bonus(depth) / 2;
            self.history.reward_place((row.into(), column.into()), bonus);
            let recent = [self.before(ply, 2).landing, self.before(ply, 3).landing, Landing::NONE];
            self.history.reward_continuation(recent, parent.landing, bonus);
        }
        if !position.in_check() && !best.is_noisy() && bound.settles(score, node.static_score) {
            let error = (score - node.static_score) * 100 / self.margins.unit;
            self.history.correct(position, node.recent, error, depth);
        }
        let (static_score, was_principal) = (node.raw_score, node.was_principal);
        self.table.store(
            position.key,
            ply,
            Entry { best, score, static_score, depth, bound, was_principal },
        );
    }

    /// Plain alpha-beta, which gives the minimax value at a fixed depth.
    #[cold]
    fn search_every_move(&mut self, position: &Position, mut query: Query) -> i32 {
        let (reach, mut moves) = (Reach::new(&position.placement), position.legal_moves());
        if moves.is_empty() {
            return if position.in_check() { query.ply as i32 - MATE } else { 0 };
        }
        if query.depth <= 0 {
            return self.evaluate(position, &reach);
        }
        moves.sort_by_key(|&step| -self.values.gain(position, step));
        let mut best_score = -INFINITE;
        self.variations[query.ply].clear();
        for step in moves {
            let mut next = *position;
            self.play(&mut next, &reach, step, query.ply);
            best_score = best_score.max(-self.search::<true>(&next, query.reply(query.depth - 1)));
            if best_score >= query.beta || self.stopped {
                break;
            }
            if best_score > query.alpha {
                query.alpha = best_score;
                self.extend_variation(query.ply, step);
            }
        }
        best_score
    }
}
