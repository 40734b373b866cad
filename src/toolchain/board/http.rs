//! Speaks HTTP. One thread serves every connection, and all chess is done on others.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::Value;

use super::refusal::Refusal;
use super::routes::{Answer, Routes};
use super::searches::{Searches, Updates};
use super::{assets, guard, limits};

type Content = Either<Full<Bytes>, Updates>;

/// The pause after a connection could not be accepted, as when the system has no file to spare.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Answers the listener's connections until the program is ended.
pub(crate) fn serve(listener: TcpListener, routes: Routes) -> io::Result<()> {
    let (routes, searches) = (Arc::new(routes), Arc::new(Searches::default()));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(ACCEPT_PAUSE).await;
                continue;
            };
            // Without this a search's short lines are only late.
            let _ = stream.set_nodelay(true);
            let (routes, searches) = (routes.clone(), searches.clone());
            let service =
                service_fn(move |request| respond(request, routes.clone(), searches.clone()));
            tokio::spawn(
                http1::Builder::new()
                    .timer(TokioTimer::new())
                    .header_read_timeout(limits::REQUEST_TIME)
                    .serve_connection(TokioIo::new(stream), service),
            );
        }
    })
}

async fn respond(
    request: Request<Incoming>,
    routes: Arc<Routes>,
    searches: Arc<Searches>,
) -> Result<Response<Content>, Infallible> {
    let mut response = answer(request, routes, &searches).await.unwrap_or_else(|refusal| {
        let mut response = json(&refusal.to_json());
        *response.status_mut() = refusal.status;
        response
    });
    guard::protect(response.headers_mut());
    Ok(response)
}

async fn answer(
    request: Request<Incoming>,
    routes: Arc<Routes>,
    searches: &Searches,
) -> Result<Response<Content>, Refusal> {
    let (head, body) = request.into_parts();
    guard::admit(&head.headers)?;
    let route = match (head.method, head.uri.path().strip_prefix("/api/")) {
        (Method::POST, Some(route)) => route.to_owned(),
        (Method::GET | Method::HEAD, None) => {
            let (media_type, bytes) = assets::find(head.uri.path())
                .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such file"))?;
            return Ok(typed(media_type, Either::Left(bytes.into())));
        }
        _ => {
            let message = "files take GET, and what is under /api/ takes POST";
            return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, message));
        }
    };
    let (body, name) = (read(body).await?, route.clone());
    let answer = tokio::task::spawn_blocking(move || routes.answer(&name, &body)).await;
    match answer
        .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))??
    {
        Answer::Value(value) => Ok(json(&value)),
        Answer::Search(work) => {
            let tab = head.headers.get("elbowroom-tab").cloned();
            let updates = searches.start((tab, route), work)?;
            Ok(typed("application/x-ndjson", Either::Right(updates)))
        }
    }
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = || {
        let message = format!("it is over the limit of {} MB", limits::BODY_BYTES >> 20);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > limits::BODY_BYTES as u64 {
        return Err(too_large());
    }
    let whole = Limited::new(body, limits::BODY_BYTES).collect();
    match tokio::time::timeout(limits::REQUEST_TIME, whole).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(Refusal::bad(error.to_string())),
        Err(_) => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body did not arrive in time")),
    }
}

fn json(value: &Value) -> Response<Content> {
    typed("application/json", Either::Left(value.to_string().into()))
}

fn typed(media_type: &'static str, content: Content) -> Response<Content> {
    let mut response = Response::new(content);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}
