//! A Perfetto trace: counter tracks, context slices and findings, on the CPU's clock.

mod proto;
mod trace;

use std::io::{self, Write};

use oascope_analysis::{Analyzer, Finding};
use oascope_capture::{Capture, CounterInfo, Grouping, Query, Row, Selection};
use oascope_metrics::{Catalog, Context, format_duration};

use self::trace::{Trace, Track};
use crate::error::{ExportError, Result};
use crate::options::ExportOptions;
use crate::progress::covered;
use crate::text::context_title;

/// About 150 MB. Perfetto's page holds a trace in a browser tab's memory.
const MOST_VALUES: u64 = 4_000_000;
const MOST_PHASES: usize = 4000;

pub(crate) fn write(
    capture: &Capture,
    catalog: &Catalog,
    options: &ExportOptions,
    out: impl Write,
) -> Result<Vec<String>> {
    let (info, window) = (capture.info(), &options.window);
    let selection = options.selection(capture)?;
    let total = capture.total(&selection, window, false)?;
    let total = total.ok_or(ExportError::NoRows { duration_ns: info.duration_ns })?;
    let (mut trace, note) = Trace::begin(capture, options.cpu_clock.as_deref(), out)?;
    let mut notes = Vec::from_iter(note);

    let values = total.intervals * selection.counters().len() as u64;
    let grouping = match options.grouping {
        Some(Grouping::Context) => {
            return Err(ExportError::unsuitable(
                "a trace needs rows that follow each other in time",
                "Go by span.",
            ));
        }
        Some(grouping) => grouping,
        None if values <= MOST_VALUES => Grouping::Report,
        None => {
            let bucket_ns =
                (total.measured_ns / total.intervals).max(1) * values.div_ceil(MOST_VALUES);
            notes.push(format!(
                "values are over {} each, which keeps the trace small enough to open. \
                 For every report, choose fewer counters or a shorter range",
                format_duration(bucket_ns)
            ));
            Grouping::Every(bucket_ns)
        }
    };

    add_contexts(&mut trace, capture, &selection, options)?;
    add_findings(&mut trace, capture, catalog, options)?;
    add_events(&mut trace, capture, options)?;
    add_counters(&mut trace, capture, &selection, grouping, options)?;
    Ok(notes)
}

/// A table's rows come in the order of its file, which need not be that of time.
fn rows_by_time(
    capture: &Capture,
    query: &Query,
    mut visit: impl FnMut(&Row) -> io::Result<()>,
) -> Result<()> {
    if capture.info().table.is_none() {
        return Ok(capture.rows(query, visit)?);
    }
    let mut rows = Vec::new();
    capture.rows(query, |row| {
        rows.push(row.clone());
        Ok(())
    })?;
    rows.sort_by_key(|row| row.start_ns);
    Ok(rows.iter().try_for_each(&mut visit)?)
}

fn add_contexts(
    trace: &mut Trace<impl Write>,
    capture: &Capture,
    selection: &Selection,
    options: &ExportOptions,
) -> Result<()> {
    let (name, grouping) = match capture.info().table {
        Some(_) => ("Kernels", Grouping::Report),
        None => ("Contexts", Grouping::Span),
    };
    let one_counter: Vec<_> =
        selection.counters().iter().take(1).map(|counter| &counter.symbol).collect();
    let one_counter = capture.select(&one_counter)?;
    // Slices on one track nest, so kernels that overlap need a track each. The first to fall free is on top.
    let mut lanes = std::collections::BinaryHeap::<std::cmp::Reverse<(u64, Track)>>::new();
    rows_by_time(capture, &Query::new(&one_counter, options.window, grouping), |row| {
        options.progress.report(0.0)?;
        if !matches!(row.context, Context::Id(_)) {
            return Ok(());
        }
        let is_free = lanes.peek().is_some_and(|lane| lane.0.0 <= row.start_ns);
        let track = match is_free.then(|| lanes.pop()).flatten() {
            Some(lane) => lane.0.1,
            None => trace.slice_track(name)?,
        };
        lanes.push(std::cmp::Reverse((row.end_ns, track)));
        trace.slice(track, row.start_ns..row.end_ns, &context_title(capture, row.context), &[])
    })
}

