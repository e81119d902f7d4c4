//! `oascope analyze` and `oascope diagnose`, as a user runs them.

use oascope_testkit::{Home, assert_says, each, items};
use serde_json::json;

const DIAGNOSE: &str = "diagnose --device sim:ptl";

fn streaming() -> Home {
    let home = Home::new();
    home.simulate("run", "--workload memory-bound --duration 100ms");
    home
}

#[test]
fn the_evidence_is_what_report_measures() {
    let home = streaming();
    let range = "run --from 20ms --to 60ms";
    let analysis = home.json(&format!("analyze {range}"));
    assert_eq!(analysis["device"], json!({"platform": "ptl", "simulated": true}));
    let finding = &analysis["findings"][0];
    assert_eq!((&finding["bottleneck"], &finding["confidence"]), (&json!("memory"), &json!(0.8)));

    let report = home.json(&format!(
        "report {range} --counters GPU_MEMORY_BYTE_READ,GPU_MEMORY_BYTE_WRITE,GpuTime"
    ));
    let value = |symbol: &str| report["rows"][0]["values"][symbol].as_f64().unwrap();
    let evidence = &finding["evidence"][0];
    assert_eq!(
        evidence["value"],
        (value("GPU_MEMORY_BYTE_READ") + value("GPU_MEMORY_BYTE_WRITE")) / value("GpuTime")
    );
    assert_eq!(evidence["counters"], json!(["GPU_MEMORY_BYTE_READ", "GPU_MEMORY_BYTE_WRITE"]));
}

#[test]
fn every_view_prints_in_every_format_and_is_labelled_simulated() {
    let home = streaming();
    for (view, key, header, text) in [
        ("", "findings", "bottleneck,confidence,", "1. Memory bandwidth is the limit"),
        ("--phases=5", "phases", "start_ns,end_ns,", "Memory bandwidth is the limit"),
        ("--roofline", "points", "context,duration_ns,", "Memory ceiling: 153.6 GB/s (LPDDR5X"),
        ("--list-params", "parameters", "name,value,", "107.52 GB/s"),
    ] {
        assert_says(&home.output(&format!("analyze run {view}")), &["SIMULATED", text]);
        assert!(!items(&home.json(&format!("analyze run {view}"))[key]).is_empty(), "{view}");
        let csv = home.run(&format!("analyze run {view} --format csv"));
        assert!(csv.stdout.starts_with(header) && csv.stderr.contains("simulated"), "{view}");
    }
}

#[test]
fn a_parameter_changes_the_verdict_and_a_wrong_one_is_wrong_usage() {
    let home = streaming();
    let relaxed =
        home.json("analyze run --param peak_memory_gbps=1000 --param memory_queue_percent=100");
    assert!(items(&each(&relaxed["ruled_out"], "bottleneck")).contains(&json!("memory")));
    for (parameter, cure) in [
        ("peak_memory=1", "Did you mean peak_memory_gbps"),
        ("peak_memory_gbps", "NAME=VALUE"),
        ("peak_memory_gbps=89,6", "decimal point"),
        ("least_clocks=-1", "from 0 up"),
        ("peak_memory_gbps=0", "above 0"),
        ("idle_busy_percent=500", "from 0 to 100"),
    ] {
        assert_says(&home.failure(&format!("analyze run --param {parameter}"), 2), &[cure]);
    }
}

#[test]
fn diagnose_finds_what_the_usual_set_cannot() {
    let home = Home::new();
    let options = "--workload sampler-bound --duration 400ms";
    home.simulate("usual", options);
    assert_says(&home.output("analyze usual"), &["Next: To judge", "Sampler", "oascope diagnose"]);

    let diagnosis = home.json(&format!("{DIAGNOSE} {options} --unpaced -o kept"));
    assert_eq!(diagnosis["findings"][0]["bottleneck"], "sampler");
    assert_eq!(diagnosis["not_measured"], json!([]));
    assert_eq!(home.json("analyze kept")["findings"], diagnosis["findings"]);
}

#[test]
fn diagnose_reports_on_a_command_even_if_it_fails() {
    let home = Home::new();
    let until_sampled = "until [ $(wc -c <kept) -ge 300000 ]; do sleep 0.01; done";
    let outcome = home.run(&format!(
        "{DIAGNOSE} --workload idle --format json -o kept -- sh -c 'echo frame; {until_sampled}; exit 7'"
    ));
    assert_eq!(outcome.status, Some(1), "{}", outcome.stderr);
    let diagnosis: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(diagnosis["findings"][0]["bottleneck"], "gpu-idle");
    assert_says(&outcome.stderr, &["frame", "7"]);
}

#[test]
fn the_answer_opens_with_the_speed_of_light_and_gives_one_figure_for_each_finding() {
    let home = Home::new();
    home.simulate("game", "--duration 2s");
    let answer = home.output("analyze game");
    assert!(answer.lines().nth(2).unwrap().starts_with("Speed of light"), "{answer}");
    assert_says(
        &answer,
        &["ms frame  [shader]", "1 hitch from Transfers", "Texture upload: ", "Lighting"],
    );
    assert!(!answer.contains("confidence") && !answer.contains("Not measured"), "{answer}");
    let hitch = &home.json("analyze game")["hitches"][0];
    assert_eq!(hitch["bottleneck"], "transfers");
    assert!(hitch["start_ns"].as_u64() < hitch["end_ns"].as_u64());
}

#[test]
fn record_ends_with_the_gist_in_three_lines() {
    let home = Home::new();
    let said = home.run("record --device sim:ptl --unpaced --duration 2s -o 'my game'").stderr;
    let gist: Vec<_> = said.lines().rev().take_while(|line| !line.is_empty()).collect();
    let [next, finding, pace] = gist[..] else { panic!("{said}") };
    assert_says(pace, &["frames a second", "1 hitch from Transfers"]);
    assert_says(finding, &["SIMULATED: Fragment shader arithmetic is the limit"]);
    assert_eq!(next, "Next: oascope analyze 'my game'");
}

#[test]
fn a_wrong_gpu_is_answered_with_the_known_ones() {
    let home = Home::new();
    home.write("table.csv", "Kernel,GlobalInstanceId,GpuTime[ns],XVE_ACTIVE[%]\ngemm,1,2000,87\n");
    assert_says(&home.failure("analyze table.csv --gpu B590", 1), &["B590", "Arc B580"]);
    assert_says(&home.output("analyze table.csv --platform bmg"), &["Battlemage"]);
}
