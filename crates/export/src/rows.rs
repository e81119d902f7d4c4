//! Rows as CSV or JSON: the output of `oascope report`, and of `export` to those formats.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use jiff::Timestamp;
use oascope_capture::{
    Capture, CounterInfo, Frames, Grouping, Query, Row, Selection, Window, ZoneGrouping,
};
use oascope_metrics::{Context, Value};
use serde_json::json;

use crate::error::{ExportError, Result};
use crate::numbers::{push_cells, push_integer, push_value};
use crate::progress::{Meter, covered};
use crate::reading::Reading;
use crate::text::push_csv_text;
use crate::zone_columns::ZONE_COLUMNS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    Csv,
    Json,
}

/// Which rows to write. The default is one, for the whole capture.
#[derive(Clone, Default)]
pub struct RowOptions<'a> {
    pub window: Window,
    pub grouping: Grouping,
    /// Adds the extremes over each row's single intervals.
    pub stats: bool,
    /// Adds each row's start on the CPU's clock and in UTC.
    pub absolute_time: bool,
    pub progress: Meter<'a>,
}

/// Streams the rows to `out`, in large pieces. With no row to write, it writes nothing and fails.
pub fn write_rows(
    capture: &Capture,
    selection: &Selection,
    options: &RowOptions,
    format: RowFormat,
    out: &mut impl Write,
) -> Result<()> {
    if options.absolute_time && capture.cpu_ns(0).is_none() && capture.unix_ns(0).is_none() {
        return Err(ExportError::unsuitable(
            "this file ties its times to no other clock, so it has no absolute time",
            "Keep the times relative.",
        ));
    }
    let layout = Layout::new(capture, selection, options);
    let query =
        Query::new(selection, &options.window, options.grouping).with_extremes(options.stats);
    let (range, progress) = (covered(capture, &options.window), options.progress);
    let reached_ns = AtomicU64::new(0);
    let mut started = false;
    let format_row = |row: &Row, text: &mut Vec<u8>| {
        if progress.is_heard() {
            reached_ns.fetch_max(row.end_ns, Relaxed);
        }
        match format {
            RowFormat::Csv => layout.csv_row(row, text),
            RowFormat::Json => layout.json_row(row, text),
        }
    };
    capture.format_rows(&query, format_row, |text| {
        progress.reached(reached_ns.load(Relaxed), &range)?;
        if std::mem::replace(&mut started, true) {
            return out.write_all(text);
        }
        match format {
            RowFormat::Csv => out.write_all(&[&layout.csv_header(), text].concat()),
            // Rows are formatted apart, so each starts with a comma, and the first must lose it.
            RowFormat::Json => {
                out.write_all(&[layout.json_header().as_bytes(), &text[1..]].concat())
            }
        }
    })?;
    if !started {
        return Err(capture.lack_of_rows(&options.window, options.grouping).into());
    }
    if format == RowFormat::Json {
        out.write_all(b"\n]")?;
        if options.grouping == Grouping::Zones(ZoneGrouping::Frame) {
            let frames = capture.frames(&options.window)?;
            let statistics = Vec::from_iter(frames.iter().map(Frames::statistics));
            write!(out, ",\n\"frames\":{}", json!(statistics))?;
        }
        out.write_all(b"}\n")?;
    }
    Ok(out.flush()?)
}

/// What is known of the device, for JSON and for Parquet's metadata.
pub(crate) fn device_json(capture: &Capture) -> serde_json::Value {
    let info = capture.info();
    let mut device =
        json!({ "platform": info.platform, "simulated": info.simulated, "name": info.device_name });
    if let Some(known) = &info.device {
        device["pci_id"] = format!("{:#06x}", known.pci_id).into();
    }
    device
}

/// Sets took turns, so a value can cover only a share of its row.
pub(crate) fn has_shares(capture: &Capture) -> bool {
    capture.info().sets.len() > 1
}

pub(crate) fn units_json(counters: &[CounterInfo]) -> serde_json::Value {
    counters.iter().map(|counter| (counter.symbol.clone(), counter.unit.as_str())).collect()
}

struct Layout<'a> {
    capture: &'a Capture,
    counters: &'a [CounterInfo],
    /// `"symbol":`, escaped once for all rows.
    json_keys: Vec<Vec<u8>>,
    stats: bool,
    absolute_time: bool,
    has_shares: bool,
    has_zones: bool,
    reading: Reading,
}

impl<'a> Layout<'a> {
    fn new(capture: &'a Capture, selection: &'a Selection, options: &RowOptions) -> Self {
        let counters = selection.counters();
        let key = |counter: &CounterInfo| format!("{}:", json!(counter.symbol)).into_bytes();
        Self {
            capture,
            counters,
            json_keys: counters.iter().map(key).collect(),
            stats: options.stats,
            absolute_time: options.absolute_time,
            has_shares: has_shares(capture),
            has_zones: matches!(options.grouping, Grouping::Zones(_)),
            reading: Reading::new(capture, counters, options.grouping),
        }
    }

