//! What the server refuses.

use serde_json::json;

use crate::server::{START, Server};

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&[]);
    let (host, origin) =
        (format!("Host: {}", server.host), format!("Origin: http://{}", server.host));
    for request in ["GET /", "POST /api/setup"] {
        assert_eq!(server.send(request, &[&host, &origin], b"").status, 200);
        for hosts in [
            &[][..],
            &["Host: elsewhere.test"],
            &["Host: localhost.elsewhere.test"],
            &["Host: elsewhere.test@localhost"],
            &[&host, "Host: elsewhere.test"],
        ] {
            server.send(request, hosts, b"").assert_refused(403, "Host");
        }
        for foreign in
            ["Origin: http://elsewhere.test", "Origin: null", "Origin: http://127.0.0.1:1"]
        {
            server.send(request, &[&host, foreign], b"").assert_refused(403, "Origin");
        }
    }
    // Another site can make a browser GET with no Origin, so no GET does any work.
    server.get("/api/setup").assert_refused(405, "POST");
}

#[test]
fn every_response_forbids_foreign_and_inline_code() {
    let server = Server::start(&[]);
    for reply in [server.get("/"), server.get("/nothing"), server.post("setup", "")] {
        assert!(
            reply.head.contains("content-security-policy: default-src 'none'; script-src 'self';")
        );
        assert!(reply.head.contains("nosniff") && !reply.head.contains("unsafe"));
        assert!(!reply.head.contains("access-control"));
    }
}

#[test]
fn no_request_names_a_file() {
    let server = Server::start(&[]);
    let model = concat!(env!("CARGO_MANIFEST_DIR"), "/models/hand.json");
    for path in ["/Cargo.toml", "/../Cargo.toml", "/pieces/../../Cargo.toml", model] {
        server.get(path).assert_refused(404, "no such file");
    }
    let standing = |model| server.post("standing", &json!({ "fen": START, "model": model }));
    standing(json!({ "name": model })).assert_refused(400, "built-in models");
    standing(json!({ "file": model })).assert_refused(410, "load it again");
    server.post("import", model).assert_refused(400, "bad FEN");
}

#[test]
fn a_body_over_the_limit_is_refused() {
    let server = Server::start(&[]);
    let declared = ["Host: localhost", "Content-Length: 16777217"];
    server.send("POST /api/import", &declared, b"").assert_refused(413, "16 MB");
    let chunked = ["Host: localhost", "Transfer-Encoding: chunked", "Connection: close"];
    let body = [b"1000001\r\n", &vec![b' '; (16 << 20) + 1][..]].concat();
    server.send("POST /api/import HTTP/1.1", &chunked, &body).assert_refused(413, "16 MB");
}

#[test]
fn a_request_past_a_limit_or_out_of_shape_is_refused() {
    let server = Server::start(&[]);
    let shuffle = |plies| {
        ["g1f3", "g8f6", "f3g1", "f6g8"].into_iter().cycle().take(plies).collect::<Vec<_>>()
    };
    let hand = json!({ "name": "hand" });
    let heavy = json!({ "weights": { "unit": 15, "values": [1e9, 1, 1, 1, 1, 1], "tempo": 0 } });
    for (route, body, cause) in [
        ("analyse", json!({ "fen": START, "lines": 1, "seconds": 61 }), "60 seconds"),
        ("analyse", json!({ "fen": START, "lines": 1, "seconds": -1 }), "60 seconds"),
        ("analyse", json!({ "fen": START, "lines": 6, "seconds": 1 }), "5 lines"),
        ("review", json!({ "fen": START, "moves": shuffle(1001) }), "1000 plies"),
        (
            "standing",
            json!({ "fen": START, "moves": shuffle(20_001), "model": hand }),
            "20000 plies",
        ),
        ("standing", json!({ "fen": START, "moves": ["e2e5"], "model": hand }), "1. e2e5 is not"),
        ("standing", json!({ "fen": START, "model": heavy }), "own"),
        ("standing", json!({ "model": hand }), "fen"),
        ("reply", json!({ "fen": START, "opponent": "799", "model": hand }), "no such opponent"),
        ("load-model", json!({ "format": 99 }), "format"),
        ("player", json!({ "name": "Nobody", "latest": 5 }), "Morphy"),
    ] {
        server.post(route, &body).assert_refused(400, cause);
    }
}

#[test]
fn nothing_is_answered_without_the_secret() {
    let server = Server::start(&[]);
    assert_eq!(server.secret.len(), 32);
    for start in
        [String::new(), format!("/{}", "0".repeat(32)), format!("/{}", &server.secret[1..])]
    {
        let send = |request: String| server.send_bare(&request, &["Host: localhost"], b"");
        send(format!("POST {start}/api/find")).assert_refused(403, "serve` printed");
        for file in ["", "main.js"] {
            let reply = send(format!("GET {start}/{file}"));
            assert_eq!(reply.status, 403);
            assert!(!reply.head.contains(&server.secret) && !reply.text().contains(&server.secret));
        }
    }
    let bare = server.send_bare(&format!("GET /{}", server.secret), &["Host: localhost"], b"");
    assert!(bare.head.contains(&format!("location: /{}/", server.secret)));
}
