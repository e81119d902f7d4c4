//! Rows of values: in total, over time, by context or by zone.

use std::collections::HashMap;
use std::io;

use oascope_metrics::{Context, TickRate, format_duration, listing};

use crate::capture::{Capture, Intervals};
use crate::counters::fold::{Buckets, Chosen, Fold, Key};
use crate::counters::group::{ColumnSum, Extremes, Group, Totals};
use crate::counters::oa::Recording;
use crate::counters::row::{Measured, Row};
use crate::counters::samples::combine;
use crate::counters::selection::Selection;
use crate::error::{CaptureError, Result};
use crate::window::{Grouping, Window, Within, ZoneGrouping};
use crate::zones::{Outermost, ZoneRows, ZoneSummary, Zones};

/// Bounds the memory of a query with a row for each zone.
const ZONE_ROWS_AT_ONCE: usize = 4096;
const MAX_NAMES_IN_AN_ERROR: usize = 10;

#[derive(Clone)]
pub struct Query<'a> {
    pub selection: &'a Selection,
    pub window: Window,
    pub grouping: Grouping,
    /// Find each counter's extremes over the single intervals of each row.
    pub extremes: bool,
    /// Of rows of zones, only so many with the most time, most first.
    pub longest: Option<usize>,
}

impl<'a> Query<'a> {
    pub fn new(selection: &'a Selection, window: &Window, grouping: Grouping) -> Query<'a> {
        Query { selection, window: window.clone(), grouping, extremes: false, longest: None }
    }

    pub fn with_extremes(self, extremes: bool) -> Query<'a> {
        Query { extremes, ..self }
    }
}

