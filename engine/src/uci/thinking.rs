//! Answers `go`.

use std::sync::Arc;
use std::thread;
use std::time::Instant;

use elbowroom_features::phase;
use elbowroom_rules::Game;
use shakmaty::Position as _;

use super::command::{GoCommand, parse_move};
use super::info::Style;
use super::session::Session;
use crate::engine::PlayerSettings;
use crate::player::Player;
use crate::position::Move;
use crate::search::{Clock, Progress, Request, Signals};

impl Session {
    pub(super) fn go(&mut self, go: &GoCommand, received: Instant, signals: Arc<Signals>) {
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
        go: &GoCommand,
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
            moves: &moves.iter().copied().map(Move::of).collect::<Vec<_>>(),
            limits: &go.limits,
            clock: &clock,
            signals,
            multi_pv: options.multi_pv,
            pruning: options.pruning,
            handicap_nodes: None,
        };
        let mut report = |progress: &Progress<'_>| {
            *last_info = style.lines(progress, clock.elapsed());
            self.output.say(last_info);
        };
        // A person wants a new game from a level each time, and a test the same one from the others.
        let is_level = matches!(options.player(), Player::Level(_));
        let seed =
            options.seed.unwrap_or_else(|| if is_level { fastrand::u32(..).into() } else { 0 });
        let settings = PlayerSettings {
            player: options.player(),
            quiescence: options.quiescence,
            mixed: options.mixed,
            seed: seed << 32 | self.games_begun,
        };
        let best = self.engine.think(settings, &request, &mut report);
        for fault in self.engine.searcher.take_faults() {
            self.output.remark(&format!("warning: {fault}"));
        }
        let words: Vec<_> = best.pv.iter().take(2).map(|mv| mv.to_uci(style.chess960)).collect();
        Some(words.join(" ponder "))
    }

    /// The legal ones of `searchmoves`, or every legal move when there are none.
    fn root_moves(&self, game: &Game, go: &GoCommand) -> Vec<shakmaty::Move> {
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
