//! The leading bottleneck along the time axis.

use std::ops::Range;

use oascope_capture::{Grouping, Query, Row, Window};
use serde::Serialize;

use crate::reading::ranked;
use crate::rulebook::Case;
use crate::{Analyzer, Error};

/// A verdict on less time than this says more about one draw call than about the workload.
const MIN_MOMENT_NS: u64 = 250_000;
/// A slice that spans several passes meets no limit on average, so its first moments vote. These bound their number.
const MAX_MOMENTS: u64 = 4096;
const MIN_MOMENTS_IN_A_SLICE: u64 = 8;

/// A stretch of time in which one finding leads.
#[derive(Clone, Debug, Serialize)]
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
        let slice_ns = self.length_ns(window) / slices.max(1) as u64;
        let (mut phases, mut mixed) = (Vec::new(), Vec::new());
        self.each_slice(window, slice_ns, |row| {
            match ranked(&self.read(row).verdicts()).first() {
                Some(&(rule, bound)) => {
                    phases.push(self.phase(rule, bound.case, row.start_ns..row.end_ns))
                }
                None if slice_ns / 2 >= self.moment_ns() => mixed.push(row.start_ns..row.end_ns),
                None => {}
            }
        })?;
        let moments = (MAX_MOMENTS / mixed.len().max(1) as u64).max(MIN_MOMENTS_IN_A_SLICE);
        for slice in mixed {
            let to_ns = slice.start.saturating_add(self.moment_ns().saturating_mul(moments));
            let sample = window.during(slice.start, to_ns.min(slice.end));
            if let Some((rule, case, share)) = self.commonest(&sample)? {
                let confidence = case.confidence * share;
                phases.push(Phase { confidence, ..self.phase(rule, case, slice) });
            }
        }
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

    /// The case that leads in most of a window's moments, weighed by confidence, with its rule and share of the time.
    fn commonest(&self, window: &Window) -> Result<Option<(usize, &'static Case, f64)>, Error> {
        let rules = &self.judge.book.rules;
        let mut leaders: Vec<(usize, &'static Case, f64)> = Vec::new();
        let mut total_ns = 0.0;
        self.each_slice(window, 0, |row| {
            let length_ns = row.measured_ns as f64;
            total_ns += length_ns;
            let first =
                ranked(&self.read(row).verdicts()).first().map(|&(rule, bound)| (rule, bound.case));
            let Some((rule, case)) = first.filter(|&(rule, _)| !rules[rule].even_when_idle) else {
                return;
            };
            match leaders.iter_mut().find(|leader| std::ptr::eq(leader.1, case)) {
                Some(leader) => leader.2 += length_ns,
                None => leaders.push((rule, case, length_ns)),
            }
        })?;
        let best = leaders
            .into_iter()
            .max_by(|a, b| (a.1.confidence * a.2).total_cmp(&(b.1.confidence * b.2)));
        Ok(best.map(|(rule, case, length_ns)| (rule, case, length_ns / total_ns.max(1.0))))
    }

    fn phase(&self, rule: usize, case: &'static Case, time_ns: Range<u64>) -> Phase {
        let rule = &self.judge.book.rules[rule];
        Phase {
            start_ns: time_ns.start,
            end_ns: time_ns.end,
            bottleneck: &rule.bottleneck,
            name: &rule.name,
            title: &case.title,
            confidence: case.confidence,
        }
    }

    /// The shortest stretch that is judged by itself.
    pub(crate) fn moment_ns(&self) -> u64 {
        let info = self.capture.info();
        let usual_ns = info.period_ns.unwrap_or(info.duration_ns / info.reports.max(1));
        usual_ns.max(if info.table.is_some() { 1 } else { MIN_MOMENT_NS })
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
        let query = Query::new(&self.inputs.selection, window, grouping);
        self.capture.rows(&query, |row| {
            visit(row);
            Ok(())
        })?;
        Ok(())
    }
}
