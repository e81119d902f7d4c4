//! The counters of a capture, as the rules read them.

use oascope_capture::{Capture, CounterInfo, Origin, Row, Selection};
use oascope_metrics::{Kind, Value};

use crate::Error;
use crate::judge::{ELAPSED, Judge};

/// What roles can name: the capture's counters, then [`ELAPSED`] where lengths of time are known.
pub(crate) fn offered(capture: &Capture) -> Vec<(String, Kind)> {
    let table = capture.info().table.as_ref();
    // On an OA capture the roles name measured counters directly, and need no derived ones.
    let is_input = |counter: &&CounterInfo| match counter.origin {
        Origin::Measured | Origin::Sampled => true,
        Origin::Derived => table.is_some(),
        Origin::User => false,
    };
    let counters = capture.counters().iter().filter(|counter| counter.unavailable.is_none());
    let counters = counters.filter(is_input).map(|counter| (counter.symbol.clone(), counter.kind));
    let has_lengths = capture.info().has_durations();
    counters.chain(has_lengths.then(|| (ELAPSED.to_owned(), Kind::Duration))).collect()
}

/// The counters that a judge reads, and where each goes among those offered to it.
pub(crate) struct Inputs {
    pub selection: Selection,
    places: Vec<usize>,
    elapsed: Option<usize>,
    count: usize,
}

impl Inputs {
    pub fn new(
        capture: &Capture,
        offered: &[(String, Kind)],
        judge: &Judge,
    ) -> Result<Self, Error> {
        let elapsed = offered.iter().rposition(|(symbol, _)| symbol == ELAPSED);
        let mut places = judge.inputs();
        places.retain(|&place| Some(place) != elapsed);
        let symbols: Vec<_> = places.iter().map(|&place| &offered[place].0).collect();
        Ok(Self { selection: capture.select(&symbols)?, places, elapsed, count: offered.len() })
    }

    pub fn values(&self, row: &Row) -> Vec<Value> {
        let mut values = vec![Value::Unknown; self.count];
        let counters = self.places.iter().zip(self.selection.counters());
        for ((&place, counter), estimate) in counters.zip(row.estimates()) {
            let mut value = estimate.or_nan();
            // A table keeps its file's units, and roles take times in nanoseconds.
            if let (seconds, "s") = counter.unit.base()
                && counter.unit.as_str() != "ns"
            {
                value *= seconds * 1e9;
            }
            values[place] = Value::float(value);
        }
        if let Some(place) = self.elapsed {
            values[place] = row.measured_ns.into();
        }
        values
    }
}
