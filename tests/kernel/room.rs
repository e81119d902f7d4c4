//! Recording on a small disk.

use crate::machine::{Machine, end_ms, open_capture, warning_kinds};

#[test]
fn a_recording_stops_whole_with_room_to_spare() {
    let machine = Machine::boot("ptl,disk_bytes=2000000,disk_tells=1");
    machine
        .run("record --device sim:ptl --unpaced --duration 1m -o small-disk/a")
        .exits(1)
        .says(&["the disk is nearly full", "holds what came before"]);
    let bytes = machine.path("small-disk/a").metadata().unwrap().len();
    assert!((1_000_000..1_650_000).contains(&bytes), "{bytes}");
    assert_eq!(warning_kinds(&machine.json("report small-disk/a")), [""; 0]);
    let ending = open_capture(&machine.path("small-disk/a")).info().ending.clone().unwrap();
    assert!(ending.reason.contains("nearly full"));
}

#[test]
fn the_flight_recorder_saves_its_newest_reports_and_says_how_long_they_last() {
    for disk in ["disk_bytes=1000000", "disk_bytes=1000000,disk_tells=1"] {
        let machine = Machine::boot(&format!("ptl,{disk}"));
        let record = |file: &str| {
            let options = "--device sim:ptl --unpaced --duration 10s --ring 2MiB";
            let ran = machine.run(&format!("record {options} -o {file}")).succeeds();
            let report = machine.json(&format!("report {file}"));
            assert_eq!(warning_kinds(&report), [""; 0]);
            let length = oascope_metrics::format_duration((end_ms(&report) * 1e6).round() as u64);
            let capture = open_capture(&machine.path(file));
            let last = capture.raw_reports(&Default::default(), capture.info().intervals - 1, 1);
            let said = format!("the last {length}, {} reports", capture.info().reports);
            (ran.says(&[&said]), last.unwrap().remove(0).bytes)
        };
        let ((whole, newest), (shortened, last)) = (record("large"), record("small-disk/a"));
        assert_eq!(last, newest);
        assert!(!whole.stderr.contains("no room"));
        shortened.says(&["no room for the older part"]);
        assert!(machine.path("small-disk/a").metadata().unwrap().len() > 500_000);
    }
}
