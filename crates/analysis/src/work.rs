//! A verdict for each pass and kernel.

use oascope_capture::{Grouping, Row, Window, ZoneGrouping, ZoneKind, ZoneSummary};
use serde::Serialize;
use ts_rs::TS;

use crate::finding::Finding;
use crate::speed_of_light::UnitLoad;
use crate::{Analyzer, Error};

/// The counters of zones are read report by report, so a window of more is judged on its middle.
const MAX_INTERVALS: u64 = 100_000;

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
        let shares = self.speed_of_light.iter().filter_map(|it| Some((&*it.name, it.share?)));
        shares.max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl Analyzer<'_> {
    /// At most `count` names. Their times are exact.
    pub fn work(&self, window: &Window, count: usize) -> Result<Work, Error> {
        let info = self.capture.info();
        let (length_ns, usual_ns) =
            (self.length_ns(window), info.duration_ns / info.intervals.max(1));
        let sample_ns = usual_ns.saturating_mul(MAX_INTERVALS);
        let is_sampled = info.table.is_none() && length_ns > sample_ns;
        let middle_ns = window.from_ns + length_ns.saturating_sub(sample_ns) / 2;
        let sample = window.during(middle_ns, middle_ns.saturating_add(sample_ns));
        let rows = self.rows_by_name(if is_sampled { &sample } else { window })?;
        let mut names = match is_sampled {
            true => self.capture.time_by_name(window)?,
            false => rows.iter().filter_map(|row| row.zones.as_deref().cloned()).collect(),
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
                let of = |it: &ZoneSummary| (it.kind, it.name.clone(), it.process.clone());
                row.zones.as_deref().map(of) == Some(of(&zones))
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

    fn rows_by_name(&self, window: &Window) -> Result<Vec<Row>, Error> {
        let mut rows = Vec::new();
        let by_name = Grouping::Zones(ZoneGrouping::Name);
        self.each_row(&self.inputs.selection, window, by_name, |row| rows.push(row.clone()))?;
        Ok(rows)
    }
}
