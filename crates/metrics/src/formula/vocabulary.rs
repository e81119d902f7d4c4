use std::collections::BTreeMap;

use crate::Kind;

/// What formulas can name.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The measured counters. Their positions are the inputs of [`Derived::program`].
    pub counters: Vec<(String, Kind)>,
    /// Device variables and constants, named with or without `$`. NaN is one that exists but is unknown.
    pub variables: BTreeMap<String, f64>,
}
