//! What the UI is told must be what the command line prints.

use oascope_testkit::{Home, assert_says, items};
use serde_json::{Value, json};

use crate::server::{Server, Serving};

const READ: &str = "GPU_MEMORY_BYTE_READ";

fn game() -> (Home, Server) {
    let home = Home::new();
    let server = home.serve(&[&home.game("game.oascope", 1)]);
    (home, server)
}

fn window() -> Value {
    json!({ "capture": 1, "from_ns": 20e6, "to_ns": 120e6 })
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn rate(row: &Value) -> f64 {
    number(&row["values"][READ]) * 1e9 / number(&row["values"]["GpuTime"])
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-5 * expected.abs(), "{actual} is not {expected}");
}

#[test]
fn a_summary_equals_the_report() {
    let (home, server) = game();
    let row = home.json("report game.oascope --from 20ms --to 120ms --stats")["rows"][0].take();
    let summary = server.call("summary", json!({ "scope": window(), "extremes": true }));
    for (symbol, value) in row["values"].as_object().unwrap() {
        let ours = items(&summary["counters"])
            .iter()
            .find(|counter| counter["symbol"] == *symbol)
            .expect(symbol);
        assert_eq!(
            [&ours["value"], &ours["min"], &ours["max"]],
            [value, &row["min"][symbol], &row["max"][symbol]]
        );
        if symbol == READ {
            assert_close(number(&ours["per_second"]), rate(&row));
        }
    }
    assert_says(
        &server.failure("summary", json!({ "scope": window(), "counters": ["XVE_ACTIV"] })),
        &["XVE_ACTIVE"],
    );
}

#[test]
fn a_series_and_single_intervals_hold_counts_as_rates() {
    let (home, server) = game();
    let binary =
        |command, params| server.post(json!({ "command": command, "params": params })).body;

    // One bucket, since at the edge between two a drawing may count an interval on either side.
    let whole =
        json!({ "scope": { "capture": 1 }, "counters": ["XVE_ACTIVE", READ], "buckets": 1 });
    let bytes = binary("series", whole);
    let floats: Vec<_> =
        bytes.as_chunks().0.iter().map(|&four| f64::from(f32::from_ne_bytes(four))).collect();
    assert_eq!(floats.len(), 2 * 3);
    let row = home.json("report game.oascope --stats")["rows"][0].take();
    for (column, key) in ["values", "min", "max"].iter().enumerate() {
        assert_close(floats[column], number(&row[key]["XVE_ACTIVE"]));
    }
    assert_close(floats[3], rate(&row));

    let bytes = binary("intervals", json!({ "scope": window(), "counters": [READ], "limit": 3 }));
    let floats: Vec<_> =
        bytes.as_chunks().0.iter().map(|&eight| f64::from_ne_bytes(eight)).collect();
    assert_eq!(floats.len(), 3 * 3);
    let rows = home.json("report game.oascope --from 20ms --by report")["rows"].take();
    for (index, row) in items(&rows)[..3].iter().enumerate() {
        assert_eq!(
            [floats[index], floats[3 + index]],
            [number(&row["start_ns"]), number(&row["end_ns"])]
        );
        assert!((floats[6 + index] - rate(row)).abs() <= 1e-3 * rate(row));
    }
}

#[test]
fn a_series_that_reaches_past_the_capture_is_unknown_there() {
    let (_home, server) = game();
    let scope = json!({ "capture": 1, "from_ns": -400e6, "to_ns": 800e6 });
    let bytes = server.post(json!({ "command": "series", "params": { "scope": scope, "counters": [READ], "buckets": 3 } })).body;
    let known: Vec<_> =
        bytes.as_chunks().0.iter().map(|&four| !f32::from_ne_bytes(four).is_nan()).collect();
    assert_eq!(known, [false, true, false].repeat(3));
}

