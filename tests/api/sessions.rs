use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use oascope_testkit::{Home, assert_says, each};
use serde_json::{Value, json};

use crate::server::{Server, Serving};

fn describe(server: &Server) {
    server.call("set_view", json!({ "capture": 2, "view": { "selection": [1, 2] } }));
    let captures = json!([
        { "capture": 1, "role": "baseline", "notes": "old driver" },
        { "capture": 2, "role": "candidate", "notes": "" },
    ]);
    server.call(
        "update_session",
        json!({ "name": "A/B", "notes": "é", "captures": captures, "layout": { "front": 1 } }),
    );
}

fn save(server: &Server) -> PathBuf {
    server.get("save_session")["location"].as_str().unwrap().into()
}

/// All that a user would find, apart from where the files are and whether they are saved.
fn contents(server: &Server) -> Value {
    let (mut session, captures) = (server.get("session"), server.get("captures"));
    session["location"].take();
    for passing in ["opening", "modified", "worth_saving"] {
        session[passing].take();
    }
    json!([
        session,
        each(&captures, "view"),
        each(&captures, "duration_ns"),
        each(&captures, "name")
    ])
}

fn two_files(home: &Home) -> Server {
    let server = home.serve(&[&home.game("runs/a.oascope", 1), &home.game("runs/b.oascope", 2)]);
    describe(&server);
    server
}

#[test]
fn a_session_keeps_its_recordings_and_everything_about_them() {
    let home = Home::new();
    let server = home.serve(&[]);
    for _ in 0..2 {
        let capture = server.record();
        assert_says(&server.failure("save_session", json!({})), &["Stop it first"]);
        server.call("stop_recording", json!({ "capture": capture }));
    }
    describe(&server);
    let path = save(&server);
    assert!(path.ends_with("sessions/A-B.oasession"));
    assert_eq!(save(&server), path);
    assert_eq!(each(&server.get("captures"), "unsaved"), json!([false, false]));
    let before = contents(&server);
    drop(server);

    let again = home.serve(&[]);
    assert_eq!(again.get("unsaved_captures"), json!([]));
    again.call("open_file", json!({ "file": again.get("recent_files")[0]["file"]["id"] }));
    assert_eq!(contents(&again), before);
}

#[test]
fn a_session_moves_alone_or_with_its_captures() {
    let (home, elsewhere) = (Home::new(), Home::new());
    let server = two_files(&home);
    let (path, before) = (save(&server), contents(&server));

    fs::copy(&path, elsewhere.path("alone.oasession")).unwrap();
    assert_eq!(contents(&elsewhere.serve(&[&elsewhere.path("alone.oasession")])), before);

    for folder in ["data", "runs"] {
        fs::rename(home.path(folder), elsewhere.path(&format!("moved/{folder}"))).unwrap();
    }
    assert_eq!(
        contents(&elsewhere.serve(&[&elsewhere.path("moved/data/oascope/sessions/A-B.oasession")])),
        before
    );
}

#[test]
fn a_missing_or_replaced_capture_is_named_and_kept_in_the_session() {
    let home = Home::new();
    let path = save(&two_files(&home));
    fs::rename(home.path("runs/a.oascope"), home.path("away")).unwrap();
    let server = home.serve(&[&path]);
    assert_says(
        server.get("session")["missing"][0].as_str().unwrap(),
        &["runs/a.oascope is missing"],
    );
    assert_eq!(each(&server.get("captures"), "name"), json!(["b.oascope"]));
    save(&server);

    home.game("runs/a.oascope", 3);
    assert_says(
        home.serve(&[&path]).get("session")["missing"][0].as_str().unwrap(),
        &["a.oascope has changed"],
    );

    fs::rename(home.path("away"), home.path("runs/a.oascope")).unwrap();
    assert_eq!(
        each(&home.serve(&[&path]).get("session")["captures"], "notes"),
        json!(["old driver", ""])
    );
}

