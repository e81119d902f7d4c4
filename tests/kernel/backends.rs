//! What the kernel receives, and the values that come out.

use crate::machine::{BOTH_DRIVERS, CAPTURE, Machine, open_capture, warning_kinds};

/// A built-in set's writes of the given types, read straight from its file, as the trace words them.
fn writes(platform: &str, set: &str, kinds: &[&str]) -> Vec<String> {
    let path = format!("{}/metrics/oa/platforms/{platform}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let set = text.split("\n\n").find(|text| text.starts_with(&format!("set {set} "))).unwrap();
    let lines = set.lines().filter_map(|line| line.split_once(' '));
    let of_kind = |&kind| lines.clone().filter(move |line| line.0 == kind);
    let writes = kinds.iter().flat_map(of_kind).flat_map(|line| line.1.split(' '));
    let worded = |(address, value)| format!("0x{address:0>8}=0x{value}");
    writes.filter_map(|write| write.split_once('=')).map(worded).collect()
}

#[track_caller]
fn assert_near(value: &serde_json::Value, expected: f64) {
    assert!((value.as_f64().unwrap() / expected - 1.0).abs() < 1e-6, "{value} is not {expected}");
}

#[test]
fn xe_gets_one_array_of_registers_and_a_chain_of_properties() {
    let machine = Machine::boot("ptl");
    machine.record("").succeeds().says(&["RenderBasic", "Panther Lake", CAPTURE]);
    let registers = writes("ptl", "RenderBasic", &["NOA", "OA", "FLEX"]);
    assert_eq!(machine.trace(0, "registers"), [format!("1 {}", registers.join(" "))]);
    assert_eq!(machine.trace(0, "open"), [format!("1=0 2=1 3=1 4={} 5=13", 0x10105)]);
    assert_eq!(machine.trace(0, "remove"), ["1"]);

    let report = machine.report("");
    assert_eq!(report["device"]["simulated"], false);
    let values = &report["rows"][0]["values"];
    assert_near(&values["AvgGpuCoreFrequency"], 80.0 * 19.2e6);
    let pec_24 = (25 + registers.len() % 32) as f64;
    assert_near(&values["XVE_ACTIVE"], 100.0 * pec_24 / 96.0 / 80.0);
}

#[test]
fn i915_gets_three_arrays_of_registers_and_a_list_of_properties() {
    let machine = Machine::boot("kbl");
    machine.record("--set asynccompute --period 700us").succeeds();
    for (list, kind) in [("mux", "NOA"), ("boolean", "OA"), ("flex", "FLEX")] {
        let expected = format!("2 {}", writes("kblgt2", "AsyncCompute", &[kind]).join(" "));
        assert_eq!(machine.trace(0, list), [expected.trim()]);
    }
    assert_eq!(machine.trace(0, "open"), ["flags=3 2=1 3=2 4=10 5=12"]);
    assert_eq!(machine.trace(0, "remove"), ["2"]);

    let values = &machine.report("")["rows"][0]["values"];
    assert_near(&values["AvgGpuCoreFrequency"], 80.0 * 12e6);
    let a_7 = (8 + writes("kblgt2", "AsyncCompute", &["NOA", "OA", "FLEX"]).len() % 32) as f64;
    assert_near(&values["EuActive"], 100.0 * a_7 / 24.0 / 80.0);
}

#[test]
fn every_generation_gives_exact_values_across_a_wrap_of_every_counter() {
    // The GPU, what its stream is opened with, and its raw counters, EUs and timestamp frequency.
    let cases = [
        ("hsw", "flags=3 2=1 3=2 4=5 5=13", 61, 20, 12.5e6),
        ("kbl,perf_revision=1", "flags=3 2=1 3=2 4=10 5=13", 52, 24, 12e6),
        ("icl", "flags=3 2=1 3=2 4=10 5=13 7=subslices:0xff", 52, 64, 19.2e6),
        ("tgl", "flags=3 2=1 3=2 4=10 5=13", 52, 96, 19.2e6),
        ("tgl,xe=1", "1=0 2=1 3=1 4=1280 5=13", 52, 96, 19.2e6),
        ("dg2", "flags=3 2=1 3=2 4=12 5=14", 54, 512, 38.4e6),
        ("mtl,xe=1", "1=0 2=1 3=1 4=1280 5=14", 54, 128, 38.4e6),
        ("bmg,capabilities=1,doubled_eus=1", "1=0 2=1 3=1 4=65797 5=13", 64, 160, 19.2e6),
    ];
    for (gpu, properties, raw_counters, eus, timestamp_hz) in cases {
        let machine = Machine::boot(&format!("{gpu},wrap_bits=40"));
        machine.record("--set Probe2 --duration 300ms").succeeds();
        assert_eq!(machine.trace(0, "open"), [properties], "{gpu}");
        assert_eq!(machine.steady(CAPTURE, "First"), 3.0, "{gpu}");
        assert_eq!(machine.steady(CAPTURE, "Last"), f64::from(raw_counters + 2), "{gpu}");

        let report = machine.report("");
        let values = &report["rows"][0]["values"];
        let facts =
            ["EuCoresTotalCount", "GpuTimestampFrequency", "GpuMaxFrequency", "SkuRevisionId"];
        assert_eq!(
            facts.map(|name| values[format!("The{name}")].as_f64().unwrap()),
            [eus.into(), timestamp_hz, 2e9, 4.0],
            "{gpu}"
        );
        assert!(crate::machine::end_ms(&report) > 290.0, "{gpu}");
        assert_eq!(warning_kinds(&report), [""; 0], "{gpu}");
    }
}

#[test]
fn no_report_is_left_unread_or_written_twice() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(gpu);
        machine.record("--set Probe2 --period 100us").succeeds();
        let report = machine.report("--by report --counters First");
        let rows = report["rows"].as_array().unwrap();
        assert_eq!(machine.trace(0, "close after"), [format!("{} reports", rows.len() + 1)]);
        assert!(crate::machine::end_ms(&report) > 199.0);
    }
}

