//! A report as CSV, read back.

use oascope_testkit::{Gpu, Home, each};
use serde_json::json;

use crate::recordings::{built_in, busy_for, home};

#[test]
fn a_gap_inside_a_row_has_no_weight() {
    let mut recording = built_in(Gpu::KabyLake, "AsyncCompute");
    busy_for(&mut recording, 1, 100);
    busy_for(recording.lose_buffer(), 6, 0);
    for (length_ms, busy) in [(3, 100), (4, 0)] {
        busy_for(&mut recording, length_ms, busy);
    }
    let home = Home::new();
    home.write("a.record", recording.bytes());
    home.write("rows.csv", home.output("report a.record --every 10ms --format csv"));
    for file in ["a.record", "rows.csv"] {
        let report = home.json(&format!("report {file}"));
        assert_eq!(report["rows"][0]["values"]["GpuBusy"].as_f64(), Some(50.0), "{file}");
    }
}

#[test]
fn rows_by_context_without_gpu_time_give_a_warning() {
    let home = home();
    let rows = home.output("report a.record --by context --counters GpuBusy --format csv");
    home.write("rows.csv", rows);
    assert_eq!(each(&home.json("report rows.csv")["warnings"], "kind"), json!(["row-lengths"]));
}

#[test]
fn an_export_names_what_its_csv_cannot_carry() {
    let home = Home::new();
    home.write("a.csv", "Kernel,GpuTime[us],Full[%],Reads[events]\na,2000,60,1\nb,3000,80,2\n");
    let notes = home.run("export a.csv -o b.csv").stderr;
    assert!(notes.trim_end().ends_with("header: Full[%]"), "{notes}");
    assert_eq!(home.json("report b.csv")["units"]["GpuTime"], "us");
    let notes = home.run("export a.csv --by context -o by-kernel.csv").stderr;
    assert!(notes.contains("GpuTime[us]"), "{notes}");

    home.output("record --device sim:ptl --duration 1s --unpaced -o game.oascope");
    let context =
        each(&home.json("report game.oascope --by context")["rows"], "context")[0].clone();
    let context = context.to_string().replace('"', "");
    home.output(&format!("export game.oascope --context {context} -o part.oascope"));
    for (source, is_noted) in [
        ("game.oascope".to_owned(), false),
        (format!("game.oascope --context {context}"), true),
        ("part.oascope".to_owned(), true),
    ] {
        let export = |rest| home.run(&format!("export {source} {rest}")).stderr;
        let csv = export("--by total --counters GPU_BUSY -o total.csv");
        assert_eq!(csv.contains("only GpuTime would show"), is_noted, "{source}: {csv}");
        let igt = export("--force -o copy.record");
        assert_eq!(igt.contains("other work as lost data"), is_noted, "{source}: {igt}");
    }

    let mut recording = built_in(Gpu::KabyLake, "AsyncCompute");
    busy_for(&mut recording, 1, 100);
    busy_for(recording.lose_buffer(), 6, 0);
    busy_for(&mut recording, 3, 100);
    home.write("a.record", recording.bytes());
    for (counters, is_noted) in [("GpuBusy", true), ("GpuBusy,GpuTime", false)] {
        let export =
            home.run(&format!("export a.record --every 1s --counters {counters} -o c.csv"));
        assert_eq!(export.stderr.contains("only GpuTime would show"), is_noted);
    }
}
