//! The table of several rows. Lines that wrap cannot be read, so it takes the shape that fits the terminal.

use std::io::{self, Write};

use anyhow::Result;
use oascope_capture::{Capture, CaptureError, CounterInfo, Query, Row};
use oascope_metrics::{Context, Kind, format_duration, format_value};

use crate::catalogue::grouped;
use crate::open::{empty_window, title};
use crate::output::{self, note};
use crate::table::{Align, Table};

/// A long table's columns are sized on this many rows at a time.
const ROWS_AT_ONCE: usize = 2000;
const MOST_ROWS_ACROSS: usize = 6;
const WIDTH_WITHOUT_TERMINAL: usize = 120;

/// Counters that the user has `chosen` are never left out.
pub fn print(capture: &Capture, query: Query, chosen: bool) -> Result<()> {
    let counters = query.selection.counters();
    let few = few_rows(capture, &query)?;
    if few.as_ref().is_some_and(Vec::is_empty) {
        return Err(empty_window(capture));
    }
    let fitting = fitting_symbols(counters, query.extremes);
    let mut out = output::stdout();
    writeln!(out, "{}\n", title(capture))?;
    let flagged = match (fitting, few) {
        (Some(_), Some(rows)) => write_rows_across(capture, &query, &rows, &mut out)?,
        (Some(symbols), None) if !chosen => {
            note(format_args!(
                "showing {} of {} counters. Choose others with --counters, or get all with --format csv",
                symbols.len(),
                counters.len()
            ));
            let selection = capture.select(&symbols)?;
            let narrow = Query::new(&selection, query.window, query.grouping);
            write_rows_down(capture, &narrow.with_extremes(query.extremes), None, &mut out)?
        }
        (_, few) => write_rows_down(capture, &query, few, &mut out)?,
    };
    if flagged {
        writeln!(out, "\n! above the counter's maximum")?;
    }
    Ok(out.flush()?)
}

/// The rows, unless there are too many to stand side by side.
fn few_rows(capture: &Capture, query: &Query) -> Result<Option<Vec<Row>>> {
    let mut rows = Vec::new();
    let ended = capture.rows(query, |row| {
        rows.push(row.clone());
        if rows.len() > MOST_ROWS_ACROSS { Err(io::Error::other("enough")) } else { Ok(()) }
    });
    match ended {
        Err(CaptureError::Output(_)) => Ok(None),
        ended => Ok(ended.map(|()| Some(rows))?),
    }
}

/// The first counters that fit as columns, or `None` if all of them do.
fn fitting_symbols(counters: &[CounterInfo], extremes: bool) -> Option<Vec<&str>> {
    const LEADING_COLUMNS: usize = 32;
    const WIDEST_FIGURE: usize = 14;
    let terminal = terminal_size::terminal_size_of(io::stdout());
    let room = terminal.map_or(WIDTH_WITHOUT_TERMINAL, |(width, _)| width.0.into());
    let mut used = LEADING_COLUMNS;
    // The rows show their length anyway.
    let informative = counters.iter().filter(|counter| counter.kind != Kind::Duration);
    let mut fitting = Vec::new();
    for counter in informative {
        used += (counter.symbol.len().max(WIDEST_FIGURE) + 2) * suffixes(extremes).len();
        if used > room && !fitting.is_empty() {
            return Some(fitting);
        }
        fitting.push(counter.symbol.as_str());
    }
    None
}

/// A line for each row, of those `known` or else of the query. Says whether any value is flagged.
fn write_rows_down(
    capture: &Capture,
    query: &Query,
    known: Option<Vec<Row>>,
    out: &mut impl Write,
) -> Result<bool> {
    let counters = query.selection.counters();
    let suffixed = |counter: &CounterInfo| -> Vec<_> {
        suffixes(query.extremes)
            .iter()
            .map(|suffix| format!("{}{suffix}", counter.symbol))
            .collect()
    };
    let titles: Vec<_> = counters.iter().flat_map(suffixed).collect();
    let leading = place_titles(capture).into_iter().zip([Align::Right, Align::Figure, Align::Left]);
    let mut table =
        Table::new(leading.chain(titles.iter().map(|title| (title.as_str(), Align::Figure))));
    let (mut count, mut flagged) = (0, false);
    let add = |row: &Row| {
        let values = (0..counters.len()).flat_map(|index| figures(row, index, &counters[index]));
        table.row(place(capture, row).into_iter().chain(values));
        flagged |= row.above_maximum.contains(&true);
        count += 1;
        if count % ROWS_AT_ONCE == 0 { table.write(&mut *out) } else { Ok(()) }
    };
    match known {
        Some(rows) => rows.iter().try_for_each(add)?,
        None => capture.rows(query, add)?,
    }
    table.write(out)?;
    Ok(flagged)
}

/// A line for each counter. Says whether any value is flagged.
fn write_rows_across(
    capture: &Capture,
    query: &Query,
    rows: &[Row],
    out: &mut impl Write,
) -> Result<bool> {
    let counters = query.selection.counters();
    let places: Vec<_> = rows.iter().map(|row| place(capture, row)).collect();
    let [start, length, context] = place_titles(capture);
    let contexts = places.iter().map(|place| (place[2].as_str(), Align::Figure));
    let mut table = Table::new([(context, Align::Left)].into_iter().chain(contexts));
    for (part, title) in
        [start, length].into_iter().enumerate().filter(|(_, title)| !title.is_empty())
    {
        table.row([title].into_iter().chain(places.iter().map(|place| place[part].as_str())));
    }
    for (group, members) in grouped(0..counters.len(), |index| &counters[index].group) {
        table.group(group);
        for index in members {
            let columns: Vec<_> = rows
                .iter()
                .map(|row| Vec::from_iter(figures(row, index, &counters[index])))
                .collect();
            for (line, suffix) in suffixes(query.extremes).iter().enumerate() {
                let label = format!("  {}{suffix}", counters[index].symbol);
                table.row([&label].into_iter().chain(columns.iter().map(|column| &column[line])));
            }
        }
    }
    table.write(out)?;
    Ok(rows.iter().any(|row| row.above_maximum.contains(&true)))
}

fn suffixes(extremes: bool) -> &'static [&'static str] {
    if extremes { &["", " min", " max"] } else { &[""] }
}

/// One for each of [`suffixes`].
fn figures(row: &Row, index: usize, counter: &CounterInfo) -> impl Iterator<Item = String> {
    let flag = if row.above_maximum[index] { " !" } else { "" };
    [(&row.values, flag), (&row.min, ""), (&row.max, "")].into_iter().filter_map(
        move |(values, flag)| Some(format_value(*values.get(index)?, &counter.unit) + flag),
    )
}

fn place_titles(capture: &Capture) -> [&'static str; 3] {
    if capture.info().has_durations() {
        ["Start", "Length", "Context"]
    } else {
        ["", "Rows", "Context"]
    }
}

fn place(capture: &Capture, row: &Row) -> [String; 3] {
    let context = context_label(capture, row.context);
    if capture.info().has_durations() {
        [format!("{:.6} s", row.start_ns as f64 / 1e9), format_duration(row.measured_ns), context]
    } else {
        [String::new(), row.intervals.to_string(), context]
    }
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
