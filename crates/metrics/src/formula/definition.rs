use serde::{Deserialize, Serialize};

use super::parse::{self, FormulaError};
use crate::{Kind, Unit};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default)]
pub struct Formula {
    pub symbol: String,
    /// The symbol serves where this is empty.
    pub name: String,
    pub description: String,
    pub unit: Unit,
    /// Follows from the formula unless given.
    pub kind: Option<Kind>,
    /// Metal's own class for the counter: `Count`, `Percentage`, `Rate` or `Ratio`.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub metal_type: Option<String>,
    /// The profile of Metal's that shows the counter.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub profile: Option<String>,
    pub groups: Vec<String>,
    pub formula: String,
    /// No source gives this formula: it follows from names and descriptions.
    pub inferred: bool,
    /// Only a step towards other formulas, not listed as a counter.
    pub hidden: bool,
    /// It stands in for a measured counter of its name, so where it fails, that counter is what is missing.
    #[serde(skip)]
    pub(super) is_input: bool,
    /// It comes with oascope, so a name that it lacks is no typing error, and no near names are sought.
    #[serde(skip)]
    pub built_in: bool,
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
