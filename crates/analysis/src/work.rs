//! A verdict for each pass and kernel.

use oascope_capture::{Grouping, Row, Window, ZoneGrouping, ZoneKind, ZoneSummary};
use serde::Serialize;
use ts_rs::TS;

use crate::finding::Finding;
use crate::speed_of_light::{UnitLoad, busiest_unit};
use crate::tally::Tally;
use crate::{Analyzer, Error};

/// The counters of zones are read report by report, so a window of more is judged on its middle.
const MAX_INTERVALS: u64 = 50_000;
const MIN_COVERED_SHARE: f64 = 0.8;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Work {
    /// Those that take the most time, most first.
    pub names: Vec<WorkVerdict>,
    /// How many more there are.
    pub others: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct WorkVerdict {
    #[serde(flatten)]
    pub zones: ZoneSummary,
    /// The short name, with its process where another has the same.
    pub label: String,
    /// Of the window's time, or in a table of its rows', from 0 to 1.
    pub share: Option<f64>,
    /// What limits it. `None` if nothing does, or it had no interval to itself.
    pub finding: Option<Finding>,
    /// Empty if it had no interval to itself.
    pub speed_of_light: Vec<UnitLoad>,
}

impl WorkVerdict {
    pub fn busiest_unit(&self) -> Option<(&str, f64)> {
        busiest_unit(&self.speed_of_light)
    }
}

impl Analyzer<'_> {
    /// At most `count` names. Their times are exact.
    pub fn work(&self, window: &Window, count: usize) -> Result<Work, Error> {
        let info = self.capture.info();
        let (length_ns, sample) = (self.length_ns(window), self.middle_of(window));
        let rows = self.rows_by_name(sample.as_ref().unwrap_or(window))?;
        let mut names = match sample {
            Some(_) => self.capture.time_by_name(window)?,
            None => rows.iter().filter_map(|row| row.zones.as_deref().cloned()).collect(),
        };

        // Where a finer kind is there, a submit only repeats it.
        names.retain(|it| !matches!(it.kind, Some(ZoneKind::Frame | ZoneKind::Cpu)));
        if names.iter().any(|it| it.kind != Some(ZoneKind::Submit)) {
            names.retain(|it| it.kind != Some(ZoneKind::Submit));
        }
        let all_ns = match info.table {
            Some(_) => names.iter().filter_map(|it| it.time_ns).fold(0, u64::saturating_add),
            None => length_ns,
        };
        let others = names.len().saturating_sub(count);
        let mut verdicts = Vec::new();
        names.truncate(count);
        for mut zones in names.iter().cloned() {
            let is_its = |row: &Row| {
                row.zones.as_deref().is_some_and(|it| {
                    it.kind == zones.kind && it.name == zones.name && it.process == zones.process
                })
            };
            let row = match rows.iter().find(|row| is_its(row)) {
                Some(row) => Some(row.clone()),
                // What is rare is judged on its longest call.
                None => {
                    let start_ns = zones.longest.start_ns;
                    self.rows_by_name(&window.during(start_ns, start_ns + 1))?
                        .into_iter()
                        .find(is_its)
                }
            };
            zones.own_share =
                row.as_ref().and_then(|it| it.zones.as_ref()).map_or(0.0, |it| it.own_share);
            let judged = row.filter(|row| row.intervals > 0).map(|row| self.judged(&row));
            let name = zones.short_name.clone().unwrap_or_default();
            let is_shared =
                names.iter().any(|it| it.name == zones.name && it.process != zones.process);
            let process = zones.process.as_ref().filter(|_| is_shared);
            verdicts.push(WorkVerdict {
                label: process.map_or(name.clone(), |process| format!("{name} ({})", process.name)),
                share: zones.time_ns.filter(|_| all_ns > 0).map(|ns| ns as f64 / all_ns as f64),
                zones,
                finding: judged.as_ref().and_then(|it| Some(it.reading.finding(it.limit?))),
                speed_of_light: judged
                    .map(|it| self.speed_of_light(&it.reading))
                    .unwrap_or_default(),
            });
        }
        Ok(Work { names: verdicts, others })
    }

    /// Where sets take turns, no moment has all counters, but a pass that comes again and again has.
    /// `None` where one set ran, or passes and kernels leave out much of the busy time.
    pub(crate) fn tally_by_name(&self, window: &Window) -> Result<Option<Tally<'_>>, Error> {
        if self.capture.info().sets.len() < 2 {
            return Ok(None);
        }
        let window = self.middle_of(window).unwrap_or_else(|| window.clone());
        let mut tally = Tally::default();
        for mut row in self.rows_by_name(&window)?.into_iter().filter(|row| row.intervals > 0) {
            if let Some(zones) = row.zones.take().filter(|it| is_work(it)) {
                let judged = self.judged(&row);
                (row.start_ns, row.end_ns) = (zones.longest.start_ns, zones.longest.end_ns);
                row.measured_ns = zones.time_ns.unwrap_or(0);
                tally.add(&row, &judged);
            }
        }
        let Ok(total) = self.total(&window) else { return Ok(None) };
        let busy_ns = total.measured_ns as f64 * (1.0 - self.read(&total).idle_share());
        let covered_ns = tally.busy_ns();
        tally.total_ns += (busy_ns - covered_ns).max(0.0);
        Ok((covered_ns > MIN_COVERED_SHARE * busy_ns).then_some(tally))
    }

    /// The part of a window, from 0 to 1, that goes to passes and kernels of less than a period.
    pub(crate) fn share_of_brief_work(&self, window: &Window, period_ns: u64) -> f64 {
        let names = self.capture.time_by_name(window).unwrap_or_default();
        let times_ns = names
            .iter()
            .filter(|it| is_work(it))
            .filter_map(|it| it.time_ns.filter(|&ns| ns < period_ns.saturating_mul(it.count)));
        times_ns.map(|ns| ns as f64).sum::<f64>() / self.length_ns(window).max(1) as f64
    }

    /// `None` where all of the window can be read.
    fn middle_of(&self, window: &Window) -> Option<Window> {
        let (info, length_ns) = (self.capture.info(), self.length_ns(window));
        let sample_ns = (info.duration_ns / info.intervals.max(1)).saturating_mul(MAX_INTERVALS);
        let from_ns = window.from_ns + length_ns.saturating_sub(sample_ns) / 2;
        (info.table.is_none() && length_ns > sample_ns)
            .then(|| window.during(from_ns, from_ns.saturating_add(sample_ns)))
    }

    fn rows_by_name(&self, window: &Window) -> Result<Vec<Row>, Error> {
        let mut rows = Vec::new();
        let by_name = Grouping::Zones(ZoneGrouping::Name);
        self.each_row(&self.inputs.selection, window, by_name, |row| rows.push(row.clone()))?;
        Ok(rows)
    }
}

/// These kinds do not hold one another, so their times add up.
fn is_work(zones: &ZoneSummary) -> bool {
    matches!(zones.kind, Some(ZoneKind::Pass | ZoneKind::Kernel | ZoneKind::Copy))
}
