//! What the page can ask. Each route takes a POST under `/api/`.

mod analyse;
mod effect;
pub(crate) mod find;
mod opponents;
mod pgn;
mod player;
mod position;
mod review;
mod setup;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use serde_json::{Value, from_slice, json};

use self::find::Collection;
use crate::error::ApiError;
use crate::limits;
use crate::model_cache::{ModelCache, Weights};
use crate::searches::{Searches, Work};

/// All that outlasts a request.
pub(crate) struct App {
    pub(crate) models: ModelCache,
    pub(crate) collection: Collection,
    pub(crate) searches: Searches,
}

pub(crate) fn api() -> Router<Arc<App>> {
    Router::new()
        .route("/setup", answer(|app, _| setup::describe(&app.models, &app.collection)))
        .route("/standing", answer(|app, body| position::measure(&app.models, &from_slice(body)?)))
        .route("/effect", answer(|app, body| effect::measure(&app.models, &from_slice(body)?)))
        .route("/import", answer(|_, body| pgn::import(body)))
        .route("/export", answer(|_, body| pgn::export(&from_slice(body)?)))
        .route("/load-model", answer(|app, body| app.models.add_file(body)))
        .route("/save-model", answer(|_, body| model_file(&from_slice(body)?)))
        .route("/analyse", search(|app, body| analyse::analyse(&app.models, &from_slice(body)?)))
        .route("/reply", search(|app, body| opponents::reply(&app.models, &from_slice(body)?)))
        .route("/review", search(|app, body| review::review(&app.models, &from_slice(body)?)))
        .route("/attempt", search(|app, body| review::attempt(&app.models, &from_slice(body)?)))
        .route(
            "/refutations",
            search(|app, body| review::refutations(&app.models, &from_slice(body)?)),
        )
        .route("/players", answer(player::names))
        .route("/player", search_for(limits::PLAYER_TIME, player::review))
        .route("/find", search(|app, body| app.collection.find(&app.models, &from_slice(body)?)))
        .route(
            "/{*other}",
            post(async || ApiError::new(StatusCode::NOT_FOUND, "there is no such route")),
        )
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
}

fn model_file(weights: &Weights) -> Result<Value, ApiError> {
    Ok(json!({ "text": weights.to_model()?.to_json() }))
}

/// Makes something of a request's body.
type Handler<T> = fn(&App, &[u8]) -> Result<T, ApiError>;

/// A route that answers with one JSON value.
fn answer(handler: Handler<Value>) -> MethodRouter<Arc<App>> {
    post(move |State(app), request| async move {
        let value = run(handler, app, request).await?;
        Ok::<_, ApiError>(([(CONTENT_TYPE, "application/json")], value.to_string()))
    })
}

/// A route that starts a search, and streams its updates as lines of JSON.
fn search(handler: Handler<Work>) -> MethodRouter<Arc<App>> {
    search_for(limits::JOB_TIME, handler)
}

fn search_for(limit: Duration, handler: Handler<Work>) -> MethodRouter<Arc<App>> {
    post(move |State(app): State<Arc<App>>, request: Request| async move {
        let tab = request.headers().get("elbowroom-tab").cloned();
        let route = request.uri().path().to_owned();
        let work = run(handler, app.clone(), request).await?;
        let updates = app.searches.start((tab, route), work, limit)?;
        Ok::<Response, ApiError>(updates.into_response())
    })
}

/// Hands the body to a thread that may take its time.
async fn run<T: Send + 'static>(
    handler: Handler<T>,
    app: Arc<App>,
    request: Request,
) -> Result<T, ApiError> {
    let body = read_body(request).await?;
    tokio::task::spawn_blocking(move || handler(&app, &body))
        .await
        .map_err(|error| ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
}

async fn read_body(request: Request) -> Result<Bytes, ApiError> {
    let too_large = || {
        let message = format!("it is over the limit of {} MB", limits::BODY_BYTES >> 20);
        ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if request.body().size_hint().lower() > limits::BODY_BYTES as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(limits::REQUEST_TIME, Bytes::from_request(request, &())).await {
        Ok(Ok(body)) => Ok(body),
        Ok(Err(error)) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large()),
        Ok(Err(error)) => Err(ApiError::bad_request(error.body_text())),
        Err(_) => {
            Err(ApiError::new(StatusCode::REQUEST_TIMEOUT, "the body did not arrive in time"))
        }
    }
}
