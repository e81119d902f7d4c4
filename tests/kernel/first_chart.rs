//! What works with nothing installed.

use std::fs;

use oascope_metrics::{Catalog, Platform};
use serde_json::Value;

use crate::machine::{CAPTURE, Machine, Ran, assert_has, warning_kinds};

const ALDER_LAKE_S: &str = "tgl,pci_id=0x4680";

fn run_bare(machine: &Machine, arguments: &str) -> Ran {
    Ran::of(machine.oascope(arguments).env_remove("OASCOPE_METRICS")).succeeds()
}

fn record_and_report(machine: &Machine, options: &str) -> Value {
    run_bare(machine, &format!("record --duration 100ms --force -o {CAPTURE} {options}"));
    report(machine, CAPTURE)
}

fn report(machine: &Machine, file: &str) -> Value {
    serde_json::from_str(&run_bare(machine, &format!("report {file} --format json")).stdout)
        .unwrap()
}

#[test]
fn common_gpus_record_and_report_with_the_built_in_sets() {
    for (gpu, platform, active) in [
        ("tgl", "tglgt2", "EuActive"),
        (ALDER_LAKE_S, "adls", "EuActive"),
        ("tgl,pci_id=0x46d0", "adln", "EuActive"),
        ("dg2", "acmgt3", "XveActive"),
        ("mtl", "mtlgt3", "XveActive"),
        ("bmg", "bmg", "XVE_ACTIVE"),
    ] {
        let machine = Machine::boot(gpu);
        let report = record_and_report(&machine, "");
        assert_eq!([&report["device"]["platform"], &report["set"]], [platform, "RenderBasic"]);
        let values = report["rows"][0]["values"].as_object().unwrap();
        assert!(values[active].as_f64().unwrap() > 0.0, "{platform}");
        assert!(values.values().all(Value::is_number), "{platform}: {values:?}");
        assert!(!machine.path("XDG_DATA_HOME/oascope/metrics").exists());
    }
}

#[test]
fn the_kernel_accepts_every_set_of_the_smaller_alder_lakes() {
    for (gpu, platform) in [(ALDER_LAKE_S, "adls"), ("tgl,pci_id=0x46d0", "adln")] {
        let sets = Catalog::built_in().sets(Platform::named(platform).unwrap()).unwrap();
        let machine = Machine::boot(gpu);
        for set in sets {
            let options = format!("--duration 20ms --force -o {CAPTURE} --set {}", set.symbol);
            run_bare(&machine, &format!("record {options}"));
        }
    }
}

#[test]
fn alder_lake_p_registers_on_alder_lake_s_leave_b_and_c_unknown() {
    let machine = Machine::boot(ALDER_LAKE_S);
    // The registers and the description that a capture got when all Alder Lakes were one platform.
    record_and_report(&machine, "--platform adl");
    run_bare(&machine, &format!("export {CAPTURE} -o exported.record"));
    fs::write(machine.path("igt.record"), igt_records(&machine, "exported.record")).unwrap();
    run_bare(&machine, "export igt.record -o converted.oascope");
    for (file, platform) in
        [(CAPTURE, "adl"), ("igt.record", "adls"), ("converted.oascope", "adls")]
    {
        let report = report(&machine, file);
        let values = &report["rows"][0]["values"];
        assert_eq!(report["device"]["platform"], platform);
        assert!(values["EuActive"].is_number(), "{file}");
        for symbol in ["GtiReadThroughput", "SamplersBusy"] {
            assert_eq!(values.get(symbol), Some(&Value::Null), "{file}");
        }
        assert!(warning_kinds(&report).contains(&"wrong-registers"), "{file}");
        assert_has(&report["warnings"].to_string(), &["Alder Lake P", "Alder Lake S"]);
    }
    let explained = machine.json("explain igt.record GtiReadThroughput");
    assert!(explained["value"].is_null() && explained["steps"]["value"].is_null());

    // This set alone has the same mux writes on both chips.
    let report = record_and_report(&machine, "--platform adl --set ComputeBasic");
    assert!(report["rows"][0]["values"]["GtiReadThroughput"].is_number());
    assert!(!warning_kinds(&report).contains(&"wrong-registers"));
}

/// A recording without the records that only oascope writes.
fn igt_records(machine: &Machine, name: &str) -> Vec<u8> {
    let bytes = fs::read(machine.path(name)).unwrap();
    let (mut rest, mut kept) = (&bytes[..], Vec::new());
    while !rest.is_empty() {
        let record;
        (record, rest) = rest.split_at(u16::from_le_bytes([rest[6], rest[7]]).into());
        if u32::from_le_bytes(*record.first_chunk().unwrap()) <= 0x10003 {
            kept.extend(record);
        }
    }
    kept
}

#[test]
fn the_newest_chips_are_named_and_get_no_other_chips_registers() {
    for (pci_id, name) in
        [(0xd741, "Nova Lake"), (0xd750, "Nova Lake"), (0x674c, "Crescent Island")]
    {
        let machine = Machine::boot(&format!("ptl,pci_id={pci_id:#x}"));
        machine.refuses("", &[name, "--platform"]);
        machine.run("devices").succeeds().prints(&[name]);
    }
}
