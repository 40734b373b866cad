//! Seeded random games and positions, in each syntax of rows: read back, cut, and chunked anywhere.

use fastrand::Rng;
use serde_json::{Value, json};
use shakmaty::Position;
use shakmaty::san::SanPlus;

use super::folders::tar;
use super::properties::{assert_chunks_do_not_show, random_games};
use super::*;
use crate::table::{Cell, ColumnType, TableFormat, TableWriter};

fn sheet(format: TableFormat, rows: &[Value]) -> Vec<u8> {
    let names = rows[0].as_object().unwrap().keys();
    let columns: Vec<_> = names.map(|name| (name.as_str(), ColumnType::Text)).collect();
    let mut bytes = Vec::new();
    let mut writer = TableWriter::new(Box::new(&mut bytes), format, &columns).unwrap();
    for row in rows {
        let cell = |value: &Value| {
            Cell::Text(value.as_str().map_or_else(|| value.to_string(), String::from).into())
        };
        writer.push(&row.as_object().unwrap().values().map(cell).collect::<Vec<_>>()).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

/// CSV, JSON Lines, and a JSON array on one line and on many.
fn as_texts(rows: &[Value]) -> [String; 4] {
    [
        String::from_utf8(sheet(TableFormat::Csv, rows)).unwrap(),
        rows.iter().map(|row| row.to_string() + "\n").collect(),
        json!(rows).to_string(),
        format!("{:#}", json!(rows)),
    ]
}

/// A game as the Lichess API has it, if it has a result.
fn as_api_row(game: &Game) -> Value {
    let moves: Vec<_> = game
        .positions()
        .zip(&game.moves)
        .map(|(position, &mv)| SanPlus::from_move(position, mv).to_string())
        .collect();
    let entry = |score: &Option<Score>| json!({ "eval": score.and_then(Score::centipawns), "mate": score.and_then(Score::mate_moves) });
    json!({
        "white": game.tag("White"),
        "winner": game.result.map(|result| result.winner().map_or("draw".to_owned(), |it| it.to_string())),
        "initialFen": fen(&game.start),
        "moves": moves.join(" "),
        "analysis": game.scores[1..].iter().map(entry).collect::<Vec<_>>(),
        "status": "started",
    })
}

#[test]
fn games_in_tables_are_the_games_of_their_pgn() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let (text, _) = random_games(&mut rng, 10);
        let expected = read(&text).samples;
        let (games, _) = games(&reader(&text, strict()));
        let whole: Vec<_> =
            games.iter().map(|game| json!({ "id": game.number, "pgn": game.text })).collect();
        for rows in [whole, games.iter().map(as_api_row).collect()] {
            assert!(
                read_with(sheet(TableFormat::Parquet, &rows), strict()).samples == expected,
                "seed {seed}"
            );
            for text in as_texts(&rows) {
                assert!(read_with(&text, strict()).samples == expected, "{text}");
                assert_chunks_do_not_show(&text, &mut rng);
            }
        }
    }
}

#[test]
fn positions_are_the_same_in_each_syntax_and_a_cut_leaves_a_true_prefix() {
    for seed in 0..8 {
        let mut rng = Rng::with_seed(seed);
        let samples =
            read(random_games(&mut rng, 4).0).samples.into_iter().map(|(_, sample)| sample);
        let expected: Vec<_> = (samples
            .filter(|sample| sample.score.and_then(Score::centipawns).is_some()))
        .map(|sample| Sample { result: sample.result.or(Some(GameResult::Draw)), ..sample })
        .collect();
        let mut rows = Vec::new();
        let mut plain = Vec::new();
        for Sample { position, score, result, ply } in &expected {
            let fen = fen(position);
            let turn = position.turn();
            let score = score.unwrap();
            let points = result.unwrap().points();
            rows.push(
                json!({ "fen": fen, "cp": score.centipawns(), "result": points, "note": "}\",{" }),
            );
            let score = (f64::from(score.seen_by(turn).centipawns().unwrap()) * 2.08).round();
            let result = turn.fold_wb(2.0, -2.0) * (points - 0.5);
            plain.push(format!(
                "fen {fen}\nmove a1a1\nscore {score}\nply {ply}\nresult {result}\ne\n"
            ));
        }
        let samples = |read: Read| read.samples.into_iter().map(|(_, it)| it).collect::<Vec<_>>();
        for text in as_texts(&rows).into_iter().skip(1).chain([plain.concat()]) {
            assert!(samples(read_with(&text, strict())) == expected, "{text}");
            assert_chunks_do_not_show(&text, &mut rng);
            for whole in [tar(&[("rows", text.as_bytes())]), text.into_bytes()] {
                let cut = rng.usize(whole.len() / 2..whole.len());
                let part = Read::from(&reader(&whole[..cut], Options::default())).map(samples);
                assert!(
                    expected.starts_with(&part.unwrap_or_default()),
                    "seed {seed}, cut at {cut}"
                );
            }
        }
    }
}

#[test]
fn the_lines_of_a_position_stay_together_in_parquet() {
    let mut rng = Rng::with_seed(1);
    let rows: Vec<_> = (0..9000).map(|row| json!({ "fen": ([START, AFTER_E4][row / 7 % 2]), "cp": rng.i8(..), "depth": rng.u8(..4) })).collect();
    let mut stored = reader(sheet(TableFormat::Parquet, &rows), strict());
    stored.0.chunk_bytes = 1000;
    assert!(Read::from(&stored).unwrap().samples == read(sheet(TableFormat::Csv, &rows)).samples);
}
