//! The file of the user's own counters, which the app edits and every command reads.

use std::io::Write;
use std::path::{Path, PathBuf};

use oascope_metrics::{Formula, FormulaSet};
use parking_lot::Mutex;

use crate::error::{ApiError, OnFile, Result};
use crate::stored::{read_text, replace_file};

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
        let listed = table.remove("counter").map(toml::Value::try_into).transpose()?;
        let mut counters = listed.unwrap_or_default();
        change(&mut counters);
        table.insert("version".to_owned(), VERSION.into());
        table.insert(
            "counter".to_owned(),
            counters.iter().map(brief).collect::<Result<Vec<_>>>()?.into(),
        );
        let text = toml::to_string(&table)?;
        replace_file(&path, |file| file.write_all(text.as_bytes()).on_file("write", &path))
    }
}

/// Without the keys that have their defaults, since people read and edit this file.
fn brief(counter: &Formula) -> Result<toml::Table> {
    let defaults = toml::Table::try_from(Formula::default())?;
    let mut table = toml::Table::try_from(counter)?;
    table.retain(|key, value| defaults.get(key) != Some(value));
    Ok(table)
}

fn read(path: &Path) -> Result<(FormulaSet, toml::Table)> {
    let text = if path.exists() { read_text(path)? } else { String::new() };
    let set = FormulaSet::from_toml(&text, &path.display().to_string())?;
    let table: toml::Table = text.parse()?;
    match table.get("version").and_then(toml::Value::as_integer) {
        Some(version) if version > VERSION => Err(ApiError::failed(format!(
            "{} is of version {version}, from a newer oascope; update this one",
            path.display()
        ))),
        _ => Ok((set, table)),
    }
}
