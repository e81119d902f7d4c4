//! Intel's published sets all work.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use oascope_metrics::{Catalog, Evaluator, MAX_SLOTS, Platform, Value, Wiring};
use oascope_testkit::{Home, items};

use crate::fast_path::{self, device};
use crate::reference::{files, shared};

/// Evaluates every counter of a file on every path, and gives the numbers of its sets and counters.
fn evaluate_all(file: &Path) -> (usize, usize) {
    let platform = Platform::named(&file.file_stem().unwrap().to_str().unwrap()[3..]).unwrap();
    let device = device(platform);
    // A second of ticks, then counts that all differ.
    let deltas: Vec<u64> = (0..MAX_SLOTS as u64).map(|slot| 19_200_000 + slot * 7919).collect();
    let mut sets = Catalog::with_paths(&[file.to_owned()]).unwrap().load_all(platform).unwrap();
    let text = fs::read_to_string(file).unwrap();
    // The built-in sets follow those of the file.
    sets.truncate(text.matches("<set ").count());
    for set in &sets {
        fast_path::check(set);
        let values = Evaluator::new(set, &device).unwrap().evaluate(&deltas);
        assert_eq!(values.len(), set.counters.len());
        for (counter, value) in set.counters.iter().zip(values) {
            let place = format!("{} of {} in {}", counter.symbol, set.symbol, file.display());
            match value {
                _ if counter.symbol == "GpuTime" => {
                    assert_eq!(value, Value::Int(1_000_000_000), "{place}")
                }
                Value::Int(_) => assert!(counter.whole, "{place}"),
                Value::Float(_) => assert!(!counter.whole, "{place}"),
                Value::Unknown => panic!("{place} is unknown"),
            }
        }
    }
    (sets.len(), sets.iter().map(|set| set.counters.len()).sum())
}

#[test]
fn every_set_of_mesa_and_panther_lake_evaluates() {
    let mut all = files(&shared("upstream/mesa-25.0.7"), "xml");
    all.push(shared("spec/oa-ptl.xml"));
    let (sets, counters): (Vec<_>, Vec<_>) = all.iter().map(|file| evaluate_all(file)).unzip();
    // The built-in sets add 23 counters to those of lnl and of bmg, and 35 to those of ptl.
    let expected: (usize, usize, usize) = (29, 3161, 36_353 + 23 + 23 + 35);
    assert_eq!((all.len(), sets.iter().sum(), counters.iter().sum()), expected);
}

#[test]
fn every_set_of_igt_evaluates() {
    let all = files(&shared("upstream/igt-xe"), "xml");
    assert_eq!(all.iter().map(|file| evaluate_all(file).0).collect::<Vec<_>>(), [14, 14, 14, 2, 2]);
}

#[test]
fn mesas_files_install() {
    let home = Home::new();
    let installed =
        home.json(&format!("metrics install --from {:?}", shared("upstream/mesa-25.0.7")));
    assert_eq!(items(&installed["platforms"]).len(), 28);
    assert_eq!(installed["sets"], 3151);
    assert_eq!(items(&home.json("sets --platform acmgt3")).len(), 1043);
}

#[test]
fn every_published_file_passes_the_check() {
    let folders = ["upstream/mesa-25.0.7", "upstream/igt-xe"];
    let all = folders.into_iter().flat_map(|folder| files(&shared(folder), "xml"));
    let (home, mut unread_events) = (Home::new(), Vec::new());
    for file in all.chain([shared("spec/oa-ptl.xml")]) {
        let checked = home.json(&format!("metrics check {file:?}"));
        let messages = items(&checked["findings"]).iter().map(|it| it["message"].as_str().unwrap());
        let (unread, rest): (Vec<_>, Vec<_>) =
            messages.partition(|it| it.contains("no counter reads"));
        assert!(rest.iter().all(|message| message.contains("known to be wrong")), "{rest:?}");
        unread_events.extend(Some(unread.len()).filter(|count| *count > 0));
    }
    // One for each counter that IGT has and these files lack.
    assert_eq!(unread_events, [23, 23, 35]);
}

/// If a write were tied to the wrong slot, a counter would have different events in different sets.
#[test]
fn a_counter_has_one_event_in_every_set_of_its_platform() {
    for name in ["lnl", "bmg", "ptl"] {
        let catalog = Catalog::with_paths(&[shared("upstream/igt-xe")]).unwrap();
        let mut seen = HashMap::new();
        for set in catalog.load_all(Platform::named(name).unwrap()).unwrap() {
            let writes = set.registers(None).unwrap();
            let wiring = Wiring::new(&set, &writes);
            assert!((0..writes.len()).all(|write| wiring.counters_of_write(write).count() > 0));
            for (at, counter) in set.counters.iter().enumerate().filter(|_| !set.format.is_media())
            {
                let slots = wiring.slots_of_counter(at).iter();
                let events: Vec<_> =
                    slots.map(|slot| wiring.event(*slot).unwrap().clone()).collect();
                let first = seen.entry(counter.symbol.clone()).or_insert(events.clone());
                assert_eq!(*first, events, "{} in {} on {name}", counter.symbol, set.symbol);
            }
        }
        assert!(seen.len() > 250);
    }
}
