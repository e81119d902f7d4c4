//! Binds a metric set to a device.

use std::collections::HashMap;

use crate::equation::{Builder, Node, NodeId};
use crate::{
    Bank, BinaryOp, Device, Expr, MetricSet, MetricsError, Program, ReportFormat, UnaryOp, Value,
    WrongMux,
};

/// A set's equations with one device's variables filled in. Inputs are slots; outputs follow the set's counters,
/// unavailable ones included.
#[derive(Clone, Debug)]
pub struct Evaluator {
    values: Program,
    maxima: Program,
}

impl Evaluator {
    pub fn new(set: &MetricSet, device: &Device) -> Result<Evaluator, MetricsError> {
        Evaluator::for_format(set, device, set.format)
    }

    /// For reports in another format than the set names: a media set may be recorded with wider counters.
    pub fn for_format(
        set: &MetricSet,
        device: &Device,
        format: ReportFormat,
    ) -> Result<Evaluator, MetricsError> {
        let slots: HashMap<_, _> = format.slots().zip(0..).collect();
        let mut builder = Builder::default();
        let mut by_symbol: HashMap<&str, NodeId> = HashMap::new();
        let (mut outputs, mut maxima) = (Vec::new(), Vec::new());
        let mut absent = None;
        let wrong_mux = WrongMux::of(set, device);
        for counter in &set.counters {
            let mut leaf = |builder: &mut Builder, leaf: &Expr| match leaf {
                Expr::Counter(symbol) if let Some(&id) = by_symbol.get(symbol.as_str()) => id,
                Expr::Variable(name) => builder.push(Node::Const(device.variable(name).into())),
                Expr::Raw(raw) if raw.bank == Bank::PerfCnt => {
                    builder.push(Node::Const(Value::Int(0)))
                }
                Expr::Raw(raw) if wrong_mux.is_some_and(|mux| mux.spoils(*raw)) => {
                    builder.push(Node::Const(Value::Unknown))
                }
                Expr::Raw(raw) if let Some(&slot) = slots.get(raw) => {
                    builder.push(Node::Input(slot))
                }
                _ => {
                    absent.get_or_insert_with(|| leaf.label());
                    builder.push(Node::Const(Value::Unknown))
                }
            };
            let value = builder.expression(&counter.expression, &mut leaf);
            let cast = if counter.whole { UnaryOp::Truncate } else { UnaryOp::ToFloat };
            outputs.push(builder.push(Node::Unary(cast, value)));
            let implied = Expr::Const(if counter.unit.is_percent() {
                Value::Int(100)
            } else {
                Value::Unknown
            });
            maxima
                .push(builder.expression(counter.maximum.as_ref().unwrap_or(&implied), &mut leaf));
            by_symbol.insert(&counter.symbol, outputs[outputs.len() - 1]);
        }
        if let Some(raw) = absent {
            return Err(MetricsError::FormatMismatch {
                set: set.symbol.clone(),
                raw,
                format: format.name(),
            });
        }
        let count = outputs.len();
        let both = builder.finish([outputs, maxima].concat());
        Ok(Evaluator {
            values: both.select((0..count).map(Some)),
            maxima: both.select((count..2 * count).map(Some)),
        })
    }

    /// Every counter's value, from the raw deltas of an interval or their sums over a window.
    pub fn evaluate<T: Copy + Into<u128>>(&self, deltas: &[T]) -> Vec<Value> {
        self.values.evaluate(|slot| {
            deltas.get(slot).map_or(Value::Unknown, |&delta| Value::Int(delta.into()))
        })
    }

    pub fn values(&self) -> &Program {
        &self.values
    }

    /// Each counter's `max_equation`; 100 for a percentage that has none; otherwise unknown.
    pub fn maxima(&self) -> &Program {
        &self.maxima
    }
}

/// Counters over a window in which several sets took turns.
///
/// Sets wire one signal to different slots. Where a counter's equation is the same but for that, its raw deltas are
/// summed over the sets and it is evaluated once, as for one set. Otherwise only the sets that agree with the first count.
#[derive(Clone, Debug)]
pub struct Pooled {
    /// Input `set * slot_count + slot` is a slot's sum over the time of that set.
    pub program: Program,
    /// The sets that each output draws on.
    pub sets: Vec<Vec<usize>>,
}

