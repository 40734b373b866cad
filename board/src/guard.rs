//! Keeps other users from the server, and other sites from using it through the user's browser.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::assets;
use super::error::ApiError;
use super::secret::Secret;

/// Only the server's own files may run or load, and no string may become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// Refuses a request that was addressed to another name, as after DNS rebinding, or that another
/// site's page has sent. The port may be any, since a tunnel changes it.
fn admit(headers: &HeaderMap) -> Result<(), ApiError> {
    let refuse = |message| Err(ApiError::new(StatusCode::FORBIDDEN, message));
    let mut hosts = headers.get_all(header::HOST).iter();
    let host = hosts.next().filter(|_| hosts.next().is_none());
    let Some(host) = host.and_then(|host| host.to_str().ok()).filter(|host| is_loopback(host))
    else {
        return refuse("the Host must be 127.0.0.1 or localhost");
    };
    let own = format!("http://{host}");
    if headers.get_all(header::ORIGIN).iter().any(|origin| *origin != own) {
        return refuse("the Origin must be the board's own page");
    }
    Ok(())
}

fn is_loopback(host: &str) -> bool {
    let is_ours = |name: &str| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    !host.contains('@') && host.parse::<Authority>().is_ok_and(|host| is_ours(host.host()))
}

/// Passes on a request that has the secret, with the secret taken off its path.
async fn unlock(secret: &Secret, mut request: Request, next: Next) -> Response {
    let path = request.uri().path().to_owned();
    let word = path.split('/').nth(1).unwrap_or_default();
    let rest = path.get(1 + word.len()..).and_then(|rest| rest.parse::<Uri>().ok());
    match rest {
        Some(rest) if secret.opens(word) => {
            *request.uri_mut() = rest;
            next.run(request).await
        }
        _ if secret.opens(word) || secret.spend(word) => {
            Redirect::to(&secret.path()).into_response()
        }
        _ if request.method() != Method::GET => {
            let message =
                "this address is out of date: open the one that `elbowroom serve` printed";
            ApiError::new(StatusCode::FORBIDDEN, message).into_response()
        }
        _ if path == "/enter.js" => assets::get(request.uri().clone()).await.into_response(),
        _ => (StatusCode::FORBIDDEN, assets::get(Uri::from_static("/enter.html")).await)
            .into_response(),
    }
}

/// Passes on only the requests that are admitted, and adds what every response carries.
pub(crate) async fn protect(
    State(secret): State<Arc<Secret>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match admit(request.headers()) {
        Ok(()) => unlock(&secret, request, next).await,
        Err(error) => error.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
