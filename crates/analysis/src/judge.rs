//! A rulebook bound to the counters that one capture has.

use std::collections::{BTreeMap, HashMap};

use oascope_metrics::{Derived, Formula, Kind, Scope, Value};

use crate::rulebook::{Case, Condition, Rule, Rulebook};
use crate::{Evidence, Finding, Parameter, Settings, Thresholds};

/// Counters that nearly every role divides by. As evidence they would only be noise.
const YARDSTICKS: &[&str] = &["GpuTime", "GpuCoreClocks", "GPU_BUSY", "GpuBusy", ELAPSED];

/// The length of the window, which the analysis offers to roles as if it were a counter.
pub(crate) const ELAPSED: &str = "ElapsedNs";

pub(crate) struct Judge {
    pub book: &'static Rulebook,
    pub thresholds: Thresholds,
    derived: Derived,
    positions: HashMap<String, usize>,
    symbols: Vec<String>,
}

/// Every role and parameter over one window.
pub(crate) struct Reading<'a> {
    judge: &'a Judge,
    values: Vec<Value>,
}

pub(crate) enum Verdict {
    Fires(Vec<&'static Case>),
    Clear,
    /// Another rule explains it, or there is too little work to tell.
    Silent,
    Unknown,
}

/// The cases that fire, strongest first, each with the position of its rule.
pub(crate) fn ranked(verdicts: &[Verdict]) -> Vec<(usize, &'static Case)> {
    let mut fired = Vec::new();
    for (rule, verdict) in verdicts.iter().enumerate() {
        if let Verdict::Fires(cases) = verdict {
            fired.extend(cases.iter().map(|&case| (rule, case)));
        }
    }
    fired.sort_by(|(_, a), (_, b)| {
        b.confidence.total_cmp(&a.confidence).then(b.severity.cmp(&a.severity))
    });
    fired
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
        let derived = Derived::resolve(&formulas, &Scope::new(counters, variables));
        let names = derived.counters.iter().map(|counter| counter.formula.symbol.clone());
        Self { book, thresholds, positions: names.zip(0..).collect(), derived, symbols }
    }

    /// Whether the capture has what a role or parameter needs.
    pub fn has(&self, name: &str) -> bool {
        self.positions.contains_key(name)
    }

    pub fn role_count(&self) -> usize {
        self.book.roles.keys().filter(|role| self.has(role)).count()
    }

    /// Whether the capture has the counters for at least one of the rule's cases.
    pub fn can_measure(&self, rule: &Rule) -> bool {
        self.measurable_cases(rule).next().is_some()
    }

    pub fn measurable_cases<'r>(&self, rule: &'r Rule) -> impl Iterator<Item = &'r Case> {
        let applies = |case: &&Case| !case.scaled_only || self.thresholds == Thresholds::Scaled;
        rule.cases.iter().filter(applies).filter(|case| self.lacking_roles(case).next().is_none())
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
        let Some(entry) = self.book.parameters.get(name).filter(|_| !self.has(name)) else {
            return Vec::new();
        };
        let sources = Formula::new(name, &entry.default).names().unwrap_or_default();
        let deeper: Vec<_> =
            sources.iter().flat_map(|name| self.lacking_parameters(name)).collect();
        if deeper.is_empty() { vec![name.to_owned()] } else { deeper }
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
        let (yardsticks, own): (Vec<_>, Vec<_>) =
            symbols.partition(|symbol| YARDSTICKS.contains(&symbol.as_str()));
        if own.is_empty() { yardsticks } else { own }
    }

    /// `counters` are in the order given to [`Judge::new`].
    pub fn read(&self, counters: &[Value]) -> Reading<'_> {
        Reading { judge: self, values: self.derived.evaluate(counters) }
    }
}

