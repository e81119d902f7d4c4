//! Traces a value to its equation and raw deltas.

use std::collections::{BTreeMap, HashSet};

use oascope_metrics::{Bank, Correction, Counter, Expr, RawCounter, Value, WrongMux, find_name};

use crate::recording::Recording;
use crate::{Capture, Result, Totals, Window};

#[derive(Clone, Debug)]
pub struct Explanation {
    pub symbol: String,
    /// The set whose equation and raw counters are shown.
    pub set: Option<String>,
    pub value: Value,
    /// As written: RPN in a set, infix in a formula.
    pub equation: String,
    pub infix: String,
    pub correction: Option<Correction>,
    pub inferred: bool,
    pub tree: Node,
    /// The deltas under it, however deep, keyed like `PEC 3`. In a table, the columns under it.
    pub raw: Vec<(String, Value)>,
}

/// A part of an equation, with its value over the window. Another counter is a leaf.
#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub label: String,
    pub value: Value,
    pub children: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
pub enum NodeKind {
    Operator,
    Constant,
    Raw,
    Variable,
    Counter,
}

impl Node {
    fn of(expression: &Expr, leaf: &dyn Fn(&Expr) -> Value) -> Node {
        let kind = match expression {
            Expr::Const(_) => NodeKind::Constant,
            Expr::Raw(_) => NodeKind::Raw,
            Expr::Variable(_) => NodeKind::Variable,
            Expr::Counter(_) => NodeKind::Counter,
            _ => NodeKind::Operator,
        };
        let children = expression.operands().into_iter().map(|part| Node::of(part, leaf)).collect();
        Node { kind, label: expression.label(), value: expression.evaluate(leaf), children }
    }
}

impl Capture {
    pub fn explain(&self, name: &str, window: &Window) -> Result<Explanation> {
        let (number, counter) = self.counters.choose(name)?;
        let totals = self.totals(window)?;
        let value = self.evaluate(&self.selection(vec![(number, counter)]), &totals).values[0];
        let mut explanation = Explanation {
            symbol: counter.symbol.clone(),
            set: None,
            value,
            equation: counter.equation.clone(),
            infix: counter.equation.clone(),
            correction: None,
            inferred: counter.inferred,
            tree: Node {
                kind: NodeKind::Raw,
                label: counter.symbol.clone(),
                value,
                children: vec![],
            },
            raw: vec![(counter.symbol.clone(), value)],
        };
        match (number.checked_sub(self.counters.measured.len()), self.recording()) {
            (Some(position), _) => self.explain_formula(position, &totals, &mut explanation),
            (None, Some(recording)) => {
                let trace = Trace::of(recording, number, &totals, value);
                let (set, counter) = trace.subject();
                explanation.set = Some(recording.sets()[set].symbol.clone());
                explanation.equation.clone_from(&counter.equation);
                explanation.infix = counter.expression.to_infix();
                explanation.correction.clone_from(&counter.correction);
                explanation.tree = trace.tree();
                explanation.raw = keyed(trace.deltas);
            }
            (None, None) => {}
        }
        Ok(explanation)
    }

    fn explain_formula(&self, position: usize, totals: &Totals, explanation: &mut Explanation) {
        let derived = &self.counters.formulas().derived;
        let row = self.evaluate(&self.select_measured(), totals);
        let measured = row.estimates();
        let values = [measured.clone(), derived.evaluate(&measured)].concat();
        let symbols = self.counters.measured.iter().map(|counter| counter.symbol.as_str());
        let symbols = symbols.chain(derived.counters.iter().map(|one| one.formula.symbol.as_str()));
        let variables = &self.scope().variables;
        let leaf = |leaf: &Expr| match leaf {
            Expr::Counter(name) => find_name(name, symbols.clone()).map(|at| values[at]),
            Expr::Variable(name) => find_name(name, variables.keys().map(String::as_str))
                .and_then(|at| variables.values().nth(at))
                .map(|&number| Value::from_column(number, true)),
            _ => None,
        };
        let counter = &derived.counters[position];
        explanation.infix = counter.expression.to_infix();
        explanation.tree = Node::of(&counter.expression, &|one| leaf(one).unwrap_or_default());
        let inputs = counter.inputs.iter().copied();
        explanation.raw = match self.recording() {
            None => inputs
                .map(|at| (self.counters.measured[at].symbol.clone(), row.values[at]))
                .collect(),
            Some(recording) => {
                let traces = inputs.map(|at| Trace::of(recording, at, totals, row.values[at]));
                let several = recording.sets().len() > 1;
                let mut raw = BTreeMap::new();
                for trace in traces {
                    // One slot carries different signals in different sets, so the key names its counter.
                    let owner = several.then(|| format!("{}: ", trace.subject().1.symbol));
                    raw.extend(
                        trace.deltas.into_iter().map(|(key, sum)| ((owner.clone(), key), sum)),
                    );
                }
                let label = |(owner, key): (Option<String>, _)| {
                    format!("{}{key}", owner.unwrap_or_default())
                };
                raw.into_iter().map(|(key, sum)| (label(key), sum)).collect()
            }
        };
    }
}

