//! Every built-in formula against a value worked out on paper.

mod built_in;
mod fast_path;
mod metal_amd;
mod metal_intel;
mod rocprof;

use std::collections::BTreeSet;

use oascope_metrics::{Derived, DerivedCounter, FormulaSet, Kind, Value, Vocabulary};

/// The built-in formulas over one row of values.
pub struct Sheet {
    derived: Derived,
    values: Vec<Value>,
}

/// Reads `A=1 B=2`.
pub fn pairs(text: &str) -> Vec<(String, f64)> {
    let pair = |word: &str| {
        word.split_once('=').map(|(name, value)| (name.to_owned(), value.parse().unwrap()))
    };
    text.split_whitespace().map(|word| pair(word).unwrap()).collect()
}

impl Sheet {
    /// A name with `$` is a device constant. Of two values for a name, the later counts.
    pub fn new(inputs: &str) -> Sheet {
        let inputs: std::collections::BTreeMap<String, f64> = pairs(inputs).into_iter().collect();
        let (constants, counters): (Vec<_>, Vec<_>) =
            inputs.into_iter().partition(|(name, _)| name.starts_with('$'));
        let vocabulary = Vocabulary {
            counters: counters.iter().map(|(name, _)| (name.clone(), Kind::Count)).collect(),
            variables: constants
                .into_iter()
                .map(|(name, value)| (name[1..].to_owned(), value))
                .collect(),
        };
        let derived = Derived::resolve(&FormulaSet::built_in_for(&vocabulary), &vocabulary);
        let measured: Vec<Value> = counters.iter().map(|(_, value)| Value::float(*value)).collect();
        Sheet { values: derived.evaluate(&measured), derived }
    }

    pub fn counter(&self, symbol: &str) -> &DerivedCounter {
        &self.derived.counters[self.position(symbol)]
    }

    fn position(&self, symbol: &str) -> usize {
        self.derived.position(symbol).unwrap_or_else(|| panic!("{}", self.reason(symbol)))
    }

    pub fn reason(&self, symbol: &str) -> String {
        let unavailable = self.derived.unavailable.iter().find(|entry| entry.symbol == symbol);
        unavailable.map_or(format!("{symbol} is not among the unavailable"), ToString::to_string)
    }

    /// `NaN` expects an unknown value.
    #[track_caller]
    pub fn gives(&self, expected: &str) {
        for (symbol, wanted) in pairs(expected) {
            let found = self.values[self.position(&symbol)].or_nan();
            let agrees = (found - wanted).abs() <= 1e-12 * wanted.abs()
                || (found.is_nan() && wanted.is_nan());
            assert!(agrees, "{symbol} is {found}, not {wanted}");
        }
    }
}

pub fn set(platform: &str, symbol: &str) -> &'static FormulaSet {
    FormulaSet::built_in()
        .iter()
        .find(|set| set.platform == platform && set.symbol == symbol)
        .unwrap()
}

#[track_caller]
pub fn assert_covers(expected: &str, set: &FormulaSet, count: usize) {
    let tested: BTreeSet<String> = pairs(expected).into_iter().map(|(symbol, _)| symbol).collect();
    assert_eq!(tested, set.counters().map(|formula| formula.symbol.clone()).collect());
    assert_eq!(tested.len(), count);
}

#[test]
fn every_formula_parses_and_every_counter_is_described() {
    for set in FormulaSet::built_in() {
        for formula in &set.formulas {
            formula.names().unwrap_or_else(|error| panic!("{}: {error}", formula.symbol));
        }
        for counter in set.counters() {
            assert!(
                counter.description.ends_with('.') && !counter.groups.is_empty(),
                "{}",
                counter.symbol
            );
        }
    }
}

#[test]
fn one_vendors_counters_do_not_bring_in_the_others_formulas() {
    let intel = Sheet::new("GpuTime=1 GpuBusy=50 GpuCoreClocks=10");
    assert!(intel.derived.position("GPUStall").is_none());
    assert!(intel.reason("VerticesSubmitted").contains("IA_VERTEX"));
    let amd = Sheet::new("GpuTime=1 GPUBusy=40 TCC_HIT[0]=1");
    amd.gives("GPUStall=60");
    assert!(amd.reason("VerticesSubmitted").contains("AMDStat_IAVertices"));
}
