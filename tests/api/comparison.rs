//! A session's comparison, and what saving, closing and opening do to the user's work.

use std::fs;
use std::path::{Path, PathBuf};

use oascope_testkit::{Home, assert_says, each};
use serde_json::{Value, json};

use crate::server::{Server, Serving};

fn table(home: &Home, name: &str, level: usize) -> PathBuf {
    home.write(name, format!("start_ns,end_ns,Busy[%]\n0,1000,{level}\n1000,2000,{level}\n"))
}

fn side(captures: &[u32], end_ns: u64) -> Value {
    let run = |id| json!({ "capture": id, "range": { "start_ns": 0, "end_ns": end_ns } });
    json!({ "runs": captures.iter().map(run).collect::<Vec<_>>(), "shift_ns": 0 })
}

/// Edits as a page does that last saw `from`, and gives the refusal.
fn edit(server: &Server, from: &Value, change: impl FnOnce(&mut Value)) -> Value {
    let mut to = from.clone();
    change(&mut to);
    server.call("edit_session", json!({ "from": from, "to": to }))["refusal"].take()
}

/// Two repeats against a third run, each over a range.
fn compared(home: &Home) -> Server {
    let files = [("a1.csv", 10), ("a2.csv", 11), ("b.csv", 50)].map(|it| table(home, it.0, it.1));
    let server = home.serve(&[&files[0], &files[1], &files[2]]);
    edit(&server, &server.get("session"), |work| {
        work["name"] = json!("first");
        work["comparison"] = json!({
            "sides": [side(&[1, 2], 1500), side(&[3], 1800)],
            "per": "run", "warm_up_ns": 7, "derived": true,
        });
    });
    server
}

fn comparison(server: &Server) -> Value {
    server.get("session")["comparison"].take()
}

fn save(server: &Server) -> PathBuf {
    server.get("save_session")["location"].as_str().unwrap().into()
}

fn recent(server: &Server, name: &str) -> Value {
    let files = each(&server.get("recent_files"), "file");
    files.as_array().unwrap().iter().find(|file| file["name"] == name).unwrap()["id"].clone()
}

#[test]
fn swapped_roles_keep_their_repeats_and_ranges_at_every_opening() {
    let home = Home::new();
    let server = compared(&home);
    let roles = [(1, "candidate"), (2, "candidate"), (3, "baseline")];
    let roles = roles.map(|(id, role)| json!({ "capture": id, "role": role, "notes": "" }));
    server.call("update_session", json!({ "captures": roles }));
    let swapped = comparison(&server);
    assert_eq!(swapped["sides"], json!([side(&[3], 1800), side(&[1, 2], 1500)]));
    assert_eq!([&swapped["per"], &swapped["warm_up_ns"]], [&json!("run"), &json!(7)]);

    let path = save(&server);
    let text = fs::read_to_string(&path).unwrap();
    for _ in 0..2 {
        let again = home.serve(&[&path]);
        assert_eq!(comparison(&again), swapped);
        assert_eq!(fs::read_to_string(save(&again)).unwrap(), text);
    }
}

#[test]
fn stale_edits_add_up_or_are_refused_but_never_undo_others() {
    let home = Home::new();
    let server = compared(&home);
    let start = server.get("session");
    let swapped = json!([side(&[3], 1800), side(&[1, 2], 1500)]);
    edit(&server, &start, |work| {
        (work["notes"], work["comparison"]["sides"]) = (json!("mine"), swapped.clone());
    });
    let refusal = edit(&server, &start, |work| {
        (work["notes"], work["comparison"]["per"]) = (json!("yours"), json!("clock"));
        work["comparison"]["sides"][1] = side(&[3], 900);
    });
    assert_says(refusal.as_str().unwrap(), &["Another window"]);
    let now = server.get("session");
    assert_eq!([&now["notes"], &now["comparison"]["per"]], ["mine\nyours", "clock"]);

    let nine = json!(vec![side(&[1], 900); 9]);
    let refusal = edit(&server, &now, |work| work["comparison"]["sides"] = nine);
    assert_says(refusal.as_str().unwrap(), &["at most 8 sides"]);
    assert_eq!(comparison(&server)["sides"], swapped);

    server.call("close_session", json!({ "discard": true }));
    let refusal = edit(&server, &now, |work| work["notes"] = json!("late"));
    assert_says(refusal.as_str().unwrap(), &["has since been closed"]);
    assert_eq!(server.get("session")["notes"], "");
}

