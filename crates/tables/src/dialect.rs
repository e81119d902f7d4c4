//! The descriptions of other tools' tables, from `metrics/tables/dialects.toml`.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use crate::key::{Pattern, key};
use crate::records::Record;
use crate::{Rule, TableError};

pub(crate) static BOOK: LazyLock<Book> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../metrics/tables/dialects.toml"))
        .expect("the built-in dialects are valid")
});

#[derive(Deserialize)]
pub(crate) struct Book {
    #[serde(rename = "dialect")]
    pub dialects: Vec<Dialect>,
    columns: HashMap<String, Vec<Entry>>,
    pub metal: HashMap<String, Vec<String>>,
    pub units: HashMap<String, Vec<String>>,
    pub summaries: HashMap<Function, Vec<String>>,
}

/// One tool's way to write a table. `metrics/tables/README.md` explains the fields.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dialect {
    pub name: String,
    headers: Vec<Vec<String>>,
    unless: Vec<String>,
    pub(crate) marks: Vec<String>,
    what: String,
    advice: String,
    columns: Vec<String>,
    pub(crate) catalogues: Vec<String>,
    pub(crate) signs: Vec<Pattern>,
    pub(crate) constants: BTreeMap<String, f64>,
    pub(crate) is_log: bool,
    pub(crate) has_gpu_clock: bool,
    pub(crate) no_kernel: Vec<Pattern>,
    pub(crate) left_out: Vec<Pattern>,
}

/// What holds for the columns of some names.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Entry {
    pub names: Vec<Pattern>,
    pub role: Option<Role>,
    pub unit: Option<String>,
    pub rule: Option<Rule>,
    pub otherwise: Option<Rule>,
    pub is_doubtful: bool,
    pub is_hidden: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Start,
    End,
    Duration,
    Measured,
    Calls,
    Fault,
    Stream,
    Name,
    Device,
    Tile,
    Call,
    Process,
    Counter,
    CounterValue,
    Simulated,
    Detail,
}

/// What a row that sums up others holds of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Function {
    Total,
    Sum,
    Mean,
    Least,
    Greatest,
    Count,
    Unchecked,
}

impl Role {
    pub const CLOCKS: [Role; 4] = [Role::Start, Role::End, Role::Duration, Role::Measured];

    /// Whether its column is listed among the counters too.
    pub fn has_values(self) -> bool {
        Role::CLOCKS.contains(&self) || matches!(self, Role::Calls | Role::Fault | Role::Stream)
    }
}

impl Dialect {
    pub(crate) fn readable(name: &str) -> &'static Dialect {
        let found = BOOK.dialects.iter().find(|one| one.name == name && !one.is_refused());
        found.expect("a built-in dialect")
    }

    pub fn is_rocprof(&self) -> bool {
        self.name.starts_with("rocprof")
    }

    pub fn is_ours(&self) -> bool {
        self.name == "oascope"
    }

    pub fn is_plain(&self) -> bool {
        self.name == "plain"
    }

    pub(crate) fn is_refused(&self) -> bool {
        self.columns.is_empty()
    }

    pub(crate) fn refusal(&'static self) -> TableError {
        TableError::Refused { what: &self.what, advice: &self.advice }
    }

    /// `keys` are those of a row's cells.
    pub(crate) fn has_header(&self, keys: &[String]) -> bool {
        let has = |name: &String| keys.contains(&key(name));
        self.headers.iter().any(|names| names.iter().all(has)) && !self.unless.iter().any(has)
    }

    /// The title of one of a log's tables, in lower case.
    pub(crate) fn banner(&self, record: &Record) -> Option<String> {
        let cell = record.cells().find(|cell| !cell.is_empty())?.trim_start_matches('\'');
        let title = (self.is_log && cell.starts_with("==")).then(|| cell.to_lowercase())?;
        self.marks.iter().any(|mark| title.starts_with(&mark.to_lowercase())).then_some(title)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &'static Entry> {
        self.columns.iter().flat_map(|list| &BOOK.columns[list])
    }
}
