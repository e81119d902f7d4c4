//! `report` and `explain`.

use oascope_testkit::{Gpu, Home, Recording, Step, assert_says, each, items};
use serde_json::{Value, json};

use crate::recordings::{built_in, busy_for, five_intervals, home};

/// Each row's start and end in milliseconds, its context and its `GpuBusy`.
fn rows(home: &Home, options: &str) -> Value {
    let ms = |ns: &Value| ns.as_u64().unwrap() / 1_000_000;
    let brief = |row: &Value| {
        json!([ms(&row["start_ns"]), ms(&row["end_ns"]), row["context"], row["values"]["GpuBusy"]])
    };
    items(&home.json(&format!("report a.record {options}"))["rows"]).iter().map(brief).collect()
}

#[test]
fn rows_come_from_summed_deltas() {
    let home = home();
    for (options, expected) in [
        ("", json!([[0, 10, null, 30.0]])),
        (
            "--by span",
            json!([[0, 4, 7, 40.0], [4, 8, "idle", 0.0], [8, 9, 9, 50.0], [9, 10, 7, 90.0]]),
        ),
        ("--by context", json!([[0, 10, 7, 50.0], [4, 8, "idle", 0.0], [8, 9, 9, 50.0]])),
        ("--by report --from 1ms --to 8ms", json!([[1, 4, 7, 20.0], [4, 8, "idle", 0.0]])),
        ("--from 0.5ms --to 4.001ms", json!([[1, 8, null, 60.0 / 7.0]])),
        ("--context 7", json!([[0, 10, 7, 50.0]])),
    ] {
        assert_eq!(rows(&home, options), expected, "{options}");
    }
    let buckets = home.json("report a.record --every 2ms --counters gpubusy");
    assert_eq!(each(&each(&buckets["rows"], "values"), "GpuBusy"), json!([40.0, 0.0, 70.0]));
    assert_eq!(
        (&buckets["device"]["platform"], &buckets["device"]["simulated"]),
        (&json!("kblgt2"), &json!(false))
    );
    assert_eq!((&buckets["set"], &buckets["warnings"]), (&json!("AsyncCompute"), &json!([])));
}

#[test]
fn stats_are_the_extremes_of_single_intervals() {
    let row = &home().json("report a.record --stats --context 7 --counters 'GpuBusy, GpuTime,'")["rows"]
        [0];
    assert_eq!(row["min"], json!({"GpuBusy": 20.0, "GpuTime": 1_000_000}));
    assert_eq!(row["max"], json!({"GpuBusy": 100.0, "GpuTime": 3_000_000}));
}

#[test]
fn csv_has_one_header_line_and_empty_cells_for_the_unknown() {
    assert_eq!(
        home().output("report a.record --by report --from 1ms --to 8ms --format csv --define Inverse=100/GpuBusy --counters GpuTime,Inverse"),
        "start_ns,end_ns,context,GpuTime,Inverse,Inverse.is_mean[number]\n1000000,4000000,7,3000000,5.0,\n4000000,8000000,idle,4000000,,\n"
    );
}

#[test]
fn tables_have_units_prefixes_and_aligned_figures() {
    let home = home();
    let total = home.output("report a.record --counters GpuTime,GpuCoreClocks,GpuBusy");
    let expected = "AsyncCompute
0 s to 10.00 ms, 5 intervals

Counter                   Value        Per second
GPU
  GpuTime        10.00 ms
  GpuCoreClocks  10.00 M cycles  1.000 G cycles/s
  GpuBusy         30.0 %
";
    assert!(total.ends_with(expected), "{total}");
    let spans = home.output("report a.record --by span --counters GpuBusy");
    assert_says(
        &spans,
        &["     Start    Length  Context  GpuBusy\n", "0.004000 s  4.000 ms  idle       0.0 %\n"],
    );
}

#[test]
fn a_wide_table_is_turned_or_narrowed_to_fit() {
    let home = home();
    let across = home.output("report a.record --by context");
    let busy = across.lines().find(|line| line.starts_with("  GpuBusy")).unwrap();
    assert_eq!(
        busy.split_whitespace().collect::<Vec<_>>(),
        ["GpuBusy", "50.0", "%", "0.0", "%", "50.0", "%"]
    );

    home.simulate("long.oascope", "--duration 20ms");
    let narrowed = home.run("report long.oascope --by report");
    assert_says(&narrowed.stderr, &["--counters", "--format csv"]);
    assert!(narrowed.stdout.lines().count() > 20);
    assert!((across + &narrowed.stdout).lines().all(|line| line.chars().count() <= 120));
}

