//! The page's files, which are all inside the binary.

use elbowroom_pages::diagram::piece_svg;
use elbowroom_rules::role_name;
use hyper::body::Bytes;
use shakmaty::{Color, Role};

macro_rules! files {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("page/", $path)))),*] };
}

const FILES: &[(&str, &str)] = files! {
    "board/board.js"
    "board/gestures.js"
    "board/margins.js"
    "board/moving.js"
    "board/promotion.js"
    "board/scene.js"
    "board/spotlight.js"
    "controls.js"
    "dialogs/editor.js"
    "dialogs/open.js"
    "dialogs/share.js"
    "dom.js"
    "game/comment.js"
    "game/fen.js"
    "game/link.js"
    "game/navigation.js"
    "game/standing.js"
    "game/tree.js"
    "index.html"
    "main.js"
    "notice.js"
    "panels/editing.js"
    "panels/find.js"
    "panels/graph.js"
    "panels/lines.js"
    "panels/moves.js"
    "panels/play.js"
    "panels/retry.js"
    "panels/review.js"
    "panels/squares.js"
    "panels/switches.js"
    "panels/tabs.js"
    "panels/weights.js"
    "server.js"
    "state.js"
    "storage.js"
    "style/base.css"
    "style/board.css"
    "style/layout.css"
    "style/panels.css"
    "words.js"
};

/// The media type and the content of the file at a request's path.
pub(super) fn find(path: &str) -> Option<(&'static str, Bytes)> {
    let path = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let Some(&(_, text)) = FILES.iter().find(|(known, _)| *known == path) else {
        return piece(path);
    };
    let media_type = match path.rsplit_once('.')?.1 {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "text/html; charset=utf-8",
    };
    Some((media_type, text.into()))
}

/// Draws `pieces/white-knight.svg` and its fellows.
fn piece(path: &str) -> Option<(&'static str, Bytes)> {
    let (side, role) = path.strip_prefix("pieces/")?.strip_suffix(".svg")?.split_once('-')?;
    let role = Role::ALL.into_iter().find(|&known| role_name(known) == role)?;
    Some(("image/svg+xml", piece_svg(role.of(side.parse::<Color>().ok()?)).into()))
}
