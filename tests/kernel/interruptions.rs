//! Signals, kills and full disks.

use std::process::Stdio;

use crate::machine::{
    BOTH_DRIVERS, Background, CAPTURE, Machine, Ran, end_ms, wait_until, warning_kinds,
};

#[test]
fn a_signal_completes_the_file_and_cleans_the_kernel() {
    for (gpu, signal) in
        [("kbl", "INT"), ("ptl", "INT"), ("ptl", "TERM"), ("ptl", "HUP"), ("ptl", "QUIT")]
    {
        let machine = Machine::boot(gpu);
        let mut command = machine.program("env", "--default-signal");
        command.args([env!("CARGO_BIN_EXE_oascope"), "record", "-o", CAPTURE]);
        let recorder = Background::of(&mut command);
        machine.wait_for_growth(CAPTURE, 10_000);
        recorder.end_with(signal).succeeds();
        assert_eq!(warning_kinds(&machine.report("")), [""; 0]);
        assert_eq!((machine.configs_in_kernel(), machine.trace(0, "close").len()), (0, 1));
    }
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let machine = Machine::boot("ptl");
    let mut command = machine.program("nohup", "");
    command.args([env!("CARGO_BIN_EXE_oascope"), "record", "-o", CAPTURE]);
    let recorder = Background::of(&mut command);
    machine.wait_for_growth(CAPTURE, 10_000);
    recorder.signal("HUP");
    machine.wait_for_growth(CAPTURE, 200_000);
    recorder.end_with("TERM").succeeds();
}

#[test]
fn what_has_been_read_reaches_the_file_without_waiting_for_more() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(&format!("{gpu},stall_after=30,stall_reports=1000000"));
        let recorder = machine.start_recording("--set Probe2");
        wait_until("a read stalls", || machine.read("gpu0/trace").ends_with(" reports\n"));
        let read: usize =
            machine.trace(0, "stall after")[0].replace(" reports", "").parse().unwrap();
        wait_until("the file holds every report", || {
            let csv =
                machine.run(&format!("report {CAPTURE} --by report --counters First --format csv"));
            // A header, and a line for each report but the first.
            csv.stdout.lines().count() == read
        });
        drop(recorder);
        assert_eq!(warning_kinds(&machine.report("")), ["truncated"]);
    }
}

#[test]
fn after_a_kill_at_any_moment_the_file_opens_with_right_values() {
    for round in 0..8 {
        let machine = Machine::boot(BOTH_DRIVERS[round as usize % 2]);
        let recorder = machine.start_recording("--set Probe2 --period 100us");
        machine.wait_for_growth(CAPTURE, 10_000 + round * 104_729);
        drop(recorder);
        assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
        assert_eq!(warning_kinds(&machine.report("")), ["truncated"]);
    }
}

/// At this period the file is written past the page cache, in whole pages.
const FAST: &str = "--set Probe2 --period 27us";

#[test]
fn a_fast_recording_is_whole_after_a_stop_and_readable_after_a_kill() {
    for (signal, warnings) in [("INT", &[][..]), ("KILL", &["truncated"])] {
        let machine = Machine::boot("ptl");
        // The old contents are spared at first, so the writes change their way in mid-page.
        machine.write(CAPTURE, "older");
        let recorder = machine.start_recording(&format!("--force {FAST}"));
        machine.wait_for_growth(CAPTURE, 3_000_000);
        recorder.end_with(signal);
        assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
        assert_eq!(warning_kinds(&machine.report("")), warnings);
    }
}

#[test]
fn a_fast_recording_fills_a_small_disk_to_the_last_byte() {
    let machine = Machine::boot("ptl,disk_bytes=2000001");
    let ran = machine.run(&format!("record {FAST} --duration 1m -o small-disk/full"));
    ran.exits(1).says(&["No space left", "holds what came before"]);
    assert_eq!(machine.path("small-disk/full").metadata().unwrap().len(), 2_000_001);
    assert_eq!(machine.steady("small-disk/full", "First"), 3.0);
}

#[test]
fn a_configuration_that_a_kill_left_is_listed_reused_and_removed() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(gpu);
        drop(machine.start_recording("--set Probe5"));
        let added = machine.trace(0, "add");
        let (_, uuid) = added[0].split_once(' ').unwrap();
        machine.record("--force --set Probe5").succeeds();
        assert_eq!(machine.trace(0, "add"), added);
        assert_eq!(machine.steady(CAPTURE, "First"), 6.0);
        assert_eq!(machine.configs_in_kernel(), 0);

        machine.write("gpu0/trace", "");
        drop(machine.start_recording("--force --set Probe5"));
        machine.run("doctor").succeeds().prints(&[uuid, "doctor --clean"]);
        machine.run("doctor --clean").succeeds();
        assert_eq!(machine.configs_in_kernel(), 0);
    }
}

#[test]
fn cleaning_spares_the_configurations_of_a_running_recorder() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(gpu);
        drop(machine.start_recording("--set Probe2"));
        machine.write("gpu0/trace", "");
        let recorder = machine.start_recording("--force --set Probe5");
        assert_eq!(machine.configs_in_kernel(), 2);

        let doctor = machine.run("doctor --clean").says(&["removed from 0000:00:00.0: 1"]);
        assert!(!doctor.stdout.contains("left in the kernel"), "{}", doctor.stdout);
        assert_eq!(machine.configs_in_kernel(), 1);
        machine.wait_for_growth(CAPTURE, 10_000);
        recorder.end_with("INT").succeeds();
        assert_eq!(machine.configs_in_kernel(), 0);
    }
}

#[test]
fn a_full_disk_keeps_every_report_that_fits() {
    for (gpu, record_bytes) in [("kbl", 264), ("ptl", 584)] {
        let machine = Machine::boot(&format!("{gpu},disk_bytes=100001"));
        machine
            .run("record --set Probe2 --duration 1m -o small-disk/full")
            .exits(1)
            .says(&["No space left", "holds what came before"]);
        assert_eq!(machine.configs_in_kernel(), 0);
        let report = machine.json("report small-disk/full --by report --counters First");
        assert_eq!(warning_kinds(&report), ["truncated"]);
        // The header and the sensors take the rest.
        assert!(report["rows"].as_array().unwrap().len() > 90_000 / record_bytes);
        assert_eq!(machine.steady("small-disk/full", "First"), 3.0);
    }
}

#[test]
fn a_limit_on_file_size_is_a_full_disk_too() {
    let machine = Machine::boot("ptl");
    let mut command = machine.program("prlimit", "--fsize=100000");
    command.args([
        env!("CARGO_BIN_EXE_oascope"),
        "record",
        "--duration=1m",
        "--set=Probe2",
        "-o",
        CAPTURE,
    ]);
    Ran::of(&mut command).exits(1).says(&["File too large"]);
    assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
}

#[test]
fn a_disk_that_stalls_loses_nothing() {
    let machine = Machine::boot("ptl");
    let mut command = machine.oascope("record --set Probe2 --duration 2s -o /dev/stdout");
    let recorder = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // The pipe holds a twentieth of the capture, and nobody reads it yet.
    wait_until("sampling has ended", || !machine.trace(0, "close").is_empty());
    let output = recorder.wait_with_output().unwrap();
    assert!(output.status.success());
    std::fs::write(machine.path(CAPTURE), output.stdout).unwrap();
    let report = machine.report("");
    assert_eq!(warning_kinds(&report), [""; 0]);
    assert!(end_ms(&report) > 1990.0);
}
