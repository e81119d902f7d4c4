//! `verify` passes a GPU that counts rightly, and names what is wrong with one that does not.

use serde_json::Value;

use crate::machine::{CAPTURE, Machine};

/// One GPU with test events, and one with numbered counters.
const RIGHT: [&str; 2] = ["ptl,test_oa=1", "tgl,test_oa=1"];

fn names(result: &Value, passed: bool) -> Vec<&str> {
    let checks = result["checks"].as_array().unwrap().iter();
    checks.filter(|it| it["passed"] == passed).map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn a_right_gpu_passes_every_check() {
    for (gpu, ratios) in RIGHT.into_iter().zip([3, 9]) {
        let machine = Machine::boot(gpu);
        let result = machine.json("verify");
        assert_eq!(names(&result, true).len(), ratios + 3, "{result:#}");
        assert_eq!(machine.configs_in_kernel(), 0);
    }
}

#[test]
fn each_fault_fails_its_own_checks() {
    let cases: [(&str, &[&str]); 8] = [
        ("tgl,stuck_counter=4", &["Counter4"]),
        ("ptl,stuck_counter=22", &["TEST_EVENT1_CYCLES_XECORE"]),
        ("ptl,stuck_counter=2", &["TEST_EVENT1_CYCLES"]),
        ("ptl,slices=1", &["TEST_EVENT2"]),
        ("ptl,clocks_per_tick=160", &["GPU clock"]),
        ("tgl,clocks_per_tick=10", &["GPU clock"]),
        ("ptl,timestamp_percent=104", &["Timestamp rate"]),
        ("tgl,report_timestamp_factor=2", &["Time in the reports"]),
    ];
    std::thread::scope(|scope| {
        for (gpu, failed) in cases {
            scope.spawn(move || {
                let ran = Machine::boot(&format!("{gpu},test_oa=1")).run("verify --format json");
                let result: Value = serde_json::from_str(&ran.exits(3).stdout).unwrap();
                assert_eq!(names(&result, false), failed, "{gpu}: {result:#}");
            });
        }
    });
}

#[test]
fn counters_that_stand_still_with_the_clock_prove_nothing() {
    let ran = Machine::boot("tgl,test_oa=1,clocks_per_tick=0").run("verify --format json").exits(3);
    let result = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(names(&result, true), ["Timestamp rate", "Time in the reports"]);
}

#[test]
fn the_file_for_a_bug_report_names_nobody_and_replaces_nothing() {
    let machine = Machine::boot("ptl");
    machine.record("--set TestOa --duration 1m -- sleep 0.3").succeeds();
    machine.run(&format!("verify {CAPTURE} -o bug.json")).exits(3).prints(&["Failed: "]);
    let report = machine.read("bug.json");
    let host = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap();
    for private in ["/", "sleep", CAPTURE, "0000:00", &format!("\"{}\"", host.trim())] {
        assert!(!report.contains(private), "{private} is in {report}");
    }
    assert!(report.len() < 4096 && report.contains("0xb080"), "{report}");
    machine.run(&format!("verify {CAPTURE} -o {CAPTURE}")).exits(1).says(&["exists already"]);
}

#[test]
fn what_cannot_be_verified_gets_no_verdict() {
    let machine = Machine::boot("ptl");
    machine.record("").succeeds();
    machine.run(&format!("verify {CAPTURE}")).exits(1).says(&["holds RenderBasic", "TestOa"]);
    Machine::boot("").run("verify").exits(1).says(&["no Intel GPU"]);
    Machine::boot("hsw").run("verify").exits(1).says(&["Haswell", "no TestOa"]);
    Machine::boot("ptl,paranoid=1").run("verify").exits(1).says(&["observation_paranoid=0"]);
}
