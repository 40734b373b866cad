//! The games that the server was started with, and searches of them.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::ensure;

use elbowroom_features::Model;
use elbowroom_games::input::{Options, Reader, Source};
use elbowroom_studies::find::{Hit, Query, Search};
use serde::Deserialize;
use serde_json::{Value, json};

use super::pgn::{losses, title};
use super::refusal::Refusal;
use super::searches::Work;

const HITS: usize = 100;

/// The only files that the server ever reads.
pub(super) struct Collection {
    paths: Vec<PathBuf>,
}

#[derive(Deserialize)]
pub(super) struct Request {
    query: String,
}

impl Collection {
    /// Reads the start of each file, so that a wrong one is refused before the page opens.
    pub(super) fn open(paths: Vec<PathBuf>) -> anyhow::Result<Self> {
        for path in &paths {
            let reader = Reader::new(vec![path.as_path().into()], Options::default());
            ensure!(
                !reader.paths().iter().any(|file| !file.is_file()) && path.as_os_str() != "-",
                "{} is a pipe, and each search reads the games afresh: save them to a file",
                path.display()
            );
            reader.read_games(drop, |()| ControlFlow::Break(()))?;
        }
        Ok(Self { paths })
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.paths.iter().map(|path| path.display().to_string()).collect()
    }

    pub(super) fn find(&self, model: &Model, request: &Request) -> Result<Work, Refusal> {
        if self.paths.is_empty() {
            return Err(Refusal::bad("there are no games to search: run `elbowroom serve FILE`"));
        }
        let query = request.query.parse::<Query>()?.with_model(model);
        let sources = self.paths.iter().cloned().map(Source::Path).collect();
        Ok(Box::new(move |job| {
            let search = Search { top: Some(HITS), ..Search::new(query) };
            let reader = Reader::new(sources, Options::default());
            let (found, summary) = search.run_until(&reader, &job.cancelled)?;
            Ok(json!({
                "query": search.query.to_string(),
                "games": found.games,
                "hits": found.hits.iter().map(hit).collect::<Value>(),
                "warnings": losses(&summary),
            }))
        }))
    }
}

fn hit(hit: &Hit) -> Value {
    let mut fields = hit.to_json();

    fields["title"] = title(hit.game()).into();
    fields["pgn"] = hit.game().text.as_str().into();
    fields
}
