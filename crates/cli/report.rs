//! `oascope report`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use oascope_capture::{
    Capture, CounterInfo, Grouping, IndexedExtremes, Query, Row, Selection, Window,
};
use oascope_export::{RowFormat, RowOptions, write_rows};
use oascope_metrics::{
    Context, Kind, Value, format_duration, format_rate, format_value, parse_duration,
};

use crate::args::{Format, FormatArgs};
use crate::catalogue::grouped;
use crate::open::{CounterArgs, OpenArgs, WindowArgs, empty_window, title, total};
use crate::output::{self, note};
use crate::table::{Align, Table};

/// A long table's columns are sized on this many rows at a time.
const ROWS_AT_ONCE: usize = 2000;

/// Print a capture's counters: in total, by context, or over time
#[derive(clap::Args)]
pub struct Args {
    /// A capture, an IGT recording, or a table from another profiler
    file: PathBuf,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    window: WindowArgs,
    #[command(flatten)]
    counters: CounterArgs,
    /// Add every derived counter that the capture can feed
    #[arg(long, conflicts_with = "counters")]
    derived: bool,
    /// Add the lowest and highest value among each row's single intervals
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    open: OpenArgs,
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct RowArgs {
    /// What a row is [default: total]
    #[arg(long, ignore_case = true)]
    by: Option<By>,
    /// A row for each time bucket of this length that holds an interval
    #[arg(long, value_name = "DURATION", value_parser = bucket_length)]
    every: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    /// The whole capture
    Total,
    /// A run of consecutive intervals in one context
    Span,
    /// A context, over all its spans
    Context,
    /// An interval between two reports, or a table's sample or dispatch
    Report,
}

impl RowArgs {
    /// `None` where the user named no rows.
    pub fn grouping(&self) -> Option<Grouping> {
        let by = self.by.map(|by| match by {
            By::Total => Grouping::Total,
            By::Span => Grouping::Span,
            By::Context => Grouping::Context,
            By::Report => Grouping::Report,
        });
        self.every.map(Grouping::Every).or(by)
    }
}

fn bucket_length(text: &str) -> Result<u64> {
    let ns = parse_duration(text)?;
    anyhow::ensure!(ns > 0, "a bucket must last at least 1ns");
    Ok(ns)
}

pub fn run(args: Args) -> Result<ExitCode> {
    let grouping = args.rows.grouping().unwrap_or(Grouping::Total);
    // Rows of single intervals read every report anyway.
    let indexed = args.stats && grouping != Grouping::Report;
    let extremes = if indexed { IndexedExtremes::Measured } else { IndexedExtremes::None };
    let capture = args.open.open_indexing(&args.file, extremes)?;
    let window = args.window.window(&capture)?;
    let names = args.counters.names();
    let mut selection = if args.derived { capture.select_all() } else { capture.select(&names)? };
    match (args.output.format, grouping) {
        (Format::Table, Grouping::Total) => print_total(&capture, &selection, &window, args.stats)?,
        (Format::Table, _) => {
            if names.is_empty() {
                selection = fit_to_terminal(&capture, selection, args.stats)?;
            }
            print_rows(&capture, &selection, window, grouping, args.stats)?;
        }
        (format, _) => {
            let mut options = RowOptions::default();
            (options.window, options.grouping, options.stats) = (window, grouping, args.stats);
            let format = if format == Format::Csv { RowFormat::Csv } else { RowFormat::Json };
            write_rows(&capture, &selection, &options, format, &mut io::stdout().lock())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A line for each counter.
fn print_total(
    capture: &Capture,
    selection: &Selection,
    window: &Window,
    stats: bool,
) -> Result<()> {
    let row = total(capture, selection, window, stats)?;
    let counters = selection.counters();
    let rotated = capture.info().sets.len() > 1;
    let has_rates = counters.iter().any(|counter| counter.as_rate);
    let only_if = |wanted: bool, title| if wanted { title } else { "" };
    let mut table = Table::new([
        ("Counter", Align::Left),
        ("Value", Align::Figure),
        (only_if(has_rates, "Per second"), Align::Figure),
        (only_if(stats, "Lowest"), Align::Figure),
        (only_if(stats, "Highest"), Align::Figure),
        (only_if(rotated, "Sampled"), Align::Figure),
        ("", Align::Left),
    ]);
    for (group, members) in grouped(0..counters.len(), |index| &counters[index].group) {
        table.group(group);
        for index in members {
            let counter = &counters[index];
            let shown = |values: &[Value]| {
                values.get(index).map(|&value| format_value(value, &counter.unit))
            };
            let rate = row.per_second(index).filter(|_| counter.as_rate);
            let cells = [
                Some(format!("  {}", counter.symbol)),
                shown(&row.values),
                rate.map(|rate| format_rate(Value::float(rate), &counter.unit)),
                shown(&row.min),
                shown(&row.max),
                rotated.then(|| format!("{:.0} %", 100.0 * row.sampled_share(index))),
                Some(remarks(counter, &row, index)),
            ];
            table.row(cells.map(Option::unwrap_or_default));
        }
    }
    let mut out = output::stdout();
    writeln!(out, "{}\n{}\n", title(capture), extent(capture, &row))?;
    table.write(&mut out)?;
    Ok(out.flush()?)
}

fn has_durations(capture: &Capture) -> bool {
    capture.info().table.as_ref().is_none_or(|table| table.durations_known)
}

fn extent(capture: &Capture, row: &Row) -> String {
    let noun = if capture.info().table.is_some() { "row" } else { "interval" };
    let count = format!("{} {noun}{}", row.intervals, if row.intervals == 1 { "" } else { "s" });
    if !has_durations(capture) {
        return count;
    }
    format!("{} to {}, {count}", format_duration(row.start_ns), format_duration(row.end_ns))
}

fn remarks(counter: &CounterInfo, row: &Row, index: usize) -> String {
    let remarks = [
        row.above_maximum[index].then_some("! above its maximum"),
        counter.inferred.then_some("formula inferred"),
        counter.unavailable.as_deref().filter(|_| row.values[index] == Value::Unknown),
    ];
    remarks.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// Lines that wrap cannot be read, so a terminal gets the counters that fit. A pipe gets them all.
fn fit_to_terminal(capture: &Capture, all: Selection, stats: bool) -> Result<Selection> {
    const LEADING_COLUMNS: usize = 36;
    const WIDEST_FIGURE: usize = 16;
    let Some((terminal_size::Width(width), _)) = terminal_size::terminal_size_of(io::stdout())
    else {
        return Ok(all);
    };
    let mut used = LEADING_COLUMNS;
    let fits = |(index, counter): &(usize, &CounterInfo)| {
        used += (counter.symbol.len().max(WIDEST_FIGURE) + 2) * if stats { 3 } else { 1 };
        *index == 0 || used <= width.into()
    };
    // The rows show their length anyway.
    let informative = all.counters().iter().filter(|counter| counter.kind != Kind::Duration);
    let shown: Vec<_> = informative.enumerate().take_while(fits).map(|(_, c)| &c.symbol).collect();
    let (count, of) = (shown.len(), all.counters().len());
    if count + 1 >= of {
        return Ok(all);
    }
    note(format_args!("{count} of {of} counters fit the terminal. Choose others with --counters"));
    Ok(capture.select(&shown)?)
}

/// A line for each row, and a column for each counter.
fn print_rows(
    capture: &Capture,
    selection: &Selection,
    window: Window,
    grouping: Grouping,
    stats: bool,
) -> Result<()> {
    let counters = selection.counters();
    let suffixes: &[&str] = if stats { &["", " min", " max"] } else { &[""] };
    let titles: Vec<_> = counters
        .iter()
        .flat_map(|counter| {
            suffixes.iter().map(move |suffix| format!("{}{suffix}", counter.symbol))
        })
        .collect();
    let timed = has_durations(capture);
    let [start, length] = if timed { ["Start", "Length"] } else { ["", "Rows"] };
    let leading = [(start, Align::Right), (length, Align::Figure), ("Context", Align::Left)];
    let mut table = Table::new(
        leading.into_iter().chain(titles.iter().map(|title| (title.as_str(), Align::Figure))),
    );

    let mut out = output::stdout();
    let (mut count, mut flagged) = (0, false);
    capture.rows(&Query::new(selection, window, grouping).with_extremes(stats), |row| {
        if count == 0 {
            writeln!(out, "{}\n", title(capture))?;
        }
        let mut cells = if timed {
            vec![format!("{:.6} s", row.start_ns as f64 / 1e9), format_duration(row.measured_ns)]
        } else {
            vec![String::new(), row.intervals.to_string()]
        };
        cells.push(context_label(capture, row.context));
        for (index, counter) in counters.iter().enumerate() {
            let flag = if row.above_maximum[index] { " !" } else { "" };
            cells.push(format_value(row.values[index], &counter.unit) + flag);
            let extremes = [&row.min, &row.max].into_iter().filter_map(|values| values.get(index));
            cells.extend(extremes.map(|&value| format_value(value, &counter.unit)));
        }
        table.row(cells);
        flagged |= row.above_maximum.contains(&true);
        count += 1;
        if count % ROWS_AT_ONCE == 0 { table.write(&mut out) } else { Ok(()) }
    })?;
    if count == 0 {
        return Err(empty_window(capture));
    }
    table.write(&mut out)?;
    if flagged {
        writeln!(out, "\n! above the counter's maximum")?;
    }
    Ok(out.flush()?)
}

fn context_label(capture: &Capture, context: Context) -> String {
    /// A C++ kernel's name can run to thousands of characters.
    const LONGEST_NAME: usize = 48;
    match (capture.context_name(context), context) {
        (Some(name), _) if name.chars().count() > LONGEST_NAME => {
            name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
        }
        (Some(name), _) => name.to_owned(),
        (None, Context::Id(id)) => id.to_string(),
        (None, Context::Idle) => "idle".to_owned(),
        (None, Context::Unknown) => "-".to_owned(),
    }
}
