//! No recording is lost to a later one.

use std::fs;

use crate::machine::{Background, CAPTURE, Machine, warning_kinds};

#[test]
fn a_second_recorder_keeps_away_from_the_file_of_the_first() {
    let machine = Machine::boot("");
    let record = format!("record --device sim:ptl --force -o {CAPTURE}");
    let first = Background::of(&mut machine.oascope(&record));
    machine.wait_for_growth(CAPTURE, 10_000);
    machine
        .run(&format!("{record} --duration 50ms"))
        .exits(1)
        .says(&["another program is recording"]);
    first.end_with("INT").succeeds();
    assert_eq!(warning_kinds(&machine.report("")), [""; 0]);
}

#[test]
fn an_earlier_series_stands_until_the_new_one_has_a_run_on_each_side() {
    let machine = Machine::boot("ptl");
    machine.run("record --repeat 2 -o runs -- true --versus true").succeeds();
    let names = ["baseline/run-01", "baseline/run-02", "candidate/run-01", "candidate/run-02"];
    let series = || names.map(|name| fs::read(machine.path(&format!("runs/{name}.oascope"))).ok());
    let earlier = series();
    for commands in ["false --versus true", "true --versus false", "true --versus false"] {
        let ran = machine.run(&format!("record --repeat 2 --force -o runs -- {commands}"));
        ran.exits(1).says(&["The earlier series stands"]);
        assert!(series() == earlier);
    }
    assert_eq!(fs::read_dir(machine.path("runs/candidate/failed")).unwrap().count(), 2);

    machine.run("record --repeat 1 --force -o runs -- true --versus true").succeeds();
    assert_eq!(series().map(|run| run.is_some()), [true, false, true, false]);
    assert!(series()[0] != earlier[0] && !machine.path("runs/baseline/incoming").exists());
}

#[test]
fn no_file_is_called_dash() {
    let machine = Machine::boot("");
    for command in ["record --duration 20ms", "record --duration 20ms --repeat 2", "diagnose"] {
        machine.run(&format!("{command} --device sim:ptl -o -")).exits(2).says(&["/dev/stdout"]);
        assert!(!machine.path("-").exists());
    }
}
