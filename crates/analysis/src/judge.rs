//! A rulebook bound to the counters that one capture has.

use std::collections::{BTreeMap, HashMap};

use oascope_metrics::{Derived, Formula, Kind, ROLES, Value, Vocabulary};

use crate::rulebook::{Case, Condition, Rule, Rulebook};
use crate::{Settings, Thresholds};

/// Nearly every role divides by these, and by how busy the GPU was. As evidence they would only be noise.
const YARDSTICKS: &[&str] = &["GpuTime", "GpuCoreClocks", ELAPSED];

/// The length of the window, which the analysis offers to roles as if it were a counter.
pub(crate) const ELAPSED: &str = "ElapsedNs";

pub(crate) struct Judge {
    pub book: &'static Rulebook,
    pub thresholds: Thresholds,
    derived: Derived,
    positions: HashMap<String, usize>,
    symbols: Vec<String>,
    pub enough_work: Vec<Test>,
    /// For each rule, the cases whose counters the capture has.
    pub cases: Vec<Vec<BoundCase>>,
}

pub(crate) struct BoundCase {
    pub case: &'static Case,
    pub tests: Vec<Test>,
    /// One of its thresholds depends on something unknown about the device.
    pub lacks_parameter: bool,
}

/// A condition, with its names as positions among a reading's values. A name with no value has none.
pub(crate) struct Test {
    pub condition: &'static Condition,
    pub role: Option<usize>,
    pub limit: Option<usize>,
}

impl Judge {
    pub fn new(
        book: &'static Rulebook,
        counters: &[(String, Kind)],
        mut variables: BTreeMap<String, f64>,
        settings: &Settings,
        thresholds: Thresholds,
    ) -> Self {
        let mut formulas: Vec<_> =
            book.roles.iter().map(|(name, role)| Formula::new(name, &role.formula)).collect();
        for (name, entry) in &book.parameters {
            let published = entry.published.filter(|_| thresholds == Thresholds::Published);
            formulas.push(match settings.given(name).or(published) {
                Some(value) => {
                    variables.insert(format!("Fixed_{name}"), value);
                    Formula::new(name, &format!("$Fixed_{name}"))
                }
                None => Formula::new(name, &entry.default),
            });
        }
        formulas.iter_mut().for_each(|formula| (formula.hidden, formula.built_in) = (true, true));
        // A user's column that happens to be called `occupancy` must not stand in for the role.
        let is_ours = |symbol: &str| formulas.iter().any(|f| f.symbol.eq_ignore_ascii_case(symbol));
        let counters: Vec<_> = counters
            .iter()
            .map(|(symbol, kind)| {
                (if is_ours(symbol) { String::new() } else { symbol.clone() }, *kind)
            })
            .collect();
        let symbols = counters.iter().map(|counter| counter.0.clone()).collect();
        let derived = Derived::resolve(&formulas, &Vocabulary { counters, variables });
        let names = derived.counters.iter().map(|counter| counter.formula.symbol.clone());
        let positions = names.zip(0..).collect();
        let mut judge = Self {
            book,
            thresholds,
            positions,
            derived,
            symbols,
            enough_work: Vec::new(),
            cases: Vec::new(),
        };
        judge.enough_work = judge.tests(&book.enough_work);
        judge.cases = book
            .rules
            .iter()
            .map(|rule| judge.measurable_cases(rule).map(|case| judge.bind(case)).collect())
            .collect();
        judge
    }

    fn bind(&self, case: &'static Case) -> BoundCase {
        let mut limits = case.when.iter().flat_map(|condition| &condition.limit);
        BoundCase {
            case,
            tests: self.tests(&case.when),
            lacks_parameter: limits.any(|limit| !self.has(limit)),
        }
    }

    fn tests(&self, conditions: &'static [Condition]) -> Vec<Test> {
        let test = |condition: &'static Condition| Test {
            condition,
            role: self.position(&condition.role),
            limit: condition.limit.as_ref().and_then(|name| self.position(name)),
        };
        conditions.iter().map(test).collect()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    /// Whether the capture has what a role or parameter needs.
    pub fn has(&self, name: &str) -> bool {
        self.positions.contains_key(name)
    }

    /// Whether it has a role, and not the better one that would take its place.
    pub fn has_unless(&self, role: &str, better: &Option<String>) -> bool {
        self.has(role) && !better.as_ref().is_some_and(|better| self.has(better))
    }

    pub fn role_count(&self) -> usize {
        self.book.roles.keys().filter(|role| self.has(role)).count()
    }

    /// Whether the capture has the counters for at least one of the rule's cases.
    pub fn can_measure(&self, rule: &Rule) -> bool {
        self.measurable_cases(rule).any(|case| !case.is_hint)
    }

    pub fn measurable_cases<'r>(&self, rule: &'r Rule) -> impl Iterator<Item = &'r Case> {
        self.applying_cases(rule).filter(|case| self.lacking_roles(case).next().is_none())
    }

    pub fn applying_cases<'r>(&self, rule: &'r Rule) -> impl Iterator<Item = &'r Case> {
        rule.cases.iter().filter(|case| !case.scaled_only || self.thresholds == Thresholds::Scaled)
    }

    pub fn lacking_roles<'a>(&'a self, case: &'a Case) -> impl Iterator<Item = &'a String> {
        let names = case
            .when
            .iter()
            .flat_map(|condition| [Some(&condition.role), condition.limit.as_ref()]);
        names.flatten().filter(|name| self.book.roles.contains_key(*name) && !self.has(name))
    }

    /// The counters and device facts that a role lacks.
    pub fn lacking_inputs(&self, role: &str) -> &[String] {
        let found = self.derived.unavailable.iter().find(|entry| entry.symbol == role);
        found.map_or(&[], |entry| &entry.missing)
    }

    /// The parameters that a user must set for `name` to have a value: itself, or those it is made from.
    pub fn lacking_parameters(&self, name: &str) -> Vec<String> {
        let parameter = self.book.parameters.get(name).map(|entry| &entry.default);
        let formula = parameter.or(self.book.roles.get(name).map(|role| &role.formula));
        let Some(formula) = formula.filter(|_| !self.has(name)) else { return Vec::new() };
        let sources = Formula::new(name, formula).names().unwrap_or_default();
        let deeper: Vec<_> =
            sources.iter().flat_map(|name| self.lacking_parameters(name)).collect();
        if deeper.is_empty() && parameter.is_some() { vec![name.to_owned()] } else { deeper }
    }

    /// The positions of the counters that any role reads.
    pub fn inputs(&self) -> Vec<usize> {
        let mut inputs: Vec<_> =
            self.derived.counters.iter().flat_map(|counter| &counter.inputs).copied().collect();
        inputs.sort_unstable();
        inputs.dedup();
        inputs
    }

    pub fn counters_of(&self, role: &str) -> Vec<String> {
        let inputs = self.positions.get(role).map(|&index| &self.derived.counters[index].inputs);
        let symbols = inputs.into_iter().flatten().map(|&input| self.symbols[input].clone());
        let (yardsticks, own): (Vec<_>, Vec<_>) = symbols.partition(|symbol| {
            YARDSTICKS.iter().copied().chain(ROLES.symbols_of("busy")).any(|it| it == symbol)
        });
        if own.is_empty() { yardsticks } else { own }
    }

    /// `counters` are in the order given to [`Judge::new`].
    pub fn evaluate(&self, counters: &[Value]) -> Vec<Value> {
        self.derived.evaluate(counters)
    }
}