#[test]
fn a_media_set_goes_to_the_unit_that_its_registers_name() {
    let cases = [
        ("mtl", "Media0", "flags=3 2=1 3=2 4=14 5=14 9=2 10=0"),
        ("mtl,xe=1", "Media0", "1=1 2=1 3=1 4=516 5=14"),
        ("ptl", "Media0", "1=1 2=1 3=1 4=516 5=13"),
        ("ptl", "Media1", "1=2 2=1 3=1 4=516 5=13"),
        ("bmg", "Media2", "1=3 2=1 3=1 4=516 5=13"),
    ];
    for (gpu, set, properties) in cases {
        let machine = Machine::boot(gpu);
        machine.record(&format!("--set {set} --duration 30ms")).succeeds();
        assert_eq!(machine.trace(0, "open"), [properties], "{gpu} {set}");
        assert_eq!(machine.steady(CAPTURE, "Last"), 25.0);
    }
}

#[test]
fn xe_gets_a_larger_buffer_at_a_high_rate_only_if_it_can_take_one() {
    for (gpu, buffer) in [("ptl", " 12=67108864"), ("ptl,capabilities=1", "")] {
        let machine = Machine::boot(gpu);
        machine.record("--period 13us --duration 20ms").succeeds();
        assert_eq!(machine.trace(0, "open"), [format!("1=0 2=1 3=1 4=65797 5=7{buffer}")]);
    }
}

#[test]
fn gen12_keeps_the_default_buffer_at_a_high_rate() {
    let machine = Machine::boot("tgl,xe=1");
    machine.record("--set Probe2 --period 13us --duration 20ms").succeeds();
    assert_eq!(machine.trace(0, "open"), ["1=0 2=1 3=1 4=1280 5=7"]);
}

#[test]
fn fused_off_units_are_not_counted_and_their_counters_are_hidden() {
    let machine = Machine::boot("ptl,cores=0xf3d,geometry_cores=0x1,l3_banks=0x7f");
    machine
        .record("--set Probe2 --counters OnSecondCore")
        .succeeds()
        .says(&["OnSecondCore cannot be sampled"]);
    let values = &machine.report("")["rows"][0]["values"];
    let facts = ["TheEuCoresTotalCount", "TheL3BankTotalCount", "TheComputeEngineTotalCount"];
    assert_eq!(facts.map(|name| values[name].as_f64().unwrap()), [72.0, 7.0, 2.0]);
    assert_eq!(values.get("OnSecondCore"), None);
}

#[test]
fn an_l3_mask_that_the_kernel_withholds_is_unknown() {
    let machine = Machine::boot("ptl,l3_banks=0");
    machine.record("--set Probe2").succeeds();
    assert!(machine.report("")["rows"][0]["values"]["TheL3BankTotalCount"].is_null());
}

#[test]
fn an_old_kernel_that_halves_gen11_is_called_out() {
    let machine = Machine::boot("icl,perf_revision=3");
    machine.record("").succeeds().says(&["half of its subslices"]);
    assert_eq!(machine.trace(0, "open"), ["flags=3 2=1 3=2 4=10 5=13"]);
    machine.run("doctor").succeeds().prints(&["newer kernel"]);
}

#[test]
fn gen11_with_seven_subslices_records_on_half_of_them() {
    let machine = Machine::boot("icl,cores=0xfe");
    machine.record("").succeeds().says(&["half of its subslices"]);
    assert_eq!(machine.trace(0, "open"), ["flags=3 2=1 3=2 4=10 5=13"]);
    let doctor = machine.run("doctor").succeeds().prints(&["half of its", "Recording works"]);
    assert!(!doctor.stdout.contains("newer kernel"));
}