#[test]
fn a_missing_or_closed_capture_keeps_its_place() {
    let home = Home::new();
    let server = compared(&home);
    let (path, before) = (save(&server), comparison(&server));
    fs::rename(home.path("a1.csv"), home.path("away")).unwrap();
    let server = home.serve(&[&path]);
    server.call("close_capture", json!({ "capture": 2 }));
    assert_eq!(comparison(&server), before);
    assert_eq!(each(&server.get("session")["absent"], "name"), json!(["a1.csv", "a2.csv"]));
    assert_says(&server.failure("pack_session", json!({})), &["would lack", "a1.csv"]);
    save(&server);

    server.call("open_file", json!({ "file": recent(&server, "a2.csv") }));
    assert_eq!(comparison(&server)["sides"][0], side(&[1, 4], 1500));
    server.call("close_capture", json!({ "capture": 4 }));
    server.call("update_session", json!({ "forget_missing": true }));
    assert_eq!(comparison(&server)["sides"], json!([side(&[], 0), side(&[3], 1800)]));

    fs::rename(home.path("away"), home.path("a1.csv")).unwrap();
    // Another home knows only what was saved.
    assert_eq!(comparison(&Home::new().serve(&[&path])), before);
}

#[test]
fn other_work_or_another_name_gets_a_new_file() {
    let home = Home::new();
    let server = compared(&home);
    assert_says(&server.failure("close_session", json!({})), &["unsaved: "]);
    let first = save(&server);
    let text = fs::read_to_string(&first).unwrap();
    server.call("update_session", json!({ "name": "second" }));
    assert!(save(&server).ends_with("second.oasession"));

    for capture in 1..=3 {
        server.call("close_capture", json!({ "capture": capture }));
    }
    server.call("open_file", json!({ "file": recent(&server, "b.csv") }));
    assert_eq!(comparison(&server)["sides"], json!([]));
    server.call("update_session", json!({ "name": "first" }));
    assert!(save(&server).ends_with("first-2.oasession"));
    assert_eq!(fs::read_to_string(first).unwrap(), text);

    server.get("close_session");
    assert_eq!(server.get("captures"), json!([]));
    assert_eq!(server.get("session")["location"], Value::Null);
}

#[test]
fn a_session_is_never_saved_over_a_change_that_was_not_read() {
    let home = Home::new();
    let path = save(&compared(&home));
    let [ours, theirs] = [(); 2].map(|()| home.serve(&[&path]));
    for (server, notes) in [(&ours, "ours"), (&theirs, "theirs")] {
        server.call("update_session", json!({ "notes": notes }));
    }
    save(&theirs);
    assert_says(&ours.failure("save_session", json!({})), &["changed by another program"]);
    let copy = ours.call("save_session", json!({ "as_new": true }))["location"].take();
    let notes_in = |path: &Path| home.serve(&[path]).get("session")["notes"].take();
    assert_eq!([notes_in(&path), notes_in(Path::new(copy.as_str().unwrap()))], ["theirs", "ours"]);

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_says(&theirs.failure("save_session", json!({})), &["read-only"]);
}

#[test]
fn opening_a_session_loses_no_newer_work_unasked() {
    let home = Home::new();
    let server = compared(&home);
    let mark = |markers: Value| {
        server.call("set_view", json!({ "capture": 1, "view": { "markers": markers } }));
    };
    let [old, new] = ["old", "new"].map(|text| json!({ "time_ns": 5, "text": text }));
    mark(json!([old]));
    let path = save(&server);
    mark(json!([new]));
    let markers = |server: &Server| server.call("view", json!({ "capture": 1 }))["markers"].take();
    assert_eq!(markers(&home.serve(&[&path])), json!([old, new]));
    server.call("update_session", json!({ "notes": "typed since" }));

    let mut params = json!({ "file": recent(&server, "first.oasession") });
    assert_says(&server.failure("open_file", params.clone()), &["unsaved: ", "not saved"]);
    params["discard"] = json!(true);
    assert_says(&server.failure("open_file", params.clone()), &["unsaved: ", "a1.csv", "“new”"]);
    assert_eq!(server.get("session")["notes"], "typed since");

    params["newer_markers"] = json!("discard");
    server.call("open_file", params);
    assert_eq!(markers(&server), json!([old]));
}
