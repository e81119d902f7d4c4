//! The file of the user's own counters, which the app edits and every command reads.

use std::path::{Path, PathBuf};

use oascope_metrics::{Formula, FormulaSet};

use crate::counters_text;
use crate::error::{Result, WorkspaceError, cannot};
use crate::stored::{lock_beside, read_text, write_bytes};

const VERSION: i64 = 1;

pub struct UserCounters(PathBuf);

impl UserCounters {
    pub fn new(config: &Path) -> Self {
        Self(config.join("counters.toml"))
    }

    /// Empty where there is no file.
    pub fn read(&self) -> Result<FormulaSet> {
        self.parse(&self.text()?)
    }

    /// Adds a counter, or puts it in the place of the one that it `replaces`. Formulas follow a change of its symbol.
    ///
    /// `seen` is the replaced counter as the author last saw it, where that is known.
    pub fn save(
        &self,
        new: &Formula,
        replaces: Option<&str>,
        seen: Option<&Formula>,
    ) -> Result<()> {
        self.update(|text, saved| {
            let old = saved.counters().find(|it| Some(it.symbol.as_str()) == replaces);
            let clashes = |other: &&Formula| {
                Some(*other) != old && other.symbol.eq_ignore_ascii_case(&new.symbol)
            };
            if let Some(other) = saved.formulas.iter().find(clashes) {
                return Err(format!("it already has a counter called {}", other.symbol));
            }
            match old {
                Some(old) if seen.is_some_and(|seen| seen != old) => Err(format!(
                    "{} was changed elsewhere meanwhile; choose it from the list again, or save yours as a new counter",
                    old.symbol
                )),
                Some(old) => counters_text::replace(text, old, new),
                None => counters_text::add(text, new),
            }
        })
    }

    /// Unless `forced`, refuses to remove a counter that another uses.
    pub fn remove(&self, symbol: &str, forced: bool) -> Result<()> {
        self.update(|text, saved| match users_of(saved, symbol).first() {
            Some(user) if !forced => {
                Err(format!("{user} uses {symbol}; change or delete it first"))
            }
            _ => counters_text::remove(text, symbol),
        })
    }

    fn update(&self, edit: impl FnOnce(&str, &FormulaSet) -> Result<String, String>) -> Result<()> {
        let _lock = lock_beside(&self.0)?;
        let text = self.text()?;
        let edited =
            edit(&text, &self.parse(&text)?).map_err(|it| cannot("change", &self.0, it))?;
        // What could not be read back must not replace a good file.
        self.parse(&edited)?;
        write_bytes(&self.0, edited.as_bytes())
    }

    fn text(&self) -> Result<String> {
        if self.0.exists() { read_text(&self.0) } else { Ok(format!("version = {VERSION}\n")) }
    }

    fn parse(&self, text: &str) -> Result<FormulaSet> {
        let path = &self.0;
        let set = FormulaSet::from_toml(text, &path.display().to_string())?;
        let table: toml::Table = text.parse().map_err(|error| cannot("read", path, error))?;
        match table.get("version").and_then(toml::Value::as_integer) {
            Some(version) if version > VERSION => {
                Err(WorkspaceError::Newer { path: path.to_owned(), version: version as u64 })
            }
            _ => Ok(set),
        }
    }
}

/// The symbols of the other formulas that name `symbol`.
pub fn users_of(set: &FormulaSet, symbol: &str) -> Vec<String> {
    let uses = |formula: &&Formula| {
        let names = formula.names().unwrap_or_default();
        formula.symbol != symbol && names.iter().any(|name| name.eq_ignore_ascii_case(symbol))
    };
    set.formulas.iter().filter(uses).map(|formula| formula.symbol.clone()).collect()
}
