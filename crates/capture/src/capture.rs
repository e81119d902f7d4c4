//! One interface to recordings and tables.

use std::io::Write;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use oascope_metrics::{ReportHeader, Vocabulary};

use crate::counters::fold::Key;
use crate::counters::info::CounterInfo;
use crate::counters::list::Counters;
use crate::counters::oa::{Correlation, Extras, RawReport, Recording};
use crate::counters::samples::TableRows;
use crate::counters::selection::{Selection, SetPrograms};
use crate::disclosure::Disclosure;
use crate::error::{CaptureError, Result};
use crate::format::Flavour;
use crate::info::Info;
use crate::options::OpenOptions;
use crate::recorded::Recorded;
use crate::traces::{Trace, align};
use crate::window::{Grouping, Window};
use crate::zones::{ContextOwners, Zones};

/// An open recording or table. Times are nanoseconds from its first report.
pub struct Capture {
    pub(crate) intervals: Intervals,
    pub(crate) counters: Arc<Counters>,
    /// Empty for a table.
    pub(crate) recorded: Recorded,
    /// Gaps and markers.
    pub(crate) notes: Zones,
    /// With the length of the capture when they were proved.
    pub(crate) context_owners: OnceLock<(u64, ContextOwners)>,
    info: Info,
}

/// What cuts the capture's time into the intervals that rows are made of.
pub(crate) enum Intervals {
    Reports(Box<Recording>),
    Table(Box<TableRows>),
    /// A trace by itself has zones, and no intervals.
    None(Box<Zones>),
}

impl std::fmt::Debug for Capture {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Capture").field(&self.info.path).finish()
    }
}

impl Capture {
    /// Tells the format by the content. A recording is read once to index it, unless its index is cached.
    pub fn open(path: &Path, options: &OpenOptions) -> Result<Capture> {
        let recording = Recording::open(path, options);
        // Only a trace may be compressed.
        if matches!(recording, Ok(None) | Err(CaptureError::Compressed { .. }))
            && let Some(trace) = Trace::open(path)?
        {
            let (info, zones) = trace.alone();
            let counters = Counters::new(Vec::new(), Vec::new(), [].into_iter(), true, options);
            return Ok(Capture::of(Intervals::None(Box::new(zones)), Arc::new(counters), info));
        }
        let Some(recording) = recording? else {
            let table = TableRows::open(path, options)?;
            let (info, counters) = (table.describe(path), Arc::new(table.counters(options)));
            return Ok(Capture::of(Intervals::Table(Box::new(table)), counters, info));
        };
        let ((info, notes), counters) = (recording.describe()?, recording.counters.clone());
        let intervals = Intervals::Reports(Box::new(recording));
        let mut capture = Capture { notes, ..Capture::of(intervals, counters, info) };
        capture.take_in_records()?;
        Ok(capture)
    }

    fn of(intervals: Intervals, counters: Arc<Counters>, info: Info) -> Capture {
        let (recorded, notes) = (Recorded::default(), Zones::default());
        Capture { intervals, counters, recorded, context_owners: OnceLock::new(), notes, info }
    }

    /// Adds the zones of another tool's trace of the same run.
    pub fn add_trace(&mut self, path: &Path) -> Result<()> {
        let not_json = || CaptureError::BadTrace {
            path: path.into(),
            problem: "it is not Chrome JSON".into(),
        };
        let trace = Trace::open(path)?.ok_or_else(not_json)?;
        let Intervals::Reports(recording) = &self.intervals else {
            let problem = "only a recording ties its time to other clocks".into();
            return Err(CaptureError::UnalignedTrace { path: path.into(), problem });
        };
        let repeats = align(&trace, recording, &self.info, self.recorded.zones_mut(recording)?)?;
        self.context_owners.take();
        self.info.warnings.extend(trace.warnings.into_iter().chain(repeats));
        Ok(())
    }

