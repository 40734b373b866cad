//! A UCI engine that misbehaves to order. It is this test binary, started on the one test below.
//!
//! It scores a position as 100 for each man that the mover is ahead, plus the number of searches
//! since `ucinewgame`: like a real engine, it remembers. It panics on a position that is illegal
//! or has no move.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, Write};
use std::path::Path;
use std::time::Duration;
use std::{env, process, thread};

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position};

/// Set in the environment, it turns the test into the engine.
pub(crate) const SWITCH: &str = "ELBOWROOM_MOCK_ENGINE";
/// The arguments that select the test.
pub(crate) const ARGUMENTS: [&str; 2] = ["--nocapture", "mock::the_mock_"];

/// `Fault` happens at each position whose FEN contains `At`, or only while the file `Once` is
/// missing. `Greedy` takes mates and captures. `Delay` is in milliseconds.
/// `Tables`, `Book` and `Network` name files; a missing one draws a complaint on standard output, on
/// standard error, or at the first `go`. `Nodes` is how `go nodes` is taken, and `Deaf` when
/// `isready` goes unanswered.
const INTRODUCTION: &str = "
id name Mock
option name Fault type combo default none var none var crash var hang var illegal var scoreless
option name At type string default <empty>
option name Once type string default <empty>
option name Greedy type check default false
option name Delay type spin default 0 min 0 max 5000
option name Seed type spin default 0 min 0 max 2147483647
option name UCI_Chess960 type check default false
option name Tables type string default <empty>
option name Book type string default <empty>
option name Network type string default <empty>
option name Nodes type combo default obeyed var obeyed var shallow var endless var weak
option name Deaf type combo default never var never var always var playing
option name Eval type check default true
uciok
info string cannot find mock.ini";

#[derive(Default)]
struct Mock {
    options: HashMap<String, String>,
    position: Chess,
    searches: i32,
    playing: bool,
}

impl Mock {
    fn option(&self, name: &str) -> &str {
        self.options.get(name).map_or("", String::as_str)
    }

    fn mode(&self) -> CastlingMode {
        CastlingMode::from_chess960(self.option("UCI_Chess960") == "true")
    }

    fn set_position(&mut self, text: &str) {
        let (start, moves) = text.split_once(" moves ").unwrap_or((text, ""));
        self.position = start.strip_prefix("fen ").map_or_else(Chess::new, |fen| {
            fen.parse::<Fen>().unwrap().into_position(self.mode()).unwrap()
        });
        for text in moves.split_whitespace() {
            let played = text.parse::<UciMove>().unwrap().to_move(&self.position).unwrap();
            assert_eq!(played.to_uci(self.mode()).to_string(), text);
            self.position.play_unchecked(played);
        }
    }

    /// A hundred centipawns a man, and 29 for White.
    fn eval(&self) -> String {
        let board = self.position.board();
        let lead = board.white().count() as f64 - board.black().count() as f64;
        let answer = format!("Final evaluation       {:+.2} (white side)", lead + 0.29);
        self.fault("").unwrap_or(format!("+---+\nNNUE evaluation +7.77 (white side)\n{answer}"))
    }

    fn go(&mut self, limit: &str) -> String {
        if !self.option("Network").is_empty() {
            println!("info string ERROR: no network");
            process::exit(1);
        }
        let effort = match (self.option("Nodes"), limit.starts_with("nodes")) {
            ("endless", true) => return "info depth 20 nodes 9000000".to_owned(),
            ("shallow", true) | ("weak", _) => "info nodes 20\n",
            ("shallow", false) => "info depth 12 nodes 90000\n",
            _ => "",
        };
        let position = &self.position;
        let key = position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0;
        let mut moves = position.legal_moves();
        fastrand::Rng::with_seed(key ^ self.option("Seed").parse().unwrap_or(0))
            .shuffle(&mut moves);
        if self.option("Greedy") == "true" {
            let mates = |m| position.clone().play(m).unwrap().is_checkmate();
            moves.sort_by_cached_key(|m| (!mates(*m), !m.is_capture()));
        }
        let best = moves[0].to_uci(self.mode());
        let lead = position.us().count() as i32 - position.them().count() as i32;
        let score = 100 * lead + self.searches;
        self.searches += 1;
        thread::sleep(Duration::from_millis(self.option("Delay").parse().unwrap_or(0)));

        self.fault(&best.to_string()).unwrap_or(format!(
            "{effort}info depth 8 score cp {score}\ninfo depth 8 multipv 2 score cp -777\n\
             info depth 9 score cp 9595 lowerbound\ninfo string score cp 1\nbestmove {best}"
        ))
    }

    /// What it says in place of its answer, if a fault is due.
    fn fault(&self, best: &str) -> Option<String> {
        let fen = Fen::from_position(&self.position, EnPassantMode::Legal).to_string();
        let due = fen.contains(self.option("At"))
            && (self.option("Once").is_empty() || File::create_new(self.option("Once")).is_ok());
        match self.option("Fault") {
            "crash" if due => {
                eprintln!("out of cheese");
                process::exit(3)
            }
            "hang" if due => Some("info string thinking".to_owned()),
            "illegal" if due => Some("bestmove a1a1".to_owned()),
            "scoreless" if due => Some(format!("bestmove {best}")),
            _ => None,
        }
    }
}

fn serve(input: impl BufRead, output: &mut impl Write) -> io::Result<()> {
    let mut mock = Mock::default();
    for line in input.lines() {
        let line = line?;
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("uci", _) => writeln!(output, "{INTRODUCTION}")?,
            ("isready", _) if mock.option("Deaf") == "always" => {}
            ("isready", _) if mock.option("Deaf") == "playing" && mock.playing => {}
            ("isready", _) => writeln!(output, "readyok")?,
            ("ucinewgame", _) => (mock.searches, mock.playing) = (0, true),
            ("setoption", rest) => {
                let (name, value) = rest["name ".len()..].split_once(" value ").unwrap();
                mock.options.insert(name.to_owned(), value.to_owned());
                match (name, Path::new(value).exists()) {
                    ("Tables", true) => writeln!(output, "info string loaded {value}")?,
                    ("Tables", false) => writeln!(output, "info string Found 0 tablebases")?,
                    ("Book", false) => eprintln!("cannot open {value}"),
                    _ => {}
                }
            }
            ("position", rest) => mock.set_position(rest),
            ("go", limit) => writeln!(output, "{}", mock.go(limit))?,
            ("eval", _) if mock.option("Eval") != "false" => writeln!(output, "{}", mock.eval())?,
            ("quit", _) => break,
            _ => {}
        }
    }
    Ok(())
}

#[test]
fn the_mock_counts_men_and_moves_legally() {
    if env::var_os(SWITCH).is_some() {
        process::exit(serve(io::stdin().lock(), &mut io::stdout()).is_err().into());
    }
    let mut output = Vec::new();
    serve(&b"position fen k7/8/1K6/8/8/8/8/7Q b - - 0 1\ngo\n"[..], &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(output.starts_with("info depth 8 score cp -100\n") && output.ends_with(" a8b8\n"));
}
