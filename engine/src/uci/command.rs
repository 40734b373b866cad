//! Reads one line from the GUI.

use elbowroom_rules::{Game, read_fen};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move};

use crate::search::Limits;

#[derive(Debug)]
pub(super) enum Command {
    Nothing,
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// The game, or why it cannot be set up.
    Position(Result<Box<Game>, String>),
    Go(Box<GoCommand>),
    Perft(u32),
    Stop,
    PonderHit,
    Eval,
    Show,
    Bench(Vec<String>),
    #[cfg(feature = "spsa")]
    Spsa,
    Quit,
    /// What to tell the user.
    Unknown(String),
}

#[derive(Debug, Default)]
pub(super) struct GoCommand {
    pub(super) limits: Limits,
    pub(super) ponder: bool,
    pub(super) search_moves: Vec<String>,
    /// What could not be read. The search goes ahead without it.
    pub(super) complaints: Vec<String>,
}

/// The start of a user's text, for a message.
fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(80).collect::<String>())
}

/// The first word, and the text after it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

impl Command {
    /// As the protocol asks, unknown words before a command are skipped.
    pub(super) fn parse(line: &str) -> Self {
        let mut text = line;
        loop {
            let (word, rest) = first_word(text);
            return match word {
                "" if first_word(line).0.is_empty() => Self::Nothing,
                "" => Self::Unknown(format!("unknown command {}", excerpt(line.trim()))),
                "uci" => Self::Uci,
                "isready" => Self::IsReady,
                "ucinewgame" => Self::NewGame,
                "setoption" => Self::set_option(rest),
                "position" => Self::Position(position(rest).map(Box::new)),
                "go" => Self::go(rest),
                "stop" => Self::Stop,
                "ponderhit" => Self::PonderHit,
                "eval" => Self::Eval,
                "d" => Self::Show,
                "bench" => Self::Bench(rest.split_whitespace().map(str::to_owned).collect()),
                #[cfg(feature = "spsa")]
                "spsa" => Self::Spsa,
                "debug" | "register" => Self::Nothing,
                "quit" => Self::Quit,
                _ => {
                    text = rest;
                    continue;
                }
            };
        }
    }

    fn set_option(text: &str) -> Self {
        let (keyword, mut rest) = first_word(text);
        if !keyword.eq_ignore_ascii_case("name") {
            return Self::Unknown("expected: setoption name NAME [value VALUE]".to_owned());
        }
        let mut name = Vec::new();
        loop {
            let (word, after) = first_word(rest);
            if word.is_empty() || word.eq_ignore_ascii_case("value") {
                return Self::SetOption { name: name.join(" "), value: after.trim().to_owned() };
            }
            name.push(word);
            rest = after;
        }
    }

    fn go(text: &str) -> Self {
        let mut go = GoCommand::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut number = || {
                let read = |text: &&str| text.parse::<f64>().ok().filter(|n| n.is_finite());
                let number = words.next_if(|text| read(text).is_some()).as_ref().and_then(read);
                if number.is_none() {
                    go.complaints.push(format!("go: {word} needs a number"));
                }
                number
            };
            // The casts saturate, so a negative count is zero.
            match word {
                "wtime" => go.limits.time_ms.white = number().map(|n| n as i64),
                "btime" => go.limits.time_ms.black = number().map(|n| n as i64),
                "winc" => go.limits.increment_ms.white = number().map_or(0, |n| n as i64),
                "binc" => go.limits.increment_ms.black = number().map_or(0, |n| n as i64),
                "movestogo" => go.limits.moves_to_go = number().map(|n| n as u32),
                "movetime" => go.limits.move_time_ms = number().map(|n| n as i64),
                "depth" => go.limits.depth = number().map(|n| n as u32),
                "nodes" => go.limits.nodes = number().map(|n| n as u64),
                "mate" => go.limits.mate_in_moves = number().map(|n| (n as u32).max(1)),
                "perft" => {
                    return match number().filter(|depth| (0.0..=20.0).contains(depth)) {
                        Some(depth) => Self::Perft(depth as u32),
                        None => Self::Unknown("go perft needs a depth from 0 to 20".to_owned()),
                    };
                }
                "infinite" => go.limits.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    while let Some(mv) = words.next_if(|text| text.parse::<UciMove>().is_ok()) {
                        go.search_moves.push(mv.to_owned());
                    }
                }
                _ => go.complaints.push(format!("go: unknown word {}", excerpt(word))),
            }
        }
        Self::Go(Box::new(go))
    }
}

/// The legal move that `text` names. Castling may be written either way.
pub(super) fn parse_move(game: &Game, text: &str) -> Option<Move> {
    text.to_ascii_lowercase().parse::<UciMove>().ok()?.to_move(game.position()).ok()
}

fn position(text: &str) -> Result<Game, String> {
    let mut words = text.split_whitespace();
    let kind = words.next();
    let setup: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
    let mut game = match kind {
        Some("startpos") if setup.is_empty() => Game::new(Chess::default()),
        Some("fen") => Game::new(read_fen(&setup.join(" ")).map_err(|error| error.to_string())?),
        _ => {
            return Err(format!(
                "expected startpos or fen FEN, then moves, not {}",
                excerpt(text.trim())
            ));
        }
    };
    for (index, word) in words.enumerate() {
        let illegal =
            || format!("illegal move {} (number {} after moves)", excerpt(word), index + 1);
        game.play(parse_move(&game, word).ok_or_else(illegal)?);
    }
    Ok(game)
}
