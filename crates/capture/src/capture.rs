//! One interface to recordings and tables.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use oascope_metrics::{ReportHeader, Vocabulary, format_duration};

use crate::counters::Counters;
use crate::group::Group;
use crate::imported::Imported;
use crate::query::{Buckets, Fold, Key, TickRate};
use crate::recording::{Recording, SetPrograms};
use crate::{
    CaptureError, ClientTrack, Context, Correlation, CounterInfo, Flavour, Grouping, Info,
    OpenOptions, Query, RawReport, Result, Row, Selection, Totals, Window,
};

/// An open recording or table. Times are nanoseconds from its first report.
pub struct Capture {
    pub(crate) source: Source,
    pub(crate) counters: Arc<Counters>,
    info: Info,
}

pub(crate) enum Source {
    Reports(Box<Recording>),
    Table(Box<Imported>),
}

impl std::fmt::Debug for Capture {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Capture").field(&self.info.path).finish()
    }
}

impl Capture {
    /// Tells the format by the content. A recording is read once to index it, unless its index is cached.
    pub fn open(path: &Path, options: &OpenOptions) -> Result<Capture> {
        if let Some(recording) = Recording::open(path, options)? {
            let (info, counters) = (recording.describe()?, recording.counters.clone());
            return Ok(Capture { source: Source::Reports(Box::new(recording)), counters, info });
        }
        let table = Imported::open(path)?;
        let (info, counters) = (table.describe(path), Arc::new(table.counters(options)));
        Ok(Capture { source: Source::Table(Box::new(table)), counters, info })
    }

