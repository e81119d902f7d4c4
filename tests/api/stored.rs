//! Settings, recent files and views, and the sample of each version of what the app stores.

use std::fs;
use std::path::{Path, PathBuf};

use oascope_testkit::{Home, assert_says, each, items};
use serde_json::json;

use crate::server::Serving;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/app-v1").join(name)
}

#[test]
fn settings_recent_files_and_views_outlive_the_app() {
    let home = Home::new();
    let paths = [home.game("a.oascope", 1), home.game("b.oascope", 2)];
    let view = json!({ "markers": [{ "time_ns": 5, "text": "here" }] });
    let first = home.serve(&[&paths[0], &paths[1]]);
    for (key, value) in
        [("layout", json!({ "width": 300 })), ("gone", json!(1)), ("gone", json!(null))]
    {
        first.call("set_setting", json!({ "key": key, "value": value }));
    }
    first.call("set_view", json!({ "capture": 1, "view": view }));
    drop(first);
    fs::rename(&paths[0], home.path("moved.oascope")).unwrap();

    let second = home.serve(&[&home.path("moved.oascope"), &paths[1]]);
    assert_eq!(second.get("settings"), json!({ "layout": { "width": 300 } }));
    assert_eq!(each(&second.get("captures"), "view"), json!([view, null]));
    let recent = second.get("recent_files");
    assert_eq!(
        each(&each(&recent, "file"), "name"),
        json!(["b.oascope", "moved.oascope", "a.oascope"])
    );
    assert_eq!(each(&recent, "exists"), json!([true, true, false]));
    second.call("forget_recent_file", json!({ "file": recent[2]["file"]["id"] }));
    assert_eq!(each(&second.get("recent_files"), "exists"), json!([true, true]));
}

#[test]
fn a_gpu_that_is_named_belongs_to_that_table_and_outlives_the_app() {
    let home = Home::new();
    let paths = [("a.csv", 55_000), ("b.csv", 11_000)].map(|(name, instructions)| {
        home.write(name, format!("SQ_ACTIVE_INST_VALU,GRBM_GUI_ACTIVE\n{instructions},1000\n"));
        home.path(name)
    });
    let first = home.serve(&[&paths[0], &paths[1]]);
    let name = |gpu| json!({ "capture": 1, "gpu": gpu });
    assert_says(&first.failure("name_gpu", name(json!({ "name": "MI1" }))), &["Instinct MI100"]);
    first.call("name_gpu", name(json!({ "name": "MI250X", "constants": { "SIMD_NUM": 220 } })));
    drop(first);

    let second = home.serve(&[&paths[0], &paths[1]]);
    let names = each(&second.get("captures"), "device_name");
    assert_eq!(names, json!(["Instinct MI250X", "Unknown GPU"]));
    let asked = json!({ "scope": { "capture": 1 }, "counters": ["VALUBusy"] });
    assert_eq!(second.call("summary", asked)["counters"][0]["value"], 100.0);
}

#[test]
fn damaged_or_newer_settings_are_reported_and_left_alone() {
    let home = Home::new();
    let server = home.serve(&[]);
    let path = home.path("config/oascope/settings.json");
    for (text, problem) in [
        ("{\"version\": 1, \"sett", "settings.json is damaged"),
        ("{\"version\": 2}", "newer oascope"),
    ] {
        fs::write(&path, text).unwrap();
        assert_says(&server.failure("settings", json!({})), &[problem]);
        assert_says(&server.failure("set_setting", json!({ "key": "a", "value": 1 })), &[problem]);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn the_files_of_version_1_still_open() {
    let home = Home::new();
    for name in ["settings.json", "recent.json", "counters.toml"] {
        fs::copy(sample(name), home.path(&format!("config/oascope/{name}"))).unwrap();
    }
    for view in sample("views").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(view.path(), home.path("data/oascope/views/x").with_file_name(view.file_name()))
            .unwrap();
    }
    let server = home.serve(&[]);
    assert_eq!(server.get("settings"), json!({ "appearance": { "theme": "dark" } }));
    assert_eq!(each(&server.get("recent_files"), "is_session"), json!([true, false]));
    assert_eq!(each(&server.get("user_counters"), "formula"), json!(["2 * Busy"]));

    for name in ["kernels.csv", "kernels.oasession", "kernels.oapack"] {
        let server = home.serve(&[&sample(name)]);
        assert_eq!(server.get("captures")[0]["view"]["markers"][0]["text"], "slow", "{name}");
        if name != "kernels.csv" {
            let session = server.get("session");
            assert_eq!(
                [&session["name"], &session["captures"][0]["role"]],
                ["kernels", "baseline"]
            );
        }
    }
}

#[test]
fn a_comparison_of_version_1_opens_whole_and_its_roles_have_the_last_word() {
    let home = Home::new();
    let run = |capture: u32, start_ns: u64, end_ns: u64| json!({ "capture": capture, "range": { "start_ns": start_ns, "end_ns": end_ns } });
    let before = json!([run(1, 0, 10_000_000), run(3, 0, 10_000_000)]);
    let after = json!([run(2, 2_000_000, (1 << 53) - 1)]);
    for name in ["compared.oasession", "compared.oapack"] {
        let comparison = home.serve(&[&sample(name)]).get("session")["comparison"].take();
        assert_eq!(each(&comparison["sides"], "runs"), json!([before, after]), "{name}");
        assert_eq!(
            json!([
                comparison["per"],
                comparison["warm_up_ns"],
                comparison["display"]["onlyChanges"]
            ]),
            json!(["run", 1_000_000, true])
        );
    }

    for name in ["before-1.csv", "before-2.csv", "after.csv"] {
        fs::copy(sample(name), home.path(name)).unwrap();
    }
    let text = fs::read_to_string(sample("compared.oasession")).unwrap();
    let swapped =
        text.replace("candidate", "?").replace("baseline", "candidate").replace('?', "baseline");
    let session = home.serve(&[&home.write("swapped.oasession", swapped)]).get("session");
    assert_eq!(each(&session["comparison"]["sides"], "runs"), json!([after, before]));
}

#[test]
fn two_processes_lose_none_of_each_others_saves() {
    const EACH: usize = 20;
    let home = Home::new();
    let table = home.write("a.csv", "start_ns,end_ns,Busy\n0,1000,12\n");
    let servers = ["A", "B"].map(|name| (name, home.serve(&[&table])));
    std::thread::scope(|scope| {
        for (name, server) in &servers {
            scope.spawn(move || {
                for key in (0..EACH).map(|number| format!("{name}{number}")) {
                    let (counter, marker) =
                        (json!({ "symbol": key, "formula": "1" }), json!({ "text": key }));
                    server.call(
                        "set_setting",
                        json!({ "key": "k", "from": {}, "value": { &key: 1 } }),
                    );
                    server.call("save_user_counter", json!({ "counter": counter }));
                    let view = json!({ "markers": [marker] });
                    server.call("set_view", json!({ "capture": 1, "from": {}, "view": view }));
                }
            });
        }
    });
    for (_, server) in &servers {
        assert_eq!(server.get("settings")["k"].as_object().unwrap().len(), 2 * EACH);
        assert_eq!(items(&server.get("user_counters")).len(), 2 * EACH);
        assert_eq!(items(&server.call("view", json!({ "capture": 1 }))["markers"]).len(), 2 * EACH);
    }
}
