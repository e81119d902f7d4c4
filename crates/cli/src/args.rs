//! Options that several commands share.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use oascope_metrics::Catalog;

/// A fault in the command line that clap cannot see. It ends the program with status 2.
#[derive(Debug)]
pub struct WrongUsage(pub String);

impl fmt::Display for WrongUsage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for WrongUsage {}

#[derive(clap::Args)]
pub struct MetricsArgs {
    /// A metric XML file, or a folder of them, to search before all others. May be repeated
    #[arg(long = "metrics", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

impl MetricsArgs {
    pub fn catalog(&self) -> Result<Catalog> {
        Ok(Catalog::new(&self.paths)?)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
}

#[derive(clap::Args)]
pub struct FormatArgs {
    /// A table is for people; CSV and JSON keep every digit
    #[arg(long, default_value = "table", ignore_case = true)]
    pub format: Format,
}

/// People put spaces after commas, and commas at the end.
pub fn typed_names(list: &[String]) -> Vec<String> {
    list.iter().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect()
}
