//! Answers `go`, with the search or a classic player.

use std::sync::Arc;
use std::thread;
use std::time::Instant;

use elbowroom_features::phase;
use elbowroom_rules::Game;
use shakmaty::Position as _;

use super::command::{Go, parse_move};
use super::info::Style;
use super::session::Session;
use crate::players::{self, Choice, Classic, Task, Verdict};
use crate::position::{Move, Position};
use crate::search::score::{MATE, WIN};
use crate::search::{Clock, Progress, Request, RootMove, Signals};

impl Session {
    pub(super) fn go(&mut self, go: &Go, received: Instant, signals: Arc<Signals>) {
        for complaint in &go.complaints {
            self.output.remark(&format!("error: {complaint}"));
        }
        let game = self.game.take();
        let mut last_info = String::new();
        let answer = if let Some(game) = &game {
            self.think(game, go, received.max(self.last_search_ended), &signals, &mut last_info)
        } else {
            self.output.remark("error: nothing to search, since the last position was refused");
            None
        };
        self.game = game;

        // The protocol forbids a move before `stop` or `ponderhit`, however early the search ends.
        while (go.limits.infinite || signals.is_pondering()) && !signals.stopped() {
            thread::park();
        }
        // python-chess, and so lichess-bot, forgets the lines that came before `ponderhit`.
        if go.ponder && !last_info.is_empty() {
            self.output.say(&last_info);
        }
        // From here on `isready` waits its turn, as the GUI will expect once it sees the move.
        drop(signals);
        self.last_search_ended = Instant::now();
        self.output.say(&format!("bestmove {}", answer.as_deref().unwrap_or("0000")));
    }

    /// Returns the words after `bestmove`, if there is a move.
    fn think(
        &mut self,
        game: &Game,
        go: &Go,
        started: Instant,
        signals: &Signals,
        last_info: &mut String,
    ) -> Option<String> {
        let moves = self.root_moves(game, go);
        if moves.is_empty() {
            let score = if game.position().is_check() { "mate 0" } else { "cp 0" };
            self.output.say(&format!("info depth 0 score {score}"));
            return None;
        }
        let options = &self.options;
        let clock = Clock::new(&go.limits, game.position().turn(), started, options.overhead_ms);
        let clock = if options.ponder { clock.with_pondering() } else { clock };
        let style = Style {
            chess960: self.writes_chess960(game),
            wdl_phase: options.show_wdl.then(|| phase(game.position().board())),
        };
        let request = Request {
            game,
            evaluator: &self.evaluator,
            moves: &moves.iter().copied().map(Move::of).collect::<Vec<_>>(),
            limits: &go.limits,
            clock: &clock,
            signals,
            multi_pv: options.multi_pv,
            pruning: options.pruning,
        };
        let mut report = |progress: &Progress<'_>| {
            *last_info = style.lines(progress, clock.elapsed());
            self.output.say(last_info);
        };
        let best = match options.player {
            None => self.searcher.search(&request, &mut report),
            Some(player) => self.ask_classic(player, &request, &moves, &mut report),
        };
        let words: Vec<_> = best.pv.iter().take(2).map(|mv| mv.to_uci(style.chess960)).collect();
        Some(words.join(" ponder "))
    }

    fn ask_classic(
        &self,
        player: Classic,
        request: &Request<'_>,
        moves: &[shakmaty::Move],
        report: &mut dyn FnMut(&Progress<'_>),
    ) -> RootMove {
        let Request { game, limits, clock, signals, .. } = *request;
        let should_stop = |nodes: u64| {
            let limited = limits.nodes.is_some_and(|limit| nodes >= limit)
                || clock.past_soft_limit(1.5)
                || clock.past_hard_limit();
            signals.stopped() || (limited && !signals.is_pondering())
        };
        let mut lots = fastrand::Rng::with_seed(self.options.seed << 32 | self.games_begun);
        let ply = u64::from(game.position().fullmoves().get());
        let task = Task {
            game,
            moves,
            evaluator: request.evaluator,
            depth_plies: limits
                .depth
                .or(limits.mate_in_moves.map(|moves| moves.saturating_mul(2) - 1)),
            quiescence: self.options.quiescence,
            mixed: self.options.mixed,
            seed: lots.u64(..) ^ Position::new(game.position()).key.wrapping_add(ply),
            should_stop: &should_stop,
        };
        let line = |choice: &Choice| {
            let score = match choice.score {
                Verdict::Centipawns(score) => score.clamp(1 - WIN, WIN - 1),
                Verdict::MateInPlies(plies) => plies.signum() * (MATE - plies.abs()),
            };
            RootMove::finished(Move::of(choice.best), score, choice.depth_plies)
        };
        line(&players::choose(player, &task, &mut |choice| {
            let lines = &[line(choice)];
            report(&Progress { lines, nodes: choice.nodes, tablebase_hits: 0, hashfull: 0 });
        }))
    }

    /// The legal ones of `searchmoves`, or every legal move when there are none.
    fn root_moves(&self, game: &Game, go: &Go) -> Vec<shakmaty::Move> {
        let mut moves = Vec::new();
        for text in &go.search_moves {
            match parse_move(game, text) {
                Some(mv) if moves.contains(&mv) => {}
                Some(mv) => moves.push(mv),
                None => self.output.remark(&format!("error: searchmoves: {text} is illegal here")),
            }
        }
        if moves.is_empty() { game.position().legal_moves().to_vec() } else { moves }
    }
}
