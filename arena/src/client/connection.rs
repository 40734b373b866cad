//! The UCI conversation with a running engine.
//!
//! A thread reads the engine's output and passes on only what someone waits for, so a search
//! costs one write and one wake-up however much the engine prints.

use std::mem;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use elbowroom_games::Score;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use super::options::{self, Declared};
use super::process::Process;
use super::report::{Eval, Report, is_complaint};
use super::{EngineFault, Interrupt, Limit, Line, Program, StartError, position};

/// The default wait for anything but a search. Loading a network or clearing a large hash table
/// can be slow.
const READY_TIMEOUT: Duration = Duration::from_mins(1);
/// What starting may take beyond a timeout that was chosen with searches in mind.
const LAUNCH_ALLOWANCE: Duration = Duration::from_secs(3);
/// How often a wait looks at the interrupt and the node count.
const POLL: Duration = Duration::from_millis(100);
/// An engine that says more than this unasked is made to wait.
const EVENTS_QUEUED: usize = 256;

/// The outcome of a search.
pub(crate) struct Reply {
    pub(crate) best: Move,
    /// The last exact score of the first variation.
    pub(crate) score: Option<Score>,
    pub(crate) depth: u32,
    /// From sending the command to reading `bestmove`.
    pub(crate) elapsed: Duration,
}

struct Event {
    line: Line,
    report: Report,
    at: Instant,
}

pub(crate) struct Connection {
    program: Program,
    events: Receiver<Event>,
    process: Process,
    /// What it has said since the last event.
    pending: Arc<Mutex<Report>>,
    timeout: Option<Duration>,
    interrupt: Interrupt,
    name: String,
    declared: Vec<Declared>,
    chess960: bool,
    started: bool,
    /// What it has complained of, until it has answered a search.
    complaints: Option<Vec<String>>,
    /// The nodes that it reported of its first search to a limit that had any.
    pub(super) first_search: Option<(Limit, u64)>,
    /// The nodes and depth that it reported of its last search.
    pub(super) effort: (Option<u64>, u32),
}

impl Connection {
    /// Starts `program`, sets its options and waits until it is ready.
    pub(super) fn start(
        program: &Program,
        timeout: Option<Duration>,
        interrupt: &Interrupt,
    ) -> Result<Self, StartError> {
        let (sender, events) = mpsc::sync_channel(EVENTS_QUEUED);
        let pending = Arc::new(Mutex::new(Report::default()));
        let heard = Arc::clone(&pending);
        let process = Process::spawn(program, move |line| {
            // Nearly all of an answer to `eval` is tables.
            if matches!(line, [b'+' | b'|', ..]) {
                return;
            }
            let mut report = heard.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(line) = report.hear(&String::from_utf8_lossy(line)) {
                let event = Event { line, report: report.take(), at: Instant::now() };
                drop(report);
                let _ = sender.send(event);
            }
        });
        let path = || program.path.clone();
        let mut engine = Self {
            program: program.clone(),
            events,
            process: process.map_err(|cause| StartError::Spawn { path: path(), cause })?,
            pending,
            timeout,
            interrupt: interrupt.clone(),
            name: program.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            declared: Vec::new(),
            chess960: false,
            started: false,
            complaints: None,
            first_search: None,
            effort: (None, 0),
        };
        let timeout = timeout.map_or(READY_TIMEOUT, |t| t.saturating_add(LAUNCH_ALLOWANCE));
        let failed = |fault| StartError::Handshake { path: path(), fault };
        engine.handshake(timeout).map_err(failed)?;
        let commands = program.options.iter().map(|(name, value)| engine.setoption(name, value));
        let commands = commands.collect::<Result<String, _>>()?;
        engine.complaints = Some(Vec::new());
        engine.synchronize(&commands, timeout).map_err(failed)?;
        engine.started = true;
        Ok(engine)
    }

    fn handshake(&mut self, timeout: Duration) -> Result<(), EngineFault> {
        let mut name = None;
        let mut declared = Vec::new();
        self.ask("uci\n", timeout, None, |event| {
            match event.line {
                Line::UciOk => return Some(()),
                Line::Name(given) if !given.is_empty() => name = Some(given),
                Line::Option { name, range, choices } if declared.len() < 1 << 16 => {
                    declared.push(Declared { name, range, choices });
                }
                _ => {}
            }
            None
        })?;
        self.name = name.unwrap_or_else(|| self.name.clone());
        self.declared = declared;
        Ok(())
    }

    pub(crate) fn name(&self) -> &str {
        self.program.name.as_ref().unwrap_or(&self.name)
    }