#[test]
fn spans_contexts_and_explanations_equal_the_command_lines() {
    let (home, server) = game();
    let spans = |pixels: u32| {
        server.call(
            "zones",
            json!({ "scope": { "capture": 1 }, "track": "contexts", "pixels": pixels }),
        )
    };
    let (all, rows) = (spans(10_000), home.json("report game.oascope --by span")["rows"].take());
    assert_eq!(items(&all["zones"]).len(), items(&rows).len());
    for (zone, row) in items(&all["zones"]).iter().zip(items(&rows)) {
        assert_eq!([&zone["start_ns"], &zone["end_ns"]], [&row["start_ns"], &row["end_ns"]]);
        let name = &all["names"][zone["name"].as_u64().unwrap() as usize];
        assert_eq!(name["key"], row["context"].to_string().trim_matches('"'));
    }
    assert!(items(&spans(4)["zones"]).len() <= 8);

    let by_name =
        json!({ "scope": { "capture": 1 }, "by": "name", "counters": ["XVE_ACTIVE"], "limit": 3 });
    let (summary, rows) =
        (server.call("zone_summary", by_name), home.json("report game.oascope --by name"));
    assert_eq!(items(&summary).len(), 3);
    for (summary, row) in items(&summary).iter().zip(items(&rows["rows"])) {
        assert_eq!(
            [&summary["zones"]["name"], &summary["zones"]["time_ns"]],
            [&row["name"], &row["time_ns"]]
        );
        assert_eq!(summary["levels"][0], row["values"]["XVE_ACTIVE"]);
    }

    for row in items(&home.json("report game.oascope --by context")["rows"]) {
        let scope = json!({ "capture": 1, "context": row["context"] });
        let summary = server.call("summary", json!({ "scope": scope, "counters": [READ] }));
        assert_eq!(summary["counters"][0]["value"], row["values"][READ]);
    }

    let explained = server.call("explain", json!({ "scope": window(), "counter": "XVE_STALL" }));
    let printed = home.json("explain game.oascope XVE_STALL --from 20ms --to 120ms");
    assert_eq!([&explained["value"], &explained["tree"]["value"]], [&printed["value"]; 2]);
    assert_eq!(items(&explained["raw"]).len(), printed["raw"].as_object().unwrap().len());
    for raw in items(&explained["raw"]) {
        assert_eq!(raw["value"], printed["raw"][raw["name"].as_str().unwrap()].to_string());
    }
}

#[test]
fn any_window_is_answered() {
    let (_home, server) = game();
    for (from_ns, to_ns) in
        [(5e7, 5e7), (9e7, 1e7), (-1e300, 1e300), (1e18, 2e19), (-2.0, -1.0), (0.25, 0.5)]
    {
        let scope = json!({ "capture": 1, "from_ns": from_ns, "to_ns": to_ns });
        for size in [0, 1, 7] {
            let params = json!({
                "scope": scope, "counter": READ, "counters": [READ], "extremes": true,
                "buckets": size, "track": "contexts", "pixels": 10, "by": "name", "bins": size, "limit": size, "skip": if size == 1 { u64::MAX } else { 0 },
            });
            for command in [
                "summary",
                "series",
                "intervals",
                "zones",
                "histogram",
                "zone_summary",
                "explain",
                "raw_reports",
            ] {
                let answer = server.post(json!({ "command": command, "params": params })).body;
                let answer = String::from_utf8_lossy(&answer);
                let nothing_to_explain =
                    command == "explain" && answer.contains("no interval starts");
                assert!(
                    nothing_to_explain || !answer.starts_with(r#"{"error""#),
                    "{command} {params}: {answer}"
                );
            }
        }
    }
}

#[test]
fn a_file_is_opened_once_unless_it_has_been_replaced() {
    let (home, server) = game();
    let file = json!({ "file": server.get("recent_files")[0]["file"]["id"] });
    assert_eq!(server.call("open_file", file.clone())["captures"][0]["id"], 1);
    std::fs::rename(home.game("other.oascope", 2), home.path("game.oascope")).unwrap();
    assert_eq!(server.call("open_file", file)["captures"][0]["id"], 2);
}
