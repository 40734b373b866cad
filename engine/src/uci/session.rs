//! The engine's state between commands.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use elbowroom_rules::Game;
use shakmaty::fen::Fen;
use shakmaty::{Chess, EnPassantMode, File, Piece, Position as _, Rank, Square};

use super::bench::run_bench;
use super::command::Command;
use super::options::{self, Catalogue, Options, Setting};
use super::output::Output;
use crate::engine::Engine;
use crate::position::Position;
use crate::search::{Signals, Tablebases};

/// A command on its way to the thread that obeys it.
pub(super) struct Order {
    pub(super) command: Command,
    pub(super) received: Instant,
    /// A search holds these until just before its `bestmove`.
    pub(super) signals: Arc<Signals>,
}

pub(super) struct Session {
    pub(super) output: Output,
    catalogue: Catalogue,
    pub(super) options: Options,
    pub(super) engine: Engine,
    /// None after a `position` that could not be set up.
    pub(super) game: Option<Game>,
    /// Games begun since `Seed` was set, so that a seeded player does not repeat one game.
    pub(super) games_begun: u64,
    /// A `go` that waited behind a search has had the clock only since then.
    pub(super) last_search_ended: Instant,
}

/// Answers `uci`.
pub(super) fn introduce(catalogue: Catalogue, output: &Output) {
    output.say(concat!("id name Elbowroom ", env!("CARGO_PKG_VERSION")));
    output.say("id author the Elbowroom developers");
    output.say(&options::declarations(catalogue.default).join("\n"));
    output.say("uciok");
}

impl Session {
    pub(super) fn new(catalogue: Catalogue, output: Output) -> io::Result<Self> {
        let model = (catalogue.load)(catalogue.default).map_err(io::Error::other)?;
        Ok(Self {
            output,
            catalogue,
            options: Options::default(),
            engine: Engine::new(&model).map_err(io::Error::other)?,
            game: Some(Game::new(Chess::default())),
            games_begun: 0,
            last_search_ended: Instant::now(),
        })
    }

    pub(super) fn obey(&mut self, order: Order) {
        let outcome = match order.command {
            Command::Go(go) => return self.go(&go, order.received, order.signals),
            Command::Uci => return introduce(self.catalogue, &self.output),
            Command::IsReady => return self.output.say("readyok"),
            Command::NewGame => {
                self.games_begun += 1;
                return self.engine.clear();
            }
            Command::SetOption { name, value } => {
                Setting::parse(&name, &value).and_then(|setting| self.apply(setting))
            }
            Command::Position(game) => {
                self.game = None;
                game.map(|game| self.game = Some(*game))
                    .map_err(|cause| format!("position: {cause}"))
            }
            Command::Perft(depth) => self.game().map(|game| self.perft(game, depth)),
            Command::Eval => self.game().map(|game| self.eval(game)),
            Command::Show => self.game().map(|game| self.show(game.position())),
            Command::Bench(arguments) => {
                run_bench(self.catalogue, &arguments).map_err(|e| e.to_string())
            }
            #[cfg(feature = "spsa")]
            Command::Spsa => {
                let lines = crate::search::tunables().map(crate::search::Tunable::openbench_input);
                return self.output.say(&lines.collect::<Vec<_>>().join("\n"));
            }
            Command::Unknown(complaint) => Err(complaint),
            Command::Nothing | Command::Stop | Command::PonderHit | Command::Quit => Ok(()),
        };
        if let Err(complaint) = outcome {
            self.output.remark(&format!("error: {complaint}"));
        }
    }

    fn game(&self) -> Result<&Game, String> {
        self.game.as_ref().ok_or_else(|| "the last position was refused".to_owned())
    }

    /// On failure the option keeps its value.
    fn apply(&mut self, setting: Setting) -> Result<(), String> {
        match setting {
            Setting::Hash(megabytes) => {
                self.engine.set_hash(megabytes).map_err(|error| error.to_string())?;
            }
            Setting::ClearHash => self.engine.clear(),
            Setting::Threads(threads) => {
                self.engine.set_threads(threads).map_err(|error| error.to_string())?;
            }
            Setting::SyzygyPath(folders) => self.open_tablebases(&folders)?,
            Setting::Model(name) => {
                let name = if name.is_empty() { self.catalogue.default } else { &name };
                let model = (self.catalogue.load)(name)
                    .map_err(|cause| format!("{cause}; keeping the model that was loaded"))?;
                self.engine.set_model(&model);
            }
            Setting::MultiPv(lines) => self.options.multi_pv = lines,
            Setting::Ponder(on) => self.options.ponder = on,
            Setting::Overhead(ms) => self.options.overhead_ms = ms,
            Setting::Chess960(on) => self.options.chess960 = on,
            Setting::ShowWdl(on) => self.options.show_wdl = on,
            Setting::Pruning(on) => self.options.pruning = on,
            Setting::Player(player) => self.options.player = player,
            Setting::LimitStrength(on) => self.options.limit_strength = on,
            Setting::Elo(elo) => self.options.elo = elo,
            Setting::Quiescence(on) => self.options.quiescence = on,
            #[cfg(feature = "spsa")]
            Setting::Tunable(tunable, value) => tunable.set(value),
            Setting::Mixed(on) => self.options.mixed = on,
            Setting::Seed(seed) => (self.options.seed, self.games_begun) = (Some(seed), 0),
        }
        Ok(())
    }

    /// Loads the tables that are sound. It fails only if that leaves none.
    fn open_tablebases(&mut self, folders: &str) -> Result<(), String> {
        let (tables, refused) = Tablebases::open(folders);
        let faults = refused
            .iter()
            .map(|(path, cause)| format!("SyzygyPath: cannot read {}: {cause}", path.display()));
        if tables.files == 0 && !refused.is_empty() {
            return Err(faults.collect::<Vec<_>>().join("; "));
        }
        for fault in faults {
            self.output.remark(&format!("warning: {fault}"));
        }
        if !folders.is_empty() {
            self.output.remark(&format!("found {} tablebase files", tables.files));
        }
        self.engine.searcher.tablebases = tables;
        self.engine.clear();
        Ok(())
    }

    /// Whether castling must be written onto the rook: by choice, or because nothing else is clear.
    pub(super) fn writes_chess960(&self, game: &Game) -> bool {
        self.options.chess960 || game.is_chess960()
    }

    fn perft(&self, game: &Game, depth: u32) {
        let position = Position::new(game.position());
        let mut total = u64::from(depth == 0);
        for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
            let leaves = position.after(mv).perft(depth - 1);
            self.output.say(&format!("{}: {leaves}", mv.to_uci(self.writes_chess960(game))));
            total += leaves;
        }
        self.output.say(&format!("\nNodes searched: {total}"));
    }

    fn eval(&self, game: &Game) {
        let score = self.engine.evaluator.score(game.position());
        let for_mover = game.position().turn().fold_wb(score, -score);
        self.output.say(&format!("Static evaluation: {for_mover} cp (side to move)"));
    }

    fn show(&self, position: &Chess) {
        for rank in Rank::ALL.into_iter().rev() {
            let piece = |file| position.board().piece_at(Square::from_coords(file, rank));
            let row = File::ALL.map(|file| piece(file).map_or('.', Piece::char).to_string());
            self.output.say(&format!("{rank} {}", row.join(" ")));
        }
        let fen = Fen::from_position(position, EnPassantMode::Legal);
        self.output.say(&format!("  a b c d e f g h\nFen: {fen}"));
    }
}
