//! What a column's heading means in a dialect.

use crate::dialect::{Dialect, Role};
use crate::key::finder;
use crate::{KnownCounter, Rule, known, units};

#[derive(Clone)]
pub(crate) struct Name {
    pub symbol: String,
    pub unit: Option<String>,
    pub role: Option<Role>,
    /// Of several columns with one role, the lowest has it.
    pub rank: (usize, usize),
    pub is_listed: bool,
    pub known: Option<&'static KnownCounter>,
    /// `None` where nothing says whether it is a count or a level.
    pub rule: Option<Rule>,
}

impl Name {
    /// `is_vouched` says that the dialect's catalogues apply to this table.
    pub fn new(
        symbol: &str,
        unit: Option<&str>,
        dialect: &'static Dialect,
        is_vouched: bool,
    ) -> Name {
        let fitting = |name: &str| -> Vec<_> {
            let find = finder(name);
            let ranked = dialect.entries().enumerate();
            ranked.filter_map(|(at, entry)| Some((entry, (at, find(&entry.names)?)))).collect()
        };
        let entries = fitting(symbol);
        // `Device` numbers the devices, but `Device[%]` is a load.
        let has_unit = unit.is_some() || entries.iter().any(|(entry, _)| entry.unit.is_some());
        let applies = |role: Role| role != Role::Device || !has_unit;
        let with_role = entries.iter().find(|(entry, _)| entry.role.is_some_and(applies));
        let as_clock = || {
            units::time_suffixes(symbol).find_map(|(stem, unit)| {
                let is_clock = |role: Role| Role::CLOCKS.contains(&role);
                let found = fitting(stem).into_iter().find(|it| it.0.role.is_some_and(is_clock))?;
                Some((found, Some(unit.to_lowercase())))
            })
        };
        let (with_role, suffix) = with_role.map(|&found| (found, None)).or_else(as_clock).unzip();
        let (role, rank) = with_role.map_or((None, (0, 0)), |(entry, rank)| (entry.role, rank));
        let entries = || entries.iter().map(|(entry, _)| entry);
        let usual_unit = || entries().find_map(|entry| entry.unit.clone());
        let unit = unit.map(str::to_owned).or(suffix.flatten()).or_else(usual_unit);

        let by_unit = unit.as_deref().and_then(units::rule_of);
        let known = known::counter(symbol, dialect)
            .filter(|known| is_vouched && by_unit.is_none_or(|rule| rule == known.rule));
        let is_doubtful = entries().any(|entry| entry.is_doubtful);
        let is_sure = |rule: &Rule| *rule != Rule::Sum || !is_doubtful;
        let otherwise = entries().find_map(|entry| entry.otherwise);
        let rule = match role {
            Some(Role::Start | Role::End) => Some(Rule::PerRow),
            Some(Role::Duration | Role::Measured) => Some(Rule::Sum),
            _ => (entries().find_map(|entry| entry.rule))
                .or(known.map(|known| known.rule))
                .or(by_unit.or(otherwise).filter(is_sure)),
        };
        let is_listed = role.is_none_or(Role::has_values)
            && !symbol.is_empty()
            && !entries().any(|entry| entry.is_hidden);
        Name { symbol: symbol.to_owned(), unit, role, rank, is_listed, known, rule }
    }

    pub fn unit_or_known(&self) -> Option<&str> {
        self.unit.as_deref().or(self.known.map(|known| known.unit.as_str()))
    }

    /// A cell less the column's unit, which some tools repeat there.
    pub fn bare<'c>(&self, cell: &'c str) -> &'c str {
        self.unit.as_deref().and_then(|unit| cell.strip_suffix(unit)).map_or(cell, str::trim_end)
    }
}

/// `GpuTime[ns]` and `Busy (%)` carry a unit; the brackets of `TCC_HIT[0]` hold an instance number.
pub(crate) fn split(cell: &str) -> (&str, Option<&str>) {
    let suffix = |open: char, close: char| cell.strip_suffix(close)?.rsplit_once(open);
    let square = suffix('[', ']').filter(|(_, unit)| !unit.contains(|c: char| c.is_ascii_digit()));
    let round = || suffix('(', ')').filter(|(_, unit)| units::is_unit(unit));
    match square.or_else(round).filter(|(symbol, _)| !symbol.is_empty()) {
        Some((symbol, unit)) => (symbol.trim_end(), Some(unit.trim()).filter(|it| !it.is_empty())),
        None => (cell, None),
    }
}

/// Our CSV puts an apostrophe before a name that a spreadsheet would run as a formula.
pub(crate) fn unguarded(name: &str) -> &str {
    let is_formula = |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@']);
    name.strip_prefix('\'').filter(is_formula).unwrap_or(name)
}