    fn csv_header(&self) -> Vec<u8> {
        let mut out = b"start_ns,end_ns,context".to_vec();
        let groups = [
            (true, ""),
            (self.stats, ".min"),
            (self.stats, ".max"),
            (self.has_shares, ".sampled_share"),
        ];
        for (_, suffix) in groups.into_iter().filter(|(wanted, _)| *wanted) {
            for counter in self.counters {
                out.push(b',');
                push_csv_text(&format!("{}{suffix}", counter.symbol), &mut out);
            }
        }
        for (name, _) in ZONE_COLUMNS.iter().filter(|_| self.has_zones) {
            in_memory(write!(out, ",{name}"));
        }
        out.extend_from_slice(if self.absolute_time { b",cpu_ns,utc" } else { b"" });
        self.reading.push_headings(&mut out);
        out.push(b'\n');
        out
    }

    fn csv_row(&self, row: &Row, out: &mut Vec<u8>) {
        push_integer(row.start_ns, out);
        out.push(b',');
        push_integer(row.end_ns, out);
        out.push(b',');
        match (self.capture.context_name(row.context), row.context) {
            (Some(name), _) => push_csv_text(name, out),
            (None, Context::Id(id)) => push_integer(id.into(), out),
            (None, Context::Idle) => out.extend_from_slice(b"idle"),
            (None, Context::Unknown) => {}
        }
        for values in [&row.values, &row.min, &row.max] {
            push_cells(values, out);
        }
        if self.has_shares {
            push_cells(&Vec::from_iter(sampled_shares(row)), out);
        }
        for (_, column) in ZONE_COLUMNS.iter().filter(|_| self.has_zones) {
            push_cells(&[column.number(row)], out);
            column.text(row).inspect(|text| push_csv_text(text, out));
        }
        if self.absolute_time {
            push_cells(&[self.capture.cpu_ns(row.start_ns).into()], out);
            out.push(b',');
            if let Some(time) = self.utc(row) {
                in_memory(write!(out, "{time:.9}"));
            }
        }
        self.reading.push_cells(row, out);
        out.push(b'\n');
    }

    fn json_header(&self) -> String {
        format!(
            "{{\"device\":{},\"set\":{},\n\"warnings\":{},\n\"units\":{},\n\"rows\":[",
            device_json(self.capture),
            json!(self.capture.info().set_name()),
            json!(self.capture.info().warnings),
            units_json(self.counters),
        )
    }

    fn json_row(&self, row: &Row, out: &mut Vec<u8>) {
        out.extend_from_slice(b",\n{\"start_ns\":");
        push_integer(row.start_ns, out);
        out.extend_from_slice(b",\"end_ns\":");
        push_integer(row.end_ns, out);
        out.extend_from_slice(b",\"context\":");
        in_memory(match self.capture.context_name(row.context) {
            Some(name) => serde_json::to_writer(&mut *out, name),
            None => serde_json::to_writer(&mut *out, &row.context),
        });
        if let Some(zones) = &row.zones {
            let keys = json!({
                "kind": zones.kind,
                "name": zones.name,
                "process": zones.process,
                "count": zones.count,
                "time_ns": zones.time_ns,
                "longest_ns": zones.times_ns()[2],
                "own_share": zones.own_share,
                "measured_ns": zones.time_ns.and(Some(row.measured_ns)),
            });
            for (key, value) in keys.as_object().into_iter().flatten() {
                in_memory(write!(out, ",\"{key}\":{value}"));
            }
        }
        if self.absolute_time {
            out.extend_from_slice(b",\"cpu_ns\":");
            push_value(self.capture.cpu_ns(row.start_ns).into(), b"null", out);
            in_memory(match self.utc(row) {
                Some(time) => write!(out, ",\"utc\":\"{time:.9}\""),
                None => write!(out, ",\"utc\":null"),
            });
        }
        self.json_object(b",\"values\":{", row.values.iter().copied(), out);
        if self.stats {
            self.json_object(b",\"min\":{", row.min.iter().copied(), out);
            self.json_object(b",\"max\":{", row.max.iter().copied(), out);
        }
        if self.has_shares {
            self.json_object(b",\"sampled_share\":{", sampled_shares(row), out);
        }
        if row.above_maximum.contains(&true) {
            out.extend_from_slice(b",\"above_maximum\":[");
            for (key, _) in
                self.json_keys.iter().zip(&row.above_maximum).filter(|(_, above)| **above)
            {
                out.extend_from_slice(&key[..key.len() - 1]);
                out.push(b',');
            }
            close_list(b']', out);
        }
        out.push(b'}');
    }

    fn json_object(&self, opening: &[u8], values: impl Iterator<Item = Value>, out: &mut Vec<u8>) {
        out.extend_from_slice(opening);
        for (key, value) in self.json_keys.iter().zip(values) {
            out.extend_from_slice(key);
            push_value(value, b"null", out);
            out.push(b',');
        }
        close_list(b'}', out);
    }

    fn utc(&self, row: &Row) -> Option<Timestamp> {
        Timestamp::from_nanosecond(self.capture.unix_ns(row.start_ns)?.into()).ok()
    }
}

pub(crate) fn sampled_shares(row: &Row) -> impl Iterator<Item = Value> {
    (0..row.values.len()).map(|counter| Value::float(row.sampled_share(counter)))
}

fn close_list(bracket: u8, out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b',');
    out.push(bracket);
}

fn in_memory(written: Result<(), impl Into<io::Error>>) {
    written.map_err(Into::into).expect("writing to memory cannot fail");
}