/// The raw deltas under one measured counter, named as the first of `holders` names them.
struct Trace<'a> {
    recording: &'a Recording,
    /// The sets that the value draws on, each with its own form of the counter.
    holders: Vec<(usize, &'a Counter)>,
    deltas: BTreeMap<RawCounter, Value>,
}

impl<'a> Trace<'a> {
    /// Sets that took turns are summed signal by signal. Where that does not give `value`, the first set stands alone.
    fn of(recording: &'a Recording, number: usize, totals: &Totals, value: Value) -> Trace<'a> {
        let holders = recording.equations.contributors(number, totals);
        let holders: Vec<_> =
            holders.iter().map(|&(set, at)| (set, &recording.sets()[set].counters[at])).collect();
        let pooled = Trace::new(recording, holders.clone(), totals);
        let difference = (pooled.tree().value.or_nan() - value.or_nan()).abs();
        let slack = if pooled.subject().1.whole { 1.0 } else { 0.0 } + value.or_nan().abs() * 1e-9;
        match holders.as_slice() {
            [first, _, ..] if difference > slack => Trace::new(recording, vec![*first], totals),
            _ => pooled,
        }
    }

    fn new(recording: &'a Recording, holders: Vec<(usize, &'a Counter)>, totals: &Totals) -> Self {
        let signals: Vec<_> =
            holders.iter().map(|&(set, one)| signals(recording, set, one)).collect();
        let mut deltas = BTreeMap::new();
        for (position, &raw) in signals[0].iter().enumerate() {
            let sums = holders.iter().zip(&signals).map(|(&(set, _), signals)| {
                let raw = *signals.get(position)?;
                let sum = recording.equations.raw_sum(totals, set, raw);
                if raw.bank == Bank::PerfCnt { Some(0) } else { sum }
            });
            deltas
                .entry(raw)
                .or_insert(sums.sum::<Option<u128>>().map_or(Value::Unknown, Value::Int));
        }
        Trace { recording, holders, deltas }
    }

    fn subject(&self) -> (usize, &'a Counter) {
        self.holders[0]
    }

    fn tree(&self) -> Node {
        let (set, counter) = self.subject();
        let (equations, device) = (&self.recording.equations, &self.recording.header().device);
        let wrong_mux = WrongMux::of(&self.recording.sets()[set], device);
        let delta = |raw: &RawCounter| match wrong_mux {
            Some(mux) if mux.spoils(*raw) => Value::Unknown,
            _ => self.deltas.get(raw).copied().unwrap_or_default(),
        };
        let slots: Vec<Value> = equations.format.slots().map(|raw| delta(&raw)).collect();
        let values = equations.whole_sets[set].evaluate(|slot| slots[slot]);
        Node::of(&counter.expression, &|leaf| match leaf {
            Expr::Raw(raw) => delta(raw),
            Expr::Variable(name) => device.variable(name).into(),
            Expr::Counter(symbol) => {
                referenced(self.recording, set, symbol).map_or(Value::Unknown, |at| values[at])
            }
            _ => Value::Unknown,
        })
    }
}

/// The raw counters under a counter, in the order in which its equation reaches them.
fn signals(recording: &Recording, set: usize, counter: &Counter) -> Vec<RawCounter> {
    let (mut signals, mut pending, mut seen) = (Vec::new(), vec![counter], HashSet::new());
    while let Some(counter) = pending.pop() {
        for leaf in counter.expression.leaves() {
            match leaf {
                Expr::Raw(raw) => signals.push(*raw),
                Expr::Counter(symbol) if seen.insert(symbol) => {
                    let position = referenced(recording, set, symbol);
                    pending.extend(position.map(|at| &recording.sets()[set].counters[at]));
                }
                _ => {}
            }
        }
    }
    signals
}

fn referenced(recording: &Recording, set: usize, symbol: &str) -> Option<usize> {
    recording.sets()[set].counters.iter().position(|counter| counter.symbol == symbol)
}

fn keyed(deltas: BTreeMap<RawCounter, Value>) -> Vec<(String, Value)> {
    deltas.into_iter().map(|(raw, sum)| (raw.to_string(), sum)).collect()
}
