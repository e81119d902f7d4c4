//! Frame times, hitches, and counts per frame.

use std::sync::Arc;

use oascope_capture::{
    Ending, Flavour, Header, Process, Provenance, RecordedZone, Rule, Sample, SampledCounter,
    Writer, ZoneKind, ZoneLabel,
};
use oascope_metrics::Unit;
use oascope_sim::{Settings, Simulator};
use oascope_testkit::{Home, assert_says, each, items};
use serde_json::{Value, json};

const START_NS: u64 = 900_000_000_000;
const MS: u64 = 1_000_000;

/// Six seconds of the same counters, with frames of these lengths from 100 ms on, and a compositor's of 5 ms.
/// The GPU draws 10 W.
pub fn write(home: &Home, name: &str, lengths_ms: &[u64]) {
    let settings = Settings::built_in("ptl", "RenderBasic").unwrap();
    let (mut simulator, mut reports) = (Simulator::new(settings.clone()).unwrap(), Vec::new());
    simulator.advance_to(6000 * MS, &mut reports);
    let made = Provenance { command: vec!["./game".into()], ..Provenance::default() };
    let header = Header::new(simulator.device().clone(), settings.sets, made);
    let mut writer = Writer::new(Vec::new(), &header, Flavour::Native).unwrap();
    writer.correlation(START_NS, simulator.timestamp_at(0)).unwrap();
    writer.reports(&reports).unwrap();
    writer.correlation(START_NS + 6000 * MS, simulator.timestamp_at(6000 * MS)).unwrap();
    for (pid, name, lengths_ms) in [(1, "compositor", &[5; 1000][..]), (2, "game", lengths_ms)] {
        let process = Some(Process { pid, name: name.into() });
        let label = Arc::new(ZoneLabel { process, ..ZoneLabel::new(ZoneKind::Frame, "Frame") });
        let mut now_ns = START_NS + 100 * MS;
        let frames = lengths_ms.iter().map(|length_ms| {
            now_ns += length_ms * MS;
            RecordedZone { label: label.clone(), cpu_ns: now_ns - length_ms * MS..now_ns }
        });
        writer.zones(&Vec::from_iter(frames)).unwrap();
    }
    let energy = Arc::new(SampledCounter {
        symbol: "GpuEnergy".into(),
        name: "Energy".into(),
        description: String::new(),
        group: String::new(),
        unit: Unit::new("J"),
        rule: Rule::Sum,
        client: None,
    });
    for start_ns in (0..60).map(|step| START_NS + step * 100 * MS) {
        let (cpu_ns, values) = (start_ns..start_ns + 100 * MS, vec![(energy.clone(), 1.0)]);
        writer.sample(&Sample { source: 0, cpu_ns, values }).unwrap();
    }
    writer.end(&Ending::default()).unwrap();
    home.write(name, writer.into_inner());
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, share: f64) {
    assert!((value.as_f64().unwrap() / expected - 1.0).abs() < share, "{value} is not {expected}");
}

#[test]
fn frames_have_their_statistics_and_a_new_pace_is_no_hitch() {
    let home = Home::new();
    // One missed refresh, one stall, a slower scene, and a menu whose frames are too short to stutter.
    let mut lengths_ms = [vec![10; 140], vec![25; 40], vec![1; 20]].concat();
    (lengths_ms[30], lengths_ms[80], lengths_ms[197]) = (20, 70, 4);
    // The capture ends during this one.
    write(&home, "a.oascope", &[lengths_ms, vec![9000]].concat());

    let all = &home.json("report a.oascope --by frame --counters GPU_BUSY")["frames"];
    assert_eq!(each(all, "count"), json!([200, 1000]));
    for (key, expected) in [
        ("mean_ns", 2493e6 / 200.0),
        ("median_ns", 10e6),
        ("percentile_99_ns", 25e6),
        ("longest_ns", 70e6),
        ("mean_fps", 200.0 / 2.493),
        ("low_1_percent_fps", 2.0 / 0.095),
    ] {
        assert_near(&all[0][key], expected, 1e-5);
    }
    let length_ms = |it: &Value| {
        ((it["end_ns"].as_f64().unwrap() - it["start_ns"].as_f64().unwrap()) / 1e6).round()
    };
    assert_eq!(Vec::from_iter(items(&all[0]["hitches"]).iter().map(length_ms)), [20.0, 70.0]);
    assert_eq!(all[1]["hitches"], json!([]));

    let alone = &home.json("report a.oascope --by frame --from 905ms --to 915ms")["frames"][0];
    assert_eq!((&alone["count"], &alone["hitches"][0]), (&json!(1), &all[0]["hitches"][1]));
    let table = home.output("report a.oascope --by frame --counters GPU_BUSY");
    assert_says(&table, &["1 % low", "80.2 fps", "21.1 fps", "Hitch at"]);
}

