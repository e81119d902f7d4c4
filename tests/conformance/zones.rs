//! `--by name` on real tables, against sums that are worked out here from the files.

use std::collections::{BTreeMap, HashSet};

use oascope_testkit::{Home, items};

use crate::reference::shared;

#[derive(Default, Debug, PartialEq)]
struct Kernel {
    count: u64,
    time_ns: Option<u64>,
    longest_ns: Option<u64>,
    sum: f64,
}

/// `counter` is a column, or in rocprofv3's layout the lines of that name.
fn kernels(file: &str, counter: &str) -> BTreeMap<String, Kernel> {
    let text = std::fs::read_to_string(shared(&format!("real/tables/{file}"))).unwrap();
    let table = text.lines().skip_while(|line| {
        !line.contains("Kernel") || !line.contains(',') || line.starts_with(' ')
    });
    let table = table.collect::<Vec<_>>().join("\n");
    let mut reader =
        csv::ReaderBuilder::new().flexible(true).trim(csv::Trim::All).from_reader(table.as_bytes());
    let header = reader.headers().unwrap().clone();
    let (mut kernels, mut dispatches) = (BTreeMap::<String, Kernel>::new(), HashSet::new());
    for line in
        reader.records().map(Result::unwrap).filter(|line| line.len() > 2 && line[0] != header[0])
    {
        let cell = |names: &[&str]| line.get(header.iter().position(|name| names.contains(&name))?);
        // A spreadsheet has rounded one file's timestamps to 8.1097E+14, so its times are unknown.
        let whole = |names: &[&str]| cell(names)?.parse::<u64>().ok();
        let kernel = kernels
            .entry(cell(&["Kernel", "KernelName", "Kernel_Name"]).unwrap().to_owned())
            .or_default();
        let is_long_layout = cell(&["Counter_Name"]).is_some();
        let value = cell(&[counter])
            .or(cell(&["Counter_Value"]).filter(|_| cell(&["Counter_Name"]) == Some(counter)));
        kernel.sum += value.map_or(0.0, |text| text.parse::<f64>().unwrap());
        if is_long_layout && !dispatches.insert(whole(&["Dispatch_Id"])) {
            continue;
        }
        let ends = whole(&["BeginNs", "Start_Timestamp"]).zip(whole(&["EndNs", "End_Timestamp"]));
        let length_ns = whole(&["GpuTime[ns]", "GpuTime"]).or(ends.map(|(start, end)| end - start));
        kernel.count += 1;
        kernel.time_ns = length_ns.map(|ns| ns + kernel.time_ns.unwrap_or(0));
        kernel.longest_ns = kernel.longest_ns.max(length_ns);
    }
    kernels
}

#[test]
fn by_name_equals_sums_from_each_real_table() {
    let home = Home::new();
    for (file, column) in FILES {
        let symbol = column.split('[').next().unwrap();
        let path = shared(&format!("real/tables/{file}"));
        let rows =
            home.json(&format!("report {} --by name --counters {symbol}", path.display()))["rows"]
                .take();
        let found = items(&rows).iter().map(|row| {
            let kernel = Kernel {
                count: row["count"].as_u64().unwrap(),
                time_ns: row["time_ns"].as_u64(),
                longest_ns: row["longest_ns"].as_u64(),
                sum: row["values"][symbol].as_f64().unwrap(),
            };
            (row["name"].as_str().unwrap().to_owned(), kernel)
        });
        assert_eq!(BTreeMap::from_iter(found), kernels(file, column), "{file}");
        assert!(items(&rows).is_sorted_by_key(|row| std::cmp::Reverse(row["time_ns"].as_u64())));
    }
    let copy = &kernels("rocprofv3-mi350x.csv", "")["__amd_rocclr_copyBuffer"];
    assert_eq!((copy.count, copy.time_ns.unwrap() / 100, copy.longest_ns), (299, 5453, Some(3998)));
}

#[test]
fn real_traces_give_their_check_values() {
    for (file, pid, names, within, count, time_ns) in [
        ("unitrace-b60.json", 1358060, 5, "", 27, 1_430_616),
        ("unitrace-b60.json", 1358060, 1, "--within TopkTopp", 17, 1_343_745),
        ("kineto-xpu.json", 91896, 1, "", 14, 87_680),
        ("clintercept-pocl.json", 17234, 1, "--within scale", 5, 1_181_621),
    ] {
        let path = shared(&format!("real/traces/{file}"));
        let rows =
            Home::new().json(&format!("report {} --by name {within}", path.display()))["rows"]
                .take();
        let sum =
            |key: &str| items(&rows).iter().map(|row| row[key].as_u64().unwrap()).sum::<u64>();
        assert_eq!(
            (items(&rows).len(), sum("count"), sum("time_ns")),
            (names, count, time_ns),
            "{file}"
        );
        assert_eq!(rows[0]["process"]["pid"], pid);
    }
    for (file, count, end_ns) in
        [("unitrace-b60.json", 27, 206_186_375), ("clintercept-pocl.json", 7, 9_256_296)]
    {
        let path = shared(&format!("real/traces/{file}"));
        let rows = Home::new().json(&format!("report {} --by zone", path.display()))["rows"].take();
        assert_eq!(
            (items(&rows).len(), &rows[count - 1]["end_ns"]),
            (count, &end_ns.into()),
            "{file}"
        );
    }
}

#[test]
fn intervals_in_which_the_clock_wraps_unseen_give_no_value() {
    let (file, metrics) =
        (shared("faults/recordings/skl-long-intervals.record"), shared("upstream/mesa-25.0.7"));
    let said = Home::new()
        .failure(&format!("report {} --metrics {}", file.display(), metrics.display()), 1);
    oascope_testkit::assert_says(&said, &["wrap unseen", "shorter period", "no values"]);
}

const FILES: [(&str, &str); 8] = [
    ("rocprof-compute-mi100.csv", "SQ_INSTS_SALU"),
    ("rocprof-compute-mi300x.csv", "SQ_INSTS_SALU"),
    ("rocprof-v1-mi250x.csv", "TCC_HIT_sum"),
    ("rocprof-v1-omniperf-mi250x.csv", "SQ_WAVES"),
    ("rocprofv3-mi250x.csv", "TCC_HIT_sum"),
    ("rocprofv3-mi350x.csv", "SQ_INSTS_LDS"),
    ("unitrace-bmg-query.csv", "GpuCoreClocks[cycles]"),
    ("unitrace-pvc-query.txt", "GpuCoreClocks[cycles]"),
];
