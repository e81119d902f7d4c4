//! A Perfetto trace: the capture's counters and zones, and the findings, on the CPU's clock.

mod proto;
mod trace;

use std::io::{self, Write};

use oascope_analysis::{Analyzer, Finding};
use oascope_capture::{
    Capture, CounterInfo, Fact, Grouping, Query, Row, Selection, TrackRole, ZoneKind, ZoneTrack,
};
use oascope_metrics::{Catalog, format_duration};

use self::trace::Trace;
use crate::error::{ExportError, Result};
use crate::options::ExportOptions;
use crate::progress::covered;

/// About 150 MB. Perfetto's page holds a trace in a browser tab's memory.
const MAX_VALUES: u64 = 4_000_000;

pub(crate) fn write(
    capture: &Capture,
    catalog: &Catalog,
    options: &ExportOptions,
    out: impl Write,
) -> Result<Vec<String>> {
    let window = &options.window;
    let selection = options.selection(capture)?;
    let total = capture.total(&selection, window, false)?;
    let total = total.ok_or_else(|| capture.lack_of_rows(window, Grouping::Total))?;
    let (mut trace, note) = Trace::begin(capture, options.cpu_clock.as_deref(), out)?;
    let mut notes = Vec::from_iter(note);

    let values = total.intervals * selection.counters().len() as u64;
    let grouping = match options.grouping {
        Some(Grouping::Context | Grouping::Zones(_)) => {
            return Err(ExportError::unsuitable(
                "a trace needs rows that follow each other in time",
                "Go by span.",
            ));
        }
        Some(grouping) => grouping,
        None if values <= MAX_VALUES => Grouping::Report,
        None => {
            let bucket_ns =
                (total.measured_ns / total.intervals).max(1) * values.div_ceil(MAX_VALUES);
            notes.push(format!(
                "values are over {} each, which keeps the trace small enough to open. \
                 For every report, choose fewer counters or a shorter range",
                format_duration(bucket_ns)
            ));
            Grouping::Every(bucket_ns)
        }
    };

    add_zones(&mut trace, capture, options)?;
    add_markers(&mut trace, capture, options)?;
    add_findings(&mut trace, capture, catalog, options)?;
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

fn add_zones(
    trace: &mut Trace<impl Write>,
    capture: &Capture,
    options: &ExportOptions,
) -> Result<()> {
    let (window, range) = (&options.window, covered(capture, &options.window));
    for track in oascope_analysis::zone_tracks(capture)? {
        let list = oascope_analysis::zones(capture, &track.id, window, None, &options.analysis)?;
        // Slices on one track must nest, so each row is a track. Perfetto shows those of one name as one.
        for row in
            list.zones.chunk_by(|a, b| a.row == b.row).filter(|_| track.role != TrackRole::Markers)
        {
            options.progress.report(0.0)?;
            let slices = trace.slice_track(&track.name)?;
            for zone in row {
                let name = &list.names[zone.name];
                let time_ns = zone.start_ns.max(range.start)..zone.end_ns.min(range.end);
                let is_idle = name.kind == ZoneKind::Context && name.key == "idle";
                if !is_idle && time_ns.start <= time_ns.end {
                    trace.slice(slices, time_ns, &name.name, &name.facts)?;
                }
            }
        }
    }
    Ok(())
}

/// With those that the user added.
fn add_markers(
    trace: &mut Trace<impl Write>,
    capture: &Capture,
    options: &ExportOptions,
) -> Result<()> {
    let track = trace.slice_track(&ZoneTrack::single(TrackRole::Markers).name)?;
    let markers = options.all_markers(capture)?;
    Ok(markers.iter().try_for_each(|(time_ns, text)| trace.instant(track, *time_ns, text))?)
}

fn add_findings(
    trace: &mut Trace<impl Write>,
    capture: &Capture,
    catalog: &Catalog,
    options: &ExportOptions,
) -> Result<()> {
    let (analyzer, window) = (Analyzer::new(capture, &options.analysis)?, &options.window);
    for (rank, finding) in (1..).zip(analyzer.analyze(window, catalog)?.findings) {
        let cost = finding.cost_text().to_owned();
        let Finding { bottleneck, title, confidence, evidence, advice, part, .. } = finding;
        let facts = [
            ("bottleneck", bottleneck),
            ("cost", cost),
            ("confidence", format!("{confidence:.2}")),
            ("evidence", evidence.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")),
            ("advice", advice.join(" ")),
        ]
        .map(|(name, value)| Fact::new(name, value));
        let range = part.map_or_else(|| covered(capture, window), |part| part.from_ns..part.to_ns);
        let track = trace.slice_track(&format!("Finding {rank}"))?;
        trace.slice(track, range, &title, &facts)?;
    }
    Ok(())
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
    // A track holds its value until the next, so a null must be put wherever the data stops.
    let close = |trace: &mut Trace<_>, time_ns| {
        tracks.iter().try_for_each(|track| trace.value(*track, time_ns, f64::NAN))
    };
    let (range, mut open_until_ns) = (covered(capture, &options.window), None);
    rows_by_time(capture, &Query::new(selection, &options.window, grouping), |row| {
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
