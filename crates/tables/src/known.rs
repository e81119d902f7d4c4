//! What our catalogues know of a column by its name alone.

use std::collections::HashMap;
use std::sync::LazyLock;

use oascope_metrics::{BuiltInCounter, FormulaSet, Kind};

use crate::key::key;
use crate::{Column, Dialect, KnownCounter, Rule};

/// Metal's raw inputs that OA sets also have, scaled to percentages, pixels or bytes.
const RAW_OR_SCALED: &[&str] = &[
    "euactive",
    "eustall",
    "sampler0busy",
    "sampler1busy",
    "sampleswritten",
    "samplesblended",
    "slmbytesread",
    "slmbyteswritten",
    "gtireadthroughput",
    "gtiwritethroughput",
];
/// Every OA set has one of these, and Metal's raw inputs have none.
const SIGNS_OF_OA: &[&str] = &["avggpucorefrequency", "avggpucorefrequencymhz", "gpubusy"];

type Counters = HashMap<String, KnownCounter>;

/// Looks a symbol up among the counters that a table of this dialect may hold.
pub(crate) fn counter(symbol: &str, dialect: Dialect) -> Option<&'static KnownCounter> {
    static AMD: LazyLock<Counters> = LazyLock::new(|| derived(&["metal-amd", "rocprof"]).collect());
    static INTEL: LazyLock<Counters> =
        LazyLock::new(|| derived(&["metal-intel"]).chain(measured()).collect());
    let key = key(symbol);
    if dialect.is_rocprof() {
        return AMD.get(&key);
    }
    let metal_input = || INTEL.get(key.strip_suffix("md")?);
    INTEL.get(&key).or_else(metal_input).or_else(|| AMD.get(&key))
}

fn derived(platforms: &[&str]) -> impl Iterator<Item = (String, KnownCounter)> {
    let sets = FormulaSet::built_in().iter().filter(|set| platforms.contains(&&*set.platform));
    sets.flat_map(FormulaSet::counters).map(|formula| {
        let known = KnownCounter {
            name: formula.name.clone(),
            description: formula.description.clone(),
            group: formula.groups.first().cloned().unwrap_or_default(),
            unit: formula.unit.clone(),
            rule: rule_of(formula.kind.unwrap_or(Kind::Ratio)),
        };
        (key(&formula.symbol), known)
    })
}

fn measured() -> impl Iterator<Item = (String, KnownCounter)> {
    // The self-test's Counter0 to Counter9 have names that any table may use for anything.
    BuiltInCounter::all().filter(|counter| !counter.symbol.starts_with("Counter")).map(|counter| {
        let known = KnownCounter {
            name: counter.name.to_owned(),
            description: counter.description.to_owned(),
            group: counter.group.to_owned(),
            unit: counter.unit,
            rule: rule_of(counter.kind),
        };
        (key(counter.symbol), known)
    })
}

fn rule_of(kind: Kind) -> Rule {
    if kind == Kind::Ratio { Rule::TimeWeightedMean } else { Rule::Sum }
}

/// If the table holds Metal's raw counts under names that OA also uses, marks them as counts and gives their symbols.
pub(crate) fn claim_raw_metal_inputs(columns: &mut [Column], dialect: Dialect) -> Vec<String> {
    let among = |keys: &[&str], column: &Column| keys.contains(&&*key(&column.symbol));
    let has = |keys: &[&str]| columns.iter().any(|column| among(keys, column));
    let has_eu_count = has(&["eucorecount"]);
    let may_be_metals = dialect == Dialect::Plain && !has(SIGNS_OF_OA);
    let looks_raw = |column: &&mut Column| {
        let is_whole = || !column.values.iter().any(|value| value.fract().abs() > 0.0);
        column.unit.is_none() && (has_eu_count || (may_be_metals && is_whole()))
    };
    let shared: Vec<_> = columns.iter_mut().filter(|column| among(RAW_OR_SCALED, column)).collect();
    if !shared.iter().all(looks_raw) {
        return Vec::new();
    }
    let claim = |column: &mut Column| {
        (column.rule, column.known) = (Rule::Sum, None);
        column.symbol.clone()
    };
    shared.into_iter().map(claim).collect()
}