    fn setoption(&self, name: &str, value: &str) -> Result<String, StartError> {
        options::command(self.name(), &self.declared, name, value)
    }

    /// Fails unless the engine can play Chess960.
    pub(crate) fn require_chess960(&self) -> Result<(), StartError> {
        self.setoption("UCI_Chess960", "true").map(drop)
    }

    /// The command, if any is needed, that sets the rules of castling.
    fn set_chess960(&mut self, chess960: bool) -> String {
        if mem::replace(&mut self.chess960, chess960) == chess960 {
            return String::new();
        }
        self.setoption("UCI_Chess960", &chess960.to_string()).unwrap_or_default()
    }

    /// Makes the engine forget earlier games. One with a `Seed` option that the user left alone
    /// gets `seed`, so that a game depends on nothing that the same process played before.
    pub(crate) fn new_game(&mut self, chess960: bool, seed: u32) -> Result<(), EngineFault> {
        let mut commands = self.set_chess960(chess960);
        if self.program.option("Seed").is_none() {
            commands += &self.setoption("Seed", &(seed >> 1).to_string()).unwrap_or_default();
        }
        self.synchronize(&(commands + "ucinewgame\n"), self.timeout.unwrap_or(READY_TIMEOUT))
    }

    /// Sends `commands` and waits until the engine has dealt with them.
    pub(crate) fn synchronize(
        &mut self,
        commands: &str,
        timeout: Duration,
    ) -> Result<(), EngineFault> {
        self.ask(&format!("{commands}isready\n"), timeout, None, |event| {
            (event.line == Line::ReadyOk).then_some(())
        })
    }

