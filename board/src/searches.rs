//! Runs searches, streams what they find, and cancels those that nobody waits for.

use std::collections::HashMap;
use std::convert::Infallible;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, HeaderValue};
use axum::response::{IntoResponse, Response};
use elbowroom_engine::Stop;
use futures_core::Stream;
use serde_json::Value;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::error::ApiError;
use super::limits;

/// A search that is ready to run. What it returns is its last update.
pub(crate) type Work = Box<dyn FnOnce(&RunningSearch) -> Result<Value, ApiError> + Send>;

/// A tab and a route. Each has at most one search.
type Lane = (Option<HeaderValue>, String);

/// A running search's side of the connection.
pub(crate) struct RunningSearch {
    /// Raised on cancellation, for the engine.
    pub(crate) stop: Stop,
    /// The same, for all else.
    pub(crate) cancelled: AtomicBool,
    why_cancelled: OnceLock<String>,
    updates: UnboundedSender<Bytes>,
}

impl RunningSearch {
    /// Tells the page how far the search has come.
    pub(crate) fn report(&self, update: &Value) {
        // A page that has left has cancelled the job.
        let _ = self.updates.send(format!("{update}\n").into());
    }
}

fn cancel(job: &Weak<RunningSearch>, why: impl Into<String>) {
    if let Some(job) = job.upgrade() {
        job.why_cancelled.get_or_init(|| why.into());
        job.cancelled.store(true, Ordering::Relaxed);
        job.stop.stop();
    }
}

/// The searches that are running.
#[derive(Default)]
pub(crate) struct Searches(Mutex<HashMap<Lane, Weak<RunningSearch>>>);

impl Searches {
    /// Starts `work` in place of its lane's last search.
    pub(crate) fn start(
        &self,
        lane: Lane,
        work: Work,
        limit: Duration,
    ) -> Result<Updates, ApiError> {
        let mut running = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        running.retain(|_, job| job.strong_count() > 0);
        if let Some(old) = running.remove(&lane) {
            cancel(&old, "a newer search has taken this one's place");
        }
        if running.len() >= limits::SEARCHES {
            let message = format!("{} searches are running, which is the limit", limits::SEARCHES);
            return Err(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, message));
        }
        let (updates, receiver) = mpsc::unbounded_channel();
        let (stop, cancelled, why_cancelled) = Default::default();
        let job = Arc::new(RunningSearch { stop, cancelled, why_cancelled, updates });
        let handle = Arc::downgrade(&job);
        running.insert(lane, handle.clone());

        let overdue = handle.clone();
        tokio::spawn(async move {
            tokio::time::sleep(limit).await;
            let minutes = limit.as_secs() / 60;
            cancel(&overdue, format!("the search has reached its limit of {minutes} minutes"));
        });
        tokio::task::spawn_blocking(move || {
            let outcome = work(&job);
            let outcome =
                job.why_cancelled.get().map_or(outcome, |why| Err(ApiError::bad_request(why)));
            job.report(&outcome.unwrap_or_else(|error| error.to_json()));
        });
        Ok(Updates { receiver, job: handle })
    }
}

/// A response's body, with one JSON value a line. It is dropped when its connection closes.
pub(crate) struct Updates {
    receiver: UnboundedReceiver<Bytes>,
    job: Weak<RunningSearch>,
}

impl Stream for Updates {
    type Item = Result<Bytes, Infallible>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.receiver.poll_recv(context).map(|line| line.map(Ok))
    }
}

impl IntoResponse for Updates {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(self)).into_response()
    }
}

impl Drop for Updates {
    fn drop(&mut self) {
        cancel(&self.job, "the page has left");
    }
}
