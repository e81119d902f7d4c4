//! The measured counters of a recording, over one set or several that took turns.

use std::collections::HashMap;

use oascope_metrics::{Counter, Evaluator, Pooled, Program, RawCounter, ReportFormat, Value};

use crate::counters::group::Totals;
use crate::counters::info::CounterInfo;
use crate::counters::list::Counters;
use crate::counters::row::Measured;
use crate::counters::selection::{Selection, SetPrograms};
use crate::error::Result;
use crate::format::Header;
use crate::options::OpenOptions;

pub struct Equations {
    pub programs: SetPrograms,
    /// For each set: from its slots to its own list of counters.
    pub whole_sets: Vec<Program>,
    pub format: ReportFormat,
    /// For each measured counter: the sets that have it, with its position in each.
    holders: Vec<Vec<(usize, usize)>>,
    /// For each measured counter: the sets whose equations agree, so that their deltas add up.
    pooled_sets: Vec<Vec<usize>>,
    sums_per_set: usize,
}

impl Equations {
    pub fn new(header: &Header, options: &OpenOptions) -> Result<(Equations, Counters)> {
        let (device, format) = (&header.device, header.format);
        let evaluators = header.sets.iter().map(|set| Evaluator::for_format(set, device, format));
        let evaluators: Vec<Evaluator> = evaluators.collect::<Result<_, _>>()?;
        let (mut measured, mut absent, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        let mut holders: Vec<Vec<(usize, usize)>> = Vec::new();
        for (set, evaluator) in evaluators.iter().enumerate() {
            let fixed_maxima = evaluator.maxima().evaluate(|_| Value::Unknown);
            for (position, counter) in header.sets[set].counters.iter().enumerate() {
                if !counter.is_available(device) {
                    absent.push(describe_absent(counter));
                    continue;
                }
                let number = *numbers.entry(&counter.symbol).or_insert(measured.len());
                if number == measured.len() {
                    measured.push(describe(counter, fixed_maxima[position]));
                    holders.push(Vec::new());
                }
                if holders[number].last().is_none_or(|holder| holder.0 != set) {
                    holders[number].push((set, position));
                }
            }
        }

        let renumbered = |program: fn(&Evaluator) -> &Program| -> Vec<Program> {
            let of_set = |(set, evaluator)| {
                let position = |holders: &Vec<(usize, usize)>| {
                    holders.iter().find(|holder| holder.0 == set).map(|holder| holder.1)
                };
                program(evaluator).select(holders.iter().map(position))
            };
            let programs = evaluators.iter().enumerate().map(of_set);
            // With sensors alone, one that computes nothing leaves room for the sampled counters.
            programs.chain(evaluators.is_empty().then(Program::default)).collect()
        };
        let (values, maxima) = (renumbered(Evaluator::values), renumbered(Evaluator::maxima));
        let sums_per_set = format.slot_count() + 1;
        let mut pooled_sets: Vec<Vec<usize>> =
            holders.iter().map(|holders| holders.iter().map(|holder| holder.0).collect()).collect();
        let pooled = (evaluators.len() > 1).then(|| {
            let pooled_values = pool(&values, sums_per_set, &pooled_sets);
            pooled_sets = pooled_values.sets;
            let limits = pool(&maxima, sums_per_set, &pooled_sets);
            let comparable = |at: usize| (limits.sets[at] == pooled_sets[at]).then_some(at);
            [pooled_values.program, limits.program.select((0..measured.len()).map(comparable))]
        });

        let variables =
            device.variables().into_iter().filter(|_| !header.sets.is_empty()).map(
                |(name, value)| (name.to_owned(), value.map_or(f64::NAN, |whole| whole as f64)),
            );
        let equations = Equations {
            programs: SetPrograms { values, maxima, pooled },
            whole_sets: evaluators.iter().map(|evaluator| evaluator.values().clone()).collect(),
            format,
            holders,
            pooled_sets,
            sums_per_set,
        };
        Ok((equations, Counters::new(measured, absent, variables, true, options)))
    }

    pub fn measure(&self, selection: &Selection, totals: &Totals, with_maxima: bool) -> Measured {
        let programs = &selection.programs;
        let only_set = self.only_set(totals);
        let ([values, maxima], first_sum) = match (&programs.pooled, only_set) {
            (Some(pooled), None) => (pooled.each_ref(), 0),
            _ => {
                let set = only_set.unwrap_or(0);
                ([&programs.values[set], &programs.maxima[set]], set * self.sums_per_set)
            }
        };
        let input = |at: usize| {
            totals.sums.get(first_sum + at).map_or(Value::Unknown, |&sum| Value::Int(sum))
        };
        let mut values = values.evaluate(input);
        let maxima = if with_maxima { maxima.evaluate(input) } else { Vec::new() };
        let mut sampled_ns = vec![totals.measured_ns(); values.len()];
        if programs.pooled.is_some() || only_set.is_none() {
            for (number, value) in values.iter_mut().enumerate().take(self.holders.len()) {
                let sets = self.sampling(number, only_set, totals);
                let ticks = sets.map(|(set, _)| self.sum(totals, set, ReportFormat::TIME_SLOT));
                let ticks = ticks.reduce(|sum, more| sum + more);
                sampled_ns[number] =
                    totals.rate.ns(ticks.unwrap_or(0).try_into().unwrap_or(u64::MAX));
                if ticks.is_none() {
                    *value = Value::Unknown;
                }
            }
        }
        Measured { values, maxima, sampled_ns }
    }

    /// The sets that a counter's value draws on, with its position in each. If none ran, the first that has it.
    pub fn contributors(&self, number: usize, totals: &Totals) -> Vec<(usize, usize)> {
        let sampling: Vec<_> = self.sampling(number, self.only_set(totals), totals).collect();
        if sampling.is_empty() { vec![self.holders[number][0]] } else { sampling }
    }

    /// `None` if the set did not run.
    pub fn raw_sum(&self, totals: &Totals, set: usize, raw: RawCounter) -> Option<u128> {
        self.ran(totals, set).then_some(self.sum(totals, set, self.format.slot(raw)?))
    }

    /// The counters that come from reports have the numbers below this.
    pub fn count(&self) -> usize {
        self.holders.len()
    }

    pub fn has(&self, set: usize, number: usize) -> bool {
        self.holders[number].iter().any(|holder| holder.0 == set)
    }

    /// The set of the intervals, if they have just one.
    pub fn only_set(&self, totals: &Totals) -> Option<usize> {
        let mut sets = (0..self.whole_sets.len()).filter(|&set| self.ran(totals, set));
        sets.next().filter(|_| sets.next().is_none())
    }

    fn sampling(
        &self,
        number: usize,
        only_set: Option<usize>,
        totals: &Totals,
    ) -> impl Iterator<Item = (usize, usize)> {
        self.holders[number].iter().copied().filter(move |&(set, _)| match only_set {
            Some(only) => set == only,
            None => self.ran(totals, set) && self.pooled_sets[number].contains(&set),
        })
    }

    fn ran(&self, totals: &Totals, set: usize) -> bool {
        self.sum(totals, set, self.sums_per_set - 1) > 0
    }

    fn sum(&self, totals: &Totals, set: usize, slot: usize) -> u128 {
        totals.sums.get(set * self.sums_per_set + slot).copied().unwrap_or(0)
    }
}

fn pool(programs: &[Program], sums_per_set: usize, sets: &[Vec<usize>]) -> Pooled {
    let with_output =
        |(at, sets): (usize, &Vec<usize>)| sets.iter().map(|&set| (set, at)).collect();
    let holders: Vec<_> = sets.iter().enumerate().map(with_output).collect();
    Pooled::new(&programs.iter().collect::<Vec<_>>(), sums_per_set, &holders)
}

fn describe(counter: &Counter, fixed_maximum: Value) -> CounterInfo {
    CounterInfo {
        name: counter.name.clone(),
        description: counter.description.clone(),
        group: counter.group.clone(),
        whole: counter.whole,
        equation: counter.equation.clone(),
        maximum: fixed_maximum.as_f64(),
        watermarks: counter.watermarks.map(<[f64; 2]>::from),
        ..CounterInfo::new(&counter.symbol, counter.unit.clone(), counter.kind)
    }
}

fn describe_absent(counter: &Counter) -> CounterInfo {
    let rule = counter.availability.as_ref().map(|rule| rule.expression.to_infix());
    let reason = format!("it needs `{}`, which is false on this device", rule.unwrap_or_default());
    CounterInfo { unavailable: Some(reason), ..describe(counter, Value::Unknown) }
}
