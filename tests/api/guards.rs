use oascope_testkit::{Home, assert_says};
use serde_json::json;

use crate::server::Serving;

const ROUTES: [&str; 6] =
    ["GET /", "GET /assets/a.js", "POST /api", "POST /upload", "GET /download/0", "GET /other"];
const COMMAND: &[u8] = br#"{"command": "captures"}"#;

#[test]
fn every_route_needs_the_token() {
    let home = Home::new();
    let (server, other) = (home.serve(&[]), home.serve(&[]));
    assert!(server.host.starts_with("127.0.0.1:"));
    for route in ROUTES {
        assert_eq!(server.request(route, &[], COMMAND).status, 401, "{route}");
        for wrong in ["", &server.token[1..], &other.token] {
            assert_eq!(
                server
                    .request(route, &[("Authorization", &format!("Bearer {wrong}"))], COMMAND)
                    .status,
                401
            );
            assert_eq!(server.request(&format!("{route}?token={wrong}"), &[], COMMAND).status, 401);
        }
    }
    assert_eq!(server.with_token("POST /api", COMMAND).json(), json!({ "result": [] }));
}

#[test]
fn a_foreign_host_or_origin_is_refused_even_with_the_token() {
    let home = Home::new();
    let server = home.serve(&[]);
    let status = |route: &str, header| {
        server.request(&format!("{route}?token={}", server.token), &[header], COMMAND).status
    };
    for route in ROUTES {
        for host in
            ["example.test", "localhost.example.test", "example.test@localhost", "192.0.2.1", ""]
        {
            assert_eq!(status(route, ("Host", host)), 403, "{route} as {host}");
        }
        for origin in ["http://example.test", "http://127.0.0.1:1", "null"] {
            assert_eq!(status(route, ("Origin", origin)), 403, "{route} from {origin}");
        }
    }
    let own = format!("http://{}", server.host);
    assert_eq!(status("POST /api", ("Origin", &own)), 200);
    assert_eq!(status("POST /api", ("Host", "localhost:7878")), 200, "as through an ssh tunnel");
}

#[test]
fn the_page_has_a_strict_policy_and_its_cookie_opens_only_its_own_files() {
    let home = Home::new();
    let server = home.serve(&[]);
    let page = server.request(&format!("GET /?token={}", server.token), &[], b"");
    assert_eq!((page.status, page.header("content-type")), (200, Some("text/html")));
    let policy = page.header("content-security-policy").unwrap();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");

    let cookie = page.header("set-cookie").unwrap().split(';').next().unwrap();
    assert!(!cookie.contains(&server.token));
    let statuses = ROUTES.map(|route| server.request(route, &[("Cookie", cookie)], COMMAND).status);
    assert_eq!(statuses, [401, 404, 401, 401, 401, 401]);
}

#[test]
fn malformed_and_oversized_requests_are_refused_and_the_server_lives_on() {
    let home = Home::new();
    let server = home.serve(&[&home.game("a.oascope", 1)]);
    let nested = format!(
        r#"{{"command": "set_setting", "params": {{"key": "a", "value": {}"#,
        "[".repeat(100_000)
    );
    for body in ["", "[]", "{", r#"{"command": "nothing"}"#, r#"{"command": "summary"}"#, &nested] {
        assert_eq!(server.with_token("POST /api", body.as_bytes()).status, 400, "{body:.40}");
    }
    assert_eq!(server.with_token("POST /api", &vec![b' '; (4 << 20) + 1]).status, 413);
    let upload = format!("POST /upload?name=a&token={}", server.token);
    assert_eq!(server.request(&upload, &[("Content-Length", "99000000000")], b"").status, 413);

    let scope = json!({ "capture": 1 });
    for (command, params) in [
        ("series", json!({ "scope": scope, "counters": ["GpuTime"], "buckets": 1_000_000_000 })),
        ("series", json!({ "scope": scope, "counters": vec!["GpuTime"; 257], "buckets": 1 })),
        ("intervals", json!({ "scope": scope, "counters": [], "limit": 1_000_000_000 })),
        ("zones", json!({ "scope": scope, "track": "contexts", "pixels": 1_000_000_000 })),
        (
            "zone_summary",
            json!({ "scope": scope, "by": "zone", "counters": [], "limit": 1_000_000_000 }),
        ),
        ("histogram", json!({ "scope": scope, "counter": "GpuTime", "bins": 1_000_000_000 })),
        ("raw_reports", json!({ "scope": scope, "skip": 0, "limit": 1_000_000_000 })),
    ] {
        assert_says(&server.failure(command, params), &["more than the limit"]);
    }
    assert_eq!(server.get("captures")[0]["name"], "a.oascope");
}

#[test]
fn no_file_is_touched_but_for_the_purpose_it_was_chosen_for() {
    let home = Home::new();
    let path = home.game("a.oascope", 1);
    let before = std::fs::read(&path).unwrap();
    let server = home.serve(&[&path]);
    let opened = server.get("recent_files")[0]["file"]["id"].take();
    let source = json!({ "platform": "ptl", "set": "TestOa" });

    assert_says(&server.failure("open_file", json!({ "file": path })), &["bad_request"]);
    assert_says(&server.failure("open_file", json!({ "file": 99 })), &["not chosen for opening"]);
    assert_says(
        &server.failure("export_registers", json!({ "source": source, "file": opened })),
        &["not chosen for writing"],
    );
    assert_says(
        &server.failure("discard_unsaved_capture", json!({ "file": opened })),
        &["only an unsaved recording"],
    );
    assert_eq!(server.with_token(&format!("GET /download/{opened}"), b"").status, 400);
    assert_eq!(
        server.with_token(&format!("POST /upload?name=b&beside={opened}"), b"x").status,
        400
    );
    assert_eq!(std::fs::read(&path).unwrap(), before);

    let uploaded = server.with_token("POST /upload?name=../../../../../b", b"x").json();
    assert_eq!(uploaded["result"]["name"], "-..-..-..-..-b");
    assert!(!home.path("b").exists());
}

#[test]
fn a_cancelled_job_stops_and_leaves_no_file() {
    let home = Home::new();
    let server = home.serve(&[&home.game("a.oascope", 1)]);
    server.call("cancel", json!({ "job": 7 }));
    assert_eq!(
        server.post(json!({ "command": "pack_session", "job": 7 })).json()["error"]["code"],
        "cancelled"
    );
    let scratch = std::fs::read_dir(home.path("cache/oascope/scratch"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let folders = std::fs::read_dir(scratch)
        .unwrap()
        .filter_map(|entry| entry.unwrap().path().read_dir().ok());
    assert_eq!(folders.map(Iterator::count).collect::<Vec<_>>(), [0]);
    assert_eq!(
        server.post(json!({ "command": "pack_session", "job": 8 })).json()["result"]["download"],
        true
    );
}
