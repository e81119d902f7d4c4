//! What became of each counter between two sets.

use std::collections::HashMap;

use serde::Serialize;

use super::Wiring;
use crate::{Expr, MetricSet};

/// Of those that apply, the last is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
pub enum CounterDifference {
    Same,
    /// It counts the same events in other slots.
    Moved,
    /// A slot that it reads has another event select or filter.
    Reprogrammed,
    /// It has another equation, or rests on a counter that has.
    Redefined,
    Removed,
    Added,
}

/// A counter's position in each set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
pub struct CounterPair {
    pub change: CounterDifference,
    pub left: Option<usize>,
    pub right: Option<usize>,
}

type Side<'a> = (&'a MetricSet, &'a Wiring);

/// Pairs counters by symbol: those of the left set in its order, then those that only the right has.
pub fn diff_counters((left, old): Side, (right, new): Side) -> Vec<CounterPair> {
    let mut unpaired: HashMap<&str, usize> =
        right.counters.iter().map(|counter| counter.symbol.as_str()).zip(0..).collect();
    let mut judge = Judge { old, new, earlier: HashMap::new() };
    let mut pairs = Vec::new();
    for (position, counter) in left.counters.iter().enumerate() {
        let twin = unpaired.remove(counter.symbol.as_str());
        let change = match twin.map(|at| &right.counters[at]) {
            None => CounterDifference::Removed,
            Some(twin) if twin.whole != counter.whole => CounterDifference::Redefined,
            Some(twin) => judge.compare(&counter.expression, &twin.expression),
        };
        judge.earlier.insert(&counter.symbol, change);
        pairs.push(CounterPair { change, left: Some(position), right: twin });
    }
    let is_new = |&at: &usize| unpaired.contains_key(right.counters[at].symbol.as_str());
    let added = |at| CounterPair { change: CounterDifference::Added, left: None, right: Some(at) };
    pairs.extend((0..right.counters.len()).filter(is_new).map(added));
    pairs
}

struct Judge<'a> {
    old: &'a Wiring,
    new: &'a Wiring,
    /// An equation names only counters that stand before it.
    earlier: HashMap<&'a str, CounterDifference>,
}

impl Judge<'_> {
    fn compare(&self, old: &Expr, new: &Expr) -> CounterDifference {
        use CounterDifference::*;
        match (old, new) {
            (&Expr::Raw(a), &Expr::Raw(b))
                if self.old.is_programmable(a) && self.new.is_programmable(b) =>
            {
                match self.old.event(a) == self.new.event(b) {
                    true if a == b => Same,
                    true => Moved,
                    false => Reprogrammed,
                }
            }
            (Expr::Counter(a), Expr::Counter(b)) if a == b => {
                self.earlier.get(a.as_str()).copied().unwrap_or(Redefined)
            }
            (Expr::Unary(op, a), Expr::Unary(other, b)) if op == other => self.compare(a, b),
            (Expr::Binary(op, a, c), Expr::Binary(other, b, d)) if op == other => {
                self.compare(a, b).max(self.compare(c, d))
            }
            _ if old == new => Same,
            _ => Redefined,
        }
    }
}
