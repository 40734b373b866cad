//! Speaks HTTP. One thread serves every connection, and all chess is done on others.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::routing::get;
use axum::{Router, middleware};
use elbowroom_features::Model;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use crate::error::ApiError;
use crate::model_cache::{BuiltInModels, ModelCache};
use crate::routes::find::Collection;
use crate::routes::{self, App};
use crate::searches::Searches;
use crate::secret::Secret;
use crate::{assets, guard, limits};

/// The pause after a connection could not be accepted, as when the system has no file to spare.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Answers the listener's connections until the program is ended. A model that is `given`, with its
/// name, is the one that the page shows and plays at first.
///
/// # Errors
/// When the system gives the server no means to wait on its connections.
pub fn serve(
    listener: TcpListener,
    models: BuiltInModels,
    given: Option<(String, Model)>,
    collection: Collection,
    secret: Secret,
) -> io::Result<()> {
    let app =
        App { models: ModelCache::new(models, given), collection, searches: Searches::default() };
    let router = Router::new()
        .nest("/api", routes::api())
        .route("/", get(assets::get))
        .route("/{*file}", get(assets::get))
        .method_not_allowed_fallback(async || {
            let message = "files take GET, and what is under /api/ takes POST";
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, message)
        })
        .with_state(Arc::new(app));
    // The guard changes the path, and so it must come before the routing.
    let guard = middleware::from_fn_with_state(Arc::new(secret), guard::protect);
    let router = Router::new().fallback_service(router).layer(guard);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        // axum's own loop would wait for ever for the head of a request.
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(ACCEPT_PAUSE).await;
                continue;
            };
            // Without this a search's short lines are only late.
            let _ = stream.set_nodelay(true);
            tokio::spawn(
                http1::Builder::new()
                    .timer(TokioTimer::new())
                    .header_read_timeout(limits::REQUEST_TIME)
                    .serve_connection(
                        TokioIo::new(stream),
                        TowerToHyperService::new(router.clone()),
                    ),
            );
        }
    })
}
