//! The files behind open captures: their changes, their space and their privacy.

use std::fs;
use std::path::{Path, PathBuf};

use oascope_testkit::{Home, assert_says, each, items};
use serde_json::json;

use crate::server::Serving;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let files =
        entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] });
    files.filter(|file| !file.ends_with("in-use")).collect()
}

#[test]
fn a_longer_file_written_over_an_open_one_is_a_change_and_no_damage() {
    let home = Home::new();
    let (path, longer) = (home.game("a.oascope", 1), home.simulate("b.oascope", "--duration 1s"));
    let server = home.serve(&[&path]);
    let capture = json!({ "capture": 1 });
    assert_eq!(server.call("capture_info", capture.clone())["outdated"], false);
    fs::copy(longer, &path).unwrap();
    assert_eq!(server.call("capture_info", capture.clone())["outdated"], true);
    let summary = json!({ "scope": capture, "counters": ["GpuTime"] });
    assert_says(&server.failure("summary", summary.clone()), &["rewritten"]);

    server.call("reload_capture", capture.clone());
    assert_eq!(server.call("capture_info", capture)["outdated"], false);
    assert_eq!(
        server.call("summary", summary)["counters"][0]["value"],
        home.json("report b.oascope")["rows"][0]["values"]["GpuTime"]
    );
}

#[test]
fn uploads_and_downloads_give_their_space_back() {
    let home = Home::new();
    let (bytes, server) = (fs::read(home.game("a.oascope", 1)).unwrap(), home.serve(&[]));
    let kept = || files_under(&home.path("cache/oascope/scratch")).len();
    server.failure("open_file", json!({ "file": server.upload("name=a.bin", &[0; 99]) }));
    server.call("open_file", json!({ "file": server.upload("name=a.oascope", &bytes) }));
    assert_eq!(kept(), 1);

    let destination = server.get("pack_session");
    let (line, token) = (format!("GET /download/{}", destination["file"]["id"]), &server.token);
    let part = [("Authorization", &*format!("Bearer {token}")), ("Range", "bytes=0-99")];
    assert_eq!((server.request(&line, &part, b"").status, kept()), (206, 2));
    let pack = server.download(&destination);
    server.call("close_capture", json!({ "capture": 1 }));
    assert_eq!(kept(), 0);

    server.call("open_file", json!({ "file": server.upload("name=a.oapack", &pack) }));
    assert!(
        files_under(&home.path("cache/oascope/scratch")).iter().all(|it| !it.ends_with("a.oapack"))
    );
    drop(server);
    assert_ne!(kept(), 0);
    let _next = home.serve(&[]);
    assert_eq!(kept(), 0, "what a killed server left goes at the next start");
}

#[test]
fn a_pack_names_the_program_and_no_more() {
    let home = Home::new();
    home.output("record --device sim:ptl -o a.oascope -- env API_KEY=hunter2 /bin/sleep 0.05");
    let server = home.serve(&[&home.path("a.oascope"), &home.record_bystanders("b.oascope")]);
    let bystanders = server.call("capture_info", json!({ "capture": 2 }))["bystanders"].take();
    assert!(!items(&bystanders).is_empty());
    let view = json!({ "tracks": [{ "counters": bystanders }], "focus": bystanders[0] });
    server.call("set_view", json!({ "capture": 2, "view": view }));
    let pack = server.download(&server.get("pack_session"));
    let text = String::from_utf8_lossy(&pack);
    assert!(text.contains(r#"["sleep"]"#));
    for private in ["hunter2", "/bin", r#""host":""#] {
        assert_eq!(text.find(private), None, "{private}");
    }

    let colleague = Home::new();
    let theirs = colleague.serve(&[&colleague.write("sent.oapack", &pack)]).get("captures");
    assert_eq!(each(&theirs, "reports"), each(&server.get("captures"), "reports"));
    assert!(!theirs[1].to_string().contains("Client_"));
}

#[cfg(unix)]
#[test]
fn our_folders_are_closed_to_other_users() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    let mode = |folder: &str| home.path(folder).metadata().unwrap().permissions().mode() & 0o777;
    home.simulate("large.oascope", "--duration 1s --period 100us");
    home.output("report large.oascope");
    assert_eq!(mode("cache/oascope"), 0o700);

    home.write("config/oascope/counters.toml", "");
    home.serve(&[]).record();
    for folder in ["config/oascope", "data/oascope", "data/oascope/unsaved"] {
        assert_eq!(mode(folder), 0o700, "{folder}");
    }
}

#[test]
fn the_app_counts_a_copy_once() {
    let home = Home::new();
    let (run, other) = (home.game("a.oascope", 1), home.game("b.oascope", 2));
    let copy = home.write("copy.oascope", fs::read(&run).unwrap());
    let server = home.serve(&[&run, &copy, &other]);
    let [run, copy, other] = [1, 2, 3].map(|id| json!({ "capture": id }));
    let answer = server.call("compare", json!({ "baseline": [run, copy], "candidate": [other] }));
    assert_eq!(answer["comparison"]["baseline"]["runs"], 1);
    assert_eq!(answer["comparison"]["warnings"][0]["kind"], "copy-ignored");
}

#[test]
fn a_comparison_tells_first_runs_apart_and_names_its_warm_up() {
    let home = Home::new();
    let (old, new) = (home.game("old/run-01.oascope", 1), home.game("new/run-01.oascope", 2));
    let server = home.serve(&[&old, &new]);
    let [baseline, candidate] = [1, 2].map(|id| json!([{ "capture": id }]));
    let answer = server.call(
        "compare",
        json!({ "baseline": baseline, "candidate": candidate, "warm_up_ns": 5_000_000 }),
    );
    assert_says(
        answer["markdown"].as_str().unwrap(),
        &[
            "old/run-01.oascope: 1 run (after 5.000 ms of warm-up)",
            "new/run-01.oascope",
            "run-to-run noise",
        ],
    );
}