#[test]
fn reports_are_placed_on_the_chosen_cpu_clock() {
    use oascope_record::CpuClock;

    for (gpu, set) in [
        ("dg2,wrap_bits=40", "Probe2"),
        ("mtl,xe=1", "Probe2"),
        ("ptl", "Probe2"),
        ("ptl,media_clock_divisor=2", "Media1"),
    ] {
        let machine = Machine::boot(gpu);
        let before_ns = CpuClock::Boottime.now_ns();
        machine.record(&format!("--set {set} --cpu-clock boot --duration 300ms")).succeeds();
        let after_ns = CpuClock::Boottime.now_ns();
        let capture = open_capture(&machine.path(CAPTURE));
        let [start_ns, later_ns] = [0, 250_000_000].map(|time_ns| capture.cpu_ns(time_ns).unwrap());
        assert!(before_ns < start_ns && later_ns < after_ns, "{gpu}");
        assert!((later_ns - start_ns).abs_diff(250_000_000) < 1_000_000, "{gpu}");
    }
}

#[test]
fn a_gpu_is_chosen_by_address_among_other_vendors_and_drivers() {
    let machine =
        Machine::boot("amd,address=0000:00:01.0 ptl,address=0000:03:00.0 kbl,address=0000:00:02.0");
    machine.record("").succeeds().says(&["Kaby Lake", "choose the device 0000:03:00.0"]);
    for name in ["0000:03:00.0", "03:00.0", "/dev/dri/renderD129", "renderD129"] {
        machine.record(&format!("--force --duration 20ms --device {name}")).succeeds();
        assert_eq!(machine.report("")["device"]["platform"], "ptl");
    }
    machine
        .record("--force --device renderD128")
        .exits(1)
        .says(&["not an Intel GPU", "0000:00:02.0, 0000:03:00.0"]);
    assert_eq!(machine.read("gpu0/trace"), "");
}

#[test]
fn an_unusable_first_gpu_is_passed_over() {
    let machine = Machine::boot("kbl,paranoid=1 ptl");
    machine.record("").succeeds().says(&["Panther Lake"]);
}

#[test]
fn an_unknown_pci_id_records_once_its_platform_is_named() {
    let machine = Machine::boot("ptl,pci_id=0xd7ff");
    machine.refuses("", &["0xd7ff", "--platform"]);
    machine.refuses("--platform kblgt2", &["runs under xe", "Kaby Lake"]);
    machine.record("--platform ptl --set Probe2").succeeds();
    assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
}

#[test]
fn a_period_in_which_a_counter_could_wrap_unseen_is_shortened() {
    // The first GPU's counters last for 107 ms and the second's for 67 ms. One lost report doubles an interval.
    for (gpu, exponent, period) in [("hsw", "5=18", "41.9"), ("dg2", "5=19", "27.3")] {
        let machine = Machine::boot(gpu);
        machine
            .record("--set Probe2 --period 10s --duration 600ms")
            .succeeds()
            .says(&["could wrap unseen", &format!("samples every {period}")]);
        assert!(machine.trace(0, "open")[0].ends_with(exponent), "{gpu}");
        assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
    }
    let wide = Machine::boot("ptl").record("--period 170ms --duration 1s").succeeds();
    assert!(!wide.stderr.contains("wrap"));
}

#[test]
fn a_capture_says_whether_its_context_ids_are_recycled_tags() {
    let cases = [
        ("hsw", None),
        ("kbl", Some(true)),
        ("tgl", Some(true)),
        ("tgl,guc=1", Some(false)),
        ("tgl,xe=1", Some(false)),
        ("dg2", Some(false)),
    ];
    for (gpu, recycled) in cases {
        let machine = Machine::boot(gpu);
        machine.record("--set Probe2").succeeds();
        let bytes = std::fs::read(machine.path(CAPTURE)).unwrap();
        let stated = format!("\"context_ids_recycled\":{}", serde_json::json!(recycled));
        assert!(String::from_utf8_lossy(&bytes).contains(&stated), "{gpu}");
        let capture = crate::machine::open_capture(&machine.path(CAPTURE));
        let warns =
            capture.info().warnings.iter().any(|warning| warning.kind == "recycled-contexts");
        assert_eq!(
            [warns, capture.info().context_ids_recycled],
            [recycled == Some(true); 2],
            "{gpu}"
        );
    }
}

#[test]
fn a_kernel_that_gives_no_engine_times_is_called_out() {
    let words = "list of clients stays empty";
    let old = Machine::boot("dg2,no_engine_times=1");
    old.record("--set Probe2").succeeds().says(&[words, "GuC"]);
    old.run("doctor").succeeds().prints(&[words]);
    for gpu in ["dg2", "ptl"] {
        assert!(!Machine::boot(gpu).record("--set Probe2").succeeds().stderr.contains(words));
    }
}

#[test]
fn an_open_ended_recording_says_that_it_keeps_the_gpu_awake() {
    let machine = Machine::boot("ptl");
    let recorder = machine.start_recording("");
    machine.wait_for_growth(CAPTURE, 10_000);
    recorder.end_with("INT").succeeds().says(&["keeps the GPU awake"]);
}
