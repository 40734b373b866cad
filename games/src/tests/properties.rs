//! Seeded random games: written and read back, cut anywhere, and chunked anywhere.

use std::fmt::Write;

use fastrand::Rng;
use shakmaty::{Chess, Color, Position};

use super::streams::{bzip2, gzip, zstd};
use super::*;
use crate::pgn::PgnWriter;
use crate::table::{Cell, ColumnType, TableFormat, TableWriter};

/// Text that would be structure if it were not in a tag or a comment.
const AWKWARD: [&str; 9] =
    ["1-0", "\n\n[Event \"x\"]\n", "} 1. e4 {", "\\", "\"]", "; (", "é♘", "*", "\n%"];

const SEEDS: u64 = 150;

pub(super) struct Written {
    pub(super) text: String,
    pub(super) name: String,
    pub(super) samples: Vec<Sample>,
}

fn random_game(rng: &mut Rng) -> Written {
    let starts = [START, AFTER_E4, "1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R4KR w KQkq - 0 7"];
    let mut position: Chess = elbowroom_rules::read_fen(starts[rng.usize(..3)]).unwrap();
    let results = [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins];
    let result = results.get(rng.usize(..4)).copied();
    let name = [0; 3].map(|_| AWKWARD[rng.usize(..AWKWARD.len())]).concat();
    let mut game = PgnWriter::new(&position);
    let mut samples = Vec::new();
    game.tag("White", &name);
    for _ in 0..rng.usize(1..60) {
        let Some(played) = rng.choice(position.legal_moves()) else { break };
        game.play(played);
        position.play_unchecked(played);
        if rng.u8(..8) == 0 {
            game.comment(AWKWARD[rng.usize(..AWKWARD.len())]);
        }
        let score = match rng.u8(..10) {
            0 => continue,
            1 => Score::Mate { winner: Color::from_white(rng.bool()), moves: rng.u32(1..30) },
            _ => Score::Centipawns(rng.i32(-3000..3000)),
        };
        game.comment(&format!("[%eval {score}]"));
        samples.push(Sample::new(position.clone(), Some(score), result));
    }
    Written { text: game.finish(result), name, samples }
}

pub(super) fn random_games(rng: &mut Rng, count: usize) -> (String, Vec<Written>) {
    let games: Vec<_> = (0..count).map(|_| random_game(rng)).collect();
    (games.iter().map(|game| game.text.as_str()).collect(), games)
}

fn as_table(read: &Read, format: TableFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    let columns = [
        ("game", ColumnType::Int64),
        ("fen", ColumnType::Text),
        ("cp", ColumnType::Int32),
        ("mate", ColumnType::Int32),
        ("result", ColumnType::Float),
    ];
    let mut writer = TableWriter::new(Box::new(&mut bytes), format, &columns).unwrap();
    let integer = |number: Option<i32>| number.map_or(Cell::Empty, |it| Cell::Integer(it.into()));
    for (game, sample) in &read.samples {
        let cells = [
            Cell::Integer(*game as i64),
            Cell::Text(fen(&sample.position).into()),
            integer(sample.score.and_then(Score::centipawns)),
            integer(sample.score.and_then(Score::mate_moves)),
            sample.result.map_or(Cell::Empty, |result| Cell::Float(result.points())),
        ];
        writer.push(&cells).unwrap();
    }
    assert_eq!(writer.finish().unwrap(), read.samples.len() as u64);
    bytes
}

#[test]
fn what_is_written_is_read_back() {
    let (text, written) = random_games(&mut Rng::with_seed(1), 200);
    let from_pgn = read_with(&text, strict());
    let expected = written.iter().flat_map(|game| &game.samples);
    assert!(from_pgn.samples.iter().map(|(_, sample)| sample).eq(expected));

    let (games, _) = games(&reader(&text, strict()));
    assert_eq!(games.len(), written.len());
    for (game, written) in games.iter().zip(&written) {
        assert_eq!(game.tag("White").unwrap(), written.name.replace('\n', " "));
        assert_eq!(game.text, written.text.trim_end());
    }
    for format in [TableFormat::Csv, TableFormat::Parquet] {
        assert!(read_with(as_table(&from_pgn, format), strict()).samples == from_pgn.samples);
    }
}

