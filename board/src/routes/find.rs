//! The games that the server was started with, and searches of them.

use std::ops::ControlFlow;
use std::path::PathBuf;

use elbowroom_games::{InputError, Options, Reader, Source};
use elbowroom_studies::find::{Hit, Query, Search};
use serde::Deserialize;
use serde_json::{Value, json};

use super::pgn::{losses, title, whole_text};
use crate::error::ApiError;
use crate::model_cache::ModelCache;
use crate::searches::Work;

const HITS: usize = 100;

/// The games cannot be searched.
#[derive(Debug, thiserror::Error)]
pub enum CollectionError {
    /// A file cannot be read, or holds no games.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A source can be read only once.
    #[error("{0} is a pipe, and each search reads the games afresh: save them to a file")]
    Pipe(PathBuf),
}

/// The games that the page can search. They are the only files that the server ever reads.
#[derive(Debug)]
pub struct Collection {
    sources: Vec<Source>,
}

#[derive(Deserialize)]
pub(crate) struct Request {
    query: String,
}

impl Collection {
    /// Reads the start of each file, so that a wrong one is refused before the page opens.
    ///
    /// # Errors
    /// When a path is a pipe, or holds no games.
    pub fn open(sources: Vec<Source>) -> Result<Self, CollectionError> {
        for source in &sources {
            let Source::Path(path) = source else { continue };
            let reader = Reader::new(vec![source.clone()], Options::default());
            if path.as_os_str() == "-" || reader.paths().iter().any(|file| !file.is_file()) {
                return Err(CollectionError::Pipe(path.clone()));
            }
            reader.read_games(drop, |()| ControlFlow::Break(()))?;
        }
        Ok(Self { sources })
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let name = |source: &Source| match source {
            Source::Path(path) => path.display().to_string(),
            Source::Bytes { name, .. } => name.clone(),
        };
        self.sources.iter().map(name).collect()
    }

    pub(crate) fn sources(&self) -> Vec<Source> {
        self.sources.clone()
    }

    pub(crate) fn find(&self, models: &ModelCache, request: &Request) -> Result<Work, ApiError> {
        let query = request.query.parse::<Query>().map_err(|error| {
            ApiError::bad_request(format!("That cannot be searched for: {}.", error.cause()))
        })?;
        let query = query.with_model(&models.explainer()?.model);
        let sources = self.sources();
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
    fields["pgn"] = whole_text(hit.game()).into();
    fields
}
