use oascope_testkit::{Home, assert_says, each};
use serde_json::json;

use crate::consumers::trace_processor;
use crate::{KERNELS, assert_close, number, report, write_recording_with_a_gap};

fn values_of(track: &str) -> String {
    format!(
        "SELECT ts AS ts, value AS value FROM counter JOIN counter_track ON track_id = counter_track.id \
         WHERE name = '{track}' ORDER BY ts"
    )
}

fn slices_of(track: &str) -> String {
    format!(
        "SELECT ts AS ts, dur AS dur, slice.name AS title FROM slice JOIN track ON track_id = track.id \
         WHERE track.name = '{track}' ORDER BY ts"
    )
}

fn uptime_ns() -> f64 {
    let text = std::fs::read_to_string("/proc/uptime").unwrap();
    text.split(' ').next().unwrap().parse::<f64>().unwrap() * 1e9
}

#[test]
fn the_trace_processor_reads_counters_contexts_and_findings_on_the_boot_clock() {
    let home = Home::new();
    let before_ns = uptime_ns();
    home.simulate("run.oascope", "--duration 100ms --workload memory-bound");
    let during = before_ns - 2e7..uptime_ns() + 2e7;
    home.output("export run.oascope -o run.pftrace");
    let [active, read, contexts, finding] = [
        values_of("XVE_ACTIVE"),
        values_of("GPU_MEMORY_BYTE_READ per second"),
        slices_of("Contexts"),
        slices_of("Finding 1"),
    ];
    let (all, groups) = ("SELECT count(*) AS n FROM counter", "SELECT name AS name FROM track");
    let [active, read, contexts, finding, all, tracks] =
        trace_processor(&home, "run.pftrace", [&active, &read, &contexts, &finding, all, groups]);

    let rows = report(&home, "run.oascope --by report");
    assert_eq!(all[0]["n"], (rows.len() + 1) * rows[0]["values"].as_object().unwrap().len());
    let zero_ns = number(&active[0]["ts"]);
    assert!(during.contains(&zero_ns), "{zero_ns} is not in {during:?}");
    for ((row, active), read) in rows.iter().zip(&active).zip(&read) {
        let (values, start_ns) = (&row["values"], number(&row["start_ns"]));
        assert!((number(&active["ts"]) - zero_ns - start_ns).abs() < 100.0);
        assert_close(number(&active["value"]), number(&values["XVE_ACTIVE"]), 1e-12);
        let rate = number(&values["GPU_MEMORY_BYTE_READ"]) * 1e9 / number(&values["GpuTime"]);
        assert_close(number(&read["value"]), rate, 1e-9);
    }

    let mut spans = report(&home, "run.oascope --by span");
    spans.retain(|span| span["context"].is_u64());
    assert!(!spans.is_empty() && spans.len() == contexts.len());
    for (span, slice) in spans.iter().zip(&contexts) {
        assert_eq!(slice["title"], format!("sim-benchmark ({})", span["context"]));
        assert!(
            (number(&slice["dur"]) - number(&span["end_ns"]) + number(&span["start_ns"])).abs()
                < 100.0
        );
    }
    let [kernels] = trace_processor(&home, "run.pftrace", [&slices_of("sim-benchmark: Queue")]);
    let zones = report(&home, "run.oascope --by zone --within triad");
    assert!(zones.len() >= 9);
    for (zone, slice) in zones.iter().zip(&kernels) {
        assert_eq!([&slice["title"], &slice["dur"]], [&zone["name"], &zone["time_ns"]]);
    }
    assert_eq!(finding[0]["title"], home.json("analyze run.oascope")["findings"][0]["title"]);
    assert_says(&json!(tracks).to_string().to_lowercase(), &["simulated", "bottleneck"]);
}

#[test]
fn an_igt_recording_lines_up_with_a_system_trace_and_shows_its_gap() {
    // The start of any system trace: a clock snapshot, here with the boot clock at 3 s and the monotonic at 1 s.
    #[rustfmt::skip]
    const SYSTEM_TRACE: [u8; 26] = [
        0x0a, 24, 0x32, 20,
        0x0a, 8, 0x08, 6, 0x10, 0x80, 0xbc, 0xc1, 0x96, 0x0b,
        0x0a, 8, 0x08, 3, 0x10, 0x80, 0x94, 0xeb, 0xdc, 0x03,
        0x50, 1,
    ];
    let home = Home::new();
    write_recording_with_a_gap(&home, "gap.record");
    assert_says(&home.run("export gap.record -o alone.pftrace").stderr, &["CPU clock", "mono"]);
    let ours = std::fs::read(home.path("alone.pftrace")).unwrap();
    home.write("joined.pftrace", [&SYSTEM_TRACE[..], &ours].concat());

    for (trace, zero_ns) in
        [("alone.pftrace", 5_083_333_333.0), ("joined.pftrace", 7_083_333_333.0)]
    {
        let [busy, gaps] =
            trace_processor(&home, trace, [&values_of("GpuBusy"), &slices_of("Gaps")]);
        assert_eq!(each(&json!(busy), "value"), json!([25, 25, null, 75, null]));
        assert!((number(&busy[0]["ts"]) - zero_ns).abs() < 2.0, "{trace} starts at {}", busy[0]);
        assert_eq!(each(&json!(gaps), "ts"), json!([busy[2]["ts"]]));
    }
}

#[test]
fn kernels_that_overlap_keep_their_lengths() {
    let home = Home::new();
    home.write("kernels.csv", KERNELS);
    home.output("export kernels.csv -o kernels.pftrace");
    let [kernels] = trace_processor(&home, "kernels.pftrace", [&slices_of("Kernels")]);
    assert_eq!(each(&json!(kernels), "dur"), json!([2000, 3000, 1000]));
    assert_eq!(kernels[1]["title"], "copy<int, 4>&");
}
