//! Sums up a recording, and says what is wrong with it.

use std::collections::BTreeMap;

use oascope_metrics::format_duration;

use super::fold::Scan;
use super::{Cursor, Event, Recording};
use crate::format::MarkerNote;
use crate::query::{Fold, Key};
use crate::{CaptureError, Info, Marker, Result, Warning, Window};

impl Recording {
    pub fn describe(&self) -> Result<Info> {
        let (header, rate) = (self.header(), self.rate());
        let (end, intervals) = (self.index().end(), self.index().intervals());
        if intervals == 0 && !self.growing {
            return Err(CaptureError::NoReports { path: self.stream.path.clone() });
        }
        let made = &header.provenance;
        let mut info = Info {
            path: self.stream.path.clone(),
            platform: header.device.platform.name.to_owned(),
            device_name: made
                .device_name
                .as_deref()
                .unwrap_or(header.device.platform.title)
                .to_owned(),
            device: Some(header.device.clone()),
            sets: header.sets.clone(),
            format: Some(header.format),
            record_flavour: Some(self.stream.numbering.driver()),
            simulated: made.simulated.is_some(),
            duration_ns: rate.ns(end.ticks),
            reports: end.reports,
            intervals,
            period_ns: if made.period_ns.is_some() {
                made.period_ns
            } else {
                self.usual_period_ns()?
            },
            provenance: self.preamble.has_provenance.then(|| made.clone()),
            ..Info::default()
        };
        let (mut steps_back, mut markers) = (Vec::new(), Vec::new());
        for event in self.index().events() {
            match *event {
                Event::Gap { start, end } => info.gaps.push(rate.ns(start)..rate.ns(end)),
                Event::TimeRanBackwards { ticks } => steps_back.push(rate.ns(ticks)),
                Event::Context(context) => info.contexts.push(context),
                Event::Marker { offset } => markers.push(self.stream.document(offset)?),
                Event::Ending { offset } => info.ending = Some(self.stream.document(offset)?),
                _ => {}
            }
        }
        for MarkerNote { cpu_ns, text } in markers {
            let time_ns =
                self.clock().time_ns(cpu_ns).map(|ns| ns.clamp(0, info.duration_ns.into()));
            info.markers.extend(time_ns.map(|ns| Marker { time_ns: ns as u64, text }));
        }
        info.warnings = self.warnings(&info, &end, &steps_back);
        Ok(info)
    }

    fn warnings(&self, info: &Info, end: &Cursor, steps_back_ns: &[u64]) -> Vec<Warning> {
        let mut warnings = Vec::new();
        let mut warn = |kind, message: String| warnings.push(Warning::new(kind, message));
        if let Some(guid) = &self.preamble.unmatched_guid {
            let set = &self.sets()[0];
            warn(
                "guid-differs",
                format!(
                    "the recording's {} has the GUID {guid}, but the one that was found has {}, so its equations may not fit. Use the metric file that it was recorded with",
                    set.symbol, set.guid
                ),
            );
        }
        for set in self.sets() {
            if let Some(mux) = oascope_metrics::WrongMux::of(set, &self.header().device) {
                warn("wrong-registers", mux.message(set));
            }
        }
        if end.buffer_losses > 0 {
            let lost = format_duration(info.gaps.iter().map(|gap| gap.end - gap.start).sum());
            let first =
                info.gaps.first().map(|gap| format!(", first at {}", format_duration(gap.start)));
            warn(
                "gap",
                format!(
                    "reports are missing ({}{}), so {lost} between reports is left out of every value. If the GPU's buffer overflowed, record with a longer period",
                    times(end.buffer_losses),
                    first.unwrap_or_default()
                ),
            );
        }
        if let Some(&first_ns) = steps_back_ns.first() {
            warn(
                "time-backwards",
                format!(
                    "the GPU's timestamp ran backwards ({}, first at {}), as after a reset or suspend. No interval spans such a step, and later times are too early",
                    times(steps_back_ns.len() as u64),
                    format_duration(first_ns)
                ),
            );
        }
        if end.report_losses > 0 {
            warn(
                "reports-lost",
                format!(
                    "the GPU dropped reports ({}). Totals are right, but those intervals are longer and may hide a context switch",
                    times(end.report_losses)
                ),
            );
        }
        if end.repeats > 0 {
            warn(
                "repeated-reports",
                format!(
                    "{} of the reports repeat the one before and count once. IGT's xe recorder writes these in place of later reports: totals are right, but detail is lost",
                    end.repeats
                ),
            );
        }
        let unclosed = self.preamble.native && info.ending.is_none();
        if !self.growing && (end.offset < self.stream.length || unclosed) {
            warn(
                "truncated",
                format!(
                    "the file is cut short at byte {}. The {} before the cut are shown",
                    end.offset,
                    format_duration(info.duration_ns)
                ),
            );
        }
        warnings
    }

    /// The most frequent length among the first intervals, since IGT's files do not name the period.
    fn usual_period_ns(&self) -> Result<Option<u64>> {
        let (mut scan, fold) =
            (Scan::default(), Fold::new(&Window::default(), Key::Total, self.rate()));
        self.descend_all(&mut |node| {
            let wanted = node.extent.intervals > 0 && scan.intervals.list.is_empty();
            if wanted && node.level == 0 {
                self.scan(node, &fold, &mut scan)?;
            }
            Ok(wanted)
        })?;
        let mut counts = BTreeMap::<u64, usize>::new();
        for interval in &scan.intervals.list {
            *counts.entry(interval.end - interval.start).or_default() += 1;
        }
        let usual = counts.into_iter().filter(|&(ticks, count)| ticks > 0 && count > 1);
        Ok(usual.max_by_key(|&(_, count)| count).map(|(ticks, _)| self.rate().ns(ticks)))
    }
}

fn times(count: u64) -> String {
    if count == 1 { "once".to_owned() } else { format!("{count} times") }
}
