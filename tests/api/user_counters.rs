use std::path::Path;

use oascope_testkit::{Home, assert_says, each, items};
use serde_json::{Value, json};

use crate::server::Serving;

fn draft(symbol: &str, formula: &str) -> Value {
    json!({ "counter": { "symbol": symbol, "formula": formula, "unit": "percent" }, "scope": { "capture": 1 } })
}

#[test]
fn a_saved_counter_serves_open_captures_later_runs_and_the_command_line() {
    let home = Home::new();
    let path = home.game("a.oascope", 1);
    let values = home.json("report a.oascope")["rows"][0]["values"].take();
    let expected =
        json!(values["XVE_ACTIVE"].as_f64().unwrap() + values["XVE_STALL"].as_f64().unwrap());
    let summary = json!({ "scope": { "capture": 1 }, "counters": ["Loaded"] });

    let server = home.serve(&[&path]);
    assert_eq!(
        server.call("check_user_counter", draft("Loaded", "XVE_ACTIVE + XVE_STALL"))["value"],
        expected
    );
    server.call("save_user_counter", draft("Loaded", "XVE_ACTIVE + XVE_STALL"));
    assert_eq!(server.call("summary", summary.clone())["counters"][0]["value"], expected);
    assert_eq!(
        home.serve(&[&path]).call("summary", summary.clone())["counters"][0]["value"],
        expected
    );
    assert_eq!(
        home.json("report a.oascope --counters Loaded")["rows"][0]["values"]["Loaded"],
        expected
    );
    let counters = server.get("captures")[0]["counters"].take();
    assert_eq!(
        items(&counters).iter().find(|counter| counter["symbol"] == "Loaded").unwrap()["origin"],
        "user"
    );

    let mut renamed = draft("Occupied", "1");
    renamed["replaces"] = json!("Loaded");
    server.call("save_user_counter", renamed);
    assert_eq!(each(&server.get("user_counters"), "symbol"), json!(["Occupied"]));
    server.failure("summary", summary);
    server.call("remove_user_counter", json!({ "symbol": "Occupied" }));
    assert_eq!(server.get("user_counters"), json!([]));
}

#[test]
fn faults_are_found_with_their_place() {
    let home = Home::new();
    let server = home.serve(&[&home.game("a.oascope", 1)]);
    let check = |symbol, formula| server.call("check_user_counter", draft(symbol, formula));

    let unknown = check("A", "1 + XVE_STAL * 2");
    assert_eq!([&unknown["error"]["start"], &unknown["error"]["end"]], [4, 12]);
    assert_says(unknown["error"]["message"].as_str().unwrap(), &["XVE_STALL"]);
    assert_eq!(unknown["can_save"], true, "another capture may have that counter");

    server.call("save_user_counter", draft("A", "B + 1"));
    for (symbol, formula) in [
        ("B", "A * 2"),
        ("B", "(1 +"),
        ("B", ""),
        ("a", "1"),
        ("xve_stall", "1"),
        ("2 x", "1"),
        ("", "1"),
    ] {
        assert_eq!(check(symbol, formula)["can_save"], false, "{symbol} = {formula}");
        server.failure("save_user_counter", draft(symbol, formula));
    }
    assert_eq!(each(&server.get("user_counters"), "symbol"), json!(["A"]));
}

#[test]
fn counters_and_constants_can_be_given_for_one_run() {
    let home = Home::new();
    home.write("a.csv", "start_ns,end_ns,Waves\n0,1000,12\n");
    let server =
        home.serve(&["a.csv", "--define=Each=Waves/CU_NUM", "--constant=CU_NUM=4"].map(Path::new));
    let summary =
        server.call("summary", json!({ "scope": { "capture": 1 }, "counters": ["Each"] }));
    assert_eq!(summary["counters"][0]["value"].as_f64(), Some(3.0));
    assert_eq!(server.get("user_counters"), json!([]));
}

#[test]
fn a_damaged_file_of_counters_is_reported_and_left_alone() {
    let home = Home::new();
    let capture = home.game("a.oascope", 1);
    let text = "[[counter]]\nsymbol = Unquoted\n";
    let path = home.write("config/oascope/counters.toml", text);
    let server = home.serve(&[&capture]);
    let warning = server.get("captures")[0]["warnings"][0]["message"].take();
    assert_says(warning.as_str().unwrap(), &["counters.toml:2"]);
    assert_says(&server.failure("save_user_counter", draft("A", "1")), &["counters.toml:2"]);
    assert_says(&home.failure("report a.oascope", 1), &["counters.toml:2"]);
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
}

