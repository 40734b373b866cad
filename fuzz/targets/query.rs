//! Queries of `find`. One that is read must run.

#![no_main]

use elbowroom_games::{Options, Reader, Source};
use elbowroom_studies::find::{Query, Search};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(query) = text.parse::<Query>() else { return };
    let bytes = b"1. e4 d5 2. exd5 Qxd5 3. Nc3 1-0".to_vec().into();
    let game = Source::Bytes { name: "game".to_owned(), bytes };
    Search::new(query).run(&Reader::new(vec![game], Options::default())).unwrap();
});