    /// Takes in what was appended to a file opened as `growing`. True if there was anything.
    pub fn refresh(&mut self) -> Result<bool> {
        let Source::Reports(recording) = &mut self.source else { return Ok(false) };
        let grew = recording.refresh()?;
        if grew {
            self.info = recording.describe()?;
        }
        Ok(grew)
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The measured counters, the derived ones, then those that this capture cannot give.
    pub fn counters(&self) -> &[CounterInfo] {
        &self.counters.formulas().listed
    }

    /// What formulas can name. Its counters are those of [`Capture::select_measured`].
    pub fn scope(&self) -> &Vocabulary {
        &self.counters.scope
    }

    /// Counters by symbol, in any letter case. No names gives the measured counters and the user's own, and on
    /// rocprof's tables its standard metrics too.
    pub fn select(&self, names: &[impl AsRef<str>]) -> Result<Selection> {
        if names.is_empty() {
            let rocprof = matches!(&self.source, Source::Table(table) if table.is_rocprof());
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

    /// Every available counter, derived ones included.
    pub fn select_all(&self) -> Selection {
        self.selection(self.counters.choose_all())
    }

    /// `None` if no interval starts in the window.
    pub fn total(
        &self,
        selection: &Selection,
        window: &Window,
        extremes: bool,
    ) -> Result<Option<Row>> {
        let mut total = None;
        let query = Query::new(selection, *window, Grouping::Total).with_extremes(extremes);
        self.rows(&query, |row| {
            total = Some(row.clone());
            Ok(())
        })?;
        Ok(total)
    }

    /// Streams the rows, in order.
    pub fn rows(&self, query: &Query, mut visit: impl FnMut(&Row) -> io::Result<()>) -> Result<()> {
        self.fold_rows(query, &|rows: &mut Vec<Row>, row| rows.push(row.clone()), &mut |rows| {
            rows.iter().try_for_each(&mut visit).map_err(CaptureError::Output)
        })
    }

    /// Like [`Capture::rows`], but `format` runs on all cores, and `write` gets the text in order.
    pub fn format_rows(
        &self,
        query: &Query,
        format: impl Fn(&Row, &mut Vec<u8>) + Sync,
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<()> {
        self.fold_rows(query, &|text: &mut Vec<u8>, row| format(row, text), &mut |text| {
            if text.is_empty() { Ok(()) } else { write(&text).map_err(CaptureError::Output) }
        })
    }

    /// The sums of `count` equal slices of the window's time. A slice in which no interval starts is empty.
    pub fn blocks(&self, window: &Window, count: usize) -> Result<Vec<Totals>> {
        let mut blocks = vec![Totals::default(); count];
        let end_ns = window.to_ns.unwrap_or(u64::MAX).min(self.info.duration_ns);
        let fold = self.fold(window, Key::Bucket(Self::buckets(window.from_ns, end_ns, count)));
        self.for_each_group(&fold, |group| {
            if let Some(block) = blocks.get_mut((group.key as usize).min(count.saturating_sub(1))) {
                block.add(&group.totals);
            }
        })?;
        Ok(blocks)
    }

    /// Runs the equations once on summed deltas. With no intervals, every value is unknown.
    pub fn evaluate(&self, selection: &Selection, totals: &Totals) -> Row {
        self.row(selection, totals, true)
    }

    /// The reports that start the window's intervals, each with its deltas to the next.
    pub fn raw_reports(&self, window: &Window, skip: u64, limit: usize) -> Result<Vec<RawReport>> {
        self.recording().ok_or(CaptureError::NoRawReports)?.raw_reports(window, skip, limit)
    }

    /// Streams the headers of the reports that start the window's intervals.
    pub fn report_headers(&self, window: &Window, visit: impl FnMut(ReportHeader)) -> Result<()> {
        self.recording().ok_or(CaptureError::NoRawReports)?.report_headers(window, visit)
    }

    /// Rising in every clock. One that contradicts those before it is left out.
    pub fn correlations(&self) -> Vec<Correlation> {
        let points = self.recording().map(|recording| recording.clock().points());
        points.unwrap_or_default().iter().map(Correlation::from).collect()
    }

    /// Who used the GPU. Over a long window, samples are merged into a few thousand means.
    pub fn clients(&self, window: &Window) -> Result<Vec<ClientTrack>> {
        self.recording().map_or(Ok(Vec::new()), |recording| recording.clients(window))
    }

    /// Writes the window as a recording of its own.
    pub fn cut(&self, window: &Window, flavour: Flavour, out: impl Write) -> Result<()> {
        let recording = self.recording().ok_or(CaptureError::NoRawReports)?;
        recording.cut(window, &self.totals(window)?, &self.info, flavour, out)
    }

    /// The kernel's name, in a table.
    pub fn context_name(&self, context: Context) -> Option<&str> {
        match &self.source {
            Source::Table(table) => table.context_name(context),
            Source::Reports(_) => None,
        }
    }

    /// A kernel's name, an id, `"idle"` or null.
    pub fn context_json(&self, context: Context) -> serde_json::Value {
        self.context_name(context).map_or_else(|| serde_json::json!(context), Into::into)
    }

    /// Reads a kernel's name, an id in decimal or hex, or `idle`.
    pub fn parse_context(&self, text: &str) -> Result<Context> {
        let label = |&context: &Context| match (self.context_name(context), context) {
            (Some(name), _) => name.to_owned(),
            (None, Context::Id(id)) => id.to_string(),
            (None, Context::Idle) => "idle".to_owned(),
            (None, Context::Unknown) => "unknown".to_owned(),
        };
        let labels: Vec<String> = self.info.contexts.iter().map(label).collect();
        let hex = text.trim().to_lowercase();
        let hex = hex.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let wanted = hex.map_or_else(|| text.trim().to_owned(), |id| id.to_string());
        match oascope_metrics::find_name(&wanted, labels.iter().map(String::as_str)) {
            Some(position) => Ok(self.info.contexts[position]),
            None => {
                // A kernel's name can fill a screen.
                let short = |label: &String| match label.char_indices().nth(60) {
                    Some((end, _)) => format!("{}…", &label[..end]),
                    None => label.clone(),
                };
                let labels: Vec<String> = labels.iter().map(short).collect();
                let known = oascope_metrics::listing(labels.iter().map(String::as_str), 10);
                let known = known.unwrap_or_else(|| "none".to_owned());
                Err(CaptureError::UnknownContext { name: text.to_owned(), known })
            }
        }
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
        match &self.source {
            Source::Reports(recording) => Some(recording),
            Source::Table(_) => None,
        }
    }

    pub(crate) fn selection(&self, chosen: Vec<(usize, &CounterInfo)>) -> Selection {
        let none = SetPrograms::default();
        let programs = self.recording().map_or(&none, |recording| &recording.equations.programs);
        Selection::new(&self.counters, chosen, programs)
    }

    /// The sums of a window that holds an interval.
    pub(crate) fn totals(&self, window: &Window) -> Result<Totals> {
        let mut totals = None;
        self.for_each_group(&self.fold(window, Key::Total), |group| totals = Some(group.totals))?;
        let duration = format_duration(self.info.duration_ns);
        totals.ok_or(CaptureError::EmptyWindow { duration })
    }

    pub(crate) fn row(&self, selection: &Selection, totals: &Totals, with_maxima: bool) -> Row {
        self.check_owner(selection);
        match &self.source {
            Source::Reports(recording) => {
                let measured = recording.equations.measure(selection, totals, with_maxima);
                Row::new(selection, totals, &measured)
            }
            Source::Table(table) => Row::new(selection, totals, &table.measure(totals)),
        }
    }

    pub(crate) fn buckets(from_ns: u64, to_ns: u64, count: usize) -> Buckets {
        Buckets { from_ns, length_ns: to_ns.saturating_sub(from_ns).max(1), count: count as u64 }
    }

    pub(crate) fn fold<'a>(&self, window: &Window, key: Key) -> Fold<'a> {
        Fold::new(window, key, self.recording().map_or(TickRate::NANOSECONDS, Recording::rate))
    }

    pub(crate) fn for_each_group(&self, fold: &Fold, mut visit: impl FnMut(Group)) -> Result<()> {
        self.fold_groups(
            fold,
            &|groups: &mut Vec<Group>, group| groups.push(group),
            &mut |groups| {
                groups.into_iter().for_each(&mut visit);
                Ok(())
            },
        )
    }

    /// `emit` adds each group to a part, on any thread. `consume` gets the parts in order.
    pub(crate) fn fold_groups<P: Default + Send>(
        &self,
        fold: &Fold,
        emit: &(dyn Fn(&mut P, Group) + Sync),
        consume: &mut dyn FnMut(P) -> Result<()>,
    ) -> Result<()> {
        fold.extremes.inspect(|selection| self.check_owner(selection));
        match &self.source {
            Source::Reports(recording) => recording.fold_groups(fold, emit, consume),
            Source::Table(table) => table.fold_groups(fold, emit, consume),
        }
    }

    pub(crate) fn fold_rows<P: Default + Send>(
        &self,
        query: &Query,
        emit: &(dyn Fn(&mut P, &Row) + Sync),
        consume: &mut dyn FnMut(P) -> Result<()>,
    ) -> Result<()> {
        self.check_owner(query.selection);
        let key = match query.grouping {
            Grouping::Total | Grouping::Report => Key::Total,
            Grouping::Span => Key::Span,
            Grouping::Context => Key::Context,
            Grouping::Every(width_ns) => {
                let from_ns = query.window.from_ns;
                Key::Bucket(Buckets { from_ns, length_ns: width_ns.max(1), count: 1 })
            }
        };
        let mut fold = self.fold(&query.window, key);
        fold.extremes = query.extremes.then_some(query.selection);
        let emit_group = |part: &mut P, group: Group| {
            emit(part, &self.evaluate(query.selection, &group.totals).with_extremes_of(&group));
        };
        match (query.grouping, &self.source) {
            (Grouping::Report, Source::Reports(recording)) => {
                recording.fold_intervals(&fold, query.selection, emit, consume)
            }
            (Grouping::Report, Source::Table(table)) => {
                table.fold_intervals(&fold, query.selection, emit, consume)
            }
            (Grouping::Context, _) => self.by_context(&fold)?.into_iter().try_for_each(|group| {
                let mut part = P::default();
                emit_group(&mut part, group);
                consume(part)
            }),
            _ => self.fold_groups(&fold, &emit_group, consume),
        }
    }

    /// In order of first appearance.
    fn by_context(&self, fold: &Fold) -> Result<Vec<Group>> {
        let (mut groups, mut positions) = (Vec::<Group>::new(), HashMap::new());
        self.for_each_group(fold, |group| {
            let position = *positions.entry(group.key).or_insert(groups.len());
            match groups.get_mut(position) {
                Some(earlier) => earlier.add(&group),
                None => groups.push(group),
            }
        })?;
        Ok(groups)
    }

    fn check_owner(&self, selection: &Selection) {
        assert!(Arc::ptr_eq(&selection.owner, &self.counters), "a selection of another capture");
    }
}
