//! The verdicts on one window.

use std::cmp::Ordering;

use oascope_metrics::Value;

use crate::judge::{BoundCase, Judge, Test};
use crate::{Evidence, Finding, Parameter, Settings, Thresholds};

/// Every role and parameter over one window.
#[derive(Clone)]
pub(crate) struct Reading<'a> {
    pub judge: &'a Judge,
    pub values: Vec<Value>,
}

pub(crate) enum Verdict<'a> {
    /// The surest first.
    Fires(Vec<&'a BoundCase>),
    Clear,
    /// Another rule explains it, or there is too little work to tell.
    Silent,
    Unknown,
}

/// A case that fires, with the position of its rule.
#[derive(Clone, Copy)]
pub(crate) struct Limit<'a> {
    pub rule: usize,
    pub bound: &'a BoundCase,
}

impl<'a> Verdict<'a> {
    pub fn fired(&self) -> &[&'a BoundCase] {
        if let Verdict::Fires(cases) = self { cases } else { &[] }
    }
}

impl<'a> Reading<'a> {
    pub fn value(&self, name: &str) -> Option<f64> {
        self.values[self.judge.position(name)?].as_f64()
    }

    pub fn too_little_work(&self) -> bool {
        self.all_hold(&self.judge.enough_work) == Some(false)
    }

    /// From 0 to 1. Where nothing measures it, all time counts as work.
    pub fn idle_share(&self) -> f64 {
        self.value("busy").map_or(0.0, |percent| (1.0 - percent / 100.0).clamp(0.0, 1.0))
    }

    /// The surest case that fires on the work, or of two as sure, that of the busier unit.
    /// Idleness is a share of the time, and no limit on work.
    pub fn limit(&self, verdicts: &[Verdict<'a>]) -> Option<Limit<'a>> {
        let rules = verdicts.iter().enumerate();
        let on_work = rules.filter(|(rule, _)| !self.judge.book.rules[*rule].even_when_idle);
        let fired = on_work.flat_map(|(rule, verdict)| {
            verdict.fired().iter().map(move |&bound| Limit { rule, bound })
        });
        fired.min_by(|a, b| {
            let (one, other) = (a.bound.case, b.bound.case);
            let is_tie =
                one.confidence == other.confidence && self.judge.thresholds == Thresholds::Scaled;
            let loads = is_tie.then(|| self.load(b.rule).zip(self.load(a.rule))).flatten();
            loads.map_or(Ordering::Equal, |(b, a)| b.total_cmp(&a)).then(other.weigh(one))
        })
    }

    /// The share of its peak at which a rule's unit works.
    fn load(&self, rule: usize) -> Option<f64> {
        let book = self.judge.book;
        let mut units = book.units.iter().filter(|it| it.bottleneck == book.rules[rule].bottleneck);
        units.find_map(|unit| {
            Some(
                self.value(&unit.role)?
                    / unit.peak.as_ref().map_or(Some(100.0), |it| self.value(it))?,
            )
        })
    }

    /// One for each rule of the book.
    pub fn verdicts(&self) -> Vec<Verdict<'a>> {
        let rules = &self.judge.book.rules;
        let too_little_work = self.too_little_work();
        let mut verdicts = Vec::new();
        for (rule, cases) in rules.iter().zip(&self.judge.cases) {
            let explained = rules.iter().zip(&verdicts).any(|(earlier, verdict)| {
                matches!(verdict, Verdict::Fires(_)) && rule.unless.contains(&earlier.bottleneck)
            });
            verdicts.push(match self.verdict(cases) {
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

    pub fn finding(&self, Limit { rule, bound }: Limit) -> Finding {
        let BoundCase { case, tests, .. } = bound;
        let rule = &self.judge.book.rules[rule];
        Finding {
            bottleneck: rule.bottleneck.clone(),
            metal_id: rule.metal_id.clone(),
            title: case.title.clone(),
            confidence: case.confidence,
            severity: case.severity,
            evidence: tests.iter().filter_map(|test| self.evidence(test)).collect(),
            advice: case.advice.as_ref().unwrap_or(&rule.advice).clone(),
            cost: None,
            part: None,
        }
    }

    fn verdict(&self, cases: &'a [BoundCase]) -> Verdict<'a> {
        let (mut fired, mut decided, mut needs_parameter) = (Vec::new(), false, false);
        for bound in cases {
            if fired.is_empty() || bound.case.also {
                let holds = self.all_hold(&bound.tests);
                decided |= holds.is_some() && !bound.case.is_hint;
                needs_parameter |= holds.is_none() && bound.lacks_parameter;
                fired.extend((holds == Some(true)).then_some(bound));
            }
        }
        if !fired.is_empty() {
            fired.sort_by(|a, b| b.case.weigh(a.case));
            Verdict::Fires(fired)
        } else if decided && !needs_parameter {
            Verdict::Clear
        } else {
            Verdict::Unknown
        }
    }

    /// One false condition settles it, even if others are unknown.
    fn all_hold(&self, tests: &[Test]) -> Option<bool> {
        let mut all = Some(true);
        for test in tests {
            match self
                .sides(test)
                .and_then(|(value, limit)| test.condition.comparison.holds(value, limit))
            {
                Some(true) => {}
                Some(false) => return Some(false),
                None => all = None,
            }
        }
        all
    }

    fn sides(&self, test: &Test) -> Option<(f64, f64)> {
        let limit =
            if test.condition.limit.is_some() { self.values[test.limit?].as_f64()? } else { 0.0 };
        Some((self.values[test.role?].as_f64()?, limit))
    }

    fn evidence(&self, test: &Test) -> Option<Evidence> {
        let (book, condition) = (self.judge.book, test.condition);
        let role = &book.roles[&condition.role];
        let (value, threshold) = self.sides(test)?;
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
