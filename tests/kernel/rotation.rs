//! Several sets in one capture, and the flight recorder.

use crate::machine::{BOTH_DRIVERS, CAPTURE, Machine, end_ms, wait_until};

#[test]
fn no_report_is_given_to_the_wrong_set() {
    for gpu in ["kbl", "ptl", "ptl,capabilities=1"] {
        let machine = Machine::boot(gpu);
        machine
            .record("--set Probe2,Probe5 --rotate-every 25ms --duration 600ms")
            .succeeds()
            .says(&["take turns"]);
        assert_eq!(machine.steady(CAPTURE, "FirstOf2"), 3.0, "{gpu}");
        assert_eq!(machine.steady(CAPTURE, "FirstOf5"), 6.0, "{gpu}");
        assert_eq!(machine.configs_in_kernel(), 0);
        // Only xe can promise that a switch on the open stream has taken effect.
        let (opens, switches) = (machine.trace(0, "open").len(), machine.trace(0, "config").len());
        assert!(if gpu == "kbl" { opens > 2 && switches == 0 } else { opens == 1 && switches > 1 });
    }
}

#[test]
fn counters_bring_the_sets_that_hold_them() {
    let machine = Machine::boot("ptl");
    machine
        .record("--counters firstof5,FirstOf2,Last --duration 500ms")
        .succeeds()
        .says(&["Probe2, Probe5"]);
    assert_eq!(machine.trace(0, "add").len(), 2);
    machine.run(&format!("report {CAPTURE}")).succeeds().prints(&["FirstOf2", "FirstOf5"]);
}

#[test]
fn sets_of_different_units_cannot_take_turns() {
    let machine = Machine::boot("ptl");
    machine.refuses("--set Probe2,Media0", &["different OA units"]);
    machine.refuses("--set Media0,Media1", &["different OA units"]);
}

#[test]
fn a_configuration_that_vanishes_ends_the_rotation_and_keeps_the_capture() {
    let machine = Machine::boot("ptl,fail_config=19");
    machine
        .record("--set Probe2,Probe5 --duration 1m")
        .exits(1)
        .says(&["ENODEV", "removed our configuration"]);
    assert_eq!(machine.steady(CAPTURE, "FirstOf2"), 3.0);
}

#[test]
fn the_flight_recorder_dumps_on_a_signal_and_at_the_end() {
    for gpu in BOTH_DRIVERS {
        let machine = Machine::boot(gpu);
        let recorder = machine.start_recording(
            "--set Probe2,Probe5 --rotate-every 10ms --period 100us --ring 512KiB",
        );
        wait_until("the ring has been lapped", || machine.trace(0, "enable").len() > 30);
        recorder.signal("USR1");
        wait_until("the dump appears", || machine.path("capture-1.oascope").exists());
        recorder.end_with("INT").succeeds().says(&["SIGUSR1", "capture-1.oascope"]);
        for file in ["capture-1.oascope", CAPTURE] {
            assert!((500_000..580_000).contains(&machine.path(file).metadata().unwrap().len()));
            let report = machine.json(&format!("report {file} --by report"));
            for row in report["rows"].as_array().unwrap() {
                let values = ["FirstOf2", "FirstOf5"].map(|name| row["values"][name].as_f64());
                assert!(matches!(values, [Some(3.0), None] | [None, Some(6.0)]), "{row}");
            }
            assert!(end_ms(&report) > 50.0);
        }
    }
}
