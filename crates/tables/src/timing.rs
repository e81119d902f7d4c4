//! Places rows in time, from whatever the table says of their starts, ends and durations.

use std::collections::HashMap;

use jiff::civil::{DateTime, Time};

use crate::{Row, Rule, Table, UNTIMED_ROW_NS, Warning};

const DAY_NS: i64 = 86_400_000_000_000;
/// Queues run out of order by far less, and no GPU's clock wraps as soon.
const LEAST_WRAP_NS: i64 = 1_000_000_000;

/// A column of times.
#[derive(Default)]
pub(crate) struct Clock {
    pub ns: Vec<Option<i64>>,
    /// Its times can weigh rows, but are not nanoseconds.
    pub lacks_unit: bool,
    last_time_of_day_ns: i64,
}

type Lengths = Vec<Option<u64>>;

impl Clock {
    pub fn is_used(&self) -> bool {
        self.ns.iter().any(Option::is_some)
    }

    /// A date with its year first and a time, or a time of day, which may have passed midnight.
    pub fn read_date(&mut self, cell: &str) -> Option<i64> {
        let cell = cell.replace('/', "-");
        let epoch = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
        let zoned = cell.parse().map(|time: jiff::Timestamp| time.as_duration());
        if let Ok(since) = zoned.or_else(|_| cell.parse().map(|time| epoch.duration_until(time))) {
            return since.as_nanos().try_into().ok();
        }
        let ns = Time::midnight().duration_until(cell.parse().ok()?).as_nanos() as i64;
        let days = (self.last_time_of_day_ns - ns + DAY_NS / 2) / DAY_NS;
        self.last_time_of_day_ns = ns.checked_add(days.checked_mul(DAY_NS)?)?;
        Some(self.last_time_of_day_ns)
    }
}

/// Sets the times of the table's rows, and gives their lengths if those are in nanoseconds.
/// `fault` says why some cell of a time column could not be used, if one could not.
pub(crate) fn place(table: &mut Table, clocks: &[Clock; 4], fault: Option<String>) -> Lengths {
    let (rows, [start, end, ..]) = (&mut table.rows, clocks);
    let (lengths, is_to_scale) = lengths(rows, clocks);
    let has_weights = lengths.iter().any(|&ns| ns > Some(0));
    let whole: Option<Vec<u64>> = lengths.iter().copied().collect();
    let whole = whole.filter(|_| is_to_scale && has_weights);
    let has_wrapped = table.dialect.has_gpu_clock && wraps(rows, start);
    let stamps = whole.as_ref().filter(|_| !has_wrapped && !start.lacks_unit && !end.lacks_unit);
    let spans = stamps.and_then(|ns| by_timestamp(rows, clocks, ns, table.dialect.has_gpu_clock));
    table.timed = spans.is_some();
    let spans = spans.or_else(|| end_to_end(whole?.into_iter()));
    table.durations_known = spans.is_some();
    let spans = spans.or_else(|| end_to_end(rows.iter().map(|_| UNTIMED_ROW_NS)));
    for ((row, span), ns) in rows.iter_mut().zip(spans.unwrap_or_default()).zip(&lengths) {
        (row.start_ns, row.end_ns) = span;
        row.measured_ns = if has_weights { ns.unwrap_or(0) } else { UNTIMED_ROW_NS };
    }

    let has_stamps = start.is_used() || end.is_used();
    // Kernels differ in length, so equal weights are no stand-in for times that could not be read.
    let lost_weights = !has_weights && (has_stamps || fault.is_some()) && rows[0].label.is_some();
    if lost_weights {
        let levels = table.columns.iter_mut().filter(|it| it.rule == Some(Rule::TimeWeightedMean));
        levels.for_each(|column| column.rule = Some(Rule::PerRow));
    }
    let cause = match &fault {
        _ if has_wrapped => "the GPU's clock goes back, as it does when it wraps",
        Some(fault) => fault,
        None if has_stamps => "the timestamps do not give every row a start and a later end",
        None => "the table has no timestamps",
    };
    let effect = match () {
        _ if table.durations_known => "laid end to end",
        _ if has_weights => "with no rates, and averages over the rows that have a length",
        _ if lost_weights => "with no rates or averages",
        _ => "with equal weight in averages and no rates",
    };
    let message = format!("{cause}, so rows are shown in order, {effect}");
    table.warnings.extend((!table.timed).then(|| Warning::new("untimed", message)));
    if is_to_scale && has_weights { lengths } else { Vec::new() }
}

