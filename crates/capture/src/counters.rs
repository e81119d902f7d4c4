//! The counters of a capture: those that it measured, and those that formulas derive from them.

use std::collections::HashSet;
use std::sync::OnceLock;

use oascope_metrics::{Derived, Formula, FormulaSet, Kind, Program, Unit, Vocabulary};

#[derive(Clone, Debug, PartialEq)]
pub struct CounterInfo {
    pub symbol: String,
    pub name: String,
    pub description: String,
    /// A path such as `EU Array/Pipes`.
    pub group: String,
    pub unit: Unit,
    pub kind: Kind,
    /// It is drawn per second: a count, in a capture that knows how long its intervals are.
    pub as_rate: bool,
    /// Whole values are given as integers.
    pub whole: bool,
    /// A table's timestamp, serial number or extreme, which several rows together do not have.
    pub describes_row: bool,
    /// RPN from a set, an infix formula, or how a table's column is combined.
    pub equation: String,
    /// Where the maximum is the same for every window.
    pub maximum: Option<f64>,
    pub watermarks: Option<[f64; 2]>,
    pub origin: Origin,
    /// No source gives its formula, or one under it.
    pub inferred: bool,
    /// Why this capture cannot give it.
    pub unavailable: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Measured,
    Derived,
    User,
}

impl CounterInfo {
    pub(crate) fn new(symbol: &str, unit: Unit, kind: Kind) -> CounterInfo {
        CounterInfo {
            symbol: symbol.to_owned(),
            name: symbol.to_owned(),
            description: String::new(),
            group: String::new(),
            maximum: unit.is_percent().then_some(100.0),
            unit,
            kind,
            as_rate: kind == Kind::Count,
            whole: kind != Kind::Ratio,
            describes_row: false,
            equation: String::new(),
            watermarks: None,
            origin: Origin::Measured,
            inferred: false,
            unavailable: None,
        }
    }
}

/// Counters are numbered: the measured ones first, then the derived ones.
pub(crate) struct Counters {
    pub measured: Vec<CounterInfo>,
    /// Those of the set that this device lacks.
    pub absent: Vec<CounterInfo>,
    pub scope: Vocabulary,
    pub user_formulas: Vec<Formula>,
    pub has_durations: bool,
    /// Resolving the catalogues takes longer than a query on a warm index, so it waits until one of them is wanted.
    formulas: OnceLock<Formulas>,
}

pub(crate) struct Formulas {
    pub derived: Derived,
    /// Every counter that is listed, with its number if it is available.
    pub listed: Vec<CounterInfo>,
    pub numbers: Vec<Option<usize>>,
}

impl Counters {
    pub fn new(
        measured: Vec<CounterInfo>,
        absent: Vec<CounterInfo>,
        variables: impl Iterator<Item = (String, f64)>,
        has_durations: bool,
        options: &crate::OpenOptions,
    ) -> Counters {
        let names = measured.iter().map(|counter| (counter.symbol.clone(), counter.kind));
        let mut scope = Vocabulary { counters: names.collect(), variables: variables.collect() };
        for (name, &value) in &options.constants {
            scope.variables.retain(|known, _| !known.eq_ignore_ascii_case(name));
            scope.variables.insert(name.clone(), value);
        }
        let user_formulas = options.user_counters.clone().unwrap_or_default().formulas;
        Counters {
            measured,
            absent,
            scope,
            user_formulas,
            has_durations,
            formulas: OnceLock::new(),
        }
    }

    pub fn formulas(&self) -> &Formulas {
        self.formulas.get_or_init(|| self.resolve())
    }

    /// From the measured counters to all derived ones, of which only those among `numbers` are computed.
    pub fn derived_program(&self, numbers: &[usize]) -> Option<Program> {
        let first = self.measured.len();
        let wanted: HashSet<usize> = numbers.iter().filter_map(|n| n.checked_sub(first)).collect();
        let program = (!wanted.is_empty()).then(|| &self.formulas().derived.program)?;
        Some(program.select((0..program.output_count()).map(|at| wanted.get(&at).copied())))
    }

    /// The measured counters that a counter rests on.
    pub fn inputs(&self, number: usize) -> Vec<usize> {
        match number.checked_sub(self.measured.len()) {
            Some(position) => self.formulas().derived.counters[position].inputs.clone(),
            None => vec![number],
        }
    }

    fn resolve(&self) -> Formulas {
        let all = [self.user_formulas.clone(), FormulaSet::built_in_for(&self.scope)].concat();
        let derived = Derived::resolve(&all, &self.scope);
        let mut rows: Vec<_> = self.measured.iter().cloned().zip((0..).map(Some)).collect();
        for (counter, number) in derived.counters.iter().zip(self.measured.len()..) {
            if !counter.formula.hidden {
                let info = self.describe(&counter.formula, counter.kind);
                rows.push((CounterInfo { inferred: counter.inferred, ..info }, Some(number)));
            }
        }
        let mut taken: HashSet<String> = rows.iter().map(|row| row.0.symbol.clone()).collect();
        let failed = derived.unavailable.iter().filter_map(|failure| {
            let formula = all.iter().find(|one| one.symbol == failure.symbol && !one.hidden)?;
            let info = self.describe(formula, formula.kind.unwrap_or(Kind::Ratio));
            Some(CounterInfo { unavailable: Some(failure.message.clone()), ..info })
        });
        let lacking = self.absent.iter().cloned().chain(failed);
        rows.extend(
            lacking.filter(|info| taken.insert(info.symbol.clone())).map(|one| (one, None)),
        );
        let (listed, numbers) = rows.into_iter().unzip();
        Formulas { derived, listed, numbers }
    }

    fn describe(&self, formula: &Formula, kind: Kind) -> CounterInfo {
        let own = self.user_formulas.contains(formula);
        let fallback_group = if own { "Own counters" } else { "Derived" };
        let name = if formula.name.is_empty() { &formula.symbol } else { &formula.name };
        CounterInfo {
            name: name.clone(),
            description: formula.description.clone(),
            group: formula.groups.first().map_or(fallback_group, String::as_str).to_owned(),
            as_rate: kind == Kind::Count && self.has_durations,
            equation: formula.formula.clone(),
            origin: if own { Origin::User } else { Origin::Derived },
            inferred: formula.inferred,
            ..CounterInfo::new(&formula.symbol, formula.unit.clone(), kind)
        }
    }
}
