//! Exports, and their previews.

use std::io::{self, Write};

use oascope_analysis::Settings;
use oascope_capture::{Capture, Disclosure, Grouping, ZoneGrouping};
use oascope_compare::Per;
use oascope_export::{
    Chart, ChartStyle, ExportError, ExportOptions, Format, Meter, export_comparison,
};
use oascope_workspace::write_file;
use serde::Deserialize;
use ts_rs::TS;

use super::compare::{CompareParams, with_comparison};
use crate::call::{Binary, Call};
use crate::error::{ApiError, Result};
use crate::files::FileId;
use crate::scope::Scope;

const PREVIEW_LINES: usize = 40;
const LABEL: &str = "Exporting";

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ExportRequest {
    subject: ExportSubject,
    format: Format,
    style: ChartStyle,
    /// Keeps the whole command line, the host and other processes.
    include_private: Option<bool>,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum ExportSubject {
    Capture(ExportedCapture),
    Comparison(ExportedComparison),
}

#[derive(Deserialize, TS)]
struct ExportedCapture {
    scope: Scope,
    /// The symbols of each track. With none, a chart shows a usual few, and data has all.
    counters: Vec<Vec<String>>,
    chart: Chart,
    /// Null leaves the choice to the format.
    rows: Option<ExportRows>,
    stats: bool,
    absolute_time: bool,
    analysis: Settings,
    #[ts(optional)]
    added_markers: Option<Vec<Marker>>,
}

#[derive(Deserialize, TS)]
struct Marker {
    time_ns: u64,
    text: String,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum ExportRows {
    Total,
    Span,
    Context,
    Report,
    Zone,
    Name,
    Frame,
    Process,
    EveryNs(f64),
}

#[derive(Deserialize, TS)]
struct ExportedComparison {
    baseline: Vec<Scope>,
    candidate: Vec<Scope>,
    per: Per,
    with_derived: bool,
    #[ts(optional)]
    warm_up_ns: Option<u64>,
}

#[derive(Deserialize, TS)]
pub struct ExportParams {
    file: FileId,
    request: ExportRequest,
}

/// Returns what the user should know about the result, if anything.
pub fn export(call: &Call, ExportParams { file, request }: ExportParams) -> Result<Vec<String>> {
    let path = call.destination(file)?;
    // A save dialog lets the user type any name.
    if Format::of(&path)? != request.format {
        return Err(ApiError::failed("the name's extension is that of another format")
            .advise("Change one of them."));
    }
    let open: Vec<_> = call.captures.all().iter().map(|open| open.path()).collect();
    let inputs: Vec<_> = open.iter().map(|path| path.as_path()).collect();
    write_file(&path, &inputs, |out| request.write(call, out)?.map_err(ApiError::from))
}

/// A whole chart, or the first lines of CSV or JSON.
pub fn preview_export(call: &Call, request: ExportRequest) -> Result<Binary> {
    let lines_left = match request.format {
        Format::Svg | Format::Png => usize::MAX,
        Format::Csv | Format::Json => PREVIEW_LINES,
        _ => return Err(ApiError::bad_request("only charts, CSV and JSON have a preview")),
    };
    let mut head = Head { bytes: Vec::new(), lines_left };
    match request.write(call, &mut head)? {
        Err(error) if head.lines_left > 0 => Err(error.into()),
        _ => Ok(Binary(head.bytes)),
    }
}

impl ExportRequest {
    /// The outer error is from finding what to export, and the inner from writing it.
    fn write(
        &self,
        call: &Call,
        out: impl Write + Send,
    ) -> Result<Result<Vec<String>, ExportError>> {
        let disclosure = Disclosure::including_private(self.include_private == Some(true));
        match &self.subject {
            ExportSubject::Capture(subject) => {
                let open = call.capture(subject.scope.capture)?;
                let capture = open.read();
                let listener = |fraction| call.progress(LABEL, fraction).is_ok();
                let mut options = subject.options(&capture)?;
                options.style = self.style.clone();
                options.disclosure = disclosure;
                options.progress = Meter::new(&listener);
                Ok(oascope_export::export(&capture, &call.catalog(), &options, self.format, out))
            }
            ExportSubject::Comparison(subject) => Ok(subject
                .write(call, &self.style, disclosure, self.format, out)?
                .map(|()| Vec::new())),
        }
    }
}

impl ExportedCapture {
    fn options<'a>(&self, capture: &Capture) -> Result<ExportOptions<'a>> {
        let added = self.added_markers.iter().flatten();
        Ok(ExportOptions {
            window: self.scope.window(capture)?,
            counters: self.counters.clone(),
            chart: self.chart,
            grouping: self.rows.map(|rows| match rows {
                ExportRows::Total => Grouping::Total,
                ExportRows::Span => Grouping::Span,
                ExportRows::Context => Grouping::Context,
                ExportRows::Report => Grouping::Report,
                ExportRows::Zone => Grouping::Zones(ZoneGrouping::Zone),
                ExportRows::Name => Grouping::Zones(ZoneGrouping::Name),
                ExportRows::Frame => Grouping::Zones(ZoneGrouping::Frame),
                ExportRows::Process => Grouping::Zones(ZoneGrouping::Process),
                ExportRows::EveryNs(ns) => Grouping::Every((ns.round() as u64).max(1)),
            }),
            stats: self.stats,
            absolute_time: self.absolute_time,
            analysis: self.analysis.clone(),
            markers: added.map(|marker| (marker.time_ns, marker.text.clone())).collect(),
            ..ExportOptions::default()
        })
    }
}

impl ExportedComparison {
    fn write(
        &self,
        call: &Call,
        style: &ChartStyle,
        disclosure: Disclosure,
        format: Format,
        out: impl Write,
    ) -> Result<Result<(), ExportError>> {
        let params = CompareParams {
            baseline: self.baseline.clone(),
            candidate: self.candidate.clone(),
            per: Some(self.per),
            derived: Some(self.with_derived),
            warm_up_ns: self.warm_up_ns,
        };
        with_comparison(call, &params, |comparison, first_runs| {
            call.progress(LABEL, 0.5)?;
            Ok(export_comparison(&comparison, first_runs, style, disclosure, format, out))
        })?
    }
}

/// Takes so many lines, and then stops the writing with an error.
struct Head {
    bytes: Vec<u8>,
    lines_left: usize,
}

impl Write for Head {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line =
            bytes.split_inclusive(|byte| *byte == b'\n').next().filter(|_| self.lines_left > 0);
        let line = line.unwrap_or_default();
        self.bytes.extend_from_slice(line);
        self.lines_left -= usize::from(line.ends_with(b"\n"));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
