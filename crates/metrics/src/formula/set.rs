//! Files of formulas: the built-in catalogues, and users' own.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;

use crate::built_in::BUILT_IN;
use crate::{Formula, MetricsError, Vocabulary};

/// One file of `metrics/derived/`, or a user's file of the same form.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct FormulaSet {
    /// `metal-intel`, `metal-amd` or `rocprof`.
    pub platform: String,
    pub symbol: String,
    pub name: String,
    /// The counters, then the hidden formulas that they rest on.
    #[serde(rename = "counter")]
    pub formulas: Vec<Formula>,
    vendor: String,
    /// Formulas that supply an input from another profiler's counters.
    inputs: BTreeMap<String, String>,
    inputs_inferred: bool,
    /// Parts that several formulas share.
    steps: BTreeMap<String, String>,
}

impl FormulaSet {
    pub fn from_toml(text: &str, file: &str) -> Result<FormulaSet, MetricsError> {
        let mut set: FormulaSet = toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            MetricsError::BrokenFile {
                file: file.to_owned(),
                line: 1 + before.filter(|&byte| byte == b'\n').count(),
                problem: error.message().to_owned(),
            }
        })?;
        let hidden = |(symbol, text): (&String, &String)| Formula {
            hidden: true,
            ..Formula::new(symbol, text)
        };
        let as_input =
            |formula| Formula { is_input: true, inferred: set.inputs_inferred, ..formula };
        set.formulas.extend(set.inputs.iter().map(hidden).map(as_input));
        set.formulas.extend(set.steps.iter().map(hidden));
        Ok(set)
    }

    /// In the order of their file names.
    pub fn built_in() -> &'static [FormulaSet] {
        static SETS: LazyLock<Vec<FormulaSet>> = LazyLock::new(|| {
            let files = BUILT_IN.get_dir("derived").into_iter().flat_map(|folder| folder.files());
            let load = |file: &include_dir::File| {
                let text = String::from_utf8_lossy(file.contents());
                let mut set = FormulaSet::from_toml(&text, &file.path().to_string_lossy())?;
                set.formulas.iter_mut().for_each(|formula| formula.built_in = true);
                Ok::<_, MetricsError>(set)
            };
            files
                .map(load)
                .collect::<Result<_, _>>()
                .expect("the tests load every built-in catalogue")
        });
        &SETS
    }

    /// The built-in formulas to resolve against `vocabulary`, after the user's own.
    ///
    /// Intel's and AMD's catalogues share some symbols, so a vendor's are left out where only the other's counters
    /// were measured, and the set that names most of the measured counters comes first.
    pub fn built_in_for(vocabulary: &Vocabulary) -> Vec<Formula> {
        let measured: HashSet<String> =
            vocabulary.counters.iter().map(|counter| family(&counter.0)).collect();
        let sets = FormulaSet::built_in();
        let known_to = |vendor: &str| -> HashSet<String> {
            let formulas =
                sets.iter().filter(|set| set.vendor == vendor).flat_map(|set| &set.formulas);
            formulas.flat_map(mentions).filter(|name| measured.contains(name)).collect()
        };
        let (intel, amd) = (known_to("intel"), known_to("amd"));
        let left_out = match (intel.is_subset(&amd), amd.is_subset(&intel)) {
            (true, false) => "intel",
            (false, true) => "amd",
            _ => "",
        };
        let mut chosen: Vec<&FormulaSet> =
            sets.iter().filter(|set| set.vendor != left_out).collect();
        chosen.sort_by_cached_key(|set| {
            let named: HashSet<String> = set.counters().flat_map(mentions).collect();
            std::cmp::Reverse(named.intersection(&measured).count())
        });
        chosen.into_iter().flat_map(|set| &set.formulas).cloned().collect()
    }

    /// The formulas that are listed as counters.
    pub fn counters(&self) -> impl Iterator<Item = &Formula> {
        self.formulas.iter().filter(|formula| !formula.hidden)
    }
}

/// A formula's own symbol and those that it names, as families.
fn mentions(formula: &Formula) -> Vec<String> {
    formula
        .names()
        .unwrap_or_default()
        .iter()
        .chain([&formula.symbol])
        .map(|name| family(name))
        .collect()
}

/// A symbol without its letter case or instance number.
fn family(symbol: &str) -> String {
    symbol.split('[').next().unwrap_or(symbol).to_lowercase()
}
