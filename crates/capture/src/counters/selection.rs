//! Some of a capture's counters, compiled so that only they are computed.

use std::sync::Arc;

use oascope_metrics::{Kind, Program, Value};

use super::info::{CounterInfo, Origin};
use super::list::Counters;

/// Belongs to the capture that made it.
#[derive(Clone)]
pub struct Selection {
    pub(crate) counters: Arc<[CounterInfo]>,
    pub(crate) numbers: Vec<usize>,
    /// For each counter, the measured ones that it rests on.
    pub(crate) inputs: Vec<Vec<usize>>,
    /// All of those, in order.
    pub(crate) needed: Vec<usize>,
    pub(crate) derived: Option<Program>,
    /// Empty for a table.
    pub(crate) programs: SetPrograms,
    pub(crate) owner: Arc<Counters>,
}

impl Selection {
    pub fn counters(&self) -> &[CounterInfo] {
        &self.counters
    }

    pub(crate) fn new(
        owner: &Arc<Counters>,
        chosen: Vec<(usize, &CounterInfo)>,
        programs: &SetPrograms,
    ) -> Selection {
        let numbers: Vec<usize> = chosen.iter().map(|choice| choice.0).collect();
        let inputs: Vec<_> = numbers.iter().map(|&number| owner.inputs(number)).collect();
        let derived = owner.derived_program(&numbers);
        let mut needed = vec![false; owner.measured.len()];
        let read = derived.iter().flat_map(Program::inputs);
        inputs.iter().flatten().copied().chain(read).for_each(|input| needed[input] = true);
        Selection {
            counters: chosen.into_iter().map(|choice| choice.1.clone()).collect(),
            programs: programs.keep(&needed),
            needed: (0..needed.len()).filter(|&number| needed[number]).collect(),
            numbers,
            inputs,
            derived,
            owner: owner.clone(),
        }
    }

    /// Whether the counter at `position` is sampled, or derived from one that is.
    pub fn rests_on_samples(&self, position: usize) -> bool {
        self.inputs[position].iter().any(|&at| self.owner.measured[at].origin == Origin::Sampled)
    }

    /// The chosen counters' values. `measured` holds those of the measured counters, and `formula_inputs` the same as
    /// formulas are to see them.
    pub(crate) fn values(&self, measured: &[Value], formula_inputs: &[Value]) -> Vec<Value> {
        let derived =
            self.derived.as_ref().map(|program| program.evaluate(|at| formula_inputs[at]));
        let value = |(&number, counter): (&usize, &CounterInfo)| match &derived {
            Some(derived) if number >= measured.len() => {
                Value::from_column(derived[number - measured.len()].or_nan(), counter.whole)
            }
            _ => measured[number],
        };
        self.numbers.iter().zip(self.counters.iter()).map(value).collect()
    }

    /// Measured values as they would be had each been sampled all the time, so that formulas can mix sets.
    pub(crate) fn scaled_up(&self, measured: &[Value], shares: &[f64]) -> Vec<Value> {
        let counters = measured.iter().zip(shares).zip(&self.owner.measured);
        counters.map(|((&value, &share), counter)| scaled_up(value, counter.kind, share)).collect()
    }
}

/// Each program has an output for every measured counter.
#[derive(Clone, Default, Hash)]
pub(crate) struct SetPrograms {
    /// For each set: from its slots to the values, and to their maxima.
    pub values: Vec<Program>,
    pub maxima: Vec<Program>,
    /// The same from the sums of all sets, if there are several.
    pub pooled: Option<[Program; 2]>,
}

impl SetPrograms {
    /// Leaves the counters that are not `needed` unknown, and so are those that no set has.
    fn keep(&self, needed: &[bool]) -> SetPrograms {
        let keep = |program: &Program| {
            let is_kept = |at: usize| needed[at] && at < program.output_count();
            program.select((0..needed.len()).map(|at| is_kept(at).then_some(at)))
        };
        SetPrograms {
            values: self.values.iter().map(keep).collect(),
            maxima: self.maxima.iter().map(keep).collect(),
            pooled: self.pooled.as_ref().map(|both| both.each_ref().map(keep)),
        }
    }
}

/// What a value would be had it been sampled all the time, and not for `share` of it.
pub(crate) fn scaled_up(value: Value, kind: Kind, share: f64) -> Value {
    if share < 1.0 && kind != Kind::Ratio { Value::float(value.or_nan() / share) } else { value }
}
