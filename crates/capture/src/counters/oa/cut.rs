//! Copies a window of a recording into one of its own.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

use super::clock::Point;
use super::recording::Recording;
use super::scan::Scan;
use super::walk::{Event, Interval};
use crate::counters::fold::{Fold, Overlap};
use crate::counters::group::Totals;
use crate::error::{CaptureError, Result};
use crate::format::{Ending, Flavour, Lack, Provenance, RecordedZone, Sample, Writer};
use crate::info::Info;

/// IGT's readers need a correlation before the first report and one after the last.
const MARGIN_TICKS: i128 = 16;

/// What a cut holds beside its reports.
pub struct Extras {
    pub provenance: Provenance,
    pub samples: Vec<Sample>,
    pub zones: Vec<RecordedZone>,
    pub lacks: Vec<Lack>,
}

struct Cutter<W> {
    writer: Writer<W>,
    /// Those still to write, each in its place among the reports.
    correlations: VecDeque<Point>,
    /// The set of the last report written, as the source numbers it.
    set: u16,
    last_report: Option<u64>,
    last_end: u64,
    /// Where the source lost data, in ticks, if the format can tell that from what is left out.
    gap_starts: Option<Vec<u64>>,
    /// The file's header lists only the set of its reports.
    has_one_set: bool,
}

impl Recording {
    /// `totals` are those of the intervals that `fold` takes.
    pub fn cut(
        &self,
        fold: &Fold,
        totals: &Totals,
        extras: &Extras,
        info: &Info,
        flavour: Flavour,
        out: impl Write,
    ) -> Result<()> {
        let mut header = self.header().clone();
        let only_set = self.equations.only_set(totals);
        match only_set {
            Some(set) => header.sets = vec![header.sets[set].clone()],
            None if flavour == Flavour::Igt && header.sets.is_empty() => {
                return Err(CaptureError::NoRawReports);
            }
            None if flavour == Flavour::Igt => return Err(CaptureError::SeveralSets),
            None => {}
        }
        header.provenance = extras.provenance.clone();
        let made = &mut header.provenance;
        if !self.preamble.has_provenance {
            made.driver = Some(self.stream.numbering.driver().to_owned());
        }
        made.context_ids_recycled =
            made.context_ids_recycled.or(info.context_ids_recycled.then_some(true));
        made.period_ns = info.period_ns;
        made.cs_timestamp_hz = Some(self.clock().cs_hz());

        let (start, end) = (totals.extent.start, totals.extent.end);
        let times_ns = self.rate().ns(start)..=self.rate().ns(end);
        let gap_start = |event: &Event| match *event {
            Event::Gap { start, .. } | Event::TooLong { start, .. } => Some(start),
            _ => None,
        };
        let mut cutter = Cutter {
            writer: Writer::new(BufWriter::new(out), &header, flavour)
                .map_err(CaptureError::Output)?,
            correlations: self.correlations_around(start.into(), end.into()),
            set: only_set.unwrap_or(0) as u16,
            last_report: None,
            last_end: 0,
            gap_starts: (flavour == Flavour::Native && !fold.is_by_time())
                .then(|| self.index().events().iter().filter_map(gap_start).collect()),
            has_one_set: only_set.is_some(),
        };
        let mut scan = Scan::default();
        self.descend_all(&mut |node| {
            let wanted = self.stream.has_reports && fold.overlap(&node.extent) != Overlap::None;
            if wanted && node.level == 0 {
                self.scan(node, fold, &mut scan)?;
                for (interval, pair) in scan.intervals.list.iter().zip(&scan.intervals.pairs) {
                    let reports =
                        pair.map(|at| &scan.buffer.bytes[at as usize..][..header.format.size()]);
                    let cs_now = |ticks: u64| self.clock().point_at(ticks.into());
                    cutter.interval(interval, reports, cs_now).map_err(CaptureError::Output)?;
                }
            }
            Ok(wanted)
        })?;

        let (markers, anchors) = (self.markers(info.duration_ns)?, self.anchors()?);
        let mut finish = || {
            cutter.catch_up(u64::MAX)?;
            extras.samples.iter().try_for_each(|sample| cutter.writer.sample(sample))?;
            extras.lacks.iter().try_for_each(|lack| cutter.writer.lack(lack))?;
            cutter.writer.zones(&extras.zones)?;
            anchors.iter().try_for_each(|anchor| cutter.writer.anchor(anchor))?;
            for (time_ns, text) in markers.iter().filter(|marker| times_ns.contains(&marker.0)) {
                let cpu_ns = self.clock().cpu_ns(*time_ns);
                cpu_ns.map_or(Ok(()), |cpu_ns| cutter.writer.marker(cpu_ns, text))?;
            }
            let part = Ending::new("cut from a longer capture", None);
            if totals.intervals() != info.intervals {
                cutter.writer.end(&part)?;
            } else if info.warnings.iter().all(|warning| warning.kind != "truncated") {
                // The copy of a file that is cut short stays unclosed, and so warns as it did.
                cutter.writer.end(&info.ending.clone().unwrap_or_default())?;
            }
            cutter.writer.get_mut().flush()
        };
        finish().map_err(CaptureError::Output)
    }