    /// The static score of each position.
    pub(crate) fn evaluate<'a>(
        &mut self,
        positions: impl IntoIterator<Item = &'a Chess>,
    ) -> Result<Vec<Option<Score>>, EngineFault> {
        let positions: Vec<_> = positions.into_iter().collect();
        let evals = self.ask_eval(&positions)?.evals;
        if evals.len() != positions.len() {
            return Err(EngineFault::NoStaticScore);
        }
        let scores = evals.into_iter().zip(positions).map(|(eval, position)| match eval {
            Eval::White(centipawns) => Some(Score::Centipawns(centipawns)),
            Eval::Mover(centipawns) => Some(Score::Centipawns(centipawns).seen_by(position.turn())),
            Eval::None => None,
        });
        Ok(scores.collect())
    }

    /// The centipawns for White on each line of Stockfish's `eval` that is its network's alone.
    pub(crate) fn evaluate_network(
        &mut self,
        positions: &[&Chess],
    ) -> Result<Vec<i32>, EngineFault> {
        Ok(self.ask_eval(positions)?.network_evals)
    }

    /// All are sent at once, so the engine never waits.
    fn ask_eval(&mut self, positions: &[&Chess]) -> Result<Report, EngineFault> {
        let mut commands = String::new();
        for position in positions {
            commands += &self.set_chess960(position.castles().mode().is_chess960());
            commands.extend([&position::command(position, &[]), "eval\n"]);
        }
        let timeout = self.timeout.unwrap_or(READY_TIMEOUT);
        let report = self.ask(&(commands + "isready\n"), timeout, None, |event| {
            (event.line == Line::ReadyOk).then_some(event.report)
        })?;
        self.check_first_answer()?;
        Ok(report)
    }

    /// Has Stockfish write its network to `file`, a name with no space in it. Versions with two
    /// networks write the smaller one beside it.
    pub(crate) fn export_network(&mut self, file: &str) -> Result<(), EngineFault> {
        let command = format!("export_net {file} small-{file}\n");
        self.synchronize(&command, self.timeout.unwrap_or(READY_TIMEOUT))
    }

    /// Searches `position`, which `command` sets up, to a limit.
    pub(crate) fn search(
        &mut self,
        position: &Chess,
        command: &str,
        limit: Limit,
    ) -> Result<Reply, EngineFault> {
        let timeout = self.timeout.unwrap_or(limit.default_timeout());
        let reply =
            self.go(position, &format!("{command}{}", limit.command()), timeout, Some(limit))?;
        self.first_search = self.first_search.or(self.effort.0.map(|nodes| (limit, nodes)));
        Ok(reply)
    }

    /// Sends `commands`, which end with a `go` on `position`, and waits for the move.
    /// After a fault the engine's state is unknown, and it must be started again.
    pub(crate) fn go(
        &mut self,
        position: &Chess,
        commands: &str,
        timeout: Duration,
        limit: Option<Limit>,
    ) -> Result<Reply, EngineFault> {
        let since = Instant::now();
        let (text, report, at) = self.ask(commands, timeout, limit, |event| match event.line {
            // A move from before the question is a repeat of the last answer.
            Line::BestMove(text) if event.at >= since => Some((text, event.report, event.at)),
            _ => None,
        })?;
        self.check_overrun(limit, &report, false)?;
        self.check_first_answer()?;
        self.effort = (report.nodes, report.depth);
        let best = text.to_ascii_lowercase().parse::<UciMove>().ok();
        let best = best.and_then(|best| best.to_move(position).ok());
        Ok(Reply {
            best: best.ok_or_else(|| EngineFault::IllegalMove(text.chars().take(20).collect()))?,
            score: report.score.map(|(score, _)| score.for_white(position.turn())),
            depth: report.score.map_or(0, |(_, depth)| depth),
            elapsed: at - since,
        })
    }

    /// Sends `commands`, and waits until `answer` makes something of an event.
    fn ask<T>(
        &mut self,
        commands: &str,
        timeout: Duration,
        limit: Option<Limit>,
        mut answer: impl FnMut(Event) -> Option<T>,
    ) -> Result<T, EngineFault> {
        if self.process.send(commands).is_err() {
            return Err(self.post_mortem());
        }
        let mut left = timeout;
        while !self.interrupt.is_raised() {
            let since = Instant::now();
            match self.events.recv_timeout(left.min(POLL)) {
                Ok(mut event) => {
                    if let Some(complaints) = self.complaints.as_mut().filter(|c| c.is_empty()) {
                        complaints.append(&mut event.report.complaints);
                    }
                    if let Some(answer) = answer(event) {
                        return Ok(answer);
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.post_mortem()),
                Err(RecvTimeoutError::Timeout) => {
                    let pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
                    self.check_overrun(limit, &pending, left.is_zero())?;
                }
            }
            if left.is_zero() {
                return Err(self.refusal().unwrap_or(EngineFault::Hang(timeout)));
            }
            // Time in which this process was suspended does not count.
            left = left.saturating_sub(since.elapsed().min(2 * POLL));
        }
        Err(EngineFault::Interrupted)
    }

    fn check_overrun(
        &self,
        limit: Option<Limit>,
        report: &Report,
        timed_out: bool,
    ) -> Result<(), EngineFault> {
        let nodes = report.nodes.unwrap_or(0);
        let threads = || self.program.option("Threads").and_then(|n| n.parse().ok()).unwrap_or(1);
        match limit.filter(|limit| limit.is_overrun(nodes, report.depth, threads(), timed_out)) {
            Some(limit) => Err(EngineFault::IgnoredLimit { limit, nodes, depth: report.depth }),
            None => Ok(()),
        }
    }

    /// An engine may take up an option only when it first needs it, and go on without it.
    fn check_first_answer(&mut self) -> Result<(), EngineFault> {
        let Some(mut complaints) = self.complaints.take() else { return Ok(()) };
        self.pending.lock().unwrap_or_else(PoisonError::into_inner).proven = true;
        complaints.retain(|words| self.program.is_subject_of(words));
        if complaints.is_empty() {
            Ok(())
        } else {
            Err(EngineFault::RefusedOption(complaints.join("; ")))
        }
    }

    /// An engine that complains and then fails, before its first answer, could not use an option.
    /// Stockfish finds out only at `go` that its network is missing.
    fn refusal(&mut self) -> Option<EngineFault> {
        let mut complaints = self.complaints.take().filter(|_| !self.program.options.is_empty())?;
        complaints.append(&mut self.pending.lock().ok()?.complaints);
        // As it starts it may grumble about anything.
        complaints.retain(|words| self.started || self.program.is_subject_of(words));
        (!complaints.is_empty()).then(|| EngineFault::RefusedOption(complaints.join("; ")))
    }

    fn post_mortem(&mut self) -> EngineFault {
        let (status, mut stderr) = self.process.end();
        // A scheduler that ends a job signals the engines too.
        if self.interrupt.is_raised() {
            return EngineFault::Interrupted;
        }
        self.refusal().unwrap_or_else(|| match stderr.pop() {
            Some(last) => EngineFault::Crash(format!("{status}; it said {last:?}")),
            None => EngineFault::Crash(status),
        })
    }

    /// What it has complained of since its options were set.
    pub(super) fn take_complaints(&mut self) -> Vec<String> {
        self.complaints.as_mut().map(mem::take).unwrap_or_default()
    }

    /// Ends the engine, and gives the complaints on its standard error.
    pub(super) fn quit(mut self) -> impl Iterator<Item = String> {
        self.process.end().1.into_iter().filter(|line| is_complaint(line))
    }
}