    /// Takes in what was appended to a file opened as `growing`. True if there was anything.
    /// That can add counters, so earlier selections are void.
    pub fn refresh(&mut self) -> Result<bool> {
        let Intervals::Reports(recording) = &mut self.intervals else { return Ok(false) };
        let grew = recording.refresh()?;
        if grew {
            (self.info, self.notes) = recording.describe()?;
            self.take_in_records()?;
            let is_stale = |proved_ns: u64| {
                self.info.ending.is_some() || self.info.duration_ns / 2 > proved_ns
            };
            if self.context_owners.get().is_some_and(|owners| is_stale(owners.0)) {
                self.context_owners.take();
            }
        }
        Ok(grew)
    }

    fn take_in_records(&mut self) -> Result<()> {
        let Intervals::Reports(recording) = &self.intervals else { return Ok(()) };
        if self.info.ending.is_some() {
            self.recorded.forget_times();
        }
        if self.recorded.catch_up(recording)? {
            let sampled = self.recorded.counters(&recording.counters.measured);
            self.counters =
                Arc::new(recording.counters.with_more(sampled, self.recorded.lacking()));
        }
        Ok(())
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The measured counters, the derived ones, then those that this capture cannot give.
    pub fn counters(&self) -> &[CounterInfo] {
        &self.counters.formulas().listed
    }

    /// What formulas can name. Its counters are those of [`Capture::select_measured`].
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.counters.scope
    }

    /// Counters by symbol, in any letter case. No names gives the measured and sampled counters and the user's own, and on
    /// rocprof's tables its standard metrics too.
    pub fn select(&self, names: &[impl AsRef<str>]) -> Result<Selection> {
        if names.is_empty() {
            let rocprof = matches!(&self.intervals, Intervals::Table(table) if table.is_rocprof());
            return Ok(self.selection(self.counters.choose_default(rocprof)));
        }
        let mut chosen: Vec<(usize, &CounterInfo)> = Vec::new();
        for name in names {
            let choice = self.counters.choose(name.as_ref())?;
            if chosen.iter().all(|earlier| earlier.0 != choice.0) {
                chosen.push(choice);
            }
        }
        Ok(self.selection(chosen))
    }

    pub fn select_measured(&self) -> Selection {
        self.selection(self.counters.choose_measured())
    }

    /// For rows of which only the times are wanted.
    pub fn select_none(&self) -> Selection {
        self.selection(Vec::new())
    }

    /// Every available counter, derived ones included.
    pub fn select_all(&self) -> Selection {
        self.selection(self.counters.choose_all())
    }

    /// The counters of a selection that pass a test, which also gets their position.
    pub fn narrow(
        &self,
        selection: &Selection,
        keep: impl Fn(usize, &CounterInfo) -> bool,
    ) -> Selection {
        let all = selection.numbers.iter().copied().zip(selection.counters()).enumerate();
        self.selection(all.filter(|(at, one)| keep(*at, one.1)).map(|(_, one)| one).collect())
    }

    /// Without the clients that are not the profiled program, whose names are no business of a file's recipient.
    pub fn without_bystanders(&self, selection: &Selection) -> Selection {
        self.narrow(selection, |_, counter| !self.is_bystander(counter))
    }

    /// The symbols of the counters that [`Capture::without_bystanders`] leaves out.
    pub fn bystanders(&self) -> Vec<String> {
        let others = self.counters().iter().filter(|counter| self.is_bystander(counter));
        others.map(|counter| counter.symbol.clone()).collect()
    }

    fn is_bystander(&self, counter: &CounterInfo) -> bool {
        counter.process.as_ref().is_some_and(|process| !self.info.is_profiled(process))
    }

    /// Without the counters that can have no value in such rows.
    pub fn fit(&self, selection: Selection, window: &Window, grouping: Grouping) -> Selection {
        match grouping.is_by_time() && !window.is_filtered() {
            true => selection,
            false => self.narrow(&selection, |at, _| !selection.rests_on_samples(at)),
        }
    }

