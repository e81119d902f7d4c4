//! A sampled source reaches every query and export with no code of its own there.

use std::time::Duration;

use oascope_capture::{Capture, Window};
use oascope_export::Exposition;
use oascope_metrics::Catalog;
use oascope_record::{Plan, Recording};
use oascope_testkit::{Home, assert_says, each, items};
use serde_json::json;

use crate::consumers::{duckdb, trace_processor};
use crate::{assert_close, number, report, text_of, thermometer};

const CLIENT: &str = "Client_sim_game_render";

fn record(home: &Home, name: &str, seconds: u64, seed: u64) -> Capture {
    let mut plan = Plan {
        device: Some("sim:ptl".into()),
        duration: Some(Duration::from_secs(seconds)),
        period: Duration::from_millis(7),
        seed: Some(seed),
        unpaced: true,
        ..Plan::default()
    };
    plan.samplers.push(thermometer::start);
    Recording::start(&plan, &Catalog::built_in(), &home.path(name)).unwrap().wait().unwrap();
    Capture::open(&home.path(name), &Default::default()).unwrap()
}

#[test]
fn it_is_in_the_timelines_query_and_in_prometheus() {
    let capture = record(&Home::new(), "run.oascope", 1, 0);
    let selection = capture.select(&["Warmth", "Sparks", CLIENT]).unwrap();
    let series = capture.series(&selection, &Window::between(0, 1_000_000_000), 40).unwrap();
    assert_eq!([5, 15, 25].map(|bucket| series[0].value[bucket]), [40.0, 60.0, 40.0]);
    assert_close(series[1].value[15].into(), 20.0, 1e-6);
    assert!((70.0..90.0).contains(&series[2].value[15]));

    let mut exposition = Exposition::new(&[("device", "sim")], Vec::new());
    exposition.update(Some(&capture)).unwrap();
    assert_says(
        &exposition.text(),
        &[
            "oascope_warmth{device=\"sim\",symbol=\"Warmth\"} 49.9",
            "oascope_sparks_total{device=\"sim\",symbol=\"Sparks\"} 19.9",
            "oascope_client_busy_ratio{device=\"sim\",process=\"sim-game\",pid=\"4242\",engine=\"render\"} 0.",
        ],
    );
}

#[test]
fn it_is_in_reports_formulas_and_explanations() {
    let home = Home::new();
    record(&home, "run.oascope", 1, 0);
    let total = &report(&home, "run.oascope --stats --define 'Glow = Warmth * GPU_BUSY'")[0];
    let value = |symbol: &str| number(&total["values"][symbol]);
    assert_close(value("Warmth"), 50.0, 0.002);
    assert_close(value("Sparks"), 20.0, 0.01);
    assert_close(value("Glow"), value("Warmth") * value("GPU_BUSY"), 1e-12);
    assert_eq!([&total["min"]["Warmth"], &total["max"]["Warmth"]].map(number), [40.0, 60.0]);
    let clients = [CLIENT, "Client_sim_compositor_render", "Client_sim_browser_render"];
    assert_close(
        clients.map(value).iter().sum(),
        value("COMMAND_PARSER_RENDER_ENGINE_BUSY"),
        0.005,
    );

    for counters in ["Warmth", "Warmth,Glow"] {
        let options =
            format!("--from 300ms --to 400ms --define 'Glow = 2 * Warmth' --counters {counters}");
        let rows = report(&home, &format!("run.oascope --by report {options}"));
        assert_eq!(
            rows.len(),
            report(&home, "run.oascope --by report --from 300ms --to 400ms --counters GpuTime")
                .len()
        );
        assert!(rows.iter().all(|row| number(&row["values"]["Warmth"]) == 60.0));
        assert!(
            counters == "Warmth" || rows.iter().all(|row| number(&row["values"]["Glow"]) == 120.0)
        );
    }
    let explained = home.json("explain run.oascope Glow --define 'Glow = Warmth * GPU_BUSY'");
    assert_eq!(number(&explained["raw"]["Warmth"]), value("Warmth"));

    // A sample tells of the whole GPU for a quarter of a second, so no pass or context can claim it.
    for rows in ["--by name", "--by context", "--within frame"] {
        assert!(
            report(&home, &format!("run.oascope {rows} --counters Warmth"))[0]["values"]["Warmth"]
                .is_null()
        );
        assert!(report(&home, &format!("run.oascope {rows}"))[0]["values"].get("Warmth").is_none());
    }
}

#[test]
fn it_is_compared_as_its_samples_allow() {
    let home = Home::new();
    for (name, seconds, seed) in [("a", 10, 1), ("b", 10, 2), ("short", 1, 3)] {
        record(&home, &format!("{name}.oascope"), seconds, seed);
    }
    let change = |candidate: &str, symbol: &str| {
        let counters = home.json(&format!("compare a.oascope {candidate}"))["counters"].take();
        items(&counters).iter().find(|counter| counter["symbol"] == symbol).unwrap().clone()
    };
    assert_close(number(&change("b.oascope", "Warmth")["candidate"]), 50.0, 0.001);
    assert_eq!(change("b.oascope", CLIENT)["verdict"], "unclear");
    assert!(change("b.oascope", CLIENT)["interval_percent"].is_array());
    let per_run = home.json("compare a.oascope b.oascope --per run --counters Sparks,Drips");
    assert_eq!(each(&per_run["not_compared"], "symbol"), json!(["Drips"]));
    assert_eq!(change("short.oascope", CLIENT)["reason"], "too little data");
}

#[test]
fn it_is_in_every_export_that_can_hold_it() {
    let home = Home::new();
    record(&home, "run.oascope", 1, 0);
    for name in ["out.csv", "out.json", "out.html"] {
        home.output(&format!("export run.oascope -o {name}"));
        assert_says(&text_of(&home, name), &["Warmth", CLIENT]);
    }
    home.output(&format!("export run.oascope --counters Warmth,{CLIENT} -o out.svg"));
    assert_says(&text_of(&home, "out.svg"), &["Warmth", "sim-game: render"]);
    home.output(&format!("export run.oascope --counters Warmth,{CLIENT} -o out.png"));

    home.output("export run.oascope -o out.parquet");
    let extremes = duckdb(
        &home,
        &format!("SELECT max(Warmth) AS warmth, max({CLIENT}) > 70 AS busy FROM 'out.parquet'"),
    );
    assert_eq!((number(&extremes[0]["warmth"]), &extremes[0]["busy"]), (60.0, &json!(true)));

    home.output("export run.oascope -o out.pftrace");
    let query = format!(
        "SELECT max(value) > 59 AS high FROM counter JOIN counter_track ON track_id = counter_track.id \
         WHERE name IN ('Warmth', '{CLIENT}') GROUP BY name"
    );
    let [tracks] = trace_processor(&home, "out.pftrace", [&query]);
    assert_eq!(each(&json!(tracks), "high"), json!([1, 1]));

    home.output("export run.oascope --from 300ms --to 700ms -o part.oascope");
    let (part, whole) =
        (report(&home, "part.oascope"), report(&home, "run.oascope --from 300ms --to 700ms"));
    for symbol in ["Warmth", "Sparks", CLIENT] {
        assert_close(number(&part[0]["values"][symbol]), number(&whole[0]["values"][symbol]), 1e-6);
    }
}
