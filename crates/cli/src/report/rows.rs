//! The table of several rows. Lines that wrap cannot be read, so it takes the shape that fits the terminal.

use std::io::{self, Write};

use anyhow::Result;
use oascope_analysis::Presentation;
use oascope_capture::{Capture, CaptureError, CounterInfo, Query, Row};
use oascope_metrics::{Kind, Value, format_rate, format_value};

use super::place::Place;
use crate::catalogue::grouped;
use crate::open::title;
use crate::output::{self, note};
use crate::table::{Align, Table};

/// A long table's columns are sized on this many rows at a time.
const ROWS_AT_ONCE: usize = 2000;
const MAX_ROWS_ACROSS: usize = 6;
const WIDTH_WITHOUT_TERMINAL: usize = 120;

/// Counters that the user has `chosen` are never left out.
pub fn print(capture: &Capture, query: Query, chosen: bool) -> Result<()> {
    let counters = query.selection.counters();
    let few = few_rows(capture, &query)?;
    if few.as_ref().is_some_and(Vec::is_empty) {
        return Err(capture.lack_of_rows(&query.window, query.grouping).into());
    }
    let places = Place::all(capture, query.grouping);
    let fitting = fitting_symbols(counters, &places, query.extremes);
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
            let narrow = Query::new(&selection, &query.window, query.grouping);
            write_rows_down(capture, &narrow.with_extremes(query.extremes), None, &mut out)?
        }
        (_, few) => write_rows_down(capture, &query, few, &mut out)?,
    };
    if places.contains(&Place::Own) {
        writeln!(
            out,
            "\nValues, with counts as rates, come from the Own share of a row: its time in intervals where nothing else ran."
        )?;
    }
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
        if rows.len() > MAX_ROWS_ACROSS { Err(io::Error::other("enough")) } else { Ok(()) }
    });
    match ended {
        Err(CaptureError::Output(_)) => Ok(None),
        ended => Ok(ended.map(|()| Some(rows))?),
    }
}

/// The most telling counters that fit as columns, or `None` if all of them do.
fn fitting_symbols<'a>(
    counters: &'a [CounterInfo],
    places: &[Place],
    extremes: bool,
) -> Option<Vec<&'a str>> {
    const MAX_FIGURE_CHARACTERS: usize = 14;
    let terminal = terminal_size::terminal_size_of(io::stdout());
    let room = terminal.map_or(WIDTH_WITHOUT_TERMINAL, |(width, _)| width.0.into());
    let mut used = 2 + places.iter().map(|place| place.usual_width()).sum::<usize>();
    // The rows show their length anyway.
    let mut informative = Vec::from_iter(
        counters.iter().filter(|counter| counter.kind != Kind::Duration && !counter.describes_row),
    );
    let usual: Vec<_> = Presentation::of(counters)
        .usual_tracks
        .into_iter()
        .flat_map(|track| track.counters)
        .collect();
    informative.sort_by_key(|counter| {
        usual.iter().position(|symbol| *symbol == counter.symbol).unwrap_or(usize::MAX)
    });
    let mut fitting = Vec::new();
    for counter in informative {
        let figure =
            if counter.unit.is_percent() { "100.0 %".len() } else { MAX_FIGURE_CHARACTERS };
        used += (counter.symbol.len().max(figure) + 2) * suffixes(extremes).len();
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
    let places = Place::all(capture, query.grouping);
    let leading = places.iter().map(|place| place.title());
    let mut table =
        Table::new(leading.chain(titles.iter().map(|title| (title.as_str(), Align::Figure))));
    let (mut count, mut flagged) = (0, false);
    let add = |row: &Row| {
        let values =
            (0..counters.len()).flat_map(|index| figures(row, index, &counters[index], &places));
        table.row(places.iter().map(|place| place.cell(capture, row)).chain(values));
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
    let places = Place::all(capture, query.grouping);
    let heading = places.iter().find(|place| place.names_the_row()).unwrap_or(&places[0]);
    let cells = |place: &Place| Vec::from_iter(rows.iter().map(|row| place.cell(capture, row)));
    let headings = cells(heading);
    let headings = headings.iter().map(|cell| (cell.as_str(), Align::Figure));
    let mut table = Table::new([(heading.title().0, Align::Left)].into_iter().chain(headings));
    for place in places.iter().filter(|place| *place != heading) {
        table.row([place.title().0.to_owned()].into_iter().chain(cells(place)));
    }
    for (group, members) in grouped(0..counters.len(), |index| &counters[index].group) {
        table.group(group);
        for index in members {
            let columns: Vec<_> = rows
                .iter()
                .map(|row| Vec::from_iter(figures(row, index, &counters[index], &places)))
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

/// One for each of [`suffixes`]. A count over only a part of a row's time would mislead, so it shows as a rate.
fn figures(
    row: &Row,
    index: usize,
    counter: &CounterInfo,
    places: &[Place],
) -> impl Iterator<Item = String> {
    let flag = if row.above_maximum[index] { " !" } else { "" };
    let value = match row.per_second(index).filter(|_| places.contains(&Place::Own)) {
        Some(rate) => format_rate(Value::float(rate), &counter.unit),
        None => format_value(row.values[index], &counter.unit),
    };
    let extremes = [&row.min, &row.max].into_iter().filter_map(move |values| values.get(index));
    [value + flag].into_iter().chain(extremes.map(|&value| format_value(value, &counter.unit)))
}