    fn correlations_around(&self, start: i128, end: i128) -> VecDeque<Point> {
        if !self.stream.has_reports {
            return VecDeque::new();
        }
        let clock = self.clock();
        let inside = clock.points().iter().filter(|point| start < point.ticks && point.ticks < end);
        let valid = |point: &Point| point.cpu_ns >= 0 && point.cs_ticks >= 0;
        let before =
            [MARGIN_TICKS, 0].into_iter().find_map(|by| clock.point_at(start - by).filter(valid));
        before
            .into_iter()
            .chain(inside.copied())
            .chain(clock.point_at(end + MARGIN_TICKS))
            .collect()
    }
}

impl<W: Write> Cutter<W> {
    fn interval(
        &mut self,
        interval: &Interval,
        [earlier, later]: [&[u8]; 2],
        correlation_at: impl Fn(u64) -> Option<Point>,
    ) -> io::Result<()> {
        if self.last_report != Some(interval.report) {
            let turn_follows =
                interval.set != self.set && self.last_report == interval.report.checked_sub(1);
            let resumes = self.last_report.is_some() && !turn_follows;
            let is_left_out = resumes && self.lost_nothing_before(interval.start);
            if resumes && !is_left_out {
                self.writer.buffer_lost()?;
            }
            self.catch_up(interval.start)?;
            if let Some(point) = resumes.then(|| correlation_at(interval.start)).flatten() {
                self.correlation(point)?;
            }
            // No interval spans a switch, even one to the same set.
            if interval.set != self.set || is_left_out {
                self.writer.switch_set(if self.has_one_set { 0 } else { interval.set.into() })?;
                self.set = interval.set;
            }
            self.writer.context(interval.context)?;
            self.writer.reports(earlier)?;
        }
        if interval.lost_reports {
            self.writer.reports_lost()?;
        }
        self.writer.reports(later)?;
        (self.last_report, self.last_end) = (Some(interval.report + 1), interval.end);
        self.catch_up(interval.end)
    }

    /// Since the last interval that was written.
    fn lost_nothing_before(&self, ticks: u64) -> bool {
        self.gap_starts.as_ref().is_some_and(|starts| {
            let next = starts.partition_point(|&start| start < self.last_end);
            starts.get(next).is_none_or(|&start| start >= ticks)
        })
    }

    fn catch_up(&mut self, ticks: u64) -> io::Result<()> {
        while let Some(point) = self.correlations.pop_front_if(|point| point.ticks <= ticks.into())
        {
            self.correlation(point)?;
        }
        Ok(())
    }

    fn correlation(&mut self, point: Point) -> io::Result<()> {
        self.writer.correlation(point.cpu_ns as u64, point.cs_ticks as u64)
    }
}