#[test]
fn a_value_above_its_maximum_is_flagged_and_not_clamped() {
    let home = Home::new();
    let mut recording = built_in(Gpu::KabyLake, "AsyncCompute");
    busy_for(&mut recording, 1, 150);
    home.write("a.record", recording.bytes());
    for command in ["report a.record", "report a.record --by report", "explain a.record GpuBusy"] {
        assert_says(&home.output(command), &["150.0 %", "! above"]);
    }
}

#[test]
fn a_simulated_rotated_capture_says_both() {
    let home = Home::new();
    home.simulate(
        "a.oascope",
        "--duration 400ms --set RenderBasic,DepthProfile --rotate-every 100ms",
    );
    assert_says(&home.output("report a.oascope"), &["SIMULATED", "Sampled", "50 %"]);
    assert_says(&home.output("report a.oascope --every 100ms"), &["SIMULATED"]);
    assert_says(&home.output("explain a.oascope GpuTime"), &["SIMULATED"]);
}

#[test]
fn own_counters_come_from_the_command_line_and_the_settings() {
    let home = home();
    let saved = "[[counter]]\nsymbol = 'Idle'\nformula = '100 - GpuBusy'\n[[counter]]\nsymbol = 'Other'\nformula = 'XVE_STALL'";
    home.write("config/oascope/counters.toml", saved);
    let values =
        |options| home.json(&format!("report a.record {options}"))["rows"][0]["values"].take();
    assert_eq!(values("")["Idle"], 70.0);
    assert_eq!(values("--define 'Scaled = Idle * $K' --constant K=2")["Scaled"], 140.0);
    assert_eq!(values("--define Idle=GpuBusy/2")["Idle"], 15.0);
    assert_eq!(values("--define Idle=1 --define Idle=2")["Idle"], 2.0);
    assert_says(&home.failure("report a.record --define GpuBusy=1", 1), &["is measured"]);
    assert_says(&home.failure("report a.record --define A=GpuBusi", 1), &["GpuBusi", "GpuBusy"]);
}

#[test]
fn explain_traces_a_value_to_its_raw_deltas() {
    let home = home();
    let explained = home.json("explain a.record gpubusy --to 4ms");
    assert_eq!(
        (&explained["value"], &explained["equation"]),
        (&json!(40.0), &json!("A 0 READ 100 UMUL $GpuCoreClocks FDIV"))
    );
    assert_eq!(explained["raw"], json!({"A 0": 1_600_000, "GPU_CLOCK 0": 4_000_000}));
    assert_says(
        &home.output("explain a.record GpuBusy --to 4ms"),
        &["GpuBusy = 40.0 %", "160000000", "Raw deltas"],
    );
    assert_says(
        &home.output("explain a.record GpuBusy --to 4ms --format csv"),
        &["\nA 0,1600000,\n"],
    );
}

#[test]
fn panther_lake_carries_a_context_from_its_switch() {
    let home = Home::new();
    let mut recording = built_in(Gpu::PantherLake, "RenderBasic");
    let step = Step { ticks: 19_200, clocks: 2_000_000, counters: &[] };
    recording.step(step).switch_to(Some(128)).step(step).step(step).switch_to(None).step(step);
    home.write("a.record", recording.bytes());
    let spans = home.json("report a.record --by span")["rows"].take();
    assert_eq!(each(&spans, "context"), json!([null, 128, "idle"]));
    assert_eq!(
        each(&each(&spans, "values"), "GpuCoreClocks"),
        json!([2_000_000, 4_000_000, 2_000_000])
    );
}

#[test]
fn a_damaged_recording_opens_as_far_as_it_can_and_warns() {
    let home = Home::new();
    let whole = five_intervals().bytes();
    let mut with_gap = five_intervals();
    busy_for(with_gap.lose_buffer(), 5, 0);
    let mut with_loss = five_intervals();
    busy_for(with_loss.lose_reports(), 5, 0);
    let mut other_guid =
        Recording::new(Gpu::KabyLake, "AsyncCompute", "00000000-0000-0000-0000-000000000000");
    busy_for(&mut other_guid, 2, 0);
    for (bytes, kind, length_ms) in [
        (whole[..whole.len() - 100].to_vec(), "truncated", 9),
        (with_gap.bytes(), "gap", 10),
        (with_loss.bytes(), "reports-lost", 15),
        (other_guid.bytes(), "guid-differs", 2),
    ] {
        home.write("a.record", bytes);
        let report = home.json("report a.record");
        assert_eq!(each(&report["warnings"], "kind"), json!([kind]));
        assert_eq!(report["rows"][0]["values"]["GpuTime"], length_ms * 1_000_000, "{kind}");
        assert_says(
            &home.run("report a.record").stderr,
            &["warning: ", report["warnings"][0]["message"].as_str().unwrap()],
        );
    }
}

