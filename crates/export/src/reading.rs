//! The last columns of our CSV, which say what it takes to read the file back.

use oascope_capture::{Capture, CounterInfo, Grouping, Row, Rule};
use oascope_metrics::Kind;

use crate::numbers::push_integer;
use crate::text::push_csv_text;

pub(crate) struct Reading {
    /// The heading over the rows' lengths, unless each lasts from its start to its end.
    lengths: Option<&'static str>,
    simulated: bool,
    /// Headings over empty cells, so that they outlast any sorting or filtering of the rows.
    declarations: Vec<String>,
}

impl Reading {
    pub fn new(capture: &Capture, counters: &[CounterInfo], grouping: Grouping) -> Reading {
        let info = capture.info();
        let unsettled = info.table.iter().flat_map(|table| &table.unsettled);
        let unsettled: std::collections::HashSet<_> = unsettled.map(|it| &it.symbol).collect();
        let declare = |counter: &CounterInfo| {
            let rule = match counter.kind {
                _ if counter.describes_row && unsettled.contains(&counter.symbol) => None,
                _ if counter.describes_row => Some(Rule::PerRow),
                Kind::Ratio => Some(Rule::TimeWeightedMean),
                _ => Some(Rule::Sum),
            };
            oascope_tables::declaration(&counter.symbol, &counter.unit, rule)
        };
        // Rows of zones are not read back.
        let is_readable = !matches!(grouping, Grouping::Zones(_));
        let has_holes = grouping != Grouping::Report || info.table.is_some();
        let lengths = if info.has_durations() { "measured_ns" } else { "untimed_weight" };
        Reading {
            lengths: (is_readable && has_holes).then_some(lengths),
            simulated: info.simulated,
            declarations: counters.iter().filter(|_| is_readable).filter_map(declare).collect(),
        }
    }

    pub fn push_headings(&self, out: &mut Vec<u8>) {
        let fixed = self.lengths.into_iter().chain(self.simulated.then_some("simulated"));
        for heading in fixed.chain(self.declarations.iter().map(String::as_str)) {
            out.push(b',');
            push_csv_text(heading, out);
        }
    }

    pub fn push_cells(&self, row: &Row, out: &mut Vec<u8>) {
        if self.lengths.is_some() {
            out.push(b',');
            push_integer(row.measured_ns, out);
        }
        out.extend_from_slice(if self.simulated { b",1" } else { b"" });
        out.resize(out.len() + self.declarations.len(), b',');
    }
}
