//! Reports that never reach us.

use crate::machine::{BOTH_DRIVERS, CAPTURE, Machine, end_ms, wait_until, warning_kinds};

#[test]
fn a_reader_that_stalls_past_the_buffer_leaves_a_gap_and_goes_on() {
    // At 4 GHz the timestamp of i915's reports wraps within the gap.
    for gpu in ["kbl,cs_hz=4000000000", "ptl"] {
        let machine =
            Machine::boot(&format!("{gpu},buffer_bytes=131072,stall_after=50,stall_reports=1400"));
        let recorder = machine.start_recording("--set Probe2");
        wait_until("the overflow is seen", || !machine.trace(0, "overflow").is_empty());
        machine.wait_for_growth(CAPTURE, 20_000);
        recorder.end_with("INT").succeeds().says(&["buffer overflowed", "Try a longer period"]);

        let report = machine.report("--by report --counters First");
        assert_eq!(warning_kinds(&report), ["gap"]);
        let rows = report["rows"].as_array().unwrap();
        let jumps = rows.windows(2).map(|pair| {
            pair[1]["start_ns"].as_u64().unwrap() - pair[0]["end_ns"].as_u64().unwrap()
        });
        assert!(jumps.max().unwrap() > 1_150_000_000);
        assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
    }
}

#[test]
fn xe_is_restarted_after_an_overflow() {
    let machine = Machine::boot("ptl,overflow_after=5");
    machine.record("--duration 500ms").succeeds().says(&["overflowed once"]);
    assert!(machine.read("gpu0/trace").contains("overflow\ndisable\nenable\n"));
}

#[test]
fn an_interval_across_a_lost_report_is_kept_and_weighs_double() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(&format!("{gpu},lose_report_after=5"));
        machine.record("--set Probe2 --duration 500ms").succeeds().says(&["skipped reports once"]);
        let report = machine.report("--by report --counters First");
        assert_eq!(warning_kinds(&report), ["reports-lost"]);
        let length = |row: &serde_json::Value| {
            row["end_ns"].as_f64().unwrap() - row["start_ns"].as_f64().unwrap()
        };
        let mut lengths: Vec<f64> = report["rows"].as_array().unwrap().iter().map(length).collect();
        lengths.sort_by(f64::total_cmp);
        assert!((lengths.last().unwrap() / lengths[0] - 2.0).abs() < 1e-3);
        assert!((lengths.iter().sum::<f64>() / 1e6 - end_ms(&report)).abs() < 1e-6);
        assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
    }
}

#[test]
fn the_other_statuses_of_xe_cost_nothing() {
    for bits in [4, 8] {
        let machine = Machine::boot(&format!("ptl,status_bits={bits}"));
        assert!(!machine.record("").succeeds().stderr.contains("warning"));
        assert_eq!(warning_kinds(&machine.report("")), [""; 0]);
    }
}

#[test]
fn a_stream_that_breaks_keeps_what_came_before() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(&format!("{gpu},fail_read=5,fail_after=4"));
        machine
            .record("--set Probe2 --duration 1m")
            .exits(1)
            .says(&["EIO", "holds what came before"]);
        assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
        assert_eq!(machine.configs_in_kernel(), 0);
    }
}