/// With whether they are in nanoseconds.
fn lengths(rows: &[Row], [start, end, duration, measured]: &[Clock; 4]) -> (Lengths, bool) {
    let has_both = start.is_used() && end.is_used() && start.lacks_unit == end.lacks_unit;
    let stated = |clock: &Clock, row: usize| u64::try_from(clock.ns[row]?).ok();
    let between = |row: usize| u64::try_from(end.ns[row]?.checked_sub(start.ns[row]?)?).ok();
    let all = 0..rows.len();
    let (lengths, source): (Lengths, _) = if has_both && !(start.lacks_unit && duration.is_used()) {
        let fallback = |row| stated(duration, row).filter(|_| !duration.lacks_unit);
        (all.map(|row| between(row).or(fallback(row))).collect(), start)
    } else if duration.is_used() {
        (all.map(|row| stated(duration, row)).collect(), duration)
    } else {
        let stamps = if start.is_used() { start } else { end };
        let steps = steps(rows, stamps, !start.is_used());
        (steps.unwrap_or_else(|| vec![None; rows.len()]), stamps)
    };
    let lengths = lengths.into_iter().enumerate().map(|(row, ns)| stated(measured, row).or(ns));
    (lengths.collect(), !source.lacks_unit && !measured.lacks_unit)
}

/// A sample lasts until its GPU's next, or since its last. One at the edge lasts as long as its neighbour.
fn steps(rows: &[Row], stamps: &Clock, are_ends: bool) -> Option<Lengths> {
    let (mut lengths, mut last) = (vec![None; rows.len()], HashMap::new());
    for (row, ns) in stamps.ns.iter().enumerate().filter_map(|(row, ns)| Some((row, (*ns)?))) {
        let Some((before, then_ns)) = last.insert(rows[row].device, (row, ns)) else { continue };
        lengths[row] = Some((ns >= then_ns).then(|| ns.abs_diff(then_ns))?);
        if !are_ends || lengths[before].is_none() {
            lengths[before] = lengths[row];
        }
    }
    Some(lengths)
}

fn wraps(rows: &[Row], start: &Clock) -> bool {
    let mut last = HashMap::new();
    rows.iter().zip(&start.ns).filter_map(|(row, ns)| Some((row.device, (*ns)?))).any(
        |(gpu, ns)| {
            last.insert(gpu, ns).is_some_and(|then_ns| then_ns > LEAST_WRAP_NS && ns < then_ns / 2)
        },
    )
}

/// Where each GPU has a clock of its own, each counts from its first row.
fn by_timestamp(
    rows: &[Row],
    [start, end, ..]: &[Clock; 4],
    lengths: &[u64],
    has_gpu_clock: bool,
) -> Option<Vec<(u64, u64)>> {
    let start_of = |row: usize| {
        start.ns[row].or(end.ns[row].map(|ns| ns.saturating_sub_unsigned(lengths[row])))
    };
    let starts: Vec<i64> = (0..rows.len()).map(start_of).collect::<Option<_>>()?;
    let clock_of = |row: usize| if has_gpu_clock { rows[row].device as usize } else { 0 };
    let mut origins = vec![i64::MAX; 1 + (0..rows.len()).map(clock_of).max()?];
    for (row, &ns) in starts.iter().enumerate() {
        origins[clock_of(row)] = ns.min(origins[clock_of(row)]);
    }
    let is_stuck = |row: usize| starts[row] == starts[0] && rows[row].device == 0;
    if rows.len() > 1 && !end.is_used() && (0..rows.len()).all(is_stuck) {
        return None;
    }
    let span = |row: usize| {
        let start_ns = starts[row].abs_diff(origins[clock_of(row)]);
        let stated = end.ns[row].filter(|&ns| ns >= starts[row]).map(|ns| ns.abs_diff(starts[row]));
        Some((start_ns, start_ns.checked_add(stated.unwrap_or(lengths[row]))?))
    };
    (0..rows.len()).map(span).collect()
}

fn end_to_end(lengths: impl Iterator<Item = u64>) -> Option<Vec<(u64, u64)>> {
    let mut now = 0u64;
    let span = |ns| {
        let start = now;
        now = now.checked_add(ns)?;
        Some((start, now))
    };
    lengths.map(span).collect()
}
