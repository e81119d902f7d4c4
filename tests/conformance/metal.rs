//! Every derived counter of the three Metal catalogues is built in, with its type, groups and profile.

use oascope_metrics::FormulaSet;
use oascope_testkit::{Home, each, items};
use serde_json::json;

use crate::reference::shared;

struct Specified {
    symbol: String,
    metal_type: String,
    groups: String,
}

/// A spec is one line of words: `SYMBOL counters … name … description … type TYPE [groups …]` for each counter,
/// then perhaps a profile. Gives the counters, and the words of the profile.
fn read_spec(file: &str) -> (Vec<Specified>, String) {
    let text = std::fs::read_to_string(shared(&format!("spec/{file}"))).unwrap();
    let (counters, profile) = text.split_once(" Instruments ").unwrap_or((&text, ""));
    let words: Vec<&str> =
        counters.split_whitespace().skip_while(|&word| word != "DerivedCounters").skip(1).collect();
    let (mut specified, mut rest) = (Vec::new(), &words[..]);
    while let Some(at) = rest
        .windows(2)
        .position(|pair| matches!(pair, ["type", "Count" | "Percentage" | "Rate" | "Ratio"]))
    {
        let after = &rest[at + 2..];
        let next = after
            .iter()
            .position(|&word| word == "counters" || word == "name")
            .map_or(after.len(), |counters| counters - 1);
        let groups = after[..next].get(1..).unwrap_or_default().join(" ");
        specified.push(Specified {
            symbol: rest[0].to_owned(),
            metal_type: rest[at + 1].to_owned(),
            groups,
        });
        rest = &after[next..];
    }
    (specified, profile.to_owned())
}

#[test]
fn every_derived_counter_of_the_specs_is_present() {
    let home = Home::new();
    for (file, platform, symbol, count) in [
        ("metal-intel.txt", "metal-intel", "DerivedCounters", 48),
        ("metal-intel-memory-reads.txt", "metal-intel", "MemoryReads", 41),
        ("metal-amd.txt", "metal-amd", "DerivedCounters", 77),
    ] {
        let (specified, profile) = read_spec(file);
        assert_eq!(specified.len(), count, "{file}");
        let listed =
            each(&home.json(&format!("counters {symbol} --platform {platform}")), "symbol");
        assert_eq!(items(&listed).len(), count);

        let set = FormulaSet::built_in()
            .iter()
            .find(|set| set.platform == platform && set.symbol == symbol)
            .unwrap();
        for wanted in specified {
            assert!(items(&listed).contains(&json!(wanted.symbol)), "{}", wanted.symbol);
            let ours = set.counters().find(|ours| ours.symbol == wanted.symbol).unwrap();
            assert_eq!(ours.metal_type.as_ref(), Some(&wanted.metal_type), "{}", ours.symbol);
            assert!(
                wanted.groups.is_empty() || ours.groups.join(" ") == wanted.groups,
                "{}",
                ours.symbol
            );
            let is_in_profile = profile.split_whitespace().any(|word| word == ours.symbol);
            assert_eq!(
                ours.profile.as_deref(),
                is_in_profile.then_some("Render Basic"),
                "{}",
                ours.symbol
            );
        }
    }
}