    /// The reports that start the window's intervals, each with its deltas to the next.
    /// A report that only ends one is there too, and counts towards neither `skip` nor `limit`.
    pub fn raw_reports(&self, window: &Window, skip: u64, limit: usize) -> Result<Vec<RawReport>> {
        let recording = self
            .recording()
            .filter(|it| it.stream.has_reports)
            .ok_or(CaptureError::NoRawReports)?;
        recording.raw_reports(&self.fold(window, Key::Total)?, skip, limit)
    }

    /// Streams the headers of the reports that start the window's intervals.
    pub fn report_headers(&self, window: &Window, visit: impl FnMut(ReportHeader)) -> Result<()> {
        let recording = self
            .recording()
            .filter(|it| it.stream.has_reports)
            .ok_or(CaptureError::NoRawReports)?;
        recording.report_headers(&self.fold(window, Key::Total)?, visit)
    }

    /// Rising in every clock. One that contradicts those before it is left out.
    pub fn correlations(&self) -> Vec<Correlation> {
        let points = self.recording().map(|recording| recording.clock().points());
        points.unwrap_or_default().iter().map(Correlation::from).collect()
    }

    /// Writes the window as a recording of its own, which is fit to send.
    pub fn cut(&self, window: &Window, flavour: Flavour, out: impl Write) -> Result<()> {
        self.cut_disclosing(window, flavour, Disclosure::ProgramOnly, out)
    }

    pub fn cut_disclosing(
        &self,
        window: &Window,
        flavour: Flavour,
        disclosure: Disclosure,
        out: impl Write,
    ) -> Result<()> {
        let recording = self.recording().ok_or(CaptureError::NoRawReports)?;
        let (fold, totals) = (self.fold(window, Key::Total)?, self.totals(None, window)?);
        let (mut samples, zones) = match flavour {
            Flavour::Native => self.recorded.part(recording, fold.time_ns(&totals.extent))?,
            Flavour::Igt => Default::default(),
        };
        for sample in samples.iter_mut().filter(|_| disclosure == Disclosure::ProgramOnly) {
            sample.values.retain(|(counter, _)| {
                counter.client.as_ref().is_none_or(|it| self.info.is_profiled(&it.process))
            });
        }
        let provenance = recording.header().provenance.disclosed(disclosure);
        let extras = Extras { provenance, samples, zones, lacks: self.recorded.lacks.clone() };
        recording.cut(&fold, &totals, &extras, &self.info, flavour, out)
    }

    /// A time on the CPU clock of the recording's correlations.
    pub fn cpu_ns(&self, time_ns: u64) -> Option<u64> {
        self.recording()?.clock().cpu_ns(time_ns)
    }

    /// A time on `CLOCK_BOOTTIME`.
    pub fn boot_ns(&self, time_ns: u64) -> Option<u64> {
        let anchor = self.info.provenance.as_ref()?.anchor?;
        self.cpu_ns(time_ns)?.checked_add(anchor.boot_ns)?.checked_sub(anchor.cpu_ns)
    }

    pub fn unix_ns(&self, time_ns: u64) -> Option<u64> {
        let anchor = self.info.provenance.as_ref()?.anchor?;
        self.cpu_ns(time_ns)?.checked_add(anchor.unix_ns)?.checked_sub(anchor.cpu_ns)
    }

    pub(crate) fn recording(&self) -> Option<&Recording> {
        match &self.intervals {
            Intervals::Reports(recording) => Some(recording),
            Intervals::Table(_) | Intervals::None(_) => None,
        }
    }

    /// The frames, passes and kernels.
    pub(crate) fn work(&self) -> Result<&Zones> {
        match &self.intervals {
            Intervals::Reports(recording) => self.recorded.zones(recording),
            Intervals::Table(table) => Ok(&table.zones),
            Intervals::None(zones) => Ok(zones),
        }
    }

    pub(crate) fn selection(&self, chosen: Vec<(usize, &CounterInfo)>) -> Selection {
        let none = SetPrograms::default();
        let programs = self.recording().map_or(&none, |recording| &recording.equations.programs);
        Selection::new(&self.counters, chosen, programs)
    }
}
