//! A report as CSV, read back.

use oascope_testkit::{Gpu, Home, assert_says, each};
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
fn rows_of_any_grouping_give_the_same_mean_again_without_gpu_time() {
    let home = home();
    let busy = |file| {
        home.json(&format!("report {file}"))["rows"][0]["values"]["GpuBusy"].as_f64().unwrap()
    };
    for grouping in ["--by context", "--by span", "--by report", "--every 3ms"] {
        let rows =
            home.output(&format!("report a.record {grouping} --counters GpuBusy --format csv"));
        home.write("rows.csv", rows);
        assert!((busy("rows.csv") - busy("a.record")).abs() < 1e-9, "{grouping}");
    }
}

#[test]
fn a_table_gives_the_same_report_from_its_export() {
    let home = Home::new();
    for table in [
        "Kernel,GpuTime[us],Full[%],Reads[events],Other\na,2000,60,1,5\nb,3000,80,2,6\n",
        "Kernel,duration_us,Full[%]\na,900,90\nb,,1\nb,100,10\n",
        "Kernel,Device,duration_us,Full[%]\na,0,900,90\na,1,100,10\n",
    ] {
        home.write("a.csv", table);
        let said = |file| {
            let report = home.json(&format!("report {file}"));
            let names = home.json(&format!("report {file} --by name"))["rows"].take();
            json!([report["units"], report["rows"][0]["values"], each(&names, "time_ns")])
        };
        for grouping in ["report", "context"] {
            home.output(&format!("export a.csv --by {grouping} -o b.csv"));
            assert_eq!(said("b.csv"), said("a.csv"), "{table}");
        }
    }
}

#[test]
fn an_export_keeps_the_simulated_label_or_names_what_it_cannot_carry() {
    let home = Home::new();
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
        let igt = export("--force -o copy.record");
        assert_eq!(igt.contains("other work as lost data"), is_noted, "{source}: {igt}");
    }

    home.output("export game.oascope --every 100ms -o rows.csv");
    assert_eq!(home.json("report rows.csv")["device"]["simulated"], true);
    home.output("export game.oascope --by name -o names.csv");
    assert_says(&home.failure("report names.csv", 1), &["CSV by zone", "Open the capture"]);
}
