//! Why a formula cannot be computed.

use serde::Serialize;

use crate::{Formula, FormulaError};

#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error, ts_rs::TS)]
#[error("{message}")]
#[ts(rename = "UnavailableFormula")]
pub struct Unavailable {
    pub symbol: String,
    pub formula: String,
    pub problem: Problem,
    /// The first fault, at its place in the formula.
    pub error: FormulaError,
    /// Every input that it lacks.
    pub missing: Vec<String>,
    /// The whole story, for the user.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "FormulaProblem")]
pub enum Problem {
    Syntax,
    Cycle,
    MissingInputs,
}

#[derive(Clone)]
pub(super) struct Missing {
    name: String,
    /// What else it could have been computed from.
    sources: Vec<String>,
}

impl Missing {
    pub fn named(name: &str) -> Missing {
        Missing { name: name.to_owned(), sources: Vec::new() }
    }
}

#[derive(Clone)]
pub(super) struct Fault {
    pub problem: Problem,
    pub error: FormulaError,
    pub missing: Vec<Missing>,
}

impl Fault {
    pub fn syntax(error: FormulaError) -> Fault {
        Fault { problem: Problem::Syntax, error, missing: Vec::new() }
    }

    /// The first fault, with the missing inputs of all.
    pub fn join(faults: impl IntoIterator<Item = Fault>) -> Option<Fault> {
        faults.into_iter().reduce(|mut joined, next| {
            for missing in next.missing {
                if joined.missing.iter().all(|known| known.name != missing.name) {
                    joined.missing.push(missing);
                }
            }
            joined
        })
    }

    /// Where the formula that stands in for `input` fails, it is `input` that the user lacks.
    pub fn into_lack_of(self, input: &str) -> Fault {
        if self.problem != Problem::MissingInputs {
            return self;
        }
        let mut sources = Vec::new();
        for missing in self.missing {
            sources.extend(if missing.sources.is_empty() {
                vec![missing.name]
            } else {
                missing.sources
            });
        }
        sources.retain(|source| source != input);
        Fault { missing: vec![Missing { name: input.to_owned(), sources }], ..self }
    }

    pub fn needs(&self, symbol: &str) -> String {
        let describe = |missing: &Missing| match &missing.sources[..] {
            [] => missing.name.clone(),
            sources => format!("{} (or its sources: {})", missing.name, sources.join(", ")),
        };
        let names: Vec<String> = self.missing.iter().map(describe).collect();
        format!("{symbol} needs {}, which this capture lacks", names.join(", "))
    }

    pub fn of(self, formula: &Formula) -> Unavailable {
        let Formula { symbol, formula: text, built_in, .. } = formula;
        // A place in the formula helps only someone who wrote it.
        let message = if *built_in && self.problem == Problem::MissingInputs {
            self.needs(symbol)
        } else {
            format!("{symbol} cannot be computed: in \"{text}\", {}", self.error)
        };
        Unavailable {
            symbol: symbol.clone(),
            formula: text.clone(),
            problem: self.problem,
            error: self.error,
            missing: self.missing.into_iter().map(|missing| missing.name).collect(),
            message,
        }
    }
}
