//! The counters of a capture: those that it measured, and those that formulas derive from them.

use std::collections::HashSet;
use std::sync::OnceLock;

use oascope_metrics::{
    Derived, Formula, FormulaSet, Kind, Program, Vocabulary, find_name, suggestion,
};

use super::info::{CounterInfo, Origin};
use crate::error::{CaptureError, Result};
use crate::options::OpenOptions;

/// Counters are numbered: the measured ones first, with a recording's sampled ones last among them, then the derived.
pub(crate) struct Counters {
    pub measured: Vec<CounterInfo>,
    /// Those of the set, and the sensors, that this device lacks.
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
        options: &OpenOptions,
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

    /// The same, with more measured counters, which formulas can then name, and more absent ones.
    pub fn with_more(&self, more: Vec<CounterInfo>, absent: Vec<CounterInfo>) -> Counters {
        let mut scope = self.scope.clone();
        scope.counters.extend(more.iter().map(|counter| (counter.symbol.clone(), counter.kind)));
        Counters {
            measured: [self.measured.clone(), more].concat(),
            absent: [self.absent.clone(), absent].concat(),
            scope,
            user_formulas: self.user_formulas.clone(),
            has_durations: self.has_durations,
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

/// Choosing counters. Each gives counter numbers with their descriptions.
impl Counters {
    pub fn choose_measured(&self) -> Vec<(usize, &CounterInfo)> {
        self.measured.iter().enumerate().collect()
    }

    pub fn choose_all(&self) -> Vec<(usize, &CounterInfo)> {
        let formulas = self.formulas();
        let listed = formulas.numbers.iter().zip(&formulas.listed);
        listed.filter_map(|(number, counter)| Some(((*number)?, counter))).collect()
    }

    /// The measured counters and the user's own; on rocprof's tables, its standard metrics too.
    pub fn choose_default(&self, rocprof: bool) -> Vec<(usize, &CounterInfo)> {
        if self.user_formulas.is_empty() && !rocprof {
            return self.choose_measured();
        }
        let is_standard = |symbol: &str| {
            let sets = FormulaSet::built_in().iter().filter(|set| set.platform == "rocprof");
            sets.flat_map(FormulaSet::counters).any(|formula| formula.symbol == symbol)
        };
        let mut chosen = self.choose_all();
        chosen.retain(|(_, one)| {
            one.origin != Origin::Derived || rocprof && is_standard(&one.symbol)
        });
        chosen
    }

    pub fn choose(&self, name: &str) -> Result<(usize, &CounterInfo)> {
        let name = name.trim();
        if let Some(number) = self.measured.iter().position(|counter| counter.symbol == name) {
            return Ok((number, &self.measured[number]));
        }
        let formulas = self.formulas();
        let symbols = formulas.listed.iter().map(|counter| counter.symbol.as_str());
        let available = self.choose_all();
        let available_symbols = available.iter().map(|choice| choice.1.symbol.as_str());
        match (find_name(name, available_symbols.clone()), find_name(name, symbols)) {
            (Some(position), _) => Ok(available[position]),
            (None, Some(position)) => Err(CaptureError::Unavailable {
                symbol: formulas.listed[position].symbol.clone(),
                reason: formulas.listed[position].unavailable.clone().unwrap_or_default(),
                suggestion: suggestion(name, available_symbols),
            }),
            (None, None) => Err(CaptureError::UnknownCounter {
                name: name.to_owned(),
                suggestion: suggestion(name, available_symbols),
            }),
        }
    }
}
