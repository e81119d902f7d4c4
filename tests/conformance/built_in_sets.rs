//! The built-in sets are the published ones, in our own words.

use std::fs;
use std::path::{Path, PathBuf};

use oascope_metrics::{Catalog, Counter, Expr, MetricSet, Platform, Value};
use oascope_testkit::{Home, items};

use crate::reference::{files, shared};

/// A file's sets as they stand, with nothing added from the built-in ones.
fn published(file: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<MetricSet> {
    let platform = Platform::named(&file.file_stem().unwrap().to_str().unwrap()[3..]).unwrap();
    let text = fs::read_to_string(file).unwrap();
    let elements = text.split_inclusive("</set>").filter_map(|it| Some(&it[it.find("<set ")?..]));
    let has_wanted_symbol = |element: &&str| {
        is_wanted(element.split("symbol_name=\"").nth(1).unwrap().split('"').next().unwrap())
    };
    let parse = |element| MetricSet::from_xml(platform, element, "upstream").unwrap();
    elements.filter(has_wanted_symbol).map(parse).collect()
}

/// All that is a fact about a counter, however it is spelled.
fn facts(counter: &Counter) -> impl PartialEq + std::fmt::Debug {
    let implied = counter.unit.is_percent().then_some(Expr::Const(Value::Int(100)));
    (
        (&counter.symbol, counter.name.trim(), &counter.group, &counter.unit, counter.whole),
        (&counter.expression, counter.maximum.clone().or(implied), counter.watermarks),
        counter.availability.as_ref().map(|rule| &rule.expression),
    )
}

/// Gives the number of counters that only the built-in set has.
fn assert_built_in(theirs: &MetricSet) -> usize {
    let ours = Catalog::built_in().load(theirs.platform, &theirs.symbol).unwrap();
    let place = format!("{} of {}", theirs.symbol, theirs.platform.name);
    let identity = |set: &MetricSet| (set.name.clone(), set.guid.clone(), set.format);
    assert_eq!(identity(&ours), identity(theirs), "{place}");
    assert_eq!(ours.registers(None).unwrap(), theirs.registers(None).unwrap(), "{place}");
    let shared = ours.counters.iter().filter(|own| theirs.counter(&own.symbol).is_some());
    assert_eq!(shared.clone().count(), theirs.counters.len(), "{place}");
    for (own, counter) in shared.zip(&theirs.counters) {
        assert_eq!(facts(own), facts(counter), "{place}");
        assert_ne!(own.description, counter.description, "{place}");
    }
    ours.counters.len() - theirs.counters.len()
}

/// The numbers of sets that were compared, and of counters that the files lack.
fn compare(files: &[PathBuf], is_wanted: impl Fn(&str) -> bool) -> (usize, usize) {
    let sets: Vec<_> = files.iter().flat_map(|file| published(file, &is_wanted)).collect();
    (sets.len(), sets.iter().map(assert_built_in).sum())
}

fn files_of(folder: &str, platforms: &str) -> Vec<PathBuf> {
    platforms.split(' ').map(|name| shared(&format!("{folder}/oa-{name}.xml"))).collect()
}

#[test]
fn all_of_igts_xe2_and_xe3_sets_are_built_in() {
    assert_eq!(compare(&files_of("upstream/igt-xe", "lnl bmg ptl"), |_| true), (42, 0));
}

#[test]
fn all_of_the_specified_sets_are_built_in() {
    assert_eq!(compare(&files(&shared("spec/async-compute"), "xml"), |_| true), (9, 0));
    assert_eq!(compare(&files_of("spec", "ptl"), |_| true), (10, 35));
}

#[test]
fn the_basic_sets_from_tiger_lake_to_arrow_lake_are_mesas() {
    let platforms = "tglgt1 tglgt2 rkl dg1 adl acmgt1 acmgt2 acmgt3 mtlgt2 mtlgt3 arlgt1 arlgt2";
    let basic = ["RenderBasic", "ComputeBasic", "GpuBusyness", "TestOa"];
    let files = files_of("upstream/mesa-25.0.7", platforms);
    assert_eq!(compare(&files, |symbol| basic.contains(&symbol)), (48, 0));
}

#[test]
fn installing_mesas_files_takes_no_set_or_counter_away() {
    let home = Home::new();
    let listing = || {
        let mut listed = Vec::new();
        for set in items(&home.json("sets --platform bmg")) {
            let counters = home.json(&format!("counters {} --platform bmg", set["symbol"]));
            let line = |it: &serde_json::Value| format!("{set} {}", it["symbol"]);
            listed.extend(items(&counters).iter().map(line));
        }
        listed.sort();
        listed
    };
    let before = listing();
    home.output(&format!("metrics install --from {:?}", shared("upstream/mesa-25.0.7/oa-bmg.xml")));
    assert_eq!(listing(), before);
}
