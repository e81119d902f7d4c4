//! What is made for sending names the program and no more.

use std::fs;

use oascope_testkit::{Home, assert_says};

const EXTENSIONS: [&str; 8] =
    ["svg", "html", "csv", "json", "parquet", "pftrace", "record", "oascope"];

fn exported(home: &Home, arguments: &str, extension: &str) -> String {
    home.output(&format!("export {arguments} --force -o sent.{extension}"));
    String::from_utf8_lossy(&fs::read(home.path(&format!("sent.{extension}"))).unwrap()).into()
}

fn record_with_secrets(home: &Home, name: &str) {
    home.path(name);
    let command = "env API_KEY=hunter2 /bin/sh -c 'sleep 0.05' hunter2";
    home.output(&format!("record --device sim:ptl -o {name} -- {command}"));
}

#[test]
fn arguments_environment_folders_and_host_leave_only_when_asked_for() {
    let home = Home::new();
    record_with_secrets(&home, "hunter2/a.oascope");
    assert_says(&home.output("info hunter2/a.oascope"), &["API_KEY=hunter2", "Host"]);
    for extension in EXTENSIONS {
        let sent = exported(&home, "hunter2/a.oascope", extension);
        assert!(!sent.contains("hunter2") && !sent.contains("/bin"), "{extension}");
    }
    let facts = &home.json("info sent.oascope")["facts"];
    assert_eq!((facts["Command"].as_str(), facts.get("Host")), (Some("sh"), None));
    for extension in ["html", "parquet", "oascope"] {
        let sent = exported(&home, "hunter2/a.oascope --include-private", extension);
        assert!(sent.contains("API_KEY=hunter2"), "{extension}");
    }
}

#[test]
fn a_comparison_names_no_folder_above_its_sides() {
    let home = Home::new();
    record_with_secrets(&home, "hunter2/old/a.oascope");
    record_with_secrets(&home, "hunter2/new.oascope");
    home.write("hunter2/old/notes.txt", "Not a run");
    let sides = "hunter2/new.oascope --baseline hunter2/old/";
    let markdown = home.output("compare hunter2/old/ hunter2/new.oascope --format markdown");
    assert_says(&markdown, &["old/notes.txt"]);
    for sent in [exported(&home, sides, "html"), exported(&home, sides, "svg"), markdown] {
        assert!(sent.contains("new.oascope") && !sent.contains("hunter2"), "{sent}");
    }
}

#[test]
fn other_processes_leave_only_when_asked_for() {
    let home = Home::new();
    home.record_bystanders("a.oascope");
    for extension in EXTENSIONS {
        assert!(!exported(&home, "a.oascope", extension).contains("Client_"), "{extension}");
    }
    let time = |file| home.json(&format!("report {file}"))["rows"][0]["values"]["GpuTime"].take();
    assert_eq!(time("sent.oascope"), time("a.oascope"));
    for extension in ["csv", "oascope"] {
        assert!(exported(&home, "a.oascope --include-private", extension).contains("Client_"));
    }
}
