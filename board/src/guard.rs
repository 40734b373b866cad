//! Keeps other sites from using the server through the user's browser.

use axum::extract::Request;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::error::ApiError;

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

/// Passes on only the requests that are admitted, and adds what every response carries.
pub(crate) async fn protect(request: Request, next: Next) -> Response {
    let mut response = match admit(request.headers()) {
        Ok(()) => next.run(request).await,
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
