//! Other tools' traces, on a capture whose clocks differ and drift as a real machine's do.

use std::io::Write;

use oascope_capture::{ClockAnchor, Ending, Flavour, Header, Provenance, Writer};
use oascope_sim::{Settings, Simulator};
use oascope_testkit::{Home, assert_says, each};
use serde_json::json;

const START_NS: u64 = 900_000_000_000;
const LENGTH_NS: u64 = 2_000_000_000;
const BOOT_DATE_NS: u64 = 1_785_000_000_000_000_000;

/// The machine has slept for an hour, and its raw clock is 135 ms behind and loses 200 parts in a million.
fn anchor(time_ns: u64) -> ClockAnchor {
    let (cpu_ns, boot_ns) = (START_NS + time_ns, START_NS + time_ns + 3_600_000_000_000);
    let monotonic_raw_ns = Some(cpu_ns - 135_000_000 - time_ns / 5000);
    ClockAnchor {
        cpu_ns,
        boot_ns,
        unix_ns: BOOT_DATE_NS + boot_ns,
        monotonic_ns: Some(cpu_ns),
        monotonic_raw_ns,
    }
}

fn home() -> Home {
    let settings = Settings::built_in("ptl", "RenderBasic").unwrap();
    let (mut simulator, mut reports) = (Simulator::new(settings.clone()).unwrap(), Vec::new());
    simulator.advance_to(LENGTH_NS, &mut reports);
    let made = Provenance {
        anchor: Some(anchor(0)),
        pci_address: Some("0000:1e:00.0".into()),
        ..Provenance::default()
    };
    let mut writer = Writer::new(
        Vec::new(),
        &Header::new(simulator.device().clone(), settings.sets, made),
        Flavour::Native,
    )
    .unwrap();
    writer.correlation(START_NS, simulator.timestamp_at(0)).unwrap();
    writer.reports(&reports).unwrap();
    writer.correlation(START_NS + LENGTH_NS, simulator.timestamp_at(LENGTH_NS)).unwrap();
    writer.anchor(&anchor(LENGTH_NS)).unwrap();
    writer.end(&Ending::default()).unwrap();
    let home = Home::new();
    home.write("run.oascope", writer.into_inner());
    home
}

fn us(ns: u64) -> String {
    format!("{}.{:03}", ns / 1000, ns % 1000)
}

