//! Our own CSV, whose rows may reach over time that they did not measure: a gap, or the spans of other contexts.

use crate::{Column, Row, Rule, Warning};

/// A start, an end and a `GpuTime` are each cut to whole nanoseconds.
const ROUNDING_NS: u64 = 2;
const SHARE_SUFFIX: &str = ".sampled_share";

/// For the columns that a report adds beside its counters.
pub(crate) fn rule_of(symbol: &str) -> Option<Rule> {
    let symbol = symbol.to_lowercase();
    if symbol == "cpu_ns" || symbol.ends_with(".min") || symbol.ends_with(".max") {
        Some(Rule::PerRow)
    } else {
        symbol.ends_with(SHARE_SUFFIX).then_some(Rule::TimeWeightedMean)
    }
}

/// Gives each row the length that it measured, or warns where there are signs that its ends do not tell.
pub(crate) fn weigh(rows: &mut [Row], columns: &[Column]) -> Option<Warning> {
    let mut spans: Vec<_> = rows.iter().map(|row| (row.start_ns, row.end_ns)).collect();
    spans.sort_unstable();
    let overlap = spans.windows(2).any(|pair| pair[1].0 < pair[0].1);
    let has_holes = spans.windows(2).any(|pair| pair[1].0 > pair[0].1);
    let sign = match gpu_times_ns(rows, columns) {
        Some(times_ns) => {
            for (row, time_ns) in rows.iter_mut().zip(times_ns.iter().map(|&ns| ns as u64)) {
                if overlap {
                    // Rows by context keep their true ends.
                    row.measured_ns = time_ns;
                } else if time_ns.abs_diff(row.measured_ns) > ROUNDING_NS {
                    (row.measured_ns, row.end_ns) = (time_ns, row.start_ns.saturating_add(time_ns));
                }
            }
            return None;
        }
        None if overlap => "rows overlap, as the rows of contexts do",
        // Between kernels a hole is only a pause.
        None if has_holes && !rows.iter().all(is_kernel) => {
            "time is missing between rows, and so perhaps within them"
        }
        None => return None,
    };
    let message = format!(
        "{sign}. Without GpuTime each row counts from its start to its end, so rates and means may be wrong; \
         write the file again with GpuTime among its counters"
    );
    Some(Warning::new("row-lengths", message))
}

/// Where sets took turns, a value covers only a share of its row.
pub(crate) fn partly_sampled(columns: &[Column]) -> Option<Warning> {
    let is_share = |column: &&Column| column.symbol.to_lowercase().ends_with(SHARE_SUFFIX);
    let mut shares = columns.iter().filter(is_share).flat_map(|column| &column.values);
    shares.any(|&share| share < 1.0).then(|| {
        Warning::new(
            "partly-sampled",
            "sets took turns, so some values cover only their sampled_share of a row. Their totals are unknown or too \
             low; open the capture instead",
        )
    })
}

/// An exported table's `GpuTime` stays in its file's unit, which our header does not name but the rows' ends do.
pub(crate) fn restore_time_units(rows: &[Row], columns: &mut [Column]) {
    let Some(column) = columns.iter_mut().find(|column| is_gpu_time(column)) else { return };
    let fits = |(_, ns): &(&str, f64)| {
        let is_length =
            |(row, time): (&Row, &f64)| (time * ns - row.measured_ns as f64).abs() <= 1.0;
        rows.iter().zip(&column.values).all(is_length)
    };
    let unit = [("ns", 1.0), ("us", 1e3), ("ms", 1e6), ("s", 1e9)].into_iter().find(fits);
    if let (None, Some((unit, 1e3..))) = (&column.unit, unit) {
        column.unit = Some(unit.to_owned());
    }
}

fn is_gpu_time(column: &Column) -> bool {
    column.symbol.eq_ignore_ascii_case("GpuTime")
}

fn gpu_times_ns<'a>(rows: &[Row], columns: &'a [Column]) -> Option<&'a [f64]> {
    let column = columns.iter().find(|column| is_gpu_time(column))?;
    // Rows that sum up a table's dispatches leave the unit in doubt.
    let is_in_ns = |(row, time): (&Row, &f64)| 500.0 * time >= (row.end_ns - row.start_ns) as f64;
    let is_whole = |time: &f64| *time >= 0.0 && time.fract() == 0.0;
    (column.values.iter().all(is_whole) && rows.iter().zip(&column.values).any(is_in_ns))
        .then_some(&column.values[..])
}

fn is_kernel(row: &Row) -> bool {
    let is_context =
        |label: &str| label.eq_ignore_ascii_case("idle") || label.parse::<u32>().is_ok();
    row.label.as_deref().is_some_and(|label| !is_context(label))
}
