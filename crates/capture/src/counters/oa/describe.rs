//! Sums up a recording, and says what is wrong with it.

use std::collections::BTreeMap;
use std::ops::Range;

use oascope_metrics::{Context, Generation, format_duration};

use super::recording::Recording;
use super::scan::Scan;
use super::walk::{Cursor, Event};
use crate::counters::fold::{Fold, Key};
use crate::error::{CaptureError, Result};
use crate::format::{ClockAnchor, MarkerNote, record};
use crate::info::{Info, Warning};
use crate::window::Window;
use crate::zones::{StoredZone, ZoneKind, ZoneLabel, Zones};

/// What broke the run of intervals.
#[derive(Default)]
struct Breaks {
    lost_ns: Vec<Range<u64>>,
    too_long_ns: Vec<Range<u64>>,
    steps_back_ns: Vec<u64>,
}

impl Recording {
    /// Also gives its gaps and markers.
    pub fn describe(&self) -> Result<(Info, Zones)> {
        let (header, rate) = (self.header(), self.rate());
        let (end, intervals) = (self.index().end(), self.index().intervals());
        let (made, has_reports) = (&header.provenance, self.stream.has_reports);
        let mut info = Info {
            path: self.stream.path.clone(),
            platform: header.device.platform.name.to_owned(),
            device_name: made
                .device_name
                .as_deref()
                .unwrap_or(header.device.platform.title)
                .to_owned(),
            device: has_reports.then(|| header.device.clone()),
            sets: header.sets.clone(),
            format: has_reports.then_some(header.format),
            sensors_only: !has_reports,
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
        let mut breaks = Breaks::default();
        for event in self.index().events() {
            match *event {
                Event::Gap { start, end } => breaks.lost_ns.push(rate.ns(start)..rate.ns(end)),
                Event::TooLong { start, end } => {
                    breaks.too_long_ns.push(rate.ns(start)..rate.ns(end))
                }
                Event::TimeRanBackwards { ticks } => breaks.steps_back_ns.push(rate.ns(ticks)),
                Event::Context(context) => info.contexts.push(context),
                Event::Record { kind: record::ENDING, offset } => {
                    info.ending = Some(self.stream.document(offset)?);
                }
                _ => {}
            }
        }
        if intervals == 0 && breaks.too_long_ns.is_empty() && !self.growing {
            return Err(CaptureError::NoReports { path: self.stream.path.clone() });
        }
        info.context_ids_recycled = made
            .context_ids_recycled
            .unwrap_or_else(|| look_recycled(header.device.platform.generation, &info.contexts));
        if info.context_ids_recycled {
            info.contexts.retain(|context| !matches!(context, Context::Id(_)));
        }
        info.warnings = self.warnings(&info, &end, &breaks);

        let mut notes = Zones::default();
        let gap = notes.add_label(ZoneLabel::new(ZoneKind::Gap, "No data"));
        let gaps = breaks.lost_ns.into_iter().chain(breaks.too_long_ns);
        let mut zones: Vec<_> = gaps.map(|time_ns| StoredZone::new(time_ns, gap)).collect();
        for (time_ns, text) in self.markers(info.duration_ns)? {
            let label = notes.add_label(ZoneLabel::new(ZoneKind::Marker, text));
            zones.push(StoredZone::new(time_ns..time_ns, label));
        }
        notes.extend(zones);
        Ok((info, notes))
    }

    /// Those after the header's, which show how the clocks drift apart.
    pub fn anchors(&self) -> Result<Vec<ClockAnchor>> {
        let mut anchors = Vec::new();
        for offset in self.records(record::ANCHOR, &(0..u64::MAX)) {
            let payload = self.stream.payload(offset)?;
            let Some(words) = payload.first_chunk::<40>() else { continue };
            let [cpu_ns, boot_ns, unix_ns, monotonic_ns, raw_ns]: [u64; 5] = bytemuck::cast(*words);
            let [monotonic_ns, monotonic_raw_ns] =
                [monotonic_ns, raw_ns].map(|ns| (ns > 0).then_some(ns));
            anchors.push(ClockAnchor { cpu_ns, boot_ns, unix_ns, monotonic_ns, monotonic_raw_ns });
        }
        Ok(anchors)
    }

    /// The time and text of each.
    pub(super) fn markers(&self, duration_ns: u64) -> Result<Vec<(u64, String)>> {
        let mut markers = Vec::new();
        for offset in self.records(record::MARKER, &(0..u64::MAX)) {
            let MarkerNote { cpu_ns, text } = self.stream.document(offset)?;
            let time_ns = self.clock().time_ns(cpu_ns);
            markers.extend(time_ns.map(|ns| (duration_ns.min(ns.max(0) as u64), text)));
        }
        Ok(markers)
    }

    fn warnings(&self, info: &Info, end: &Cursor, breaks: &Breaks) -> Vec<Warning> {
        let Breaks { lost_ns, too_long_ns, steps_back_ns } = breaks;
        let in_all =
            |gaps: &[Range<u64>]| format_duration(gaps.iter().map(|gap| gap.end - gap.start).sum());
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
            let lost = in_all(lost_ns);
            let first =
                lost_ns.first().map(|gap| format!(", first at {}", format_duration(gap.start)));
            warn(
                "gap",
                format!(
                    "reports are missing ({}{}), so {lost} between reports is left out of every value. Sleep and GPU resets do this. If it was the GPU's buffer that overflowed, record with a longer period",
                    times(end.buffer_losses),
                    first.unwrap_or_default()
                ),
            );
        }
        if !too_long_ns.is_empty() {
            let limit = format_duration(self.rate().ns(self.stream.longest_interval_ticks));
            warn(
                "interval-too-long",
                format!(
                    "reports lie more than {limit} apart ({}), in which time a counter of this GPU can wrap unseen, so {} is left out of every value. Record with a shorter period",
                    times(too_long_ns.len() as u64),
                    in_all(too_long_ns)
                ),
            );
        }
        if info.context_ids_recycled {
            warn(
                "recycled-contexts",
                "the driver hands out context ids anew each time that work is scheduled, so an id names no program. Spans keep theirs, but totals tell only busy from idle".to_owned(),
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

/// For a file that does not say. Without GuC submission, i915 gives the lowest free of the tags 1 to 63, shifted by 5.
fn look_recycled(generation: Generation, contexts: &[Context]) -> bool {
    let is_tag = |context: &Context| !matches!(context, Context::Id(id) if id & !(63 << 5) != 0);
    generation < Generation::XeHp
        && contexts.contains(&Context::Id(1 << 5))
        && contexts.iter().all(is_tag)
}

fn times(count: u64) -> String {
    if count == 1 { "once".to_owned() } else { format!("{count} times") }
}