const BY_HAND: &str = r#"# Counters of our team
version = 1

# How much we wait
[[counter]]
symbol = 'Wait' # short on purpose
name = "Waiting"
formula = "XVE_STALL"

[[counter]]
symbol = "Share"
formula = "wait / `Wait` + Waiting + $Wait" # see the wiki

[steps]
Half = "Wait / 2"
"#;

#[test]
fn saving_keeps_comments_and_formulas_follow_a_new_symbol() {
    let home = Home::new();
    let path = home.write("config/oascope/counters.toml", BY_HAND);
    let text = || std::fs::read_to_string(&path).unwrap();
    let server = home.serve(&[&home.game("a.oascope", 1)]);
    let tracks = |symbol| json!({ "tracks": [{ "counters": [symbol] }] });
    server.call("set_view", json!({ "capture": 1, "view": tracks("Wait") }));
    let mut renamed = draft("Stall", "XVE_STALL");
    (renamed["replaces"], renamed["from"]) = (json!("Wait"), server.get("user_counters")[0].take());
    server.call("save_user_counter", renamed.clone());
    let expected = BY_HAND
        .replace("symbol = 'Wait'", "unit = \"percent\"\nsymbol = \"Stall\"")
        .replace("name = \"Waiting\"\n", "")
        .replace("wait / `Wait`", "Stall / Stall")
        .replace("Wait / 2", "Stall / 2");
    assert_eq!(text(), expected);
    assert_eq!(server.call("view", json!({ "capture": 1 })), tracks("Stall"));

    renamed["replaces"] = json!("Stall");
    assert_says(&server.failure("save_user_counter", renamed), &["changed elsewhere"]);
    assert_says(
        &server.failure("remove_user_counter", json!({ "symbol": "Stall" })),
        &["Share uses"],
    );
    server.call("save_user_counter", draft("Third", "3"));
    assert!(text().starts_with(&expected));
    server.call("remove_user_counter", json!({ "symbol": "Stall", "force": true }));
    assert_eq!(each(&server.get("user_counters"), "symbol"), json!(["Share", "Third"]));
    assert_says(&text(), &["# Counters of our team", "# see the wiki"]);
}

#[test]
fn counters_that_are_written_as_a_list_can_be_edited() {
    let home = Home::new();
    let server = home.serve(&[&home.game("a.oascope", 1)]);
    for list in ["[]", "[{ symbol = 'A', formula = '1' }, { symbol = 'Z', formula = '1' }]"] {
        home.write("config/oascope/counters.toml", format!("counter = {list}\nversion = 1\n"));
        server.call("save_user_counter", draft("B", "2"));
        let mut changed = draft("C", "3");
        changed["replaces"] = json!("B");
        server.call("save_user_counter", changed);
        for symbol in ["A", "Z"] {
            server.call("remove_user_counter", json!({ "symbol": symbol }));
        }
        assert_eq!(each(&server.get("user_counters"), "formula"), json!(["3"]), "{list}");
    }
}

#[test]
fn saving_a_counter_does_not_swap_in_a_replaced_file() {
    let home = Home::new();
    let path = home.game("a.oascope", 1);
    let server = home.serve(&[&path]);
    std::fs::rename(home.game("b.oascope", 2), path).unwrap();
    server.call("save_user_counter", draft("One", "1"));
    assert_eq!(server.get("captures")[0]["outdated"], true);
}

#[test]
fn the_view_of_a_closed_capture_follows_a_renamed_counter() {
    let home = Home::new();
    let closed = home.game("b.oascope", 2);
    let server = home.serve(&[&home.game("a.oascope", 1), &closed]);
    let view = |symbol: &str| json!({ "tracks": [{ "counters": [symbol] }], "focus": symbol });
    server.call("save_user_counter", draft("Old", "1"));
    server.call("set_view", json!({ "capture": 2, "view": view("Old") }));
    server.call("close_capture", json!({ "capture": 2 }));
    let mut renamed = draft("New", "1");
    renamed["replaces"] = json!("Old");
    server.call("save_user_counter", renamed);
    assert_eq!(home.serve(&[&closed]).get("captures")[0]["view"], view("New"));
}
