//! The two measured sides, and the change between them in one counter.

use crate::change::Change;
use crate::measure::{MeasuredSide, basis_of};
use crate::{Basis, CompareError, CounterChange, Gate, GateResult, Method, Verdict};

pub(crate) struct Pair<'a> {
    pub baseline: MeasuredSide<'a>,
    pub candidate: MeasuredSide<'a>,
    pub counts: Basis,
}

impl Pair<'_> {
    pub fn method(&self) -> Method {
        match (self.baseline.runs.len(), self.candidate.runs.len()) {
            (1, 1) => Method::Blocks,
            (1, _) | (_, 1) => Method::Mixed,
            _ => Method::Runs,
        }
    }

    pub fn judge(&self, gate: &Gate) -> Result<GateResult, CompareError> {
        let (rule, symbol) = (gate.to_string(), gate.counter.clone());
        match self.change(&symbol) {
            Ok((_, change)) => Ok(GateResult { rule, symbol, outcome: gate.judge(&change) }),
            Err(reason) => Err(CompareError::UnjudgedGate { rule, symbol, reason }),
        }
    }

    pub fn is_known_anywhere(&self, symbol: &str) -> bool {
        let mut runs = self.baseline.runs.iter().chain(&self.candidate.runs);
        runs.any(|run| run.read(symbol, self.counts).is_ok())
    }

    /// The error completes "the counter is …".
    pub fn change(&self, symbol: &str) -> Result<(CounterChange, Change), String> {
        let reading = self.baseline.read(symbol, self.counts)?;
        let info = reading.info;
        let (before, after) =
            (reading.estimate, self.candidate.read(symbol, self.counts)?.like(info)?);
        let change = match (self.baseline.runs.len(), self.candidate.runs.len()) {
            (1, runs @ 2..) => Change::between(before.varying_like_one_of(after, runs), after),
            (runs @ 2.., 1) => Change::between(before, after.varying_like_one_of(before, runs)),
            _ => Change::between(before, after),
        };
        let verdict = match change.is_above(0.0) {
            Some(true) => Verdict::Higher,
            Some(false) => Verdict::Lower,
            None => Verdict::Unclear,
        };
        let reason = match change.interval_percent() {
            Some(_) => None,
            None if !change.is_testable() => Some("too little data"),
            None if before.value == 0.0 => Some("the baseline is zero"),
            None => Some("the baseline is too near zero"),
        };
        let counter = CounterChange {
            symbol: info.symbol.clone(),
            baseline: before.value,
            candidate: after.value,
            change_percent: change.percent(),
            interval_percent: change.interval_percent(),
            verdict,
            stands_out: false,
            q_value: None,
            reason: reason.map(str::to_owned),
            name: info.name.clone(),
            unit: info.unit.clone(),
            basis: basis_of(info.kind, self.counts),
        };
        Ok((counter, change))
    }
}
