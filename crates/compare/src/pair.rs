//! The two measured sides, and the change between them in one counter.

use crate::change::Change;
use crate::measure::{MeasuredSide, basis_of};
use crate::{Basis, CounterChange};

pub(crate) struct Pair<'a> {
    pub baseline: MeasuredSide<'a>,
    pub candidate: MeasuredSide<'a>,
    pub counts: Basis,
}

impl Pair<'_> {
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
        let change = Change::of_sides(
            (before, self.baseline.runs.len()),
            (after, self.candidate.runs.len()),
        );
        let basis = basis_of(info.kind, self.counts);
        let counter =
            CounterChange::new(&change, &info.symbol, &info.name, info.unit.clone(), basis);
        Ok((counter, change))
    }
}