/// A step in the program of one set.
type Member = (usize, NodeId);

impl Pooled {
    /// `holders` lists, for each output, the sets that have the counter and its output number in their program.
    pub fn new(
        programs: &[&Program],
        slot_count: usize,
        holders: &[Vec<(usize, usize)>],
    ) -> Pooled {
        let raw_sums = programs.iter().map(|program| raw_sums(program)).collect();
        let mut merger = Merger {
            programs,
            raw_sums,
            slot_count,
            builder: Builder::default(),
            merged: HashMap::new(),
        };
        let (mut outputs, mut sets) = (Vec::new(), Vec::new());
        for holders in holders {
            let mut members: Vec<Member> = Vec::new();
            let mut output = merger.builder.push(Node::Const(Value::Unknown));
            for &(set, number) in holders {
                members.push((set, programs[set].outputs[number]));
                match merger.merge(&members) {
                    Some(merged) => output = merged,
                    None => drop(members.pop()),
                }
            }
            outputs.push(output);
            sets.push(members.into_iter().map(|member| member.0).collect());
        }
        Pooled { program: merger.builder.finish(outputs), sets }
    }
}

/// Which steps are a slot or a plain sum of slots.
fn raw_sums(program: &Program) -> Vec<bool> {
    let mut sums: Vec<bool> = Vec::new();
    for node in &program.nodes {
        sums.push(match *node {
            Node::Input(_) => true,
            Node::Binary(BinaryOp::UAdd, left, right) => sums[left] && sums[right],
            _ => false,
        });
    }
    sums
}

struct Merger<'a> {
    programs: &'a [&'a Program],
    raw_sums: Vec<Vec<bool>>,
    slot_count: usize,
    builder: Builder,
    merged: HashMap<Vec<Member>, Option<NodeId>>,
}

impl Merger<'_> {
    fn merge(&mut self, members: &[Member]) -> Option<NodeId> {
        // An explicit stack, as a chain of counters that name each other can be thousands of steps deep.
        let mut pending = vec![members.to_vec()];
        while let Some(current) = pending.last().cloned() {
            let (shape, operands) = self.split(&current).unzip();
            let operands = operands.unwrap_or_default();
            if let Some(unmerged) =
                operands.iter().find(|operand| !self.merged.contains_key(*operand))
            {
                pending.push(unmerged.clone());
                continue;
            }
            let ids: Option<Vec<NodeId>> =
                operands.iter().map(|operand| self.merged[operand]).collect();
            let id = shape.zip(ids).map(|(shape, ids)| {
                let mut ids = ids.into_iter();
                self.builder.push(shape.map_operands(|_| ids.next().unwrap_or_default()))
            });
            self.merged.insert(current, id);
            pending.pop();
        }
        self.merged[members]
    }

    /// The step that all members share, and the members of each of its operands. `None` if they differ.
    fn split(&self, members: &[Member]) -> Option<(Node, Vec<Vec<Member>>)> {
        let node = |&(set, id): &Member| self.programs[set].nodes[id];
        let (first, rest) = members.split_first()?;
        if !rest.is_empty() && members.iter().all(|&(set, id)| self.raw_sums[set][id]) {
            return Some((Node::Binary(BinaryOp::UAdd, 0, 0), vec![vec![*first], rest.to_vec()]));
        }
        let shape = node(first).map_operands(|_| 0);
        let mut operands = vec![Vec::new(); 3];
        for member in members {
            if node(member).map_operands(|_| 0) != shape {
                return None;
            }
            let mut position = 0..;
            node(member).for_operands(|id| {
                operands[position.next().unwrap_or_default()].push((member.0, id))
            });
        }
        operands.retain(|operand| !operand.is_empty());
        match shape {
            Node::Input(slot) => Some((Node::Input(first.0 * self.slot_count + slot), operands)),
            _ => Some((shape, operands)),
        }
    }
}
