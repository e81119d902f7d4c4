//! IGT's own programs on the fake kernel, and ours under their names.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::machine::{Background, CAPTURE, Machine, Ran, assert_has, wait_until};

/// IGT's reader aborts on a timestamp that wraps.
const KBL: &str = "kbl,wrap_ms=300000";

fn under_the_name(machine: &Machine, name: &str, arguments: &str) -> Command {
    let _ = symlink(env!("CARGO_BIN_EXE_oascope"), machine.path(name));
    machine.program(machine.path(name), arguments)
}

fn debians_reader_on(machine: &Machine, file: &str) -> String {
    Ran::of(&mut machine.program("i915-perf-reader", &format!("-c AvgGpuCoreFrequency {file}")))
        .succeeds()
        .stdout
}

#[test]
fn debians_recorder_records_from_the_fake_and_we_read_its_file() {
    let machine = Machine::boot("kbl");
    // Its FIFO is in /tmp unless it is given another, which also makes it keep a ring.
    let recorder = Background::of(
        &mut machine.program("i915-perf-recorder", "-m AsyncCompute -p 0.0001 -f fifo"),
    );
    wait_until("it records", || !machine.trace(0, "open").is_empty());
    let dump = || {
        let _ = std::fs::remove_file(machine.path("igt.record"));
        Ran::of(&mut machine.program("i915-perf-control", "-f fifo -d igt.record")).succeeds();
        wait_until("it dumps", || machine.path("igt.record").exists());
        machine.path("igt.record").metadata().unwrap().len()
    };
    wait_until("it has reports", || dump() > 100_000);
    Ran::of(&mut machine.program("i915-perf-control", "-f fifo -q")).succeeds();
    recorder.finish().succeeds();

    let config = machine.trace(0, "open")[0]
        .split(' ')
        .find_map(|word| word.strip_prefix("3="))
        .unwrap()
        .to_owned();
    let writes_of = |id: &str| {
        ["mux", "boolean", "flex"].map(|list| machine.trace(0, &format!("{list} {id} ")).concat())
    };
    let theirs = writes_of(&config);
    let a_7 = 8 + theirs.join(" ").split_whitespace().count() % 32;
    let values = &machine.json("report igt.record")["rows"][0]["values"];
    assert!((values["EuActive"].as_f64().unwrap() - 100.0 * a_7 as f64 / 24.0 / 80.0).abs() < 1e-4);
    assert!((values["AvgGpuCoreFrequency"].as_f64().unwrap() - 960e6).abs() < 1e3);

    machine.record("--set AsyncCompute").succeeds();
    let added = machine.trace(0, "add");
    let mut ours = writes_of(added.last().unwrap().split(' ').next().unwrap());
    // IGT has another edition of the set, under another GUID, with one more write.
    ours[2] += " 0x0000e65c=0x00222222";
    assert_eq!(ours, theirs);
    assert_eq!(
        machine.configs_in_kernel(),
        added.len() - 1,
        "IGT's configurations are not ours to remove"
    );
}

#[test]
fn debians_reader_reads_our_capture() {
    let machine = Machine::boot(KBL);
    machine.record("--set AsyncCompute").succeeds();
    assert_has(
        &debians_reader_on(&machine, CAPTURE),
        &["Metric used : AsyncCompute", "AvgGpuCoreFrequency: 9600000"],
    );
}

#[test]
fn the_sequence_of_gpuvis_scripts_works() {
    for (gpu, driver, set) in [(KBL, "i915", "AsyncCompute"), ("ptl", "xe", "RenderBasic")] {
        let machine = Machine::boot(gpu);
        // The scripts leave the FIFO at its usual place, which tests that run side by side cannot share.
        let arguments = format!("-m {set} -s 8000 -k mono_raw -f fifo");
        let recorder = Background::of(&mut under_the_name(
            &machine,
            &format!("{driver}-perf-recorder"),
            &arguments,
        ));
        wait_until("it records", || !machine.trace(0, "open").is_empty());
        // Debian's control program speaks the same protocol as ours.
        let control = |arguments: &str| match driver {
            "i915" => Ran::of(&mut machine.program("i915-perf-control", arguments)).succeeds(),
            _ => Ran::of(&mut under_the_name(&machine, "xe-perf-control", arguments)).succeeds(),
        };
        wait_until("a dump holds reports", || {
            control("-f fifo -d early.record");
            machine.path("early.record").metadata().is_ok_and(|file| file.len() > 60_000)
        });
        control("-f fifo -d trace.record");
        control("-f fifo -q");
        recorder.finish().succeeds();

        assert_eq!(machine.json("report trace.record")["set"], set);
        assert!(
            !machine.path("fifo").exists()
                && !machine.path(&format!("{driver}_perf.record")).exists()
        );
        assert_eq!(machine.configs_in_kernel(), 0);
        if driver == "i915" {
            assert_has(
                &debians_reader_on(&machine, "trace.record"),
                &["AvgGpuCoreFrequency: 9600000"],
            );
        }
    }
}

#[test]
fn without_a_ring_it_writes_igts_usual_file_until_interrupted() {
    let machine = Machine::boot("kbl ptl");
    let recorder = Background::of(&mut under_the_name(
        &machine,
        "xe-perf-recorder",
        "-m probe2 -p 0.0004 -c 0.1",
    ));
    machine.wait_for_growth("xe_perf.record", 20_000);
    recorder.end_with("INT").succeeds();
    assert_eq!(machine.trace(1, "open"), ["1=0 2=1 3=1 4=65797 5=12"]);
    assert_eq!(machine.steady("xe_perf.record", "First"), 3.0);
}

#[test]
fn it_lists_devices_sets_and_counters() {
    let machine = Machine::boot("amd kbl");
    machine.run("igt recorder -d list").succeeds().prints(&["1: Kaby Lake GT2 (0x5916)"]);
    machine.run("igt recorder -d 1 -m list").succeeds().prints(&["AsyncCompute:", "Probe2:"]);
    machine.run("igt recorder -m AsyncCompute -C").succeeds().prints(&["EU Active:"]);
    machine.run("igt recorder").exits(2).says(&["-m"]);
}

#[test]
fn a_fifo_that_a_kill_left_does_not_stop_the_next_start() {
    let machine = Machine::boot("ptl");
    let start = || Background::of(&mut machine.oascope("igt recorder -m Probe2 -f fifo"));
    machine.run("igt control -f fifo -q").exits(1).says(&["no recorder"]);
    let first = start();
    wait_until("it records", || machine.trace(0, "open").len() == 1);
    start().finish().exits(1).says(&["another recorder"]);
    drop(first);
    machine.run("igt control -f fifo -q").exits(1).says(&["no recorder"]);

    let second = start();
    wait_until("it records again", || machine.trace(0, "open").len() == 2);
    machine.write("fifo", "not a command");
    machine.run("igt control -f fifo -q").succeeds();
    second.finish().succeeds().says(&["unknown command"]);

    machine.write("fifo", "precious");
    start().finish().exits(1).says(&["not a FIFO"]);
    machine.run("igt control -f fifo -q").exits(1).says(&["no recorder"]);
    assert_eq!(machine.read("fifo"), "precious");
}