#[test]
fn a_pack_opens_for_a_colleague_and_tells_nothing_of_our_folders() {
    let (home, colleague) = (Home::new(), Home::new());
    let server = two_files(&home);
    let (pack, before) = (server.download(&server.get("pack_session")), contents(&server));
    assert!(!String::from_utf8_lossy(&pack).contains(home.path("runs").to_str().unwrap()));
    drop((server, home));

    let theirs = colleague.serve(&[]);
    theirs.call("open_file", json!({ "file": theirs.upload("name=sent", &pack) }));
    assert_eq!(contents(&theirs), before);
    let kept = save(&theirs);
    theirs.interrupt();
    assert_eq!(contents(&colleague.serve(&[&kept])), before);

    fs::write(colleague.path("cut.oapack"), &pack[..pack.len() / 4]).unwrap();
    assert_says(&colleague.refusal(&colleague.path("cut.oapack")), &["cut off"]);
}

const OWN_SET: &str = r#"<metrics><set symbol_name="Own" hw_config_guid="1">
    <counter symbol_name="GpuCoreClocks" data_type="uint64" units="cycles" equation="GPU_CLOCK 0 READ"/>
    <register_config type="NOA"><register address="0x13000" value="0x1"/></register_config></set></metrics>"#;

#[test]
fn a_pack_brings_the_sets_and_counters_that_it_needs_and_no_others() {
    let (home, colleague) = (Home::new(), Home::new());
    home.write("data/oascope/metrics/oa-ptl.xml", OWN_SET);
    home.simulate("own.oascope", "--set Own --duration 20ms");
    home.output("export own.oascope -o own.record");
    let server = home.serve(&[&home.path("own.record"), Path::new("--constant=FACTOR=3")]);
    let counters = [("Step", "GpuCoreClocks * FACTOR"), ("Shown", "step + 1"), ("Private", "7")];
    for (symbol, formula) in counters {
        let counter = json!({ "symbol": symbol, "formula": formula });
        server.call("save_user_counter", json!({ "counter": counter }));
    }
    let view = json!({ "tracks": [{ "counters": ["Shown"] }] });
    server.call("set_view", json!({ "capture": 1, "view": view }));
    let shown = |server: &Server| {
        let question = json!({ "scope": { "capture": 1 }, "counters": ["Shown"] });
        server.call("summary", question)["counters"][0]["value"].as_f64().unwrap()
    };
    let pack = server.download(&server.get("pack_session"));
    assert!(!String::from_utf8_lossy(&pack).contains("Private"));

    let their_own = "[[counter]]\nsymbol = 'Step'\nformula = '0'\n";
    colleague.write("config/oascope/counters.toml", their_own);
    let theirs = colleague.serve(&[&colleague.write("sent.oapack", pack)]);
    assert_eq!(shown(&theirs), shown(&server));
    assert_eq!(shown(&colleague.serve(&[&save(&theirs)])), shown(&server));
}

#[test]
fn saving_keeps_the_captures_of_a_pack_that_did_not_open() {
    let (home, colleague) = (Home::new(), Home::new());
    home.write("data/oascope/metrics/oa-ptl.xml", OWN_SET);
    home.simulate("own.oascope", "--set Own --duration 20ms");
    home.output("export own.oascope -o own.record");
    home.write("session.oasession", naming(Path::new("own.record")));
    let mut tar = home.program("tar");
    tar.args(["-cf", "old.oapack", "session.oasession", "own.record"]);
    assert!(tar.status().unwrap().success());

    let theirs = colleague.serve(&[&home.path("old.oapack")]);
    assert_eq!(theirs.get("captures"), json!([]));
    let kept = save(&theirs);
    theirs.interrupt();
    colleague.write("data/oascope/metrics/oa-ptl.xml", OWN_SET);
    assert_eq!(each(&colleague.serve(&[&kept]).get("captures"), "name"), json!(["own.record"]));
}