impl Capture {
    /// `None` if no interval starts in the window.
    pub fn total(
        &self,
        selection: &Selection,
        window: &Window,
        extremes: bool,
    ) -> Result<Option<Row>> {
        let mut total = None;
        let query = Query::new(selection, window, Grouping::Total).with_extremes(extremes);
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

    /// The sums that a selection needs, in `count` equal slices of the window's time. A slice in which no interval
    /// starts is empty.
    pub fn blocks(
        &self,
        selection: &Selection,
        window: &Window,
        count: usize,
    ) -> Result<Vec<Totals>> {
        let mut blocks = vec![Totals::default(); count];
        let end_ns = window.to_ns.unwrap_or(u64::MAX).min(self.info().duration_ns);
        let key = Key::Bucket(Buckets::between(window.from_ns, end_ns, count));
        self.for_each_group(&self.fold(window, key)?.of(selection, false), |group| {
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

    /// How long the zones that a window keeps ran in it, whatever else ran too. `None` if it keeps all.
    pub fn time_within_ns(&self, window: &Window) -> Result<Option<u64>> {
        let Some(within) = &window.within else { return Ok(None) };
        let (zones, mut outermost, mut time_ns) = (self.work()?, Outermost::default(), 0u64);
        let (chosen, to_ns) =
            (self.choose(Some(within))?, window.time_ns().end.min(self.info().duration_ns));
        zones.any_overlapping(window.from_ns..to_ns, |at| {
            if chosen.has(at) && outermost.admits(zones, at) {
                let zone = zones.sorted()[at as usize];
                time_ns = time_ns.saturating_add(
                    zone.end_ns.min(to_ns).saturating_sub(zone.start_ns.max(window.from_ns)),
                );
            }
            false
        });
        Ok(Some(time_ns))
    }

    /// The zones of each name, most time first. It reads no report, so it leaves `own_share` at 0.
    pub fn time_by_name(&self, window: &Window) -> Result<Vec<ZoneSummary>> {
        let (zones, capture_ns) = (self.work()?, self.info().duration_ns);
        let chosen = chosen_labels(zones, window.within.as_ref());
        let rows = ZoneRows::new(zones, window.time_ns(), capture_ns, &chosen, ZoneGrouping::Name);
        Ok((0..rows.count()).map(|row| rows.summary(row, 0)).collect())
    }

    /// Why a query gave no row.
    pub fn lack_of_rows(&self, window: &Window, grouping: Grouping) -> CaptureError {
        let duration = format_duration(self.info().duration_ns);
        if matches!(self.intervals, Intervals::None(_)) && !matches!(grouping, Grouping::Zones(_)) {
            return CaptureError::NoCounters;
        }
        let of_zones = |what| CaptureError::NoZones { what };
        let (Ok(zones), true) =
            (self.work(), window.within.is_some() || matches!(grouping, Grouping::Zones(_)))
        else {
            return match self.info().intervals {
                0 => CaptureError::OnlyGaps,
                _ => CaptureError::EmptyWindow { duration },
            };
        };
        let Some(within) = &window.within else {
            return of_zones(match grouping {
                Grouping::Zones(ZoneGrouping::Frame) => "frames",
                Grouping::Zones(ZoneGrouping::Process) => "zones that name their process",
                _ => "zones",
            });
        };
        let chosen = match self.choose(Some(within)) {
            Ok(chosen) => chosen,
            Err(error) => return error,
        };
        if chosen.labels.contains(&true) {
            let has_some = zones.any_overlapping(window.time_ns(), |at| chosen.has(at));
            return match grouping {
                Grouping::Zones(_) => of_zones("such zones"),
                _ if has_some => CaptureError::NoOwnIntervals { name: within.text().to_owned() },
                _ => of_zones("such zones"),
            };
        }
        let names = (0..zones.labels().len() as u32).map(|label| zones.short_name(label));
        let known =
            listing(names.collect::<std::collections::BTreeSet<_>>(), MAX_NAMES_IN_AN_ERROR);
        known.map_or(of_zones("zones"), |known| CaptureError::UnknownZone {
            name: within.text().to_owned(),
            known,
        })
    }

    /// The sums of a window that holds an interval.
    pub(crate) fn totals(&self, selection: Option<&Selection>, window: &Window) -> Result<Totals> {
        let (fold, mut totals) = (Fold { selection, ..self.fold(window, Key::Total)? }, None);
        self.for_each_group(&fold, |group| totals = Some(group.totals))?;
        totals.ok_or_else(|| self.lack_of_rows(window, Grouping::Total))
    }

    pub(crate) fn row(&self, selection: &Selection, totals: &Totals, with_maxima: bool) -> Row {
        self.check_owner(selection);
        let recording = match &self.intervals {
            Intervals::Reports(recording) => recording,
            Intervals::Table(table) => return Row::new(selection, totals, &table.measure(totals)),
            Intervals::None(_) => return Row::new(selection, totals, &Measured::default()),
        };
        let mut measured = recording.equations.measure(selection, totals, with_maxima);
        let first = recording.equations.count();
        for (at, definition) in self.recorded.definitions.iter().enumerate() {
            let sum = totals.columns.get(at).copied().unwrap_or_default();
            measured.values[first + at] = combine(&sum, definition.counter.rule, false);
            measured.sampled_ns[first + at] = sum.ns;
        }
        Row::new(selection, totals, &measured)
    }

    pub(crate) fn fold(&self, window: &Window, key: Key) -> Result<Fold<'_>> {
        let rate = self.recording().map_or(TickRate::NANOSECONDS, Recording::rate);
        let within = window.within.as_ref().map(|within| self.choose(Some(within)));
        let merges_ids = self.info().context_ids_recycled;
        Ok(Fold { within: within.transpose()?, merges_ids, ..Fold::new(window, key, rate) })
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
        fold.selection.inspect(|selection| self.check_owner(selection));
        let recording = match &self.intervals {
            Intervals::Reports(recording) => recording,
            Intervals::Table(table) => return table.fold_groups(fold, emit, consume),
            Intervals::None(_) => return Ok(()),
        };
        let first = recording.equations.count();
        let Some(selection) = fold.selection.filter(|_| self.takes_samples(fold)) else {
            return recording.fold_groups(fold, emit, consume);
        };
        let (samples, definitions) =
            (self.recorded.samples(recording)?, &self.recorded.definitions);
        let with_samples = |part: &mut P, mut group: Group| {
            let mut extremes = vec![Extremes::NONE; definitions.len()];
            group.totals.columns.resize(definitions.len(), ColumnSum::default());
            for at in selection.needed.iter().filter_map(|number| number.checked_sub(first)) {
                (group.totals.columns[at], extremes[at]) =
                    samples.measure(at, &definitions[at], fold.time_ns(&group.totals.extent));
            }
            for (own, number) in group.extremes.iter_mut().zip(&selection.numbers) {
                extremes.get(number.wrapping_sub(first)).inspect(|&&sampled| *own = sampled);
            }
            emit(part, group);
        };
        recording.fold_groups(fold, &with_samples, consume)
    }

    pub(crate) fn fold_rows<P: Default + Send>(
        &self,
        query: &Query,
        emit: &(dyn Fn(&mut P, &Row) + Sync),
        consume: &mut dyn FnMut(P) -> Result<()>,
    ) -> Result<()> {
        let Query { selection, ref window, grouping, extremes, .. } = *query;
        self.check_owner(selection);
        let key = match grouping {
            Grouping::Total => Key::Total,
            Grouping::Report => Key::Interval,
            Grouping::Span => Key::Span,
            Grouping::Context => Key::Context,
            Grouping::Every(width_ns) => Key::Bucket(Buckets {
                from_ns: window.from_ns,
                length_ns: width_ns.max(1),
                count: 1,
            }),
            Grouping::Zones(by) => return self.fold_zone_rows(query, by, emit, consume),
        };
        let fold = self.fold(window, key)?.of(selection, extremes);
        let emit_group = |part: &mut P, group: Group| emit(part, &self.row_of(query, &group));
        let emit_interval = |part: &mut P, row: &mut Row| {
            if extremes {
                row.copy_values_to_extremes();
            }
            emit(part, row);
        };
        match (grouping, &self.intervals) {
            (Grouping::Report, Intervals::Table(table)) => {
                table.fold_intervals(&fold, selection, &emit_interval, consume)
            }
            (Grouping::Report, Intervals::Reports(recording)) if !self.takes_samples(&fold) => {
                recording.fold_intervals(&fold, selection, &emit_interval, consume)
            }
            (Grouping::Report, Intervals::Reports(recording)) => self.fold_intervals_with_samples(
                recording,
                fold,
                selection,
                &emit_interval,
                consume,
            ),
            (Grouping::Context, _) => self.by_context(&fold)?.into_iter().try_for_each(|group| {
                let mut part = P::default();
                emit_group(&mut part, group);
                consume(part)
            }),
            _ => self.fold_groups(&fold, &emit_group, consume),
        }
    }

    fn fold_intervals_with_samples<P: Default + Send>(
        &self,
        recording: &Recording,
        fold: Fold,
        selection: &Selection,
        emit: &(dyn Fn(&mut P, &mut Row) + Sync),
        consume: &mut dyn FnMut(P) -> Result<()>,
    ) -> Result<()> {
        let (first, definitions) = (recording.equations.count(), &self.recorded.definitions);
        let positions = (0..selection.numbers.len()).filter(|&at| selection.rests_on_samples(at));
        let sampled: Vec<_> = positions.map(|at| (at, selection.numbers[at] - first)).collect();
        // The columns know nothing of samples, so a formula over them is evaluated an interval at a time.
        if sampled.iter().any(|&(_, at)| at >= definitions.len()) {
            let emit = |part: &mut P, group: Group| {
                emit(part, &mut self.evaluate(selection, &group.totals))
            };
            return self.fold_groups(&Fold { wants_extremes: false, ..fold }, &emit, consume);
        }
        let samples = self.recorded.samples(recording)?;
        let with_samples = |part: &mut P, row: &mut Row| {
            for &(position, at) in &sampled {
                let (sum, _) = samples.measure(at, &definitions[at], row.start_ns..row.end_ns);
                row.values[position] = combine(&sum, definitions[at].counter.rule, false);
                row.sampled_ns[position] = sum.ns;
            }
            emit(part, row);
        };
        recording.fold_intervals(&fold, selection, &with_samples, consume)
    }

    fn fold_zone_rows<P: Default + Send>(
        &self,
        query: &Query,
        by: ZoneGrouping,
        emit: &(dyn Fn(&mut P, &Row) + Sync),
        consume: &mut dyn FnMut(P) -> Result<()>,
    ) -> Result<()> {
        let (zones, window) = (self.work()?, &query.window);
        let mut chosen = self.choose(window.within.as_ref())?;
        if let Some(context) = window.context.filter(|_| zones.are_flat()) {
            chosen
                .labels
                .iter_mut()
                .zip(0..)
                .for_each(|(is, label)| *is &= context == Context::Id(label));
        }
        let mut rows =
            ZoneRows::new(zones, window.time_ns(), self.info().duration_ns, &chosen.labels, by);
        query.longest.inspect(|&count| rows.keep_longest(count));

        // A zone is taken whole, so its intervals may lie past the window's end.
        let in_context = Window { context: window.context, ..Window::default() };
        let fold = self.fold(&in_context, Key::Total)?.of(query.selection, query.extremes);
        for first in (0..rows.count()).step_by(ZONE_ROWS_AT_ONCE) {
            let some = first..rows.count().min(first + ZONE_ROWS_AT_ONCE);
            let (time_ns, row_of) = (rows.extent_ns(some.clone()), |at| rows.row_of(at, &some));
            let groups = match &self.intervals {
                Intervals::Reports(recording) => {
                    recording.fold_zones(&fold, &chosen, time_ns, some.len(), &row_of)?
                }
                Intervals::Table(table) => table.fold_zones(&fold, time_ns, some.len(), &row_of),
                Intervals::None(_) => vec![(self.empty_group(query), 0); some.len()],
            };
            let calls = match &self.intervals {
                Intervals::Table(table) => {
                    table.count_calls(rows.extent_ns(some.clone()), some.len(), &row_of)
                }
                _ => Vec::new(),
            };
            let mut part = P::default();
            for (number, (group, own_ns)) in some.clone().zip(groups) {
                let (mut row, mut summary) =
                    (self.row_of(query, &group), rows.summary(number, own_ns));
                if zones.are_flat() {
                    summary.time_ns = self.info().has_durations().then_some(row.measured_ns);
                }
                if let Some(&count) = calls.get(number - first) {
                    (summary.is_aggregate, summary.count) = (count != summary.count, count);
                }
                let time_ns = rows.extent_ns(number..number + 1);
                (row.start_ns, row.end_ns, row.zones) =
                    (time_ns.start, time_ns.end, Some(summary.into()));
                emit(&mut part, &row);
            }
            consume(part)?;
        }
        Ok(())
    }

    fn empty_group(&self, query: &Query) -> Group {
        Group::new(
            0,
            TickRate::NANOSECONDS,
            0,
            if query.extremes { query.selection.numbers.len() } else { 0 },
        )
    }

    fn row_of(&self, query: &Query, group: &Group) -> Row {
        let mut row = self.evaluate(query.selection, &group.totals).with_extremes_of(group);
        let is_tag = self.info().context_ids_recycled && matches!(row.context, Context::Id(_));
        if is_tag && query.grouping != Grouping::Span {
            row.context = Context::Unknown;
        }
        row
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

    /// The zones that a filter keeps, or with none all.
    fn choose(&self, within: Option<&Within>) -> Result<Chosen<'_>> {
        let (zones, contexts) = (self.work()?, self.context_owners()?);
        Ok(Chosen { zones, contexts, labels: chosen_labels(zones, within) })
    }

    fn takes_samples(&self, fold: &Fold) -> bool {
        let has_some = |selection: &Selection| {
            (0..selection.numbers.len()).any(|at| selection.rests_on_samples(at))
        };
        fold.is_by_time() && fold.selection.is_some_and(has_some)
    }

    fn check_owner(&self, selection: &Selection) {
        let is_ours = std::sync::Arc::ptr_eq(&selection.owner, &self.counters);
        assert!(is_ours, "a selection of another capture");
    }
}

/// For each label, whether a filter keeps its zones.
fn chosen_labels(zones: &Zones, within: Option<&Within>) -> Vec<bool> {
    let matches = within.map(Within::matcher);
    let labels = zones.labels().iter().zip(0..).map(|(label, number)| {
        // People type what they see, and tables show short names.
        let short_name =
            || matches!(within, Some(Within::Holding(_))).then(|| zones.short_name(number));
        matches
            .as_ref()
            .is_none_or(|matches| matches(&label.name) || short_name().is_some_and(matches))
    });
    labels.collect()
}
