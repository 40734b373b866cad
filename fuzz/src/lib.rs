//! What the fuzz targets share.

use std::ops::ControlFlow;

pub use elbowroom_arena::client as engine_line;
use elbowroom_games::{Entry, Labels, Options, Reader, Source};


/// Reads `parts`, joined, in each way that a command can, and checks what callers rely on.
pub fn read(parts: &[&[u8]]) {
    // One thread keeps the coverage of an input the same from run to run.
    let _ = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
    let bytes = parts.concat();
    let labels = if bytes.len() % 4 == 0 { Labels::Results } else { Labels::Auto };
    let source = Source::Bytes { name: "input".to_owned(), bytes: bytes.into() };
    let reader = Reader::new(vec![source], Options { labels, ..Options::default() });

    let mut delivered = 0;
    let outcome = reader.read_samples(
        |count: &mut u64, game| {
            assert!(!game.positions.is_empty());
            assert!(game.positions.iter().all(|s| s.score.is_some() || s.result.is_some()));
            *count += game.positions.len() as u64;
        },
        |count| {
            delivered += count;
            ControlFlow::Continue(())
        },
    );
    assert!(outcome.map_or(true, |summary| summary.positions == delivered));

    let _ = reader.read_table(
        |_| true,
        |row| {
            assert!((0..row.names().len()).flat_map(|index| row.number(index)).all(f64::is_finite));
            ControlFlow::Continue(())
        },
    );

    let _ = reader.read_verbatim(|entry, _| {
        if let Entry::Game(game) = entry {
            assert_eq!(game.move_ends.len(), game.moves.len());
            assert_eq!(game.scores.len(), game.positions().count());
            let mut offsets = game.move_ends.iter().chain([&game.tags_end]);
            assert!(offsets.all(|&offset| game.text.is_char_boundary(offset)));
        }
        ControlFlow::Continue(())
    });
}
