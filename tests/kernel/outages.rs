//! Resets and sleep, after which a stream stays open and says nothing.

use oascope_record::CpuClock;

use crate::logind::{Logind, start_bus};
use crate::machine::{
    BOTH_DRIVERS, Background, CAPTURE, Machine, end_ms, open_capture, wait_until, warning_kinds,
};

fn open_streams(machine: &Machine) -> usize {
    machine.trace(0, "open").len() - machine.trace(0, "close").len()
}

/// Waits until reports reach the file from the `nth` stream.
fn wait_for_stream(machine: &Machine, nth: usize) {
    wait_until("the stream is opened", || machine.trace(0, "open").len() == nth);
    machine.wait_for_growth(CAPTURE, 60_000);
}

/// Every value is right, there is a gap for each outage, and all lies where it belongs on the CPU's clock.
#[track_caller]
fn assert_whole_but_for_gaps(machine: &Machine, started_ns: u64, gaps: usize) {
    let stopped_ns = CpuClock::Monotonic.now_ns();
    assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
    let report = machine.report("--by report --counters First");
    assert_eq!(warning_kinds(&report), ["gap"]);
    let rows = report["rows"].as_array().unwrap();
    assert_eq!(rows.windows(2).filter(|two| two[0]["end_ns"] != two[1]["start_ns"]).count(), gaps);

    let capture = open_capture(&machine.path(CAPTURE));
    let length_ns = (end_ms(&report) * 1e6) as u64;
    let [first_ns, last_ns] = [0, length_ns].map(|time_ns| capture.cpu_ns(time_ns).unwrap());
    assert!(started_ns < first_ns && last_ns < stopped_ns);
    assert!((last_ns - first_ns).abs_diff(length_ns) < 5_000_000);
}

#[test]
fn a_stream_that_falls_silent_is_reopened_with_a_gap() {
    // With no bus, nothing but the silence tells of a resume.
    for (gpu, event) in
        [("kbl", "resets"), ("ptl", "resets"), ("dg2", "resumes"), ("ptl", "resumes")]
    {
        let machine = Machine::boot(gpu);
        let started_ns = CpuClock::Monotonic.now_ns();
        let recorder = machine.start_recording("--set Probe2");
        wait_for_stream(&machine, 1);
        machine.befall(event);
        wait_for_stream(&machine, 2);
        let ran = recorder.end_with("INT").succeeds().says(&["fell silent once"]);
        assert!(!ran.stderr.contains("overflowed"), "{}", ran.stderr);
        assert_whole_but_for_gaps(&machine, started_ns, 1);
    }
}

#[test]
fn a_silent_stream_is_noticed_while_sets_take_turns() {
    let machine = Machine::boot("ptl");
    let recorder = machine.start_recording("--set Probe2,Probe5 --rotate-every 50ms");
    wait_for_stream(&machine, 1);
    machine.befall("resumes");
    wait_for_stream(&machine, 2);
    machine.wait_for_growth(CAPTURE, 100_000);
    recorder.end_with("INT").succeeds();
    assert_eq!(["FirstOf2", "FirstOf5"].map(|name| machine.steady(CAPTURE, name)), [3.0, 6.0]);
}

#[test]
fn a_gpu_that_stays_silent_ends_the_recording_and_keeps_what_came_before() {
    let machine = Machine::boot("ptl,wedged_after=1");
    let recorder = machine.start_recording("--set Probe2");
    wait_for_stream(&machine, 1);
    machine.befall("resets");
    recorder.finish().exits(1).says(&["stays silent", "dmesg", "holds what came before"]);
    assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
    assert_eq!((open_streams(&machine), machine.configs_in_kernel()), (0, 0));
}

fn start_recorder(machine: &Machine, arguments: &str) -> Background {
    Background::of(&mut machine.oascope(&format!("record -o {CAPTURE} --set Probe2 {arguments}")))
}

#[test]
fn sleep_waits_until_the_stream_is_closed_and_leaves_a_gap() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(gpu);
        let (_bus, logind) = (start_bus(&machine), Logind::join_bus(&machine));
        let started_ns = CpuClock::Monotonic.now_ns();
        // A command that inherited the lock would hold it for ever.
        let recorder = start_recorder(&machine, "-- sleep infinity");
        for nth in 1..=2 {
            let lock = logind.grant_lock();
            wait_for_stream(&machine, nth);
            assert!(lock.is_held());
            logind.announce_sleep(true);
            wait_until("the lock is released", || !lock.is_held());
            assert_eq!(open_streams(&machine), 0, "i915 would wait for this stream for ever");
            machine.befall("resumes");
            logind.announce_sleep(false);
        }
        let lock = logind.grant_lock();
        wait_for_stream(&machine, 3);
        let ran = recorder.end_with("INT").succeeds().says(&["slept 2 times"]);
        assert!(!ran.stderr.contains("overflowed") && !ran.stderr.contains("silent"));
        wait_until("the lock is released", || !lock.is_held());
        assert_whole_but_for_gaps(&machine, started_ns, 2);
    }
}

#[test]
fn a_recording_can_end_while_its_stream_is_closed_for_sleep() {
    let machine = Machine::boot("kbl");
    let (_bus, logind) = (start_bus(&machine), Logind::join_bus(&machine));
    let recorder = start_recorder(&machine, "");
    let lock = logind.grant_lock();
    wait_for_stream(&machine, 1);
    logind.announce_sleep(true);
    wait_until("the lock is released", || !lock.is_held());
    recorder.end_with("INT").succeeds();
    assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
    assert_eq!((machine.trace(0, "open").len(), machine.configs_in_kernel()), (1, 0));
}

#[test]
fn a_recording_that_starts_as_sleep_begins_waits_for_its_end() {
    let machine = Machine::boot("kbl");
    let (_bus, logind) = (start_bus(&machine), Logind::join_bus(&machine));
    let recorder = start_recorder(&machine, "");
    logind.refuse_lock("org.freedesktop.login1.OperationInProgress");
    wait_until("the stream is closed", || machine.trace(0, "close").len() == 1);
    logind.announce_sleep(false);
    wait_for_stream(&machine, 2);
    recorder.end_with("INT").succeeds();
    assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
}

#[test]
fn a_bus_that_goes_away_during_sleep_does_not_end_sampling() {
    let machine = Machine::boot("ptl");
    let (bus, logind) = (start_bus(&machine), Logind::join_bus(&machine));
    let recorder = start_recorder(&machine, "");
    let lock = logind.grant_lock();
    wait_for_stream(&machine, 1);
    logind.announce_sleep(true);
    wait_until("the lock is released", || !lock.is_held());
    drop(bus);
    wait_for_stream(&machine, 2);
    recorder.end_with("INT").succeeds();
}

#[test]
fn recording_goes_on_without_a_lock() {
    let machine = Machine::boot("ptl");
    let _bus = start_bus(&machine);
    let without_logind = machine.record("--set Probe2").succeeds();
    assert!(!without_logind.stderr.contains("warning"), "{}", without_logind.stderr);

    let logind = Logind::join_bus(&machine);
    let recorder = start_recorder(&machine, "--force --duration 200ms");
    logind.refuse_lock("org.freedesktop.DBus.Error.AccessDenied");
    recorder.finish().succeeds();

    // This time logind never answers.
    machine.record("--force --set Probe2").succeeds();
    assert_eq!(machine.steady(CAPTURE, "First"), 3.0);
}