fn naming(path: &Path) -> String {
    json!({ "format": "oascope-session", "captures": [{ "path": path, "absolute_path": path }] })
        .to_string()
}

#[test]
fn an_uploaded_session_reaches_only_files_that_came_with_it() {
    let home = Home::new();
    let private = home.game("private.oascope", 1);
    let server = home.serve(&[]);
    for path in [&private, Path::new("../../../../../private.oascope")] {
        let session = server.upload("name=s", naming(path).as_bytes());
        assert_eq!(server.call("open_file", json!({ "file": session }))["captures"], json!([]));
        server.upload(
            &format!("name=private.oascope&beside={session}"),
            &fs::read(&private).unwrap(),
        );
        assert_eq!(
            each(&server.call("open_file", json!({ "file": session }))["captures"], "location"),
            json!([null])
        );
    }
}

#[test]
fn an_upload_that_does_not_open_is_named_without_its_folder() {
    let home = Home::new();
    let server = home.serve(&[]);
    let file = server.upload("name=notes.txt", b"some words");
    let failure = server.failure("open_file", json!({ "file": file }));
    assert!(failure.starts_with("failed: notes.txt is not a file"), "{failure}");
}

#[test]
fn a_trace_in_json_is_not_taken_for_a_session() {
    let home = Home::new();
    let kernel =
        json!({ "ph": "X", "cat": "kernel", "name": "add", "pid": 0, "tid": 7, "ts": 5, "dur": 9 });
    let trace = home.write("trace.json", json!({ "traceEvents": [kernel] }).to_string());
    assert_eq!(each(&home.serve(&[&trace]).get("captures"), "name"), json!(["trace.json"]));
}

const TABLE: &str = "Kernel,Waves\nadd,4\n";

#[test]
fn a_session_that_guesses_at_a_table_outside_its_folder_does_not_get_it() {
    let home = Home::new();
    let (table, recording) = (home.write("private.csv", TABLE), home.game("run.oascope", 1));
    let server = home.serve(&[&home.write("mail/a.oasession", naming(&table))]);
    assert_eq!(server.get("captures"), json!([]));
    assert_says(server.get("session")["missing"][0].as_str().unwrap(), &["no fingerprint"]);
    for (session, capture) in [("a.oasession", &table), ("mail/b.oasession", &recording)] {
        let server = home.serve(&[&home.write(session, naming(capture))]);
        assert_eq!(each(&server.get("captures"), "location"), json!([capture]));
    }
}

#[test]
fn a_strangers_file_is_kept_under_a_name_that_nothing_runs() {
    let home = Home::new();
    let server = home.serve(&[]);
    let file = server.upload("name=conftest.py", TABLE.as_bytes());
    server.call("open_file", json!({ "file": file }));
    server.call(
        "update_session",
        json!({ "name": "A", "notes": "", "captures": [], "layout": null }),
    );
    let folder = save(&server).parent().unwrap().to_owned();
    assert!(folder.join("conftest.py.csv").is_file() && !folder.join("conftest.py").exists());
}

#[test]
fn a_pack_leaves_out_what_a_link_beside_a_table_leads_to() {
    let home = Home::new();
    let table = home.write("theirs/run.csv", TABLE);
    let link = home.path("theirs/sysinfo.csv");
    std::os::unix::fs::symlink(home.write("key", "our secret"), link).unwrap();
    let server = home.serve(&[&table]);
    let pack = String::from_utf8_lossy(&server.download(&server.get("pack_session"))).into_owned();
    assert!(pack.contains(TABLE) && !pack.contains("our secret"));
}

#[test]
fn a_pack_with_a_link_or_a_path_that_leaves_it_is_refused() {
    let home = Home::new();
    fs::write(home.path("in/session.oasession"), naming(Path::new("link"))).unwrap();
    fs::write(home.path("outside"), "x").unwrap();
    std::os::unix::fs::symlink(home.path("outside"), home.path("in/link")).unwrap();
    home.write("in/a/b/c/d", "x");
    for member in ["link", "../outside", "a/b/c/d"] {
        let args = ["-cPf", "../bad.oapack", "session.oasession", member];
        assert!(
            Command::new("tar").args(args).current_dir(home.path("in")).status().unwrap().success()
        );
        assert_says(&home.refusal(&home.path("bad.oapack")), &["not a plain file inside the pack"]);
    }
}

