use oascope_testkit::{Home, assert_says};
use serde_json::{Value, json};

use crate::consumers::duckdb;
use crate::{KERNELS, number, report, text_of, write_recording_with_a_gap};

#[test]
fn csv_and_json_are_the_text_of_report() {
    let home = Home::new();
    home.simulate("game.oascope", "--duration 60ms");
    for rows in [
        "--by report",
        "--by span --stats",
        "--every 7ms --from 5ms --to 40ms --counters xve_active",
    ] {
        for format in ["csv", "json"] {
            home.output(&format!("export game.oascope {rows} -o rows.{format}"));
            let printed = home.output(&format!("report game.oascope {rows} --format {format}"));
            assert!(printed.lines().count() > 5);
            assert_eq!(text_of(&home, &format!("rows.{format}")), printed);
        }
    }
}

#[test]
fn a_kernel_name_stays_one_cell_of_text() {
    let home = Home::new();
    home.write("kernels.csv", KERNELS);
    home.output("export kernels.csv --counters SQ_WAVES -o out.csv");
    let rows = duckdb(&home, "SELECT context, SQ_WAVES FROM 'out.csv' LIMIT 2");
    let expected = [("'=HYPERLINK(\"x\")", 10), ("copy<int, 4>&", 20)];
    assert_eq!(rows, expected.map(|(name, waves)| json!({ "context": name, "SQ_WAVES": waves })));
}

#[test]
fn absolute_time_is_that_of_the_recording() {
    let home = Home::new();
    let now_s = || std::time::UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
    let before_s = now_s();
    home.simulate("game.oascope", "--duration 20ms");
    let during = before_s - 1.0..now_s() + 1.0;
    for name in ["out.csv", "out.parquet"] {
        home.output(&format!("export game.oascope --absolute-time -o {name}"));
        let query = format!(
            "SELECT epoch(min(utc)) AS s, max(cpu_ns - start_ns) - min(cpu_ns - start_ns) AS drift FROM '{name}'"
        );
        let row = &duckdb(&home, &query)[0];
        assert!(during.contains(&number(&row["s"])) && number(&row["drift"]) < 1000.0, "{row}");
    }

    write_recording_with_a_gap(&home, "igt.record");
    home.output("export igt.record --absolute-time -o igt.json");
    let row = &serde_json::from_str::<Value>(&text_of(&home, "igt.json")).unwrap()["rows"][0];
    assert!(
        (number(&row["cpu_ns"]) - 5_083_333_333.0).abs() < 2.0 && row["utc"].is_null(),
        "{row}"
    );
    home.write("kernels.csv", KERNELS);
    assert_says(
        &home.failure("export kernels.csv --absolute-time -o no.csv", 1),
        &["no absolute time"],
    );
}

#[test]
fn duckdb_reads_the_parquet_of_two_captures_as_one_table() {
    let home = Home::new();
    home.simulate("a.oascope", "--duration 50ms");
    home.simulate("b.oascope", "--duration 30ms --set ComputeBasic --workload memory-bound");
    home.output("export a.oascope -o a.parquet");
    home.output("export b.oascope -o b.parquet");
    let all = "SELECT * EXCLUDE (utc) FROM read_parquet('*.parquet', union_by_name = true) ORDER BY capture, start_ns";
    let table = duckdb(&home, all);

    let captures = [("a.oascope", "RenderBasic"), ("b.oascope", "ComputeBasic")];
    let reported = captures.map(|(name, set)| {
        report(&home, &format!("{name} --by report")).into_iter().map(move |row| (name, set, row))
    });
    let reported: Vec<_> = reported.into_iter().flatten().collect();
    assert!(table.len() == reported.len() && table.len() > 80);
    for (read, (name, set, row)) in table.iter().zip(&reported) {
        let described = ["capture", "metric_set", "platform", "simulated", "start_ns", "end_ns"]
            .map(|key| &read[key]);
        assert_eq!(
            json!(described),
            json!([name, set, "ptl", true, row["start_ns"], row["end_ns"]])
        );
        assert_eq!(
            read["context"].as_str().unwrap_or("null"),
            row["context"].to_string().trim_matches('"')
        );
        for (symbol, value) in row["values"].as_object().unwrap() {
            assert_eq!(read[symbol].as_f64(), value.as_f64(), "{symbol}");
        }
    }
    assert!(table[0]["L3_HIT"].is_null() && table[0]["GpuTime"].is_u64());

    let metadata = "SELECT decode(value) AS text FROM parquet_kv_metadata('a.parquet') \
        WHERE decode(key) IN ('oascope.device', 'oascope.units') ORDER BY key";
    let metadata = duckdb(&home, metadata);
    assert_says(
        metadata[0]["text"].as_str().unwrap(),
        &["\"platform\":\"ptl\"", "\"simulated\":true"],
    );
    assert_says(
        metadata[1]["text"].as_str().unwrap(),
        &["\"GpuTime\":\"ns\"", "\"XVE_ACTIVE\":\"percent\""],
    );
}

#[test]
fn where_sets_take_turns_each_value_tells_how_much_was_sampled() {
    let home = Home::new();
    home.simulate(
        "turns.oascope",
        "--duration 80ms --set RenderBasic,MemoryProfile --rotate-every 20ms",
    );
    let options = "turns.oascope --counters GPU_BUSY,L3_HIT";
    let shares = &report(&home, options)[0]["sampled_share"];
    assert!(
        shares["GPU_BUSY"] == 1.0 && (0.4..0.6).contains(&number(&shares["L3_HIT"])),
        "{shares}"
    );

    home.output(&format!("export {options} -o turns.parquet"));
    let query = "SELECT DISTINCT L3_HIT IS NULL AS unknown, L3_HIT_sampled_share AS share FROM 'turns.parquet' ORDER BY 2";
    assert_eq!(
        json!(duckdb(&home, query)),
        json!([{ "unknown": true, "share": 0.0 }, { "unknown": false, "share": 1.0 }])
    );
}