#[test]
fn the_same_work_in_twice_the_frames_is_half_as_much_per_frame() {
    let home = Home::new();
    write(&home, "slow.oascope", &[20; 200]);
    write(&home, "fast.oascope", &[10; 400]);
    let counters = "--counters GpuTime,GpuCoreClocks,XVE_ACTIVE";
    let total = home.json(&format!("report slow.oascope --from 100ms --to 4100ms {counters}"));
    let compared = home.json(&format!("compare slow.oascope fast.oascope --per frame {counters}"));
    let [time, clocks, active] = items(&compared["counters"]) else { panic!("{compared}") };
    assert_near(&time["baseline"], 20e6, 1e-3);
    let all_clocks = total["rows"][0]["values"]["GpuCoreClocks"].as_f64().unwrap();
    assert_near(&clocks["baseline"], all_clocks / 200.0, 1e-3);
    for halved in [time, clocks] {
        assert_near(&halved["change_percent"], -50.0, 1e-3);
        assert_eq!([&halved["basis"], &halved["verdict"]], ["per-frame", "lower"]);
    }
    assert_eq!(active["verdict"], "unclear");

    let late = home.failure("compare slow.oascope fast.oascope --per frame --warm-up 5.5s", 1);
    assert_says(&late, &["slow.oascope has no whole frame", "per second"]);
}

#[test]
fn the_energy_of_a_frame_is_of_the_profiled_programs_frames() {
    let home = Home::new();
    write(&home, "a.oascope", &[20; 200]);
    let energy = |options: &str| {
        let compared = home.json(&format!("compare a.oascope a.oascope {options}"));
        compared["counters"][0]["baseline"].clone()
    };
    assert_near(&energy("--counters GpuEnergyPerRun"), 60.0, 1e-3);
    assert_near(&energy("--counters GpuEnergyPerFrame"), 0.2, 1e-3);
    assert_near(&energy("--counters GpuEnergy --per frame"), 0.2, 1e-3);
    // The ends of the run are cut off with the frames, so its whole energy is not known.
    let per_frame =
        home.json("compare a.oascope a.oascope --per frame --counters GpuEnergyPerRun,GpuTime");
    assert_eq!(each(&per_frame["not_compared"], "symbol"), json!(["GpuEnergyPerRun"]));
}

#[test]
fn the_period_that_is_advised_gives_brief_passes_their_own_counters() {
    let home = Home::new();
    let report = |period: &str| {
        home.simulate(&format!("{period}.oascope"), &format!("--duration 300ms --period {period}"));
        home.run(&format!("report {period}.oascope --by name --counters GPU_BUSY")).stderr
    };
    let note = report("2ms");
    let name = note.split('"').nth(1).expect(&note);
    let period = note.split("--period ").nth(1).unwrap().trim();
    assert_eq!(report(period), "");
    let share = |period: &str| {
        let rows = home.json(&format!("report {period}.oascope --by name --within '{name}'"));
        rows["rows"][0]["own_share"].as_f64().unwrap()
    };
    assert!(share("2ms") < 0.5 && share(period) > 0.7, "{note}");
}
