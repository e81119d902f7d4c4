//! Counters written as infix formulas over other counters: the Metal and rocprof catalogues, users' own, and rules.

mod parse;
mod resolve;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use parse::FormulaError;
pub use resolve::{Derived, DerivedCounter, Problem, Scope, Unavailable};

use crate::{BUILT_IN, Kind, MetricsError, Unit};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default)]
#[non_exhaustive]
pub struct Formula {
    pub symbol: String,
    /// The symbol serves where this is empty.
    pub name: String,
    pub description: String,
    pub unit: Unit,
    /// Follows from the formula unless given.
    pub kind: Option<Kind>,
    pub groups: Vec<String>,
    pub formula: String,
    /// No source gives this formula: it follows from names and descriptions.
    pub inferred: bool,
    /// Only a step towards other formulas, not listed as a counter.
    pub hidden: bool,
}

impl Formula {
    pub fn new(symbol: &str, formula: &str) -> Formula {
        Formula { symbol: symbol.to_owned(), formula: formula.to_owned(), ..Formula::default() }
    }

    /// Checks the syntax, and gives the counters and families that the formula names.
    pub fn names(&self) -> Result<Vec<String>, FormulaError> {
        Ok(parse::parse(&self.formula)?.names())
    }
}

/// One file of `metrics/derived/`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FormulaSet {
    /// `metal-intel`, `metal-amd` or `rocprof`.
    pub platform: String,
    pub symbol: String,
    pub name: String,
    #[serde(rename = "counter")]
    pub formulas: Vec<Formula>,
}

impl FormulaSet {
    pub fn from_toml(text: &str, file: &str) -> Result<FormulaSet, MetricsError> {
        toml::from_str(text).map_err(|error| MetricsError::BrokenFile {
            file: file.to_owned(),
            line: 1 + text
                .bytes()
                .take(error.span().map_or(0, |span| span.start))
                .filter(|&b| b == b'\n')
                .count(),
            problem: error.message().to_owned(),
        })
    }

    /// In the order of their file names.
    pub fn built_in() -> &'static [FormulaSet] {
        static SETS: LazyLock<Vec<FormulaSet>> = LazyLock::new(|| {
            let files = BUILT_IN.get_dir("derived").into_iter().flat_map(|folder| folder.files());
            let sets = files.map(|file| {
                FormulaSet::from_toml(
                    &String::from_utf8_lossy(file.contents()),
                    &file.path().to_string_lossy(),
                )
            });
            sets.collect::<Result<_, _>>().expect("the tests load every built-in catalogue")
        });
        &SETS
    }
}
