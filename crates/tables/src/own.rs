//! Our own CSV. It declares the unit and rule of a counter in an empty column, such as `Load.is_mean[percent]`.

use std::collections::HashMap;

use oascope_metrics::Unit;

use crate::name::{self, Name};
use crate::{Column, Dialect, Row, Rule, TableError, Warning};

const DECLARATIONS: [(&str, Option<Rule>); 4] = [
    (".is_sum", Some(Rule::Sum)),
    (".is_mean", Some(Rule::TimeWeightedMean)),
    (".is_per_row", Some(Rule::PerRow)),
    (".is_unsettled", None),
];

/// The heading that a counter needs beside its own to be read back rightly, unless its symbol says it all.
pub fn declaration(symbol: &str, unit: &Unit, rule: Option<Rule>) -> Option<String> {
    let (stem, suffix) = name::split(symbol);
    let bare = Name::new(stem, suffix, Dialect::readable("oascope"), true);
    let is_told = bare.rule == rule && Unit::new(bare.unit_or_known().unwrap_or("")) == *unit;
    let (word, _) = DECLARATIONS.iter().find(|(_, declared)| *declared == rule)?;
    (!is_told).then(|| format!("{symbol}{word}[{unit}]"))
}

pub(crate) fn apply_declarations(names: &mut [Name]) {
    let mut declared = HashMap::new();
    for name in names.iter_mut() {
        let lower = name.symbol.to_lowercase();
        for (word, rule) in DECLARATIONS {
            if let Some(symbol) = lower.strip_suffix(word) {
                declared.insert(symbol.to_owned(), (name.unit.take(), rule));
                name.is_listed = false;
            }
        }
    }
    for name in names {
        if let Some((unit, rule)) = declared.remove(&name.symbol.to_lowercase()) {
            name.known = name.known.filter(|known| Some(known.rule) == rule);
            (name.unit, name.rule) = (unit, rule);
        }
    }
}

/// The GPU that a context names, in the export of a table that had several.
pub(crate) fn device_of(label: &str) -> &str {
    let inner = label.strip_suffix(')').and_then(|rest| Some(rest.rsplit_once("(GPU ")?.1));
    inner.or(label.strip_prefix("GPU ").filter(|id| id.starts_with(char::is_numeric))).unwrap_or("")
}

/// For a file without `measured_ns`, whose rows last their `GpuTime` or else from start to end.
pub(crate) fn check_lengths(rows: &[Row], has_gpu_time: bool) -> Result<(), TableError> {
    let mut spans: Vec<_> = rows.iter().map(|row| (row.start_ns, row.end_ns)).collect();
    spans.sort_unstable();
    let overlap = spans.windows(2).any(|pair| pair[1].0 < pair[0].1);
    let lacks_unit = rows.iter().all(|row| row.measured_ns < (row.end_ns - row.start_ns) / 500);
    if lacks_unit || overlap && !has_gpu_time { Err(TableError::UnknownLengths) } else { Ok(()) }
}

/// Where sets took turns, a value covers only a share of its row, and so cannot be combined with others.
pub(crate) fn set_aside_shares(columns: &mut [Column]) -> Option<Warning> {
    let symbol_of = |column: &Column| {
        let symbol = column.symbol.to_lowercase().strip_suffix(".sampled_share")?.to_owned();
        column.values.iter().any(|&share| 0.0 < share && share < 1.0).then_some(symbol)
    };
    let partial: std::collections::HashSet<_> = columns.iter().filter_map(symbol_of).collect();
    let mut columns: Vec<_> =
        columns.iter_mut().filter(|it| partial.contains(&it.symbol.to_lowercase())).collect();
    columns.iter_mut().for_each(|column| column.rule = Some(Rule::PerRow));
    let message = "no total, as values cover only a share of their rows; open the capture instead";
    Warning::about("partly-sampled", columns.iter().map(|column| &*column.symbol), message)
}
