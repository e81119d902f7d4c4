//! What our catalogues know of a column by its name.

use std::collections::HashMap;
use std::sync::LazyLock;

use oascope_metrics::{BuiltInCounter, FormulaSet, Kind};

use crate::dialect::BOOK;
use crate::{Column, Dialect, KnownCounter, Rule, Table, Warning};

type Counters = HashMap<(&'static str, String), KnownCounter>;

/// Looks a symbol up among the counters that a table of this dialect may hold.
pub(crate) fn counter(symbol: &str, dialect: &'static Dialect) -> Option<&'static KnownCounter> {
    static ALL: LazyLock<Counters> = LazyLock::new(|| derived().chain(measured()).collect());
    let lower = symbol.to_lowercase();
    let find = |symbol: &str| {
        dialect.catalogues.iter().find_map(|name| ALL.get(&(name.as_str(), symbol.to_owned())))
    };
    // Metal marks its copies of OA's counters so.
    find(&lower).or_else(|| find(lower.strip_suffix("md")?))
}

fn derived() -> impl Iterator<Item = ((&'static str, String), KnownCounter)> {
    FormulaSet::built_in().iter().flat_map(|set| {
        set.counters().map(|formula| {
            let known = KnownCounter {
                name: formula.name.clone(),
                description: formula.description.clone(),
                group: formula.groups.first().cloned().unwrap_or_default(),
                unit: formula.unit.clone(),
                rule: rule_of(formula.kind.unwrap_or(Kind::Ratio)),
            };
            ((&*set.platform, formula.symbol.to_lowercase()), known)
        })
    })
}

fn measured() -> impl Iterator<Item = ((&'static str, String), KnownCounter)> {
    // The self-test's Counter0 to Counter9 have names that any table may use for anything.
    BuiltInCounter::all().filter(|counter| !counter.symbol.starts_with("Counter")).map(|counter| {
        let known = KnownCounter {
            name: counter.name.to_owned(),
            description: counter.description.to_owned(),
            group: counter.group.to_owned(),
            unit: counter.unit,
            rule: rule_of(counter.kind),
        };
        (("oa", counter.symbol.to_lowercase()), known)
    })
}

fn rule_of(kind: Kind) -> Rule {
    if kind == Kind::Ratio { Rule::TimeWeightedMean } else { Rule::Sum }
}

/// Tells Metal's raw counts from OA's finished values of the same names, or leaves them unsettled.
pub(crate) fn claim_raw_metal_inputs(table: &mut Table) {
    let among = |list: &str, column: &Column| {
        BOOK.metal[list].iter().any(|name| name.eq_ignore_ascii_case(&column.symbol))
    };
    let has = |list: &str| table.columns.iter().any(|column| among(list, column));
    let (is_raw, is_finished) = (has("raw_signs"), has("finished_signs"));
    let mut shared: Vec<_> = table.columns.iter_mut().filter(|it| among("shared", it)).collect();
    let has_unit = shared.iter().any(|it| it.unit.as_deref().is_some_and(|unit| unit != "number"));
    let is_whole = || !shared.iter().flat_map(|it| &it.values).any(|value| value.fract() > 0.0);
    let may_be_raw = table.dialect.is_plain() && !is_finished && is_whole();
    if shared.is_empty() || has_unit || !(is_raw || may_be_raw) {
        return;
    }
    for column in &mut shared {
        (column.rule, column.known) = (is_raw.then_some(Rule::Sum), None);
    }
    table.constants.insert("RawMetalInputs".to_owned(), if is_raw { 1.0 } else { f64::NAN });
    let message = format!(
        "{} Metal's raw counts; if they are OA's finished values, put a unit in the header, as in EuActive[%]",
        if is_raw { "read as" } else { "nothing is derived from what may be" }
    );
    let symbols = shared.iter().map(|column| &*column.symbol);
    table.warnings.extend(Warning::about("raw-metal-inputs", symbols, &message));
}
