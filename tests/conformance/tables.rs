//! Real output of other profilers, through the command line.

use oascope_testkit::{Home, items};
use serde_json::Value;

use crate::reference::shared;

fn expected() -> serde_json::Map<String, Value> {
    let tables: serde_json::Map<_, _> =
        serde_json::from_slice(&std::fs::read(shared("real/tables/expected.json")).unwrap())
            .unwrap();
    assert_eq!(tables.len(), 8);
    tables
}

/// The rows of `--by report` for the counters that `checks` name.
fn rows_for(home: &Home, file: &str, checks: &[Value]) -> Value {
    let symbols: Vec<&str> =
        checks.iter().map(|check| check["counter"].as_str().unwrap()).collect();
    home.json(&format!("report {file} --by report --counters {}", symbols.join(",")))["rows"].take()
}

#[track_caller]
fn assert_gives(rows: &Value, checks: &[Value], name: &str) {
    for check in checks {
        let found = &rows[check["row"].as_u64().unwrap() as usize]["values"]
            [check["counter"].as_str().unwrap()];
        let wanted = check["value"].as_f64().unwrap();
        let tolerance = if check["value"].is_u64() { 0.0 } else { 1e-9 * wanted.abs() };
        assert!(
            found.as_f64().is_some_and(|found| (found - wanted).abs() <= tolerance),
            "{name}: {found} for {check}"
        );
    }
}

#[test]
fn every_table_gives_its_checks_and_gives_them_again_from_our_csv() {
    let home = Home::new();
    for (name, table) in expected() {
        let (file, checks) =
            (format!("{:?}", shared(&format!("real/tables/{name}"))), items(&table["checks"]));
        let rows = rows_for(&home, &file, checks);
        assert_eq!(items(&rows).len(), table["rows"], "{name}");
        assert_gives(&rows, checks, &name);

        home.write("ours.csv", home.output(&format!("report {file} --by report --format csv")));
        assert_gives(&rows_for(&home, "ours.csv", checks), checks, &name);
    }
}

#[test]
fn our_formulas_give_the_derived_values() {
    let (home, mut checked) = (Home::new(), 0);
    for (name, table) in expected() {
        let Some(derived) = table["derived"].as_array().filter(|list| !list.is_empty()) else {
            continue;
        };
        let path = shared(&format!("real/tables/{name}"));
        let mut file = format!("{path:?}");
        if derived.iter().any(|check| check["rocprof_column"].is_number()) {
            assert_eq!(
                rows_for(&home, &file, derived)[0]["values"]["L2CacheHit"],
                derived[0]["rocprof_column"]
            );
            // The table's own column has won, as it should. Our formula shows once that has another name.
            home.write(
                &name,
                std::fs::read_to_string(&path).unwrap().replace("L2CacheHit", "Theirs"),
            );
            file = name.clone();
        }
        if table["sysinfo"].is_null() {
            for (constant, value) in
                derived.iter().filter_map(|check| check["constants"].as_object()).flatten()
            {
                file += &format!(" --constant {constant}={value}");
            }
        }
        let mut derived = derived.clone();
        // The expected figure is from AMD's earlier formula, which took every full read of the gfx942 for 128 bytes.
        for check in &mut derived {
            if check["formula"].as_str().unwrap().contains("TCC_EA0_RDREQ_32B_sum)*128") {
                let rows = home.json(&format!("report {file} --by report --counters TCC_EA0_RDREQ_sum,TCC_EA0_RDREQ_32B_sum,TCC_BUBBLE_sum"));
                let values = &rows["rows"][check["row"].as_u64().unwrap() as usize]["values"];
                let count = |symbol: &str| values[symbol].as_f64().unwrap();
                let narrow = count("TCC_EA0_RDREQ_sum")
                    - count("TCC_EA0_RDREQ_32B_sum")
                    - count("TCC_BUBBLE_sum");
                check["value"] = (check["value"].as_f64().unwrap() - narrow * 64.0 / 1024.0).into();
            }
        }
        assert_gives(&rows_for(&home, &file, &derived), &derived, &name);
        checked += derived.len();
    }
    assert_eq!(checked, 24);
}

#[test]
fn a_spreadsheet_in_another_locale_changes_no_value() {
    let home = Home::new();
    for (name, table) in expected() {
        let text = std::fs::read_to_string(shared(&format!("real/tables/{name}"))).unwrap();
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut writer = csv::WriterBuilder::new();
        let writer = writer.delimiter(b';').terminator(csv::Terminator::CRLF).flexible(true);
        let mut writer = writer.from_writer("\u{feff}Nightly run;;\r\n;;\r\n".as_bytes().to_vec());
        for record in reader.into_records() {
            let resaved = |cell: &str| {
                if cell.parse::<f64>().is_ok() { cell.replace('.', ",") } else { cell.to_owned() }
            };
            writer.write_record(record.unwrap().iter().map(resaved)).unwrap();
            writer.write_record(["", ""]).unwrap();
        }
        let resaved = home.write(&name, writer.into_inner().unwrap());
        let checks = items(&table["checks"]);
        assert_gives(&rows_for(&home, &name, checks), checks, &name);

        let original = shared(&format!("real/tables/{name}"));
        if let Ok(sysinfo) = std::fs::read(original.with_extension("sysinfo.csv")) {
            std::fs::write(resaved.with_extension("sysinfo.csv"), sysinfo).unwrap();
        }
        let [before, after] = [original, resaved]
            .map(|path| home.json(&format!("report {path:?} --derived"))["rows"].take());
        assert_eq!(before, after, "{name}");
    }
}
