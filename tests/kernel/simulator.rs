//! `record` with a simulated device, on a machine that has no GPU.

use std::time::Duration;

use oascope_metrics::Catalog;
use oascope_record::{Monitor, Plan};

use crate::machine::{CAPTURE, Machine, end_ms, wait_until};

#[test]
fn a_monitor_gives_each_interval_once() {
    let plan = Plan {
        device: Some("sim:ptl".into()),
        period: Duration::from_millis(10),
        ..Plan::default()
    };
    let mut monitor = Monitor::start(&plan, &Catalog::built_in()).unwrap();
    let mut stretches = Vec::new();
    wait_until("five stretches have come", || {
        let capture = monitor.take().unwrap();
        stretches.extend(
            capture.map(|capture| {
                [0, capture.info().duration_ns].map(|ns| capture.cpu_ns(ns).unwrap())
            }),
        );
        stretches.len() == 5
    });
    for pair in stretches.windows(2) {
        assert!(pair[0][1].abs_diff(pair[1][0]) < 1000, "{stretches:?}");
    }
}

#[test]
fn a_seed_gives_the_same_values_paced_or_not() {
    let machine = Machine::boot("");
    let rows = |options: &str| {
        machine
            .record(&format!("--device sim:ptl --force --duration 300ms {options}"))
            .succeeds()
            .says(&["Simulated"]);
        let report = machine.report("--by span");
        assert_eq!(report["device"]["simulated"], true);
        report["rows"].clone()
    };
    let paced = rows("--seed 5");
    assert_eq!(rows("--seed 5 --unpaced"), paced);
    assert_ne!(rows("--seed 6 --unpaced"), paced);
    assert_ne!(rows("--seed 5 --unpaced --workload idle"), paced);
}

#[test]
fn unpaced_gives_its_whole_duration() {
    let machine = Machine::boot("");
    machine.record("--device sim:kblgt2 --set AsyncCompute --workload idle --period 20ms --duration 7m --unpaced").succeeds();
    assert!((end_ms(&machine.report("")) - 420_000.0).abs() < 25.0);
}

#[test]
fn repeated_simulations_differ_by_seed() {
    let machine = Machine::boot("");
    machine
        .run("record --device sim:ptl --unpaced --duration 100ms --seed 3 --repeat 2 -o runs")
        .succeeds();
    machine.record("--device sim:ptl --unpaced --duration 100ms --seed 4").succeeds();
    let [first, second] =
        [1, 2].map(|run| machine.json(&format!("report runs/run-0{run}.oascope"))["rows"].clone());
    assert_ne!(first, second);
    assert_eq!(second, machine.report("")["rows"]);
}

#[test]
fn a_set_without_a_model_is_called_out() {
    Machine::boot("")
        .record("--device sim:ptl --set Probe2 --unpaced")
        .succeeds()
        .says(&["no model", "Probe2"]);
}

#[test]
fn a_plan_that_contradicts_itself_is_wrong_usage() {
    let machine = Machine::boot("");
    let cases = [
        ("--seed 1", "--device sim:PLATFORM"),
        ("--device sim:ptl --unpaced", "needs a duration"),
        ("--device sim:ptl --period 0", "longer than 0"),
        ("--device sim:ptl --period 1s --duration 1s", "must last"),
        ("--device sim:ptl --set RenderBasic,TestOa --rotate-every 1ms", "turn must last"),
        ("--device sim:ptl --ring 1KiB", "8 KiB"),
        ("--device sim:ptl --ring lots", "64MiB"),
        ("--device sim:ptl --repeat 2", "--duration"),
    ];
    for (options, words) in cases {
        machine.run(&format!("record -o {CAPTURE} {options}")).exits(2).says(&[words]);
        assert!(!machine.path(CAPTURE).exists());
    }
    machine.refuses("--device sim:ptk", &["ptl"]);
    machine.refuses("--device sim:ptl --workload gaming", &["memory-bound"]);
}