#[test]
fn a_file_cut_anywhere_gives_its_finished_games_and_says_so() {
    let mut rng = Rng::with_seed(2);
    let (text, written) = random_games(&mut rng, 12);
    let whole = read(&text);
    let first = written[0].text.len();
    for _ in 0..400 {
        let cut = rng.usize(first..text.len());
        let part = read(&text.as_bytes()[..cut]);
        let mut end = 0;
        let mut finished = 0;
        let mut is_clean = false;
        for game in &written {
            let last = end + game.text.trim_end().len();
            end += game.text.len();
            finished += if last <= cut { game.samples.len() } else { 0 };
            is_clean |= (last..=end).contains(&cut);
        }
        // A cut at the end of a line looks like a game that was written with no closing result.
        if text.as_bytes()[cut - 1] == b'\n' {
            assert!(part.samples.len() >= finished);
            assert!(part.samples.iter().zip(&whole.samples).all(|(a, b)| a.1 == b.1));
        } else {
            assert!(part.samples == whole.samples[..finished], "cut at {cut}");
            assert_eq!(part.warns("cut short"), !is_clean, "cut at {cut}");
        }
    }
}

#[test]
fn a_compressed_file_cut_anywhere_gives_a_true_prefix_and_says_so() {
    let mut rng = Rng::with_seed(3);
    let (text, _) = random_games(&mut rng, 12);
    let whole = read(&text);
    for plain in [text.into_bytes(), as_table(&whole, TableFormat::Csv)] {
        for compress in [zstd, gzip, bzip2] {
            let (head, tail) = plain.split_at(plain.len() / 2);
            let head = compress(head);
            let tail = compress(tail);
            for _ in 0..25 {
                let bytes = [&head, &tail[..rng.usize(1..tail.len())]].concat();
                let part = read(&bytes);
                assert!(whole.samples.starts_with(&part.samples) && part.warns("cut short"));
                assert!(Read::from(&reader(&bytes, strict())).is_err());
            }
        }
    }
}

/// Checks that neither the size of a chunk nor the number of threads shows in a read.
pub(super) fn assert_chunks_do_not_show(text: &str, rng: &mut Rng) {
    let pools = [1, 3].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build());
    let options = Options { limit: rng.bool().then(|| rng.u64(1..300)), ..Options::default() };
    let entries = |reader: &Reader| {
        let mut entries = String::new();
        let summary = reader.read_entries(|entry| {
            let _ = match entry {
                Entry::Game(game) => write!(entries, "{}{}{}", game.number, game.place, game.text),
                Entry::Position { place, text, .. } | Entry::Skipped { place, text, .. } => {
                    write!(entries, "{place}{text}")
                }
            };
            ControlFlow::Continue(())
        });
        (entries, summary.ok())
    };
    let mut reader = reader(text, options);
    let expected = (Read::from(&reader).ok(), entries(&reader));
    for pool in pools {
        reader.0.chunk_bytes = rng.usize(1..2000);
        let found = pool.unwrap().install(|| (Read::from(&reader).ok(), entries(&reader)));
        assert!(found == expected, "chunks of {} in:\n{text}", reader.0.chunk_bytes);
    }
}

#[test]
fn games_read_the_same_in_chunks_of_any_size() {
    let junk = [
        "{",
        "}",
        "(",
        ")",
        "\n\n",
        "\n[Event \"x\"]\n",
        "{ 1-0\n\n[Event \"x\"]\n}",
        " 1-0 ",
        ";",
        "\n%",
        "\n[",
        "\r",
    ];
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let (mut text, _) = random_games(&mut rng, 8);
        for _ in 0..rng.usize(..12) {
            let at = text.floor_char_boundary(rng.usize(..text.len()));
            text.insert_str(at, junk[rng.usize(..junk.len())]);
        }
        assert_chunks_do_not_show(&text, &mut rng);
    }
}

#[test]
fn rows_read_the_same_in_chunks_of_any_size() {
    let notes = ["", "", "plain", "\"two\nlines\"", "\"a,\n\n\"\"b\"\"\"", "\"open", "x,y"];
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let mut text = format!("note,fen,cp,{}\n", ["depth", "nodes"][rng.usize(..2)]);
        for _ in 0..60 {
            let note = notes[rng.usize(..notes.len())];
            let fen = [START, AFTER_E4][rng.usize(..2)];
            let _ = writeln!(text, "{note},{fen},{},{}", rng.i8(..), rng.u8(..4));
        }
        assert_chunks_do_not_show(&text, &mut rng);
    }
}

#[test]
fn characters_and_line_ends_survive_the_edge_of_a_buffer() {
    let game = "[Event \"?\"]\r\n[White \"♘\"]\r\n1. e4 *";
    for shift in 0..game.len() {
        let first = format!("[Event \"{}\"] *\n", "x".repeat(limits::CHUNK_BYTES - 13 - shift));
        let (games, _) = games(&reader(first + game, strict()));
        assert_eq!(games[1].text, game.replace('\r', ""));
    }
}
