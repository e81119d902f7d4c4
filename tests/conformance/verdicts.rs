//! The verdicts on real kernels, and on the tables whose verdicts were once wrong.

use oascope_testkit::{Home, assert_says, each, items};
use serde_json::json;

use crate::reference::shared;

fn command(name: &str, file: &str, options: &str) -> String {
    format!("{name} {:?} {options}", shared(file))
}

#[test]
fn the_first_finding_is_what_the_kernel_was_written_to_be() {
    let home = Home::new();
    for (file, options, bottleneck) in [
        ("real/tables/unitrace-bmg-query.csv", "", "matrix"),
        ("real/tables/unitrace-bmg-query.csv", "--gpu B580", "matrix"),
        ("real/tables/unitrace-pvc-query.txt", "", "matrix"),
        ("real/tables/unitrace-pvc-query.txt", "--gpu 'Max 1100'", "matrix"),
        ("real/tables/rocprof-compute-mi100.csv", "", "memory"),
        ("real/tables/rocprof-compute-mi300x.csv", "", "memory"),
        // A plain triple loop, whose operands all come from cache.
        ("real/tables/rocprof-v1-mi250x.csv", "", "load-store"),
        ("real/tables/rocprof-v1-omniperf-mi250x.csv", "", "load-store"),
        ("faults/tables/amd-wrong-sysinfo.csv", "--gpu MI300X", "matrix"),
        ("faults/tables/amd-streaming.csv", "", "memory"),
        ("faults/tables/amd-no-hbm-bw.csv", "", "memory"),
        ("faults/tables/unitrace-matrix.csv", "", "matrix"),
        ("faults/tables/unitrace-no-busy.csv", "", "matrix"),
    ] {
        let analysis = home.json(&command("analyze", file, options));
        assert_eq!(analysis["findings"][0]["bottleneck"], bottleneck, "{file} {options}");
        if bottleneck == "matrix" {
            assert!(!items(&each(&analysis["findings"], "bottleneck")).contains(&json!("shader")));
        }
    }
}

#[test]
fn what_cannot_be_judged_is_neither_found_nor_ruled_out() {
    let home = Home::new();
    for file in ["amd-wrong-sysinfo.csv", "amd-no-constants.csv", "unitrace-zeros.csv"] {
        let analysis = home.json(&command("analyze", &format!("faults/tables/{file}"), ""));
        assert_eq!(analysis["findings"], json!([]), "{file}");
        let ruled_out = if file.starts_with("amd") { json!(["gpu-idle"]) } else { json!([]) };
        assert_eq!(each(&analysis["ruled_out"], "bottleneck"), ruled_out, "{file}");
    }
    let asked = home.output(&command("analyze", "faults/tables/amd-no-constants.csv", ""));
    assert_says(&asked, &["--constant SIMD_NUM", "--constant CU_NUM"]);
}

#[test]
fn a_report_leads_with_counters_and_flags_no_rounding() {
    let report = Home::new().output(&command("report", "real/tables/unitrace-bmg-query.csv", ""));
    assert!(report.find("XVE_ACTIVE") < report.find("MidQueryTimer"), "{report}");
    assert!(!report.contains("above its maximum"), "{report}");
}

#[test]
fn a_real_gemm_has_the_operations_that_its_size_gives() {
    let file = "real/tables/unitrace-pvc-query.txt";
    let roofline = Home::new().json(&command("analyze", file, "--roofline --gpu 'Max 1100'"));
    let gemm = &roofline["points"][0];
    let operations = gemm["gflops"].as_f64().unwrap() * gemm["duration_ns"].as_f64().unwrap();
    // Two calls of 2,048,000,000 slots, at the 512 operations a slot that unitrace's own roofline counts.
    assert!((operations / (2.0 * 2.048e9 * 512.0) - 1.0).abs() < 1e-9, "{gemm}");
    assert!((gemm["share_of_roof"].as_f64().unwrap() - 0.894).abs() < 0.002, "{gemm}");
}
