//! Reads the output of a search, and holds it to the rules of chess.

use std::collections::HashMap;

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Position};

pub(crate) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub(crate) const KIWIPETE: &str =
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
pub(crate) const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
pub(crate) const MATE_IN_TWO: &str = "7k/8/5K2/8/8/8/8/R7 w - - 0 1";

#[derive(Debug)]
pub(crate) struct Reply {
    pub lines: Vec<String>,
    /// The `info` lines that have a score.
    pub infos: Vec<Info>,
    pub best: String,
    pub ponder: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Info(Vec<String>);

impl Info {
    /// The words after a field's name.
    pub(crate) fn after(&self, name: &str) -> Option<&[String]> {
        self.0.iter().position(|word| word == name).map(|at| &self.0[at + 1..])
    }

    pub(crate) fn number(&self, name: &str) -> i64 {
        self.after(name).unwrap_or_else(|| panic!("no {name} in {self:?}"))[0].parse().unwrap()
    }

    /// Such as `cp 20` or `mate -1`.
    pub(crate) fn score(&self) -> String {
        self.after("score").unwrap()[..2].join(" ")
    }

    pub(crate) fn pv(&self) -> &[String] {
        self.after("pv").unwrap_or_default()
    }

    pub(crate) fn is_bound(&self) -> bool {
        self.after("lowerbound").or(self.after("upperbound")).is_some()
    }
}

impl Reply {
    pub(crate) fn parse(lines: Vec<String>) -> Self {
        let words = |line: &String| Info(line.split_whitespace().map(str::to_owned).collect());
        let scored = |line: &&String| !line.starts_with("info string") && line.contains(" score ");
        let infos = lines.iter().filter(scored).map(words).collect();
        let last = words(lines.last().unwrap());
        let first_after = |name| last.after(name).map(|rest| rest[0].clone());
        let best = first_after("bestmove").unwrap();
        let ponder = first_after("ponder");
        Self { lines, infos, best, ponder }
    }

    /// The last word on the first line of play.
    pub(crate) fn last(&self) -> &Info {
        let first = |info: &&Info| info.after("multipv").is_none_or(|rest| rest[0] == "1");
        self.infos.iter().rfind(first).unwrap_or_else(|| panic!("no score in {:#?}", self.lines))
    }

    pub(crate) fn has_no_move(&self) -> bool {
        ["0000", "(none)"].contains(&self.best.as_str())
    }

    /// Checks that a scored line came first and starts with the move, and that every line is legal
    /// and stops where the game ends.
    pub(crate) fn assert_sound(&self, fen: &str) {
        assert_eq!(self.last().pv().first(), Some(&self.best), "{:#?}", self.lines);
        let root = position(fen);
        let expected = play(&root, &self.best);
        if let Some(ponder) = &self.ponder {
            play(&expected, ponder);
        }
        for info in &self.infos {
            let mut position = root.clone();
            let mut visits = HashMap::from([(root.clone(), 1)]);
            let mut over = false;
            for mv in info.pv() {
                assert!(!over, "{fen}: the game ends before {mv} in {info:?}");
                position = play(&position, mv);
                let seen = visits.entry(position.clone()).or_default();
                *seen += 1;
                over = *seen == 3 || position.halfmoves() >= 100 || position.is_game_over();
            }
        }
    }
}

pub(crate) fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap()
}

pub(crate) fn play(position: &Chess, mv: &str) -> Chess {
    let legal = mv.parse::<UciMove>().ok().and_then(|mv| mv.to_move(position).ok());
    position.clone().play(legal.unwrap_or_else(|| panic!("{mv} in {position:?}"))).unwrap()
}
