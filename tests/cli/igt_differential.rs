//! Debian's `i915-perf-reader` agrees with `oascope report`, in the cases where it is known to be right.

use std::collections::BTreeMap;

use oascope_testkit::{Gpu, Home, Outcome, Step, items};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::recordings::built_in;

/// The reader's values for each run of one context, and for each interval.
fn read_with_igt(home: &Home, file: &str) -> [Vec<BTreeMap<String, f64>>; 2] {
    let text =
        Outcome::of(home.program("i915-perf-reader").args(["-c", "all", "-r", file])).success();
    let mut blocks = [Vec::new(), Vec::new()];
    let mut current = 0;
    for line in text.lines() {
        if line.starts_with("hw_id=") || line.starts_with(" report") {
            current = usize::from(line.starts_with(" report"));
            blocks[current].push(BTreeMap::new());
        } else if let Some((symbol, value)) =
            line.strip_prefix("   ").and_then(|rest| rest.split_once(": "))
        {
            blocks[current].last_mut().unwrap().insert(symbol.to_owned(), value.parse().unwrap());
        }
    }
    blocks
}

fn assert_agreement(home: &Home, file: &str) {
    let counters = home.json(&format!("info {file} --counters"));
    let sampled = items(&counters).iter().filter(|counter| counter["origin"] == "sampled");
    let sampled: Vec<_> = sampled.filter_map(|counter| counter["symbol"].as_str()).collect();
    for (by, theirs) in ["span", "report"].into_iter().zip(read_with_igt(home, file)) {
        let ours = home.json(&format!("report {file} --by {by}"))["rows"].take();
        assert!(theirs.len() > 3, "{file} by {by}");
        assert_eq!(items(&ours).len(), theirs.len(), "{file} by {by}");
        for (index, (ours, theirs)) in items(&ours).iter().zip(theirs).enumerate() {
            let symbols = ours["values"].as_object().unwrap().keys();
            assert_eq!(
                symbols.filter(|symbol| !sampled.contains(&symbol.as_str())).count(),
                theirs.len()
            );
            for (symbol, printed) in theirs {
                let value = ours["values"][&symbol].as_f64().unwrap();
                // It prints six decimals.
                assert!(
                    (value - printed).abs() <= 1e-6,
                    "{symbol} in {by} {index} of {file}: {value}, not {printed}"
                );
            }
        }
    }
}

#[test]
fn on_random_counters_that_wrap() {
    let home = Home::new();
    let mut random = Pcg64::seed_from_u64(1);
    let mut recording = built_in(Gpu::KabyLake, "AsyncCompute");
    for index in 0..200 {
        if index % 9 == 0 {
            recording.switch_to([Some(3), None, Some(0x1234)][index / 9 % 3]);
        }
        let counters: Vec<_> =
            (0..52).map(|position| (position, random.random_range(0..3_000_000))).collect();
        let (ticks, clocks) =
            (random.random_range(100..20_000), random.random_range(10_000..2_000_000));
        recording.step(Step { ticks, clocks, counters: &counters });
    }
    home.write("random.record", recording.bytes());
    assert_agreement(&home, "random.record");
}

#[test]
fn on_our_own_captures() {
    let home = Home::new();
    for platform in ["bxt", "sklgt2", "kblgt3", "icl"] {
        let file = format!("{platform}.oascope");
        home.output(&format!(
            "record --device sim:{platform} --set AsyncCompute --duration 100ms --unpaced -o {file}"
        ));
        assert_agreement(&home, &file);
    }
}
