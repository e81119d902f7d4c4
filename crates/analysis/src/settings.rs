//! What a user can change about the rules.

use std::collections::{BTreeMap, BTreeSet};

use oascope_metrics::suggestion;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rulebook::Rulebook;
use crate::{Error, Thresholds};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(rename = "AnalysisSettings")]
pub struct Settings {
    /// Unless given: published for a table of Metal's own inputs, and scaled for all else.
    pub thresholds: Option<Thresholds>,
    /// Values that replace the defaults, by the parameter's name.
    pub parameters: BTreeMap<String, f64>,
}

impl Settings {
    /// Refuses a parameter that no rule has, or a value that none could take.
    pub fn check(&self) -> Result<(), Error> {
        let books = Rulebook::all();
        let known: BTreeSet<&str> =
            books.iter().flat_map(|book| book.parameters.keys()).map(String::as_str).collect();
        for (name, &value) in &self.parameters {
            if !known.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                let suggestion = suggestion(name, known);
                return Err(Error::UnknownParameter { name: name.clone(), suggestion });
            }
            let lower_name = name.to_lowercase();
            let (fits, range) = if lower_name.ends_with("_percent") {
                (value <= 100.0, "from 0 to 100")
            } else if lower_name.starts_with("peak_") {
                (value > 0.0, "above 0")
            } else {
                (true, "from 0 up")
            };
            if !(value.is_finite() && value >= 0.0 && fits) {
                return Err(Error::BadParameter { name: name.clone(), value, range });
            }
        }
        Ok(())
    }

    pub(crate) fn given(&self, name: &str) -> Option<f64> {
        let entry = self.parameters.iter().find(|entry| entry.0.eq_ignore_ascii_case(name));
        entry.map(|entry| *entry.1)
    }
}
