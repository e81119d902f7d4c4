//! The values of a capture, at the size that the UI draws them.

use std::io;

use oascope_capture::{Capture, CaptureError, Grouping, Histogram, Query, Row, Selection};
use oascope_metrics::Value;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::call::{Binary, Call};
use crate::error::{Result, at_most};
use crate::scope::Scope;

const MAX_COUNTERS: usize = 256;
pub const MAX_BUCKETS: usize = 16_384;
const MAX_INTERVALS: usize = 65_536;
const MAX_BINS: usize = 1024;

/// The counters, and the position among them of each name as it was asked for.
pub fn select(capture: &Capture, names: &[String]) -> Result<(Selection, Vec<usize>)> {
    at_most(MAX_COUNTERS, names.len(), "counters")?;
    let selection = capture.select(names)?;
    let symbols = selection.counters().iter().map(|counter| counter.symbol.as_str());
    let positions =
        names.iter().filter_map(|name| oascope_metrics::find_name(name, symbols.clone()));
    let positions = positions.collect();
    Ok((selection, positions))
}

/// A value as it is drawn: a count as a rate per second, anything else as it is.
pub fn level(selection: &Selection, row: &Row, position: usize) -> Option<f64> {
    match selection.counters()[position].as_rate {
        true => row.per_second(position),
        false => row.values[position].as_f64(),
    }
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct SummaryParams {
    scope: Scope,
    /// All of them if left out.
    counters: Option<Vec<String>>,
    /// Also finds the least and greatest single interval, which takes longer.
    extremes: Option<bool>,
}

#[derive(Serialize, TS)]
pub struct Summary {
    start_ns: u64,
    end_ns: u64,
    measured_ns: u64,
    intervals: u64,
    counters: Vec<CounterSummary>,
}

#[derive(Serialize, TS)]
pub struct CounterSummary {
    symbol: String,
    value: Value,
    /// Null unless the counter is a count.
    per_second: Option<f64>,
    min: Value,
    max: Value,
    /// Below 1 where the recording rotated through sets.
    sampled_share: f64,
    above_maximum: bool,
}

pub fn summary(call: &Call, params: SummaryParams) -> Result<Summary> {
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    let selection = match params.counters {
        Some(names) => select(&capture, &names)?.0,
        None => capture.select_all(),
    };
    let window = params.scope.window(&capture)?;
    let total = capture.total(&selection, &window, params.extremes == Some(true))?;
    let row = total.as_ref();
    let counters = selection.counters().iter().enumerate().map(|(index, counter)| {
        let of = |column: fn(&Row) -> &Vec<Value>| {
            row.and_then(|row| column(row).get(index).copied()).unwrap_or_default()
        };
        CounterSummary {
            symbol: counter.symbol.clone(),
            value: of(|row| &row.values),
            per_second: row.and_then(|row| row.per_second(index)),
            min: of(|row| &row.min),
            max: of(|row| &row.max),
            sampled_share: row.map_or(0.0, |row| row.sampled_share(index)),
            above_maximum: row.is_some_and(|row| row.above_maximum[index]),
        }
    });
    Ok(Summary {
        start_ns: row.map_or(window.from_ns, |row| row.start_ns),
        end_ns: row.map_or(window.from_ns, |row| row.end_ns),
        measured_ns: row.map_or(0, |row| row.measured_ns),
        intervals: row.map_or(0, |row| row.intervals),
        counters: counters.collect(),
    })
}

#[derive(Deserialize, TS)]
pub struct SeriesParams {
    scope: Scope,
    counters: Vec<String>,
    buckets: usize,
}

/// For each counter, three columns of f32: value, minimum and maximum.
pub fn series(
    call: &Call,
    SeriesParams { mut scope, counters, buckets }: SeriesParams,
) -> Result<Binary> {
    at_most(MAX_BUCKETS, buckets, "buckets")?;
    let open = call.capture(scope.capture)?;
    let capture = open.read();
    let (selection, positions) = select(&capture, &counters)?;

    let empty = scope.skip_buckets_before_start(&capture, buckets);
    let mut floats = vec![f32::NAN; 3 * buckets * counters.len()];
    if empty < buckets && !counters.is_empty() {
        let series = capture.series(&selection, &scope.window(&capture)?, buckets - empty)?;
        let columns =
            positions.iter().flat_map(|&at| [&series[at].value, &series[at].min, &series[at].max]);
        for (place, column) in floats.chunks_mut(buckets).zip(columns) {
            place[empty..].copy_from_slice(column);
        }
    }
    Ok(Binary(bytemuck::cast_slice(&floats).to_vec()))
}

#[derive(Deserialize, TS)]
pub struct IntervalsParams {
    scope: Scope,
    counters: Vec<String>,
    limit: usize,
}

/// The first `limit` intervals as columns of f64: start, end, then each counter.
pub fn intervals(call: &Call, params: IntervalsParams) -> Result<Binary> {
    let limit = at_most(MAX_INTERVALS, params.limit, "intervals")?;
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    let (selection, positions) = select(&capture, &params.counters)?;

    let mut columns = vec![Vec::new(); 2 + positions.len()];
    let query = Query::new(&selection, &params.scope.window(&capture)?, Grouping::Report);
    let outcome = capture.rows(&query, |row| {
        if columns[0].len() == limit {
            return Err(io::Error::other("enough"));
        }
        let times = [row.start_ns as f64, row.end_ns as f64];
        let cells = times
            .into_iter()
            .chain(positions.iter().map(|&at| level(&selection, row, at).unwrap_or(f64::NAN)));
        columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
        Ok(())
    });
    match outcome {
        Ok(()) | Err(CaptureError::Output(_)) => {
            Ok(Binary(bytemuck::cast_slice(&columns.concat()).to_vec()))
        }
        Err(error) => Err(error.into()),
    }
}

#[derive(Deserialize, TS)]
pub struct HistogramParams {
    scope: Scope,
    counter: String,
    bins: usize,
}

pub fn histogram(call: &Call, params: HistogramParams) -> Result<Histogram> {
    let bins = at_most(MAX_BINS, params.bins, "bins")?;
    let open = call.capture(params.scope.capture)?;
    let capture = open.read();
    Ok(capture.histogram(&params.counter, &params.scope.window(&capture)?, bins.max(1))?)
}
