//! The speed of `find`, beside pgn-reader replaying the same games and looking for nothing.
//!
//! `cargo bench --bench finding -- [PGN or folder]...`, by default `datasets/`.

use std::error::Error;
use std::hint::black_box;
use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use elbowroom_games::{Options, Reader, Source};
use elbowroom_studies::find::Search;
use pgn_reader::{RawTag, SanPlus, Visitor};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};

/// Enough games for a steady figure.
const GAMES: u64 = 20_000;
const RUNS: usize = 3;

const QUERIES: [&str; 11] = [
    "isolated pawn",
    "doubled pawns",
    "passed pawn",
    "backward pawn on a half-open file",
    "rook on an open file",
    "good knight against bad bishop",
    "knight fork",
    "weak square",
    "very weak square next to Black's king",
    "absolute pin on a knight",
    "attack on a weak f5",
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let mut paths: Vec<PathBuf> = arguments.map(PathBuf::from).collect();
    if paths.is_empty() {
        paths.push("datasets".into());
    }
    let text = load(paths)?;
    let source = Source::Bytes { name: "games.pgn".into(), bytes: text.clone().into() };
    let reader = Reader::new(vec![source], Options::default());

    let peer = best_rate(|| {
        let mut games = pgn_reader::Reader::new(Cursor::new(&text));
        let mut replay = Replay::default();
        while games.read_game(&mut replay)?.is_some() {}
        Ok(replay.positions)
    })?;
    println!("{:44}{:>14}{:>9}", "", "positions/s", "ratio");
    println!("{:44}{peer:14.0}{:9.2}", "pgn-reader and shakmaty, 1 thread, no search", 1.0);
    println!("find, {} threads:", rayon::current_num_threads());
    for query in QUERIES {
        let search = Search { top: Some(100), ..Search::new(query.parse()?) };
        let rate = best_rate(|| Ok(search.run(&reader)?.0.positions))?;
        println!("  {query:42}{rate:14.0}{:9.2}", rate / peer);
    }
    Ok(())
}

/// The games as plain text in memory, so that both sides start from the same bytes.
fn load(paths: Vec<PathBuf>) -> Result<Vec<u8>, Box<dyn Error>> {
    let options = Options { limit: Some(GAMES), ..Options::default() };
    let mut text = Vec::new();
    Reader::new(paths.into_iter().map(Source::from).collect(), options).read_games(
        |game| game.text + "\n\n",
        |game| {
            text.extend_from_slice(game.as_bytes());
            ControlFlow::Continue(())
        },
    )?;
    Ok(text)
}

/// Positions a second in the fastest of a few runs.
fn best_rate(run: impl Fn() -> Result<u64, Box<dyn Error>>) -> Result<f64, Box<dyn Error>> {
    (0..RUNS).try_fold(0.0, |best: f64, _| {
        let start = Instant::now();
        let positions = run()?;
        Ok(best.max(positions as f64 / start.elapsed().as_secs_f64()))
    })
}

#[derive(Default)]
struct Replay {
    positions: u64,
}

impl Visitor for Replay {
    type Tags = Chess;
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<(), Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn tag(&mut self, start: &mut Chess, name: &[u8], value: RawTag<'_>) -> ControlFlow<()> {
        if name == b"FEN" {
            let fen = Fen::from_ascii(value.as_bytes()).ok();
            match fen.and_then(|fen| fen.into_position(CastlingMode::Chess960).ok()) {
                Some(position) => *start = position,
                None => return ControlFlow::Break(()),
            }
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Chess) -> ControlFlow<(), Chess> {
        self.positions += 1;
        ControlFlow::Continue(start)
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<()> {
        let Ok(played) = san.san.to_move(position) else { return ControlFlow::Break(()) };
        position.play_unchecked(played);
        self.positions += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, end: Chess) {
        black_box(end);
    }
}
