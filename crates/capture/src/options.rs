use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use oascope_metrics::{Catalog, FormulaSet};
use oascope_tables::Rule;

/// Hears what fraction of the work is done. It returns false to cancel.
pub type Progress = Arc<dyn Fn(f64) -> bool + Send + Sync>;

#[derive(Clone, Default)]
pub struct OpenOptions {
    /// Where the set of an IGT recording is looked for. The default is the user's search path.
    pub catalog: Option<Arc<Catalog>>,
    /// Overrides the platform that an IGT recording's PCI id gives. For a table it names the GPU, and may be a card.
    pub platform: Option<String>,
    pub user_counters: Option<FormulaSet>,
    /// Device constants for formulas, such as `SIMD_NUM`. They override the file's.
    pub constants: BTreeMap<String, f64>,
    /// For a table's columns of which nothing else says how they combine. The last for a name counts.
    pub column_rules: Vec<(String, Rule)>,
    /// The file is still being written: see [`crate::Capture::refresh`].
    pub growing: bool,
    pub progress: Option<Progress>,
    pub indexed_extremes: IndexedExtremes,
    /// Overrides the user's cache folder.
    pub cache_folder: Option<PathBuf>,
}

/// Whose minima and maxima the index holds. This changes speed, never a result: the others are found by reading the reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum IndexedExtremes {
    /// Opens fastest, for queries that need only values.
    None,
    #[default]
    Measured,
    /// Derived counters too, for a viewer that may be asked for anything.
    All,
}