impl Reading<'_> {
    pub fn value(&self, name: &str) -> Option<f64> {
        self.values[*self.judge.positions.get(name)?].as_f64()
    }

    pub fn too_little_work(&self) -> bool {
        self.all_hold(&self.judge.book.enough_work) == Some(false)
    }

    /// One for each rule of the book.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let rules = &self.judge.book.rules;
        let too_little_work = self.too_little_work();
        let mut verdicts = Vec::new();
        for rule in rules {
            let explained = rules.iter().zip(&verdicts).any(|(earlier, verdict)| {
                matches!(verdict, Verdict::Fires(_)) && rule.unless.contains(&earlier.bottleneck)
            });
            verdicts.push(match self.verdict(rule) {
                Verdict::Fires(_) if explained => Verdict::Silent,
                Verdict::Unknown => Verdict::Unknown,
                _ if too_little_work && !rule.even_when_idle => Verdict::Silent,
                verdict => verdict,
            });
        }
        verdicts
    }

    pub fn parameter(&self, name: &str, settings: &Settings) -> Parameter {
        let entry = &self.judge.book.parameters[name];
        let set_by_user = settings.given(name).is_some();
        let is_published =
            entry.published.is_some() && self.judge.thresholds == Thresholds::Published;
        let (source, confirmed) = match &entry.source {
            _ if set_by_user => ("your setting", false),
            _ if is_published => ("Metal", true),
            Some(source) => (source.as_str(), entry.confirmed),
            None => ("oascope's own choice", false),
        };
        Parameter {
            name: name.to_owned(),
            description: entry.description.clone(),
            unit: entry.unit.clone(),
            value: self.value(name),
            source: source.to_owned(),
            confirmed,
            set_by_user,
        }
    }

    pub fn finding(&self, rule: usize, case: &Case) -> Finding {
        let rule = &self.judge.book.rules[rule];
        Finding {
            bottleneck: rule.bottleneck.clone(),
            metal_id: rule.metal_id.clone(),
            title: case.title.clone(),
            confidence: case.confidence,
            severity: case.severity,
            evidence: case.when.iter().filter_map(|condition| self.evidence(condition)).collect(),
            advice: case.advice.as_ref().unwrap_or(&rule.advice).clone(),
            part: None,
        }
    }

    fn verdict(&self, rule: &'static Rule) -> Verdict {
        let (mut fired, mut decided) = (Vec::new(), false);
        for case in self.judge.measurable_cases(rule) {
            if fired.is_empty() || case.also {
                let holds = self.all_hold(&case.when);
                decided |= holds.is_some();
                fired.extend((holds == Some(true)).then_some(case));
            }
        }
        match decided {
            true if fired.is_empty() => Verdict::Clear,
            true => Verdict::Fires(fired),
            false => Verdict::Unknown,
        }
    }

    /// One false condition settles it, even if others are unknown.
    fn all_hold(&self, conditions: &[Condition]) -> Option<bool> {
        let mut all = Some(true);
        for condition in conditions {
            let sides = self.sides(condition);
            match sides.and_then(|(value, limit)| condition.comparison.holds(value, limit)) {
                Some(true) => {}
                Some(false) => return Some(false),
                None => all = None,
            }
        }
        all
    }

    fn sides(&self, condition: &Condition) -> Option<(f64, f64)> {
        let limit = condition.limit.as_ref().map_or(Some(0.0), |name| self.value(name));
        self.value(&condition.role).zip(limit)
    }

    fn evidence(&self, condition: &Condition) -> Option<Evidence> {
        let book = self.judge.book;
        let role = &book.roles[&condition.role];
        let (value, threshold) = self.sides(condition)?;
        let other_role = condition.limit.as_ref().and_then(|name| book.roles.get(name));
        Some(Evidence {
            role: condition.role.clone(),
            label: role.label.clone(),
            value,
            unit: role.unit.clone(),
            comparison: condition.comparison,
            threshold,
            parameter: condition.limit.clone().filter(|_| other_role.is_none()),
            compared_with: other_role.map(|role| role.label.clone()),
            counters: self.judge.counters_of(&condition.role),
        })
    }
}