fn add_findings(
    trace: &mut Trace<impl Write>,
    capture: &Capture,
    catalog: &Catalog,
    options: &ExportOptions,
) -> Result<()> {
    let (analyzer, window) = (Analyzer::new(capture, &options.analysis)?, &options.window);
    let track = trace.slice_track("Bottleneck")?;
    for phase in analyzer.lane(window, MOST_PHASES)? {
        let facts = [
            ("bottleneck", phase.bottleneck.to_owned()),
            ("confidence", format!("{:.2}", phase.confidence)),
        ];
        trace.slice(track, phase.start_ns..phase.end_ns, phase.title, &facts)?;
    }
    for (rank, finding) in (1..).zip(analyzer.analyze(window, catalog)?.findings) {
        let Finding { bottleneck, title, confidence, evidence, advice, part, .. } = finding;
        let facts = [
            ("bottleneck", bottleneck),
            ("confidence", format!("{confidence:.2}")),
            ("evidence", evidence.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")),
            ("advice", advice.join(" ")),
        ];
        let range = part.map_or_else(|| covered(capture, window), |part| part.from_ns..part.to_ns);
        let track = trace.slice_track(&format!("Finding {rank}"))?;
        trace.slice(track, range, &title, &facts)?;
    }
    Ok(())
}

fn add_events(
    trace: &mut Trace<impl Write>,
    capture: &Capture,
    options: &ExportOptions,
) -> io::Result<()> {
    let (info, range) = (capture.info(), covered(capture, &options.window));
    let track = trace.slice_track("Markers")?;
    for (time_ns, text) in options.all_markers(capture) {
        trace.instant(track, time_ns, &text)?;
    }
    let track = trace.slice_track("Gaps")?;
    let gaps = info.gaps.iter().map(|gap| gap.start.max(range.start)..gap.end.min(range.end));
    gaps.filter(|gap| !gap.is_empty()).try_for_each(|gap| trace.slice(track, gap, "No data", &[]))
}

fn add_counters(
    trace: &mut Trace<impl Write>,
    capture: &Capture,
    selection: &Selection,
    grouping: Grouping,
    options: &ExportOptions,
) -> Result<()> {
    let counters = selection.counters();
    let declare = |counter: &CounterInfo| {
        let unit = if counter.unit.is_percent() { "%" } else { counter.unit.as_str() };
        let (name, unit) = match counter.as_rate {
            true => (format!("{} per second", counter.symbol), format!("{unit}/s")),
            false => (counter.symbol.clone(), unit.to_owned()),
        };
        trace.counter_track(name, unit, format!("{}: {}", counter.name, counter.description))
    };
    let tracks = counters.iter().map(declare).collect::<io::Result<Vec<_>>>()?;
    // A track holds its value until the next, so one must be put wherever the data stops.
    let close = |trace: &mut Trace<_>, time_ns| {
        tracks.iter().try_for_each(|track| trace.value(*track, time_ns, 0.0))
    };
    let (range, mut open_until_ns) = (covered(capture, &options.window), None);
    rows_by_time(capture, &Query::new(selection, options.window, grouping), |row| {
        options.progress.reached(row.start_ns, &range)?;
        if let Some(end_ns) = open_until_ns.filter(|end_ns| *end_ns < row.start_ns) {
            close(trace, end_ns)?;
        }
        open_until_ns = open_until_ns.max(Some(row.end_ns));
        tracks
            .iter()
            .enumerate()
            .try_for_each(|(at, track)| trace.value(*track, row.start_ns, row.drawn(at)))
    })?;
    Ok(open_until_ns.map_or(Ok(()), |end_ns| close(trace, end_ns))?)
}
