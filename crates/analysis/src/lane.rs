//! The leading bottleneck along the time axis.

use oascope_capture::{Grouping, Query, Row, Window};
use serde::Serialize;
use ts_rs::TS;

use crate::reading::ranked;
use crate::{Analyzer, Error};

/// A verdict on less time than this says more about one draw call than about the workload.
const SHORTEST_MOMENT_NS: u64 = 250_000;

/// A stretch of time in which one finding leads.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "BottleneckPhase")]
#[non_exhaustive]
pub struct Phase {
    pub start_ns: u64,
    pub end_ns: u64,
    pub bottleneck: &'static str,
    pub name: &'static str,
    pub title: &'static str,
    pub confidence: f64,
}

impl Analyzer<'_> {
    /// Judges the window in about `slices` equal parts, and joins neighbours that agree. The phases are in order and
    /// do not overlap. There is none where no rule fires or data is missing.
    pub fn lane(&self, window: &Window, slices: usize) -> Result<Vec<Phase>, Error> {
        let mut phases = Vec::new();
        self.each_slice(window, self.length_ns(window) / slices.max(1) as u64, |row| {
            if let Some(&(rule, bound)) = ranked(&self.read(row).verdicts()).first() {
                let rule = &self.judge.book.rules[rule];
                phases.push(Phase {
                    start_ns: row.start_ns,
                    end_ns: row.end_ns,
                    bottleneck: &rule.bottleneck,
                    name: &rule.name,
                    title: &bound.case.title,
                    confidence: bound.case.confidence,
                });
            }
        })?;
        // A table's rows can overlap, and be out of order.
        phases.sort_by_key(|phase| phase.start_ns);
        phases.dedup_by(|next, phase| {
            if next.start_ns <= phase.end_ns && next.title == phase.title {
                phase.end_ns = phase.end_ns.max(next.end_ns);
                return true;
            }
            next.start_ns = next.start_ns.max(phase.end_ns);
            next.start_ns >= next.end_ns
        });
        Ok(phases)
    }

    /// The shortest stretch that is judged by itself.
    pub(crate) fn moment_ns(&self) -> u64 {
        let info = self.capture.info();
        let usual_ns = info.period_ns.unwrap_or(info.duration_ns / info.reports.max(1));
        usual_ns.max(if info.table.is_some() { 1 } else { SHORTEST_MOMENT_NS })
    }

    pub(crate) fn length_ns(&self, window: &Window) -> u64 {
        let end_ns = self.capture.info().duration_ns;
        window.to_ns.map_or(end_ns, |to_ns| to_ns.min(end_ns)).saturating_sub(window.from_ns)
    }

    pub(crate) fn each_slice(
        &self,
        window: &Window,
        slice_ns: u64,
        mut visit: impl FnMut(&Row),
    ) -> Result<(), Error> {
        let grouping = match self.moment_ns() {
            moment_ns if slice_ns <= moment_ns && self.capture.info().table.is_some() => {
                Grouping::Report
            }
            moment_ns => Grouping::Every(slice_ns.max(moment_ns)),
        };
        let query = Query::new(&self.inputs.selection, *window, grouping);
        self.capture.rows(&query, |row| {
            visit(row);
            Ok(())
        })?;
        Ok(())
    }
}
