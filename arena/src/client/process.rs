//! An engine's process and its pipes. No call here blocks for good, and nothing outlives its owner.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::Program;
use crate::threads;

/// How long an engine has to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);
/// The rest of a longer line is ignored, so that no output can fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 16;
/// Any pipe takes this much, whether or not the engine reads it.
const PIPE_BYTES: usize = 4096;
const STDERR_LINES_KEPT: usize = 16;

pub(super) struct Process {
    child: Child,
    group: Group,
    stdin: Arc<ChildStdin>,
    /// The last lines of standard error, sent when that closes.
    stderr: Receiver<VecDeque<String>>,
}

impl Process {
    /// Starts `program`, and a thread that calls `on_line` with each line that it prints.
    pub(super) fn spawn(
        program: &Program,
        on_line: impl FnMut(&[u8]) + Send + 'static,
    ) -> io::Result<Self> {
        let mut command = Command::new(&program.path);
        command.args(&program.arguments);
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let group = Group::around(&mut command);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), errors) = pipes.expect("all three were piped");
        let (sender, stderr) = mpsc::channel();
        let process = Self { child, group, stdin: Arc::new(stdin), stderr };

        threads::builder()?.spawn(move || each_line(stdout, on_line))?;
        threads::builder()?.spawn(move || {
            let mut lines = VecDeque::new();
            each_line(errors, |line| {
                lines.drain(..(lines.len() + 1).saturating_sub(STDERR_LINES_KEPT));
                lines.push_back(excerpt(&String::from_utf8_lossy(line)));
            });
            sender.send(lines)
        })?;
        Ok(process)
    }

    /// Sends commands whose answer the caller awaits before it sends more.
    pub(super) fn send(&self, commands: &str) -> io::Result<()> {
        if commands.len() <= PIPE_BYTES {
            return (&*self.stdin).write_all(commands.as_bytes());
        }
        self.send_aside(commands.to_owned())
    }

    /// Writes on a thread of its own, which an engine that has stopped reading may block.
    fn send_aside(&self, commands: String) -> io::Result<()> {
        let stdin = Arc::clone(&self.stdin);
        threads::builder()?.spawn(move || (&*stdin).write_all(commands.as_bytes())).map(drop)
    }

    /// Asks the engine to quit, and a moment later kills it with all that it started.
    /// Returns how it went, and the last lines of its standard error.
    pub(super) fn end(&mut self) -> (String, Vec<String>) {
        let mut status = self.child.try_wait().ok().flatten();
        if status.is_none() {
            let _ = self.send_aside("stop\nquit\n".to_owned());
        }
        let since = Instant::now();
        while status.is_none() && since.elapsed() < EXIT_GRACE {
            thread::sleep(Duration::from_millis(2));
            status = self.child.try_wait().ok().flatten();
        }
        self.group.kill(status.is_none().then(|| self.child.id()));
        let _ = self.child.kill();
        let _ = self.child.wait();
        let status = status.map_or("it closed its pipes".to_owned(), |status| status.to_string());
        (status, self.stderr.recv_timeout(EXIT_GRACE).unwrap_or_default().into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// The engine's own process group. Ctrl-C does not reach it, or that would look like a crash.
///
/// Its leader is a shell that kills the whole group once its input closes. The system closes that
/// pipe however this process ends, so even `kill -9` leaves no engine behind.
#[cfg(unix)]
struct Group(Option<Child>);

#[cfg(unix)]
impl Group {
    fn around(engine: &mut Command) -> Self {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0"]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // A system with no shell has no wrapper scripts either, and the engine is killed directly.
        let leader = shell.process_group(0).spawn().ok();
        engine.process_group(leader.as_ref().map_or(0, |leader| leader.id() as i32));
        Self(leader)
    }

    fn kill(&mut self, _running: Option<u32>) {
        if let Some(mut leader) = self.0.take() {
            // This closes its input first.
            let _ = leader.wait();
        }
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        self.kill(None);
    }
}

/// The engine's own process group. Ctrl-C does not reach it, or that would look like a crash.
#[cfg(windows)]
struct Group;

#[cfg(windows)]
impl Group {
    fn around(engine: &mut Command) -> Self {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(engine, CREATE_NEW_PROCESS_GROUP);
        Self
    }

    #[expect(clippy::unused_self, reason = "the signature is that of the other systems")]
    fn kill(&mut self, running: Option<u32>) {
        if let Some(id) = running {
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
        }
    }
}

/// As much of a line as a message has room for.
pub(super) fn excerpt(line: &str) -> String {
    line.chars().take(200).collect()
}

fn each_line(pipe: impl Read, mut visit: impl FnMut(&[u8])) {
    let mut reader = BufReader::with_capacity(MAX_LINE_BYTES as usize, pipe);
    let mut line = Vec::new();
    while (&mut reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|n| n > 0) {
        if !line.trim_ascii().is_empty() {
            visit(line.trim_ascii());
        }
        if !line.ends_with(b"\n") && reader.skip_until(b'\n').is_err() {
            return;
        }
        line.clear();
    }
}
