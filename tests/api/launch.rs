//! Starting programs, and the permission to.

use std::time::{Duration, Instant};

use oascope_testkit::{Home, assert_says};
use serde_json::{Value, json};

use crate::server::{Server, Serving};

fn request(program: Value) -> Value {
    let recording = json!({ "device": "sim:ptl", "sets": ["RenderBasic"], "period_ns": 1_000_000 });
    json!({ "program": program, "recording": recording })
}

fn program(path: &str, arguments: &str, folder: &str, environment: &str) -> Value {
    json!({ "path": path, "arguments": arguments, "folder": folder, "environment": environment })
}

/// The capture's info and the program's status, once both have ended.
fn run(server: &Server, request: Value) -> (Value, Value) {
    let capture = json!({ "capture": server.call("launch", request)["id"] });
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        let info = server.call("capture_info", capture.clone());
        let status = server.call("launch_status", capture.clone());
        if info["live"] == false && status["output"]["is_complete"] == true {
            return (info, status);
        }
        assert!(Instant::now() < deadline, "the program never ended");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_server_starts_only_what_it_was_told_it_may() {
    let home = Home::new();
    let touch = || request(program("touch", "asked-for", "", ""));
    let server = home.serve(&[]);
    assert_eq!(server.get("launch_permission"), json!({ "may_start": "nothing" }));
    for request in [touch(), request(Value::Null)] {
        assert_says(&server.failure("launch", request), &["may not start", "--allow-launch"]);
    }

    let server = home.serve_with("-- touch 'named one'", &[]);
    assert_eq!(server.get("launch_permission")["command"], "touch 'named one'");
    assert_says(&server.failure("launch", touch()), &["only the command that it was given"]);
    assert!(!home.path("named one").exists());
    assert_eq!(run(&server, request(Value::Null)).1["exit_status"], 0);
    assert!(home.path("named one").exists() && !home.path("asked-for").exists());
}

#[test]
fn a_program_gets_its_words_folder_and_variables_and_tells_how_it_ended() {
    let home = Home::new();
    home.write("my game/show.sh", "echo \"$1|$2|$MOOD|$(cat level)\"; cat; echo lost >&2; exit 3");
    home.write("my game/level", "harbour");
    let server = home.serve_with("--allow-launch", &[]);
    let environment = "# tuned\r\n\r\nexport MOOD=\"calm sea\"\r\n";
    let typed = program(" sh ", "show.sh 'old town' $HOME", "my game", environment);
    let (info, status) = run(&server, request(typed));
    assert_eq!(info["name"], "sh-1.oascope");
    assert_eq!(status["output"]["text"], "old town|$HOME|calm sea|harbour\nlost\n");
    assert_eq!(status["exit_status"], 3);
    assert_eq!(run(&server, status["request"].clone()).1["output"], status["output"]);

    std::os::unix::fs::symlink("/bin/sh", home.path("my game/play")).unwrap();
    let own =
        program("./play", "-c 'seq 100000; echo $XDG_DATA_DIRS'", "my game", "XDG_DATA_DIRS=/own");
    let (_, long) = run(&server, request(own));
    let text = long["output"]["text"].as_str().unwrap();
    assert_eq!((text.len(), &long["output"]["is_cut"]), (256 << 10, &json!(true)));
    assert!(text.contains("\n100000\n") && text.ends_with(":/own\n"));

    for (typed, says) in [
        (program("", "", "", ""), "no program is named"),
        (program("no-such-game", "", "", ""), "no executable file"),
        (program("sh", "'open", "", ""), "quote that is not closed"),
        (program("sh", "", "elsewhere", ""), "no folder elsewhere"),
        (program("sh", "", "", "MOOD calm"), "NAME=VALUE"),
    ] {
        assert_says(&server.failure("launch", request(typed)), &[says]);
    }
}

#[test]
fn the_duration_follows_the_delay_and_stops_the_program() {
    let home = Home::new();
    let server = home.serve_with("--allow-launch", &[]);
    let mut request = request(program("sleep", "600", "", ""));
    request["delay_ns"] = 400_000_000.into();
    request["recording"]["duration_ns"] = 200_000_000.into();
    let (info, status) = run(&server, request);
    assert!(info["duration_ns"].as_u64() > Some(550_000_000), "{}", info["duration_ns"]);
    assert_says(status["ending"].as_str().unwrap(), &["stopped with the recording"]);
}

#[test]
fn opening_a_pack_or_a_capture_of_a_program_runs_nothing() {
    let home = Home::new();
    let server = home.serve_with("--allow-launch", &[]);
    let (info, _) = run(&server, request(program("touch", "ran", "", "TOKEN=hunter2")));
    std::fs::remove_file(home.path("ran")).unwrap();
    let capture = server.download(&server.call("save_capture", json!({ "capture": info["id"] })));
    let pack = server.download(&server.get("pack_session"));
    assert!(!capture.windows(7).any(|bytes| bytes == b"hunter2"));

    for file in [home.write("a.oapack", pack), home.write("a.oascope", capture)] {
        let opened = &home.serve_with("--allow-launch", &[&file]).get("captures")[0];
        assert_eq!(opened["launched"], false);
    }
    assert!(!home.path("ran").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn what_a_launcher_leaves_behind_ends_with_it() {
    let home = Home::new();
    let server = home.serve_with("--allow-launch", &[]);
    // The output is complete only once the child has let go of it.
    let (_, status) = run(&server, request(program("sh", "-c 'sleep 600 & exit 0'", "", "")));
    assert_eq!(status["exit_status"], 0);
}
