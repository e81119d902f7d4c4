//! A copy, cut or export of a run is never another run.

use std::fs;

use oascope_testkit::{Gpu, Home, items};
use serde_json::Value;

use crate::recordings::{built_in, busy_for};

fn ignored(comparison: &Value) -> usize {
    items(&comparison["warnings"]).iter().filter(|one| one["kind"] == "copy-ignored").count()
}

#[test]
fn copies_and_exports_beside_a_run_change_no_figure() {
    let home = Home::new();
    for (side, seed) in [("old", 1), ("new", 2)] {
        home.path(&format!("{side}/run"));
        home.simulate(&format!("{side}/run.oascope"), &format!("--duration 300ms --seed {seed}"));
    }
    let alone = home.json("compare old new");
    fs::copy(home.path("old/run.oascope"), home.path("old/z.oascope")).unwrap();
    for export in ["-o old/run.csv", "--from 100ms -o old/a.oascope", "-o old/b.record"] {
        home.output(&format!("export old/run.oascope {export}"));
    }
    home.output("export new/run.oascope --every 50ms --to 200ms -o new/summary.csv");
    let beside = home.json("compare old new");
    assert_eq!((ignored(&alone), ignored(&beside)), (0, 5));
    assert_eq!(
        [&beside["counters"], &beside["baseline"]],
        [&alone["counters"], &alone["baseline"]]
    );

    home.simulate("old/second.oascope", "--duration 300ms --seed 3");
    assert_eq!(home.json("compare old new")["baseline"]["runs"], 2);
}

#[test]
fn an_igt_recording_is_known_by_its_reports() {
    let home = Home::new();
    for (name, last_busy) in [("a", 10), ("b", 90)] {
        let mut recording = built_in(Gpu::KabyLake, "AsyncCompute");
        for busy in [20, 40, 60, last_busy] {
            busy_for(&mut recording, 1, busy);
        }
        home.write(&format!("runs/{name}.record"), recording.bytes());
    }
    home.output("export runs/b.record -o runs/whole.oascope");
    home.output("export runs/a.record --from 2ms -o runs/part.record");
    let comparison = home.json("compare runs runs/a.record");
    assert_eq!((comparison["baseline"]["runs"].as_u64(), ignored(&comparison)), (Some(2), 2));
}

#[test]
fn tables_of_one_run_count_once_and_runs_that_only_agree_count_each() {
    let home = Home::new();
    for seed in [1, 2] {
        home.simulate(&format!("{seed}.oascope"), &format!("--duration 100ms --seed {seed}"));
        home.path("ours/folder");
        home.output(&format!("export {seed}.oascope -o ours/{seed}.csv"));
    }
    home.output("export 1.oascope --every 10ms -o ours/coarse.csv");
    home.output("export 1.oascope --from 10ms -o ours/cut.csv");
    home.write("theirs/crlf.csv", "Index,KernelName,pid,SQ_WAVES\r\n0,fill,1,64\r\n");
    for (name, pid) in [("a", 1), ("copy", 1), ("b", 2)] {
        let table = format!("Index,KernelName,pid,SQ_WAVES\n0,fill,{pid},64\n");
        home.write(&format!("theirs/{name}.csv"), table);
    }
    for folder in ["ours", "theirs"] {
        let comparison = home.json(&format!("compare {folder} {folder}"));
        assert_eq!(comparison["baseline"]["runs"], 2, "{folder}");
    }
}

#[test]
fn an_export_replaces_a_trace_or_a_table_only_by_force() {
    let home = Home::new();
    home.simulate("run.oascope", "--duration 20ms");
    let trace =
        r#"{"traceEvents":[{"ph":"X","cat":"kernel","name":"k","pid":1,"tid":1,"ts":0,"dur":9}]}"#;
    for (name, content) in [("trace.json", trace), ("plain.csv", "Kernel,Waves\nadd,4\n")] {
        let (path, export) = (home.write(name, content), format!("export run.oascope -o {name}"));
        assert!(home.failure(&export, 1).contains("exists already"));
        assert_eq!(fs::read_to_string(path).unwrap(), content);
        home.output(&format!("{export} --force"));
        home.output(&export);
    }
}
