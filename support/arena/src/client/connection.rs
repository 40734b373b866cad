//! A running engine.
//!
//! A thread reads the engine's output and passes on only what someone waits for, so a search
//! costs one write and one wake-up however much the engine prints.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use elbowroom_games::input;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use super::{Fault, Interrupt, Line, Program, Score, StartError};

/// Loading a network or clearing a large hash table can be slow.
const READY_TIMEOUT: Duration = Duration::from_mins(1);
/// How often a wait looks at the interrupt.
const POLL: Duration = Duration::from_millis(100);
/// How long an engine has to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);
/// The rest of a longer line is ignored, so that no output can fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 16;

/// The outcome of a search.
pub(crate) struct Reply {
    pub(crate) best: Move,
    /// The last exact score of the first variation.
    pub(crate) score: Option<input::Score>,
    pub(crate) depth: u32,
    /// From sending the command to reading `bestmove`.
    pub(crate) elapsed: Duration,
}

struct Event {
    line: Line,
    score: Option<(Score, u32)>,
    at: Instant,
}

struct Declared {
    name: String,
    range: Option<(i64, i64)>,
    choices: Vec<String>,
}

pub(crate) struct Connection {
    program: Program,
    child: Child,
    input: ChildStdin,
    events: Receiver<Event>,
    /// The last line of standard error, sent when that closes.
    stderr_tail: Receiver<String>,
    interrupt: Interrupt,
    name: String,
    declared: Vec<Declared>,
    chess960: bool,
}

impl Connection {
    /// Starts `program`, sets its options and waits until it is ready.
    pub(crate) fn start(program: &Program, interrupt: &Interrupt) -> Result<Self, StartError> {
        let mut engine = Self::spawn(program, interrupt)
            .map_err(|cause| StartError::Spawn { path: program.path.clone(), cause })?;
        let failed = |fault| StartError::Handshake { path: program.path.clone(), fault };
        engine.handshake().map_err(failed)?;
        for (name, value) in &program.options {
            let command = engine.option_command(name, value)?;
            engine.send(&command).map_err(failed)?;
        }
        engine.synchronize("", READY_TIMEOUT).map_err(failed)?;
        Ok(engine)
    }

    /// Runs `task` on the engine in `slot`, which is started if there is none and ended on a fault.
    pub(crate) fn lend<T>(
        slot: &mut Option<Self>,
        program: &Program,
        interrupt: &Interrupt,
        task: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<Result<T, Fault>, StartError> {
        if interrupt.is_raised() {
            return Ok(Err(Fault::Interrupted));
        }
        let mut engine = slot.take().map_or_else(|| Self::start(program, interrupt), Ok)?;
        Ok(task(&mut engine).inspect(|_| *slot = Some(engine)))
    }

    fn spawn(program: &Program, interrupt: &Interrupt) -> std::io::Result<Self> {
        let mut command = Command::new(&program.path);
        command.args(&program.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Ctrl-C must not reach the engine, or it would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.expect("all three were piped");

        let (sender, events) = mpsc::channel();
        thread::Builder::new().spawn(move || forward(output, &sender))?;
        let (sender, stderr_tail) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut last = String::new();
            each_line(errors, |line| last = line.chars().take(200).collect());
            sender.send(last)
        })?;
        Ok(Self {
            program: program.clone(),
            child,
            input,
            events,
            stderr_tail,
            interrupt: interrupt.clone(),
            name: program.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            declared: Vec::new(),
            chess960: false,
        })
    }

