//! A server of the test's own, and a client that sends exactly the bytes it is given.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub(crate) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub(crate) fn serve() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_elbowroom"));
    command.args(["serve", "--no-open"]).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

pub(crate) struct Server {
    child: Child,
    pub(crate) host: String,
    pub(crate) secret: String,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    body: BufReader<TcpStream>,
}

impl Server {
    pub(crate) fn start(arguments: &[&str]) -> Self {
        let mut command = serve();
        command.args(["--port", "0"]).args(arguments).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let parts: Vec<_> = line.split('/').collect();
        Self { child, host: parts[2].to_owned(), secret: parts[3].to_owned() }
    }

    pub(crate) fn send(&self, request: &str, headers: &[&str], body: &[u8]) -> Reply {
        self.send_bare(&request.replacen(" /", &format!(" /{}/", self.secret), 1), headers, body)
    }

    /// HTTP/1.0 has no chunks, so a body is simply what comes before the connection closes.
    pub(crate) fn send_bare(&self, request: &str, headers: &[&str], body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let version = if request.contains("HTTP/") { "" } else { " HTTP/1.0" };
        let headers = headers.iter().flat_map(|header| [header, "\r\n"]).collect::<String>();
        write!(stream, "{request}{version}\r\n{headers}\r\n").unwrap();
        stream.write_all(body).unwrap();
        let mut body = BufReader::new(stream);
        let mut head = String::new();
        while body.read_line(&mut head).unwrap() > 2 {}
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &["Host: localhost"], b"")
    }

    pub(crate) fn post_from(&self, tab: &str, route: &str, body: &[u8]) -> Reply {
        let length = format!("Content-Length: {}", body.len());
        let tab = format!("Elbowroom-Tab: {tab}");
        self.send(&format!("POST /api/{route}"), &["Host: localhost", &length, &tab], body)
    }

    pub(crate) fn post(&self, route: &str, body: &(impl ToString + ?Sized)) -> Reply {
        self.post_from("one", route, body.to_string().as_bytes())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Reply {
    pub(crate) fn text(mut self) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        text
    }

    /// The answer, or a search's last update.
    pub(crate) fn json(self) -> Value {
        serde_json::from_str(self.text().lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_refused(self, status: u16, cause: &str) {
        let given = self.status;
        let message = self.json()["error"].to_string();
        assert!(given == status && message.contains(cause), "{given} {message}");
    }
}