#[test]
fn bad_input_gets_one_message_with_its_cause() {
    let home = home();
    let whole = five_intervals().bytes();
    let patched = |offset: usize, bytes: &[u8]| {
        [&whole[..offset], bytes, &whole[offset + bytes.len()..]].concat()
    };
    let mut other_set = Recording::new(Gpu::KabyLake, "RenderBasic", "");
    busy_for(&mut other_set, 1, 0);
    home.write("empty", "");
    home.write("picture", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01");
    home.write("zero-size", patched(22, &[0, 0]));
    home.write("new-chip", patched(Recording::PCI_ID_OFFSET, &[0x34, 0x12]));
    home.write("other-set", other_set.bytes());
    home.write("one-report", built_in(Gpu::KabyLake, "AsyncCompute").bytes());
    home.write("broken/oa-kblgt2.xml", "<metrics>\n<set");
    for (arguments, parts) in [
        ("absent", &["absent"][..]),
        ("broken", &["broken"]),
        ("empty", &["is empty"]),
        ("picture", &["picture"]),
        ("zero-size", &["byte 16"]),
        ("new-chip", &["0x1234", "--platform"]),
        ("other-set", &["RenderBasic", "oascope metrics install"]),
        ("one-report", &["report"]),
        ("a.record --metrics broken", &["oa-kblgt2.xml:2"]),
        ("a.record --counters GpuBuzy", &["Did you mean GpuBusy"]),
        ("a.record --from 1s", &["lasts 10.00 ms"]),
        ("a.record --from 1s --by report", &["lasts 10.00 ms"]),
        ("a.record --from 1s --format json", &["lasts 10.00 ms"]),
    ] {
        let message = home.failure(&format!("report {arguments}"), 1);
        assert_eq!(message.lines().count(), 1, "{message}");
        assert_says(&message, parts);
    }
    assert_eq!(
        home.json("report new-chip --platform kblgt2")["rows"][0]["values"]["GpuBusy"],
        30.0
    );
}

#[test]
fn options_that_make_no_sense_are_wrong_usage() {
    let home = home();
    for (options, part) in [
        ("--from 5", "no unit"),
        ("--from 2ms --to 1ms", "later than"),
        ("--every 0ms", "at least"),
        ("--every 1ms --by span", "cannot be used with"),
        ("--define Idle", "no ="),
        ("--define 'A=(1+'", "--define"),
        ("--constant K=1,5", "number"),
    ] {
        assert_says(&home.failure(&format!("report a.record {options}"), 2), &[part]);
    }
}

#[test]
fn info_tells_what_a_capture_holds_and_lacks() {
    let home = home();
    let info = home.json("info a.record");
    assert_eq!((&info["intervals"], &info["facts"]["PCI id"]), (&json!(5), &json!("0x5916")));
    let counters = home.json("info a.record --counters");
    let (available, lacking): (Vec<_>, Vec<_>) =
        items(&counters).iter().partition(|counter| counter["unavailable"].is_null());
    let values = home.json("report a.record --derived")["rows"][0]["values"].take();
    assert_eq!(available.len(), values.as_object().unwrap().len());
    let refusal = home.failure(&format!("report a.record --counters {}", lacking[0]["symbol"]), 1);
    assert_says(&refusal, &[lacking[0]["unavailable"].as_str().unwrap()]);
}

#[test]
fn rows_by_context_weigh_as_their_gpu_time_when_read_back() {
    let home = Home::new();
    home.write(
        "contexts.csv",
        "start_ns,end_ns,context,GpuTime,GPU_BUSY\n0,4000,128,3000,100\n500,3500,idle,1000,0\n",
    );
    let report = home.json("report contexts.csv");
    assert_eq!(report["rows"][0]["values"]["GPU_BUSY"].as_f64(), Some(75.0));
}

#[test]
fn extremes_that_are_read_back_do_not_add_up() {
    let home = Home::new();
    home.write(
        "stats.csv",
        "start_ns,end_ns,context,Reads[events],Reads.max\n0,5,,7,4\n5,10,,9,6\n",
    );
    let total = home.json("report stats.csv");
    assert_eq!(total["rows"][0]["values"], json!({"Reads": 16, "Reads.max": null}));
    let rows = home.json("report stats.csv --by report");
    assert_eq!(rows["rows"][1]["values"]["Reads.max"], 6);
}
