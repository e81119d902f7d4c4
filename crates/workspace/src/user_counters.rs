//! The file of the user's own counters, which the app edits and every command reads.

use std::path::{Path, PathBuf};

use oascope_metrics::{Formula, FormulaSet};
use parking_lot::Mutex;

use crate::error::{Result, WorkspaceError, cannot};
use crate::stored::{read_text, write_bytes};

const VERSION: i64 = 1;

pub struct UserCounters(Mutex<PathBuf>);

impl UserCounters {
    pub fn new(config: &Path) -> Self {
        Self(Mutex::new(config.join("counters.toml")))
    }

    /// Empty where there is no file.
    pub fn read(&self) -> Result<FormulaSet> {
        Ok(read(&self.0.lock())?.0)
    }

    /// Changes the list of counters, and keeps whatever else the file holds.
    pub fn update(&self, change: impl FnOnce(&mut Vec<Formula>)) -> Result<()> {
        let path = self.0.lock();
        let (_, mut table) = read(&path)?;
        let listed = table.remove("counter").map(toml::Value::try_into).transpose();
        let mut counters =
            listed.map_err(|error| cannot("read", &path, error))?.unwrap_or_default();
        change(&mut counters);
        table.insert("version".to_owned(), VERSION.into());
        let unfit = |error| cannot("write", &path, error);
        let listed: Result<Vec<_>, _> = counters.iter().map(brief).collect();
        table.insert("counter".to_owned(), listed.map_err(unfit)?.into());
        write_bytes(&path, toml::to_string(&table).map_err(unfit)?.as_bytes())
    }
}

/// Without the keys that have their defaults, since people read and edit this file.
fn brief(counter: &Formula) -> Result<toml::Table, toml::ser::Error> {
    let defaults = toml::Table::try_from(Formula::default())?;
    let mut table = toml::Table::try_from(counter)?;
    table.retain(|key, value| defaults.get(key) != Some(value));
    Ok(table)
}

fn read(path: &Path) -> Result<(FormulaSet, toml::Table)> {
    let text = if path.exists() { read_text(path)? } else { String::new() };
    let set = FormulaSet::from_toml(&text, &path.display().to_string())?;
    let table: toml::Table = text.parse().map_err(|error| cannot("read", path, error))?;
    match table.get("version").and_then(toml::Value::as_integer) {
        Some(version) if version > VERSION => {
            Err(WorkspaceError::Newer { path: path.to_owned(), version: version as u64 })
        }
        _ => Ok((set, table)),
    }
}