#[test]
fn a_session_opens_as_editors_save_it_and_other_files_get_a_reason() {
    let home = Home::new();
    let server = two_files(&home);
    let (path, before) = (save(&server), contents(&server));
    let text = format!("\u{feff}\n{}", fs::read_to_string(&path).unwrap()).replace('\n', "\r\n");
    for bytes in
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        fs::write(&path, bytes).unwrap();
        assert_eq!(contents(&home.serve(&[&path])), before);
    }

    let crowded =
        json!({ "format": "oascope-session", "captures": vec![json!({}); 257] }).to_string();
    for (text, reason) in [
        (&text[..text.find("notes").unwrap()], "is damaged"),
        (r#"{"rows": []}"#, "no oascope session"),
        (r#"{"format": "oascope-session", "version": 2}"#, "newer oascope"),
        (&crowded, "limit of 256"),
    ] {
        fs::write(&path, text).unwrap();
        assert_says(&home.refusal(&path), &[reason]);
    }
}

#[test]
fn a_pack_holds_a_tables_device_constants_but_not_its_command_or_host() {
    let (home, colleague) = (Home::new(), Home::new());
    let facts = "command,hostname,gpu_model,cu_per_gpu\n./app --key secret,adas-box,MI100,2\n";
    home.write("run.sysinfo.csv", facts);
    let server = home.serve(&[&home.write("run.csv", TABLE)]);
    let pack = server.download(&server.get("pack_session"));
    let text = String::from_utf8_lossy(&pack).into_owned();
    assert!(!text.contains("secret") && !text.contains("adas-box"));

    let sent = colleague.write("sent.oapack", pack);
    let theirs = colleague.serve(&[&sent, Path::new("--define=Each=Waves/CU_NUM")]);
    let question = json!({ "scope": { "capture": 1 }, "counters": ["Each"] });
    assert_eq!(theirs.call("summary", question)["counters"][0]["value"].as_f64(), Some(2.0));
}

#[test]
fn a_note_outlasts_the_tab_of_its_capture() {
    let home = Home::new();
    let server = home.serve(&[&home.game("a.oascope", 1), &home.game("b.oascope", 2)]);
    let captures = json!([{ "capture": 2, "role": null, "notes": "new driver" }]);
    server.call("update_session", json!({ "name": "A", "captures": captures }));
    server.call("close_capture", json!({ "capture": 2 }));
    server.call("update_session", json!({ "notes": "later" }));
    let session = home.serve(&[&save(&server)]).get("session");
    assert_eq!(each(&session["captures"], "notes"), json!(["", "new driver"]));
}

#[test]
fn unsaved_changes_outlast_the_app_until_they_are_discarded() {
    let home = Home::new();
    let server = two_files(&home);
    let path = save(&server);
    server.call("update_session", json!({ "notes": "not saved" }));
    let before = contents(&server);
    drop(server);

    let again = home.serve(&[&path]);
    assert_eq!(contents(&again), before);
    assert_eq!(again.get("session")["modified"], true);
    again.call("close_session", json!({ "discard": true }));
    assert_eq!(home.serve(&[&path]).get("session")["notes"], "é");
}

#[test]
fn two_edits_of_one_track_leave_one_track() {
    let home = Home::new();
    let server = home.serve(&[&home.game("a.oascope", 1)]);
    let view = |height: u32| json!({ "tracks": [{ "counters": ["X"], "height": height }] });
    for height in [1, 2, 3] {
        server.call("set_view", json!({ "capture": 1, "view": view(height), "from": view(1) }));
    }
    assert_eq!(server.get("captures")[0]["view"], view(3));
}
