//! Openings, faulty messages, cancellation and the end of input.

use std::path::Path;
use std::time::Duration;

use goldpath_workflow::transaction::{self, Links};
use serde_json::{Value, json};

use super::{Client, REVISIONS, WITH_HANDSHAKE, WITHOUT_HANDSHAKE};
use crate::support::{Folder, assert_has, text};

#[test]
fn the_handshake_agrees_on_a_revision() {
    let folder = Folder::empty();
    for (asked, agreed) in
        [(REVISIONS[0], REVISIONS[0]), (REVISIONS[1], REVISIONS[1]), ("1999-01-01", REVISIONS[1])]
    {
        let mut client = Client::start(&folder, &[], asked);
        let result = client.initialize();
        assert_eq!(result["protocolVersion"], agreed);
        assert_eq!(
            result["serverInfo"],
            json!({"name": "goldpath", "version": env!("CARGO_PKG_VERSION")})
        );
        assert_eq!(result["capabilities"], json!({"tools": {}}));
        assert_eq!(client.ask("ping", json!({}))["result"], json!({}));
        assert_eq!(client.attempt("profiles", json!({}))["result"].get("resultType"), None);
        assert!(client.finish().is_empty());
    }
}

#[test]
fn the_newest_revision_needs_no_handshake() {
    let folder = Folder::empty();
    let mut client = Client::start(&folder, &[], WITHOUT_HANDSHAKE);
    let discovered = client.ask("server/discover", json!({}))["result"].take();
    let supported = discovered["supportedVersions"].as_array().unwrap();
    assert!(REVISIONS.iter().all(|revision| supported.contains(&json!(revision))));
    let listed = client.ask("tools/list", json!({}))["result"].take();
    for result in [&discovered, &listed] {
        assert!(result["ttlMs"].is_u64() && result["cacheScope"].is_string());
    }
    for result in [discovered, listed, client.attempt("profiles", json!({}))["result"].take()] {
        assert_eq!(result["resultType"], "complete");
        assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "goldpath");
    }
    client.write(r#"{"jsonrpc":"2.0","id":"no meta","method":"tools/list"}"#);
    assert_eq!(client.read()["error"]["code"], -32602);
    client.revision = "2999-01-01";
    let error = client.ask("tools/list", json!({}))["error"].take();
    assert_eq!((&error["code"], text(&error["data"]["requested"])), (&json!(-32022), "2999-01-01"));
    assert!(client.finish().is_empty());
}

#[test]
fn a_faulty_message_gets_an_error_and_the_server_goes_on() {
    let filler = "x".repeat(3 << 20);
    let oversized =
        format!(r#"{{"jsonrpc":"2.0","id":"big","method":"ping","params":{{"a":"{filler}"}}}}"#);
    let deep = "[".repeat(100_000);
    let faults: [(&[u8], i32, Value); 11] = [
        (b"hello", -32700, Value::Null),
        (br#"{"jsonrpc":"2.0","id":1,"method":"#, -32700, Value::Null),
        (b"\"\xff\"", -32700, Value::Null),
        (deep.as_bytes(), -32700, Value::Null),
        (b"42", -32600, Value::Null),
        (br#"[{"jsonrpc":"2.0","id":1,"method":"ping"}]"#, -32600, Value::Null),
        (br#"{"jsonrpc":"1.0","id":"old","method":"ping"}"#, -32600, json!("old")),
        (br#"{"jsonrpc":"2.0","id":77}"#, -32600, json!(77)),
        (br#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, -32600, Value::Null),
        (oversized.as_bytes(), -32600, json!("big")),
        (filler.as_bytes(), -32600, Value::Null),
    ];
    let folder = Folder::empty();
    for revision in REVISIONS {
        let mut client = Client::start(&folder, &[], revision);
        for is_open in [false, true] {
            for (line, code, id) in &faults {
                client.write(line);
                let response = client.read();
                assert_eq!((&response["error"]["code"], &response["id"]), (&json!(code), id));
            }
            // None of these may be answered.
            client.write("");
            client.write(r#"{"jsonrpc":"2.0","id":5,"result":{}}"#);
            client.write(r#"{"jsonrpc":"2.0","method":"notifications/unheard-of"}"#);
            if !is_open && revision != WITHOUT_HANDSHAKE {
                client.initialize();
            }
            assert_eq!(client.call("profiles", json!({}))["ok"], true);
        }
        assert_eq!(client.ask("no/such", json!({}))["error"]["code"], -32601);
        assert_eq!(client.attempt("no_such", json!({}))["error"]["code"], -32602);
        assert_eq!(client.attempt("check", json!([]))["error"]["code"], -32602);
        assert!(client.finish().is_empty());
    }
}

#[test]
fn a_line_may_have_a_bom_and_crlf() {
    let folder = Folder::empty();
    let mut client = Client::open(&folder, &[], WITH_HANDSHAKE);
    client.write("\u{feff}{\"jsonrpc\":\"2.0\",\"id\":9,\"method\":\"ping\"}\r");
    assert_eq!(client.finish(), [json!({"jsonrpc": "2.0", "id": 9, "result": {}})]);
}

#[test]
fn wrong_arguments_are_answered_as_each_revision_asks() {
    let folder = Folder::empty();
    let mut client = Client::open(&folder, &[], REVISIONS[0]);
    assert_eq!(client.attempt("explain", json!({}))["error"]["code"], -32602);
    for revision in [WITH_HANDSHAKE, WITHOUT_HANDSHAKE] {
        let mut client = Client::open(&folder, &["--allow-write"], revision);
        for (tool, arguments, part) in [
            ("explain", json!({}), "rule"),
            ("check", json!({"profil": "go-module"}), "`profile`"),
            ("check", json!({"limit": -1}), "limit"),
            ("workflow_remove", json!({"ids": []}), "at least one"),
            ("workflow_update", json!({"force": true}), "force"),
        ] {
            let error = client.call(tool, arguments)["error"].take();
            assert_eq!(error["code"], "usage");
            assert_has(&error.to_string(), part);
        }
    }
}

#[test]
fn a_call_that_waits_blocks_nothing_and_can_be_cancelled() {
    let folder = Folder::empty();
    let root = transaction::Folder::open(Path::new(folder.path()), Links::FollowInside).unwrap();
    let _other_writer = root.lock("", Duration::ZERO, &|| false).unwrap();
    let mut client = Client::open(&folder, &["--allow-write"], WITH_HANDSHAKE);
    let waiting = client.send("tools/call", json!({"name": "baseline"}));
    assert_eq!(client.call("profiles", json!({}))["ok"], true);
    assert_eq!(client.ask("ping", json!({}))["result"], json!({}));
    let params = json!({"requestId": waiting});
    client.write(
        json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params})
            .to_string(),
    );
    assert!(client.finish().is_empty());
    assert!(!Path::new(&folder.join("goldpath-baseline.toml")).exists());
}

#[test]
fn stdout_has_nothing_but_protocol() {
    let folder = Folder::empty();
    assert!(Client::start(&folder, &[], WITH_HANDSHAKE).finish().is_empty());
    let run = folder.run(&["mcp", "--root", "missing", "--json"]);
    assert_eq!((run.exit, &*run.stdout), (3, ""));
    assert_has(&run.stderr, "does not exist");
}
