//! The table of one row: a line for each counter.

use std::io::Write;

use anyhow::Result;
use oascope_capture::{Capture, CounterInfo, Row, Selection, Window};
use oascope_metrics::{Value, format_duration, format_rate, format_value};

use crate::catalogue::grouped;
use crate::open::{title, total};
use crate::output;
use crate::table::{Align, Table};

pub fn print(capture: &Capture, selection: &Selection, window: &Window, stats: bool) -> Result<()> {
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
    // What no catalogue knows comes last, and last of all the columns that only say how a row was measured.
    let mut order = Vec::from_iter(0..counters.len());
    if capture.info().table.is_some() {
        order.sort_by_key(|&at| (counters[at].group.is_empty(), counters[at].describes_row));
    }
    for (group, members) in grouped(order, |index| &counters[index].group) {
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

fn extent(capture: &Capture, row: &Row) -> String {
    let noun = if capture.info().table.is_some() { "row" } else { "interval" };
    let count = format!("{} {noun}{}", row.intervals, if row.intervals == 1 { "" } else { "s" });
    if !capture.info().has_durations() {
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
