//! Tables in the shapes of other tools' output, each of which is easy to misread.

use oascope_testkit::{Home, assert_says, each, items};
use serde_json::{Value, json};

use crate::reference::shared;

fn report(file: &str, options: &str) -> String {
    format!("report {:?} {options}", shared(&format!("faults/tables/{file}")))
}

#[test]
fn totals_are_right_or_unknown() {
    let home = Home::new();
    let vtune = json!({"XVE Array:Active": 82, "Computing Task:Total Time": 10});
    for (file, wanted) in [
        (
            "mangohud.csv",
            json!({"gpu_load": 90, "gpu_temp": 61, "gpu_core_clock": 2400, "elapsed": null}),
        ),
        ("xpu-smi.csv", json!({"GPU Core Temperature": 61, "GPU Memory Used": 8000.25})),
        ("intel-gpu-top.csv", json!({"RCS %": 100, "Freq MHz act": 1300})),
        (
            "oneprof-ipc.txt",
            json!({"EuAvgIpcRate": 1.5, "ContextId": null, "ReportReason": null, "StreamMarker": null}),
        ),
        ("amd-64-byte-reads.csv", json!({"FETCH_SIZE": 1000})),
        ("vtune-tasks.tsv", vtune.clone()),
        ("vtune-work-size.tsv", vtune),
        ("unitrace-two-gpus.csv", json!({"XVE_ACTIVE": null})),
        ("xpu-smi-two-gpus.csv", json!({"GPU Utilization": null, "GPU Power": null})),
        ("rocprofv3-kernel-trace.csv", json!({"GpuTime": 140_000})),
        (
            "rocprof-stats.csv",
            json!({"GpuTime": 10_000_000, "Percentage": null, "AverageNs": null}),
        ),
        ("clintercept.csv", json!({"EuActive": 71.5, "EuAvgIpcRate": 1.5})),
        ("unitrace-sections.csv", json!({"XVE_ACTIVE": 58, "GPU_MEMORY_BYTE_READ": 16_384})),
        ("unitrace-program-output.txt", json!({"XVE_ACTIVE": 45})),
    ] {
        let values = home.json(&report(file, ""))["rows"][0]["values"].take();
        for (symbol, wanted) in wanted.as_object().unwrap() {
            let rounded = |value: &Value| value.as_f64().map(|it| (it * 1e6).round());
            assert_eq!(values.get(symbol).map(rounded), Some(rounded(wanted)), "{file}: {symbol}");
        }
        let is_detail = |symbol: &String| symbol.contains("_Size") || symbol.contains("SIMD");
        assert!(!values.as_object().unwrap().keys().any(is_detail), "{file}");
    }
}

#[test]
fn rows_have_their_times_and_contexts() {
    let (home, second_ns) = (Home::new(), 1_000_000_000);
    for (file, key, wanted) in [
        ("mangohud.csv", "start_ns", json!([0, 100_000_000, 200_000_000])),
        ("xpu-smi.csv", "start_ns", json!([0, second_ns, 2 * second_ns])),
        ("xpu-smi-two-gpus.csv", "start_ns", json!([0, 0, second_ns, second_ns])),
        ("xpu-smi-two-gpus.csv", "context", json!(["GPU 0", "GPU 1", "GPU 0", "GPU 1"])),
        ("unitrace-two-gpus.csv", "start_ns", json!([0, 0])),
        ("unitrace-clock-wrap.csv", "start_ns", json!([0, 1_000_000])),
        ("unitrace-sections.csv", "end_ns", json!([40_000, 80_000, 100_000])),
        ("vtune-tasks.tsv", "context", json!(["gemm", "copy"])),
    ] {
        assert_eq!(each(&home.json(&report(file, "--by report"))["rows"], key), wanted, "{file}");
    }
    assert_eq!(home.json(&report("rocprofv3-kernel-trace.csv", ""))["set"], "rocprofv3");
}

#[test]
fn doubts_are_warned_of() {
    let home = Home::new();
    for (file, kind) in [
        ("clintercept.csv", "reports-lost"),
        ("unitrace-two-gpus.csv", "several-devices"),
        ("unitrace-clock-wrap.csv", "untimed"),
        ("unitrace-program-output.txt", "ignored"),
        ("rocprofv3-groups.csv", "partly-sampled"),
        ("amd-wrong-sysinfo.csv", "sysinfo"),
    ] {
        let kinds = each(&home.json(&report(file, ""))["warnings"], "kind");
        assert!(items(&kinds).contains(&json!(kind)), "{file}: {kinds}");
    }
}

#[test]
fn the_rest_are_refused_by_name() {
    let home = Home::new();
    for (file, name) in [
        ("presentmon-v2.csv", "PresentMon"),
        ("presentmon-short-rows.csv", "OCAT"),
        ("ncu-details.csv", "Nsight Compute"),
        ("ncu-raw.csv", "Nsight Compute"),
        ("intel-measure.csv", "INTEL_MEASURE"),
        ("unitrace-stalls.csv", "stall sampling"),
        ("intel-gpu-top.json", "intel_gpu_top -c"),
        ("intel-gpu-top.txt", "intel_gpu_top -c"),
    ] {
        assert_says(&home.failure(&report(file, ""), 1), &[name]);
    }
}