    fn handshake(&mut self) -> Result<(), Fault> {
        let since = Instant::now();
        self.send("uci\n")?;
        loop {
            match self.receive(since, READY_TIMEOUT)?.line {
                Line::UciOk => return Ok(()),
                Line::Name(name) if !name.is_empty() => self.name = name,
                Line::Option { name, range, choices } => {
                    self.declared.push(Declared { name, range, choices });
                }
                _ => {}
            }
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.program.name.as_ref().unwrap_or(&self.name)
    }

    /// Engines ignore what they do not understand, so a misspelt option is refused here.
    fn option_command(&self, name: &str, value: &str) -> Result<String, StartError> {
        let engine = self.name().to_owned();
        let Some(option) = self.declared.iter().find(|o| o.name.eq_ignore_ascii_case(name)) else {
            let known: Vec<_> = self.declared.iter().map(|option| option.name.as_str()).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(StartError::UnknownOption { engine, name: name.to_owned(), known });
        };
        let name = &option.name;
        let choice = option.choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
        let allowed = match option.range {
            _ if value.contains(char::is_control) => "one line of text".to_owned(),
            Some((min, max)) if !value.parse().is_ok_and(|n| (min..=max).contains(&n)) => {
                format!("{min} to {max}")
            }
            _ if choice.is_none() && !option.choices.is_empty() => option.choices.join(", "),
            _ if value.is_empty() => return Ok(format!("setoption name {name}\n")),
            _ => {
                let value = choice.map_or(value, String::as_str);
                return Ok(format!("setoption name {name} value {value}\n"));
            }
        };
        Err(StartError::BadValue { engine, name: name.clone(), value: value.to_owned(), allowed })
    }

    /// Fails unless the engine can play Chess960.
    pub(crate) fn require_chess960(&self) -> Result<(), StartError> {
        self.option_command("UCI_Chess960", "true").map(drop)
    }

    /// Makes the engine forget earlier games. One with a `Seed` option that the user left alone
    /// gets `seed`, so that a game depends on nothing that the same process played before.
    pub(crate) fn new_game(&mut self, chess960: bool, seed: u32) -> Result<(), Fault> {
        let mut commands = String::new();
        if chess960 != self.chess960 {
            self.chess960 = chess960;
            commands +=
                &self.option_command("UCI_Chess960", &chess960.to_string()).unwrap_or_default();
        }
        if !self.program.sets("Seed") {
            commands += &self.option_command("Seed", &(seed >> 1).to_string()).unwrap_or_default();
        }
        self.synchronize(&(commands + "ucinewgame\n"), READY_TIMEOUT)
    }

    /// Sends `commands` and waits until the engine has dealt with them.
    pub(crate) fn synchronize(&mut self, commands: &str, timeout: Duration) -> Result<(), Fault> {
        let since = Instant::now();
        self.send(&format!("{commands}isready\n"))?;
        while self.receive(since, timeout)?.line != Line::ReadyOk {}
        Ok(())
    }

    /// Sends `commands`, which end with a `go` on `position`, and waits for the move.
    /// After a fault the engine's state is unknown, and it must be started again.
    pub(crate) fn search(
        &mut self,
        position: &Chess,
        commands: &str,
        timeout: Duration,
    ) -> Result<Reply, Fault> {
        let since = Instant::now();
        self.send(commands)?;
        loop {
            let Event { line, score, at } = self.receive(since, timeout)?;
            // A move from before the question is a repeat of the last answer.
            if let Line::BestMove(text) = line
                && at >= since
            {
                let best = text.to_ascii_lowercase().parse::<UciMove>().ok();
                let depth = score.map_or(0, |(_, depth)| depth);
                let score = score.map(|(score, _)| score.for_white(position.turn()));
                return match best.and_then(|best| best.to_move(position).ok()) {
                    Some(best) => Ok(Reply { best, score, depth, elapsed: at - since }),
                    None => Err(Fault::IllegalMove(text.chars().take(20).collect())),
                };
            }
        }
    }

    fn send(&mut self, commands: &str) -> Result<(), Fault> {
        self.input.write_all(commands.as_bytes()).map_err(|_| self.post_mortem())
    }

    fn receive(&mut self, since: Instant, timeout: Duration) -> Result<Event, Fault> {
        loop {
            if self.interrupt.is_raised() {
                return Err(Fault::Interrupted);
            }
            let left = timeout.saturating_sub(since.elapsed());
            match self.events.recv_timeout(left.min(POLL)) {
                Ok(event) => return Ok(event),
                Err(RecvTimeoutError::Disconnected) => return Err(self.post_mortem()),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => {
                    return Err(Fault::Hang(timeout));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn post_mortem(&mut self) -> Fault {
        let status = self.end();
        // A scheduler that ends a job signals the engines too.
        if self.interrupt.is_raised() {
            return Fault::Interrupted;
        }
        Fault::Crash(match self.stderr_tail.recv_timeout(POLL) {
            Ok(stderr_tail) if !stderr_tail.is_empty() => {
                format!("{status}; it said {stderr_tail:?}")
            }
            _ => status,
        })
    }

    /// Gives the process a moment to exit, then kills it. Returns how it went.
    fn end(&mut self) -> String {
        let since = Instant::now();
        while since.elapsed() < EXIT_GRACE {
            if let Ok(Some(status)) = self.child.try_wait() {
                return status.to_string();
            }
            thread::sleep(Duration::from_millis(2));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
        "it closed its pipes".to_owned()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.input.write_all(b"stop\nquit\n");
        self.end();
    }
}

/// Passes on the lines that are waited for, each with the score that came before it.
fn forward(output: impl Read, events: &Sender<Event>) {
    let mut last_score = None;
    each_line(output, |text| match Line::parse(text) {
        Line::Other => {}
        Line::Scored { score, depth } => last_score = Some((score, depth)),
        line => drop(events.send(Event { line, score: last_score.take(), at: Instant::now() })),
    });
}

fn each_line(pipe: impl Read, mut visit: impl FnMut(&str)) {
    let mut reader = BufReader::new(pipe);
    let mut line = Vec::new();
    while (&mut reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|n| n > 0) {
        let text = String::from_utf8_lossy(&line);
        if !text.trim().is_empty() {
            visit(text.trim());
        }
        if !line.ends_with(b"\n") && reader.skip_until(b'\n').is_err() {
            return;
        }
        line.clear();
    }
}
