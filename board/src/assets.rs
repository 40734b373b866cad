//! The page's files, which are all inside the binary.

use std::borrow::Cow;

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::IntoResponse;
use elbowroom_pages::diagram::piece_svg;
use elbowroom_rules::role_name;
use shakmaty::{Color, Role};

use crate::error::ApiError;

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

pub(crate) async fn get(uri: Uri) -> Result<impl IntoResponse, ApiError> {
    let path = if uri.path() == "/" { "index.html" } else { &uri.path()[1..] };
    let content = Page::get(path).map(|file| file.data).or_else(|| piece(path));
    let content =
        content.ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "there is no such file"))?;
    let media_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    Ok(([(CONTENT_TYPE, media_type)], content))
}

/// Draws `pieces/white-knight.svg` and its fellows.
fn piece(path: &str) -> Option<Cow<'static, [u8]>> {
    let (side, role) = path.strip_prefix("pieces/")?.strip_suffix(".svg")?.split_once('-')?;
    let role = Role::ALL.into_iter().find(|&known| role_name(known) == role)?;
    Some(piece_svg(role.of(side.parse::<Color>().ok()?)).into_bytes().into())
}
