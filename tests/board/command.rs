//! Starting the server, and the files that it serves.

use std::fs;
use std::path::Path;

use crate::server::{Server, serve};

fn failure(arguments: &[&str]) -> String {
    let output = serve().args(arguments).output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_address_is_on_loopback_and_a_taken_port_is_named() {
    let server = Server::start(&[]);
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    assert!(failure(&["--port", port]).contains(&format!("cannot listen on port {port}")));
}

#[test]
fn an_input_that_cannot_be_searched_is_refused_at_the_start() {
    assert!(failure(&["--port", "0", "missing.pgn"]).contains("missing.pgn"));
    assert!(failure(&["--port", "0", "-"]).contains("pipe"));
}

#[test]
fn every_file_of_the_page_is_in_the_binary() {
    let server = Server::start(&[]);
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("board/page");
    let mut paths = vec![page.clone()];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if !path.ends_with("wire.js") {
            let name = path.strip_prefix(&page).unwrap().to_str().unwrap().replace('\\', "/");
            assert!(
                server.get(&format!("/{name}")).text() == fs::read_to_string(path).unwrap(),
                "{name}"
            );
        }
    }
    assert!(server.get("/pieces/black-queen.svg").text().starts_with("<svg"));
}
