//! The built-in sets are whole, and keep their counters beside older files.

use std::collections::{BTreeSet, HashMap};

use oascope_metrics::{BuiltInCounter, Catalog, MetricSet, Platform};

#[test]
fn every_set_and_counter_is_described_and_every_description_is_used() {
    let catalog = Catalog::built_in();
    let known: HashMap<_, _> = BuiltInCounter::all().map(|it| (it.symbol, it)).collect();
    let (mut sets, mut used) = (0, BTreeSet::new());
    for platform in catalog.platforms() {
        for set in catalog.load_all(platform).unwrap() {
            sets += 1;
            assert!(set.description.ends_with('.'), "{} of {}", set.symbol, platform.name);
            assert!(catalog.sets(platform).unwrap().contains(&set.header()));
            for counter in &set.counters {
                let known = &known[counter.symbol.as_str()];
                assert!(counter.description.ends_with('.'), "{}", counter.symbol);
                assert_eq!((&counter.unit, counter.kind), (&known.unit, known.kind), "{known:?}");
                used.insert(known.symbol);
            }
        }
    }
    assert_eq!((catalog.platforms().len(), sets, used.len()), (26, 133, known.len()));
}

#[test]
fn a_file_with_fewer_counters_for_the_same_registers_takes_none_away() {
    let bmg = Platform::named("bmg").unwrap();
    let built_in = Catalog::built_in().load(bmg, "RenderBasic").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let load = |xml: String| {
        let file = folder.path().join("oa-bmg.xml");
        std::fs::write(&file, format!("<metrics>{xml}</metrics>")).unwrap();
        Catalog::with_paths(&[file]).unwrap().load(bmg, "RenderBasic").unwrap()
    };
    let lost = "GPU_MEMORY_REQUEST_QUEUE_FULL";
    let older: String = built_in.xml.lines().filter(|line| !line.contains(lost)).collect();

    let completed = load(older.replace("GPU Busy", "Theirs"));
    assert_eq!(completed.counters.len(), built_in.counters.len());
    assert_eq!(completed.counter(lost), built_in.counter(lost));
    assert_eq!(completed.counter("GPU_BUSY").unwrap().name, "Theirs");
    assert_eq!(MetricSet::from_xml(bmg, &completed.xml, "a capture").unwrap(), *completed);

    let reprogrammed = load(older.replacen("value=\"0x0", "value=\"0x1", 1));
    assert_eq!(reprogrammed.counter(lost), None);
}