/// A kernel from 1.5 s to 1.51 s of the capture on the GPU at `bus`, and one on another GPU.
fn unitrace(bus: &str) -> String {
    let [start, end] = [1_500_000_000, 1_510_000_000]
        .map(|ns| BOOT_DATE_NS + anchor(ns).monotonic_raw_ns.unwrap());
    let on = |pid: u32, bus: &str, name: &str| {
        format!(
            r#"{{"ph":"M","name":"process_name","pid":{pid},"args":{{"name":"DEVICE<a>[Arc B60] 0:{bus}:0:0 #0"}}}},
            {{"ph":"X","pid":{pid},"tid":{pid},"name":"{name}","cat":"gpu_op","ts":{},"dur":{}}}"#,
            us(start),
            us(end - start)
        )
    };
    let host = r#"{"ph":"M","name":"process_name","pid":77,"args":{"name":"HOST<a>"}}"#;
    format!(r#"{{"traceEvents":[{host},{},{}]}}"#, on(1, bus, "gemm"), on(2, "3", "elsewhere"))
}

fn pytorch(time_ns: u64, gpus: u32) -> String {
    let ts = us(anchor(time_ns).unix_ns - BOOT_DATE_NS);
    let kernels = (0..gpus).map(|gpu| format!(r#",{{"ph":"X","cat":"kernel","name":"gemm","pid":{gpu},"tid":0,"ts":{ts},"dur":10000}}"#));
    let launch = format!(
        r#"{{"ph":"X","cat":"xpu_runtime","name":"launch","pid":77,"tid":77,"ts":{ts},"dur":1}}"#
    );
    format!(
        r#"{{"traceEvents":[{launch}{}],"baseTimeNanoseconds":{BOOT_DATE_NS}}}"#,
        String::from_iter(kernels)
    )
}

#[test]
fn each_tools_kernels_land_where_they_ran() {
    let home = home();
    let killed_intercept = format!(
        r#"[{{"ph":"M","name":"clintercept_start_time","pid":77,"tid":0,"args":{{"start_time":{}}}}},
        {{"ph":"X","pid":77,"tid":77,"name":"clFinish","ts":1500000,"dur":10000}},
        {{"ph":"X","pid":77,"tid":1.1,"name":"gemm","ts":1500000,"dur":10000}},"#,
        START_NS / 1000
    );
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(pytorch(1_500_000_000, 1).as_bytes()).unwrap();
    home.write("train.77.json", unitrace("1e"));
    home.write("pytorch.json.gz", packed.finish().unwrap());
    home.write("intercept.json", killed_intercept);

    let during = home
        .json("report run.oascope --from 1.5s --to 1.51s --counters GpuTime,PIXEL_WRITE")["rows"]
        [0]["values"]
        .take();
    for trace in ["train.77.json", "pytorch.json.gz", "intercept.json"] {
        let report = home.json(&format!(
            "report run.oascope --zones {trace} --by zone --counters GpuTime,PIXEL_WRITE"
        ));
        let rows = &report["rows"];
        assert_eq!(
            ["name", "start_ns", "end_ns"].map(|key| each(rows, key)),
            [json!(["gemm"]), json!([1_500_000_000]), json!([1_510_000_000])],
            "{trace}"
        );
        assert_eq!(
            (&rows[0]["process"]["pid"], &rows[0]["values"]),
            (&json!(77), &during),
            "{trace}"
        );
        assert_eq!(
            each(&report["warnings"], "kind") == json!(["truncated"]),
            trace == "intercept.json"
        );
    }
    home.output("export run.oascope --zones train.77.json -o both.oascope");
    assert_eq!(
        home.json("report both.oascope --by process")["rows"][0]["process"],
        json!({ "pid": 77, "name": "train" })
    );
}

/// An intercept trace of one process. Each call has its queue, name, start and length in microseconds.
fn intercept(pid: u32, calls: &[(f64, &str, u32, u32)]) -> String {
    let start = json!({"ph": "M", "name": "clintercept_start_time", "args": {"start_time": START_NS / 1000}});
    let events = calls.iter().flat_map(|(tid, name, ts, dur)| {
        [
            json!({"ph": "M", "name": "thread_name", "pid": pid, "tid": tid, "args": {"name": format!("Queue {tid}")}}),
            json!({"ph": "X", "pid": pid, "tid": tid, "name": name, "ts": ts, "dur": dur}),
        ]
    });
    serde_json::Value::from_iter([start].into_iter().chain(events)).to_string()
}

#[test]
fn kernels_that_the_capture_has_already_count_once_whatever_their_names() {
    let home = home();
    let known = [1000, 2000, 9000].map(|us| (1.1, "gemm", us, 10));
    home.write("known.json", intercept(77, &known));
    home.output("export run.oascope --zones known.json -o both.oascope");
    let again = [
        (1.1, "clEnqueueMemcpyINTEL", 900, 50),
        (1.1, "gemm[SIMD16]", 1030, 10),
        (1.1, "gemm[SIMD16]", 2030, 10),
        (1.1, "misplaced", 8000, 10),
        (2.1, "unseen", 20_000, 10),
    ];
    let report = |pid| {
        home.write("again.json", intercept(pid, &again));
        home.json("report both.oascope --zones again.json --by zone --counters GpuTime")
    };
    let once = report(77);
    assert_eq!(
        each(&once["rows"], "name"),
        json!(["clEnqueueMemcpyINTEL", "gemm", "gemm", "gemm", "unseen"])
    );
    assert_eq!(each(&once["warnings"], "kind"), json!(["repeated-zones"]));
    assert_says(&once["warnings"].to_string(), &["has 3 of the zones of again.json already"]);
    assert_eq!(report(78)["rows"].as_array().unwrap().len(), 8);
}

#[test]
fn kernels_too_brief_for_any_period_are_said_to_be() {
    let home = home();
    for (length_us, remedy) in [(5, "No period is short enough"), (60, "--period 10us")] {
        let calls = (0..20).map(|at| (1.1, ["a", "b"][at as usize % 2], 1000 + at * 70, length_us));
        home.write("brief.json", intercept(77, &Vec::from_iter(calls)));
        let said = home.run("report run.oascope --zones brief.json --by name --counters GpuTime");
        assert_says(&(said.stdout + &said.stderr), &["as it is brief", remedy]);
    }
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    let home = Home::new();
    let marked = format!("\u{feff}{}", unitrace("1e"));
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(marked.as_bytes()).unwrap();
    let [clean, marked, packed] = [unitrace("1e").into(), marked.into(), packed.finish().unwrap()]
        .map(|bytes: Vec<u8>| {
            home.write("trace.json", bytes);
            home.json("report trace.json")
        });
    assert_eq!([&marked, &packed], [&clean; 2]);
}

#[test]
fn a_trace_that_does_not_belong_to_the_capture_is_refused() {
    let home = home();
    home.output("export run.oascope -o run.record");
    for (capture, trace, cause) in [
        ("run.oascope", pytorch(5_000_000_000, 1), "none of its kernels ran during"),
        ("run.oascope", pytorch(1000, 2), "several GPUs"),
        (
            "run.oascope",
            pytorch(1000, 1).replace("baseTime", "other"),
            "where its times count from",
        ),
        ("run.oascope", pytorch(1000, 0), "no kernels"),
        ("run.oascope", unitrace("4"), "another GPU"),
        ("run.oascope", pytorch(1000, 1).replace("10000", "-1"), "ts or dur"),
        ("run.oascope", "Kernel,Waves\n".to_owned(), "not Chrome JSON"),
        ("run.record", pytorch(1000, 1), "no reading of the clock"),
    ] {
        home.write("trace.json", trace);
        assert_says(&home.failure(&format!("report {capture} --zones trace.json"), 1), &[cause]);
    }
}

#[test]
fn a_trace_opens_by_itself_with_zones_and_no_counters() {
    let home = Home::new();
    home.write("trace.json", unitrace("1e"));
    let report = home.json("report trace.json");
    assert_eq!(report["device"]["name"], "Arc B60");
    assert_eq!(
        ["name", "time_ns", "values"].map(|key| report["rows"][0][key].clone()),
        [json!("gemm"), json!(9_998_000), json!({})]
    );
    assert_says(&home.output("report trace.json"), &["elsewhere", "9.998 ms"]);
    assert_says(&home.failure("report trace.json --by total", 1), &["no counters"]);
}

#[test]
fn a_recording_repeats_its_anchor_on_every_clock() {
    let home = Home::new();
    home.output("record --device sim:ptl --duration 100ms -o run.oascope");
    let capture =
        oascope_capture::Capture::open(&home.path("run.oascope"), &Default::default()).unwrap();
    let anchor = capture.info().provenance.as_ref().unwrap().anchor.unwrap();
    assert!(anchor.monotonic_raw_ns.is_some() && anchor.monotonic_ns >= Some(anchor.cpu_ns));
    let (bytes, record_head) =
        (std::fs::read(home.path("run.oascope")).unwrap(), [0x0b, 0, 0x41, 0x4f, 0, 0, 48, 0]);
    assert!(bytes.chunks(8).filter(|word| *word == record_head).count() >= 2);
}
