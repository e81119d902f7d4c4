//! Traces a value to its equation and raw deltas.

use std::collections::{BTreeMap, HashSet};

use oascope_metrics::{Bank, Correction, Counter, Expr, RawCounter, Value, WrongMux, find_name};
use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::capture::Capture;
use crate::counters::group::Totals;
use crate::counters::oa::Recording;
use crate::error::Result;
use crate::fact::Fact;
use crate::window::Window;

#[derive(Clone, Debug, Serialize, TS)]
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
    /// The deltas under it, however deep, keyed like `PEC 3`, or like `RenderBasic: PEC 3` where several sets took
    /// turns in the window. Sampled counters and a table's columns stand under their symbols.
    #[serde(serialize_with = "with_every_digit")]
    #[ts(as = "Vec<Fact>")]
    pub raw: Vec<(String, Value)>,
}

/// As text, since a sum can outgrow JavaScript's numbers.
fn with_every_digit<S: Serializer>(raw: &[(String, Value)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(raw.iter().map(|(name, value)| Fact::new(name, value)))
}

/// A part of an equation, with its value over the window. Another counter is a leaf.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ExplainNode")]
pub struct Node {
    pub kind: NodeKind,
    pub label: String,
    pub value: Value,
    pub children: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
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
        let totals = self.totals(Some(&self.select_measured()), window)?;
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
            (None, Some(recording)) if number < recording.equations.count() => {
                let trace = Trace::of(recording, number, &totals, value);
                let (set, counter) = trace.subject;
                explanation.set = Some(recording.sets()[set].symbol.clone());
                explanation.equation.clone_from(&counter.equation);
                explanation.infix = counter.expression.to_infix();
                explanation.correction.clone_from(&counter.correction);
                explanation.tree = trace.tree();
                explanation.raw = keyed(recording, &totals, trace.deltas);
            }
            (None, _) => {}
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
        let variables = &self.vocabulary().variables;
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
        let from_reports = self.recording().map_or(0, |recording| recording.equations.count());
        let (counted, sampled): (Vec<usize>, _) =
            counter.inputs.iter().partition(|&&at| at < from_reports);
        explanation.raw = self.recording().map_or(Vec::new(), |recording| {
            let traces = counted.iter().map(|&at| Trace::of(recording, at, totals, row.values[at]));
            keyed(recording, totals, traces.flat_map(|trace| trace.deltas).collect())
        });
        let with_symbol = |&at: &usize| (self.counters.measured[at].symbol.clone(), row.values[at]);
        explanation.raw.extend(sampled.iter().map(with_symbol));
    }
}

/// A raw counter of one set. One slot carries different signals in different sets.
type Slot = (usize, RawCounter);

/// The raw deltas under one measured counter.
struct Trace<'a> {
    recording: &'a Recording,
    /// The first of the sets that the value draws on, with its form of the counter.
    subject: (usize, &'a Counter),
    /// For each raw counter in that form, the slots that carry its signal in each of the sets.
    carriers: BTreeMap<RawCounter, Vec<Slot>>,
    deltas: BTreeMap<Slot, Value>,
}

