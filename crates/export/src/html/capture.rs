use std::cmp::Reverse;

use oascope_analysis::Analyzer;
use oascope_capture::{
    Capture, CounterInfo, Grouping, Query, Row, Window, ZoneGrouping, ZoneSummary,
};
use oascope_metrics::{Catalog, Value, format_duration, format_rate, format_value};

use super::analysis::add_analysis;
use super::page::{Cell, Page};
use crate::chart::{self, ChartStyle, Image};
use crate::error::Result;
use crate::options::ExportOptions;
use crate::text::file_name;

const MAX_ROWS: usize = 50;

pub(crate) fn of_capture(
    capture: &Capture,
    catalog: &Catalog,
    options: &ExportOptions,
) -> Result<String> {
    let ExportOptions { window, counters, progress, .. } = options;
    let (info, selection) = (capture.info(), options.selection(capture)?);
    let total = capture.total(&selection, window, true)?;
    let total = total.ok_or_else(|| capture.lack_of_rows(window, Grouping::Total))?;
    let title = options.style.title.clone().unwrap_or_else(|| file_name(capture));
    let mut page =
        Page::new(&title, &chart::caption(capture, window), info.simulated, options.style.theme);
    info.warnings.iter().for_each(|warning| page.warning(&warning.message));
    progress.report(0.2)?;

    let analyzer = Analyzer::new(capture, &options.analysis)?;
    add_analysis(&mut page, &analyzer.analyze(window, catalog)?);
    progress.report(0.4)?;

    page.heading("Charts");
    // The table can hold more counters than a chart. The charts then show the usual ones.
    let fit = selection.counters().len() <= chart::MAX_COUNTERS;
    let counters = if fit { counters.as_slice() } else { &[] };
    let titled = |title: &str| ChartStyle {
        theme: options.style.theme,
        title: Some(title.into()),
        ..Default::default()
    };
    page.chart(|out| {
        let markers = options.all_markers(capture)?;
        chart::timeline(capture, counters, markers, window, &titled("Over time"), Image::Svg, out)
    })?;
    progress.report(0.6)?;
    page.chart(|out| {
        chart::histogram(capture, counters, window, &titled("Spread of values"), Image::Svg, out)
    })?;
    progress.report(0.8)?;
    let roofline = analyzer.roofline(window, catalog)?;
    if roofline.total.is_some() {
        page.chart(|out| {
            chart::roofline(capture, &roofline, window, &titled("Roofline"), Image::Svg, out)
        })?;
    }

    page.heading("Counters");
    add_counters(&mut page, capture, selection.counters(), &total);
    add_zones(&mut page, capture, window)?;
    add_contexts(&mut page, capture, window, &total)?;
    page.heading("How it was recorded");
    page.facts(info.disclosed_facts(options.disclosure));
    Ok(page.finish())
}

fn add_counters(page: &mut Page, capture: &Capture, counters: &[CounterInfo], total: &Row) {
    let rotated = capture.info().sets.len() > 1;
    let mut titles = vec![Cell::text("Counter")];
    titles.extend(["Value", "Rate", "Lowest interval", "Highest interval"].map(Cell::figure));
    titles.extend(rotated.then(|| Cell::figure("Sampled")));
    let row = |(at, counter): (usize, &CounterInfo)| {
        let figure = |value: Value| Cell::figure(format_value(value, &counter.unit)).hover(value);
        let rate = total.per_second(at);
        let mut cells = vec![
            Cell::text(&counter.name).detail(&counter.symbol).hover(&counter.description),
            figure(total.values[at]).detail(if total.above_maximum[at] {
                "above its maximum"
            } else {
                ""
            }),
            Cell::figure(
                rate.map(|rate| format_rate(Value::float(rate), &counter.unit)).unwrap_or_default(),
            ),
            figure(total.min[at]),
            figure(total.max[at]),
        ];
        cells.extend(
            rotated.then(|| Cell::figure(format!("{:.0} %", 100.0 * total.sampled_share(at)))),
        );
        cells
    };
    page.table(titles, counters.iter().enumerate().map(row));
}

fn add_zones(page: &mut Page, capture: &Capture, window: &Window) -> Result<()> {
    let (none, mut rows) = (capture.select_none(), Vec::new());
    let by_name = Query::new(&none, window, Grouping::Zones(ZoneGrouping::Name));
    capture.rows(&Query { longest: Some(MAX_ROWS + 1), ..by_name }, |row| {
        rows.extend(row.zones.clone());
        Ok(())
    })?;
    if rows.is_empty() {
        return Ok(());
    }
    page.heading(if capture.info().table.is_some() { "Kernels" } else { "Zones" });
    if rows.len() > MAX_ROWS {
        page.aside(&format!("The {MAX_ROWS} with the most time."));
    }
    let row = |zones: &ZoneSummary| {
        let names = [zones.short_name.clone(), zones.process.as_ref().map(|it| it.name.clone())];
        let times = zones.times_ns().map(|ns| ns.map_or("unknown".to_owned(), format_duration));
        let figures = [zones.count.to_string()].into_iter().chain(times);
        let names = names.map(|name| Cell::text(name.unwrap_or_default()));
        names.into_iter().chain(figures.map(Cell::figure)).collect()
    };
    let titles = ["Name", "Process"].map(Cell::text).into_iter();
    let titles = titles.chain(["Calls", "Total", "Mean", "Longest"].map(Cell::figure));
    page.table(titles.collect(), rows.iter().take(MAX_ROWS).map(|zones| row(zones)));
    Ok(())
}

fn add_contexts(page: &mut Page, capture: &Capture, window: &Window, total: &Row) -> Result<()> {
    let (selection, mut contexts) = (&capture.select_none(), Vec::new());
    capture.rows(&Query::new(selection, window, Grouping::Context), |row| {
        contexts.push((row.context, row.measured_ns, row.intervals));
        Ok(())
    })?;
    if contexts.len() < 2 || contexts.iter().any(|row| capture.context_name(row.0).is_some()) {
        return Ok(());
    }
    contexts.sort_by_key(|&(_, time_ns, _)| Reverse(time_ns));
    page.heading("Contexts");
    if contexts.len() > MAX_ROWS {
        page.aside(&format!("The longest {MAX_ROWS} of {}.", contexts.len()));
    }
    let timed = capture.info().has_durations();
    let row = |(context, time_ns, intervals)| {
        let share = 100.0 * time_ns as f64 / total.measured_ns.max(1) as f64;
        let time = [format_duration(time_ns), format!("{share:.1} %")];
        let time = time.map(|text| Cell::figure(if timed { &text } else { "unknown" }));
        [
            Cell::text(capture.context_title(context).unwrap_or("Unknown".into())),
            Cell::figure(intervals),
        ]
        .into_iter()
        .chain(time)
        .collect()
    };
    let titles =
        [Cell::text("Name")].into_iter().chain(["Intervals", "Time", "Share"].map(Cell::figure));
    page.table(titles.collect(), contexts.into_iter().take(MAX_ROWS).map(row));
    Ok(())
}
