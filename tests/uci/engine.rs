//! A running engine and the pipes to it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::reply::Reply;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_elbowroom-uci");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_mins(1);

pub(crate) struct Engine {
    child: Child,
    lines: Receiver<String>,
}

impl Engine {
    pub(crate) fn start() -> Self {
        Self::attach(spawn())
    }

    /// Starts an engine under these arguments of `ulimit`.
    #[cfg(target_os = "linux")]
    pub(crate) fn limited(limit: &str) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 3>&-; ulimit {limit} && exec \"$0\""), PROGRAM]);
        Self::attach(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }

    fn attach(mut child: Child) -> Self {
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.ok()?).ok()));
        Self { child, lines }
    }

    /// Starts an engine with options that it must accept.
    pub(crate) fn with(options: &[(&str, &str)]) -> Self {
        let mut engine = Self::start();
        for (name, value) in options {
            engine.send(&format!("setoption name {name} value {value}"));
        }
        engine.sync();
        engine
    }

    /// Sends commands, separated by ` ; `, in one write.
    pub(crate) fn send(&mut self, commands: &str) {
        self.send_bytes((commands.replace(" ; ", "\n") + "\n").as_bytes());
    }

    pub(crate) fn send_bytes(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Reads up to and including the first line that contains `text`.
    pub(crate) fn until(&mut self, text: &str) -> Vec<String> {
        let deadline = Instant::now() + PATIENCE;
        let mut seen: Vec<String> = Vec::new();
        while !seen.last().is_some_and(|line| line.contains(text)) {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => seen.push(line),
                Err(error) => panic!("no `{text}` ({error}) after {seen:#?}"),
            }
        }
        seen
    }

    /// Everything that the engine says before it is next ready.
    pub(crate) fn sync(&mut self) -> Vec<String> {
        self.send("isready");
        let mut lines = self.until("readyok");
        lines.pop();
        lines
    }

    /// Sends commands that start no search, and returns the answer.
    pub(crate) fn ask(&mut self, commands: &str) -> String {
        self.send(commands);
        self.sync().join("\n")
    }

    /// Sends commands that end in a move, and returns everything up to it.
    pub(crate) fn search(&mut self, commands: &str) -> Reply {
        self.send(commands);
        Reply::parse(self.until("bestmove"))
    }

    /// The static score of the current position, in centipawns for the side to move.
    pub(crate) fn eval(&mut self) -> i32 {
        let answer = self.ask("eval");
        let (_, score) = answer.split_once("Static evaluation: ").expect(&answer);
        score.split(' ').next().unwrap().parse().unwrap()
    }

    /// Gives the engine time to move out of turn, and checks that it has not.
    pub(crate) fn assert_still_thinking(&mut self) {
        thread::sleep(Duration::from_millis(100));
        let lines = self.sync();
        assert!(!lines.iter().any(|line| line.starts_with("bestmove")), "{lines:#?}");
    }

    /// Closes standard input, and returns the exit status and the unread output.
    pub(crate) fn close(mut self) -> (ExitStatus, Vec<String>) {
        drop(self.child.stdin.take());
        self.exit()
    }

    /// Waits for the engine to exit of its own accord.
    pub(crate) fn exit(mut self) -> (ExitStatus, Vec<String>) {
        (wait(&mut self.child), self.lines.iter().collect())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub(crate) fn spawn() -> Child {
    Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

pub(crate) fn wait(child: &mut Child) -> ExitStatus {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    panic!("the engine did not exit");
}