impl<'a> Trace<'a> {
    /// Sets that took turns are summed signal by signal. Where that does not give `value`, the tree is the first set's.
    fn of(recording: &'a Recording, number: usize, totals: &Totals, value: Value) -> Trace<'a> {
        let holders = recording.equations.contributors(number, totals);
        let holders: Vec<_> =
            holders.iter().map(|&(set, at)| (set, &recording.sets()[set].counters[at])).collect();
        let signals: Vec<Vec<Slot>> =
            holders.iter().map(|&(set, one)| signals(recording, set, one)).collect();
        let delta = |&(set, raw): &Slot| match raw.bank {
            Bank::PerfCnt => Value::Int(0),
            _ => recording.equations.raw_sum(totals, set, raw).map_or(Value::Unknown, Value::Int),
        };
        let carriers = signals[0].iter().enumerate().rev().map(|(position, &(_, raw))| {
            (raw, signals.iter().filter_map(|of_set| of_set.get(position).copied()).collect())
        });
        let mut trace = Trace {
            recording,
            subject: holders[0],
            carriers: carriers.collect(),
            deltas: signals.iter().flatten().map(|slot| (*slot, delta(slot))).collect(),
        };
        let difference = (trace.tree().value.or_nan() - value.or_nan()).abs();
        let slack = if trace.subject.1.whole { 1.0 } else { 0.0 } + value.or_nan().abs() * 1e-9;
        if difference > slack {
            trace.carriers.values_mut().for_each(|slots| slots.truncate(1));
        }
        trace
    }

    fn tree(&self) -> Node {
        let (set, counter) = self.subject;
        let (equations, device) = (&self.recording.equations, &self.recording.header().device);
        let wrong_mux = WrongMux::of(&self.recording.sets()[set], device);
        let delta = |raw: &RawCounter| {
            let deltas = self.carriers.get(raw).into_iter().flatten().map(|slot| self.deltas[slot]);
            let sum = deltas.reduce(|sum, more| match (sum, more) {
                (Value::Int(sum), Value::Int(more)) => Value::Int(sum + more),
                _ => Value::Unknown,
            });
            sum.filter(|_| !wrong_mux.is_some_and(|mux| mux.spoils(*raw))).unwrap_or_default()
        };
        let slots: Vec<Value> = equations.format.slots().map(|raw| delta(&raw)).collect();
        let values = equations.whole_sets[set].evaluate(|slot| slots[slot]);
        let mut tree = Node::of(&counter.expression, &|leaf| match leaf {
            Expr::Raw(raw) => delta(raw),
            Expr::Variable(name) => device.variable(name).into(),
            Expr::Counter(symbol) => {
                referenced(self.recording, set, symbol).map_or(Value::Unknown, |at| values[at])
            }
            _ => Value::Unknown,
        });
        self.split_by_set(&mut tree);
        tree
    }

    /// Turns each raw counter that several sets carry into the sum of their slots.
    fn split_by_set(&self, node: &mut Node) {
        node.children.iter_mut().for_each(|child| self.split_by_set(child));
        let is_this =
            |raw: &RawCounter| node.kind == NodeKind::Raw && raw.to_string() == node.label;
        let Some((_, slots)) =
            self.carriers.iter().find(|(raw, slots)| slots.len() > 1 && is_this(raw))
        else {
            return;
        };
        let leaf = |slot: &Slot| Node {
            kind: NodeKind::Raw,
            label: slot_name(self.recording, *slot),
            value: self.deltas[slot],
            children: Vec::new(),
        };
        node.children = slots.iter().map(leaf).collect();
        (node.kind, node.label) = (NodeKind::Operator, "+".to_owned());
    }
}

/// The raw counters under a counter, in the order in which its equation reaches them.
fn signals(recording: &Recording, set: usize, counter: &Counter) -> Vec<Slot> {
    let (mut signals, mut pending, mut seen) = (Vec::new(), vec![counter], HashSet::new());
    while let Some(counter) = pending.pop() {
        for leaf in counter.expression.leaves() {
            match leaf {
                Expr::Raw(raw) => signals.push((set, *raw)),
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

fn keyed(
    recording: &Recording,
    totals: &Totals,
    deltas: BTreeMap<Slot, Value>,
) -> Vec<(String, Value)> {
    let only_set = recording.equations.only_set(totals);
    let name = |slot: Slot| match only_set == Some(slot.0) {
        true => slot.1.to_string(),
        false => slot_name(recording, slot),
    };
    deltas.into_iter().map(|(slot, sum)| (name(slot), sum)).collect()
}

fn slot_name(recording: &Recording, (set, raw): Slot) -> String {
    format!("{}: {raw}", recording.sets()[set].symbol)
}
