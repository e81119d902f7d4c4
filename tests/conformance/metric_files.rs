//! Intel's published sets all work, and the built-in ones are the specified ones.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use oascope_metrics::{Catalog, Evaluator, MAX_SLOTS, Platform, Value};
use oascope_testkit::{Home, items};

use crate::fast_path::{self, device};
use crate::reference::{checkout, files, shared};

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
    assert_eq!((all.len(), sets.iter().sum(), counters.iter().sum()), (29, 3161usize, 36_353usize));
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

type Element = (usize, String, BTreeMap<String, String>);

/// Each element's depth, name and attributes, read by a parser that the product does not use.
fn elements(file: &Path) -> Vec<Element> {
    let text = fs::read_to_string(file).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let element = |node: roxmltree::Node| {
        let attributes = node.attributes().map(|pair| (pair.name().into(), pair.value().into()));
        (node.ancestors().count(), node.tag_name().name().into(), attributes.collect())
    };
    document.descendants().filter(|node| node.is_element()).map(element).collect()
}

#[test]
fn the_built_in_sets_differ_from_the_specified_ones_in_their_descriptions_alone() {
    let mut specified = files(&shared("spec/async-compute"), "xml");
    specified.push(shared("spec/oa-ptl.xml"));
    assert_eq!((files(&checkout("metrics"), "xml").len(), specified.len()), (10, 10));
    for file in specified {
        let (ours, theirs) =
            (elements(&checkout("metrics").join(file.file_name().unwrap())), elements(&file));
        assert_eq!(ours.len(), theirs.len(), "{}", file.display());
        for (mut ours, mut theirs) in ours.into_iter().zip(theirs) {
            let descriptions = (ours.2.remove("description"), theirs.2.remove("description"));
            assert_eq!(ours, theirs, "{}", file.display());
            if ours.1 == "counter" {
                assert_ne!(descriptions.0, descriptions.1, "{ours:?}");
                assert!(descriptions.0.is_some_and(|own| !own.is_empty()), "{ours:?}");
            }
        }
    }
}
