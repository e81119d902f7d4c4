//! From a format to the code that writes it.

use std::io::{self, Write};

use oascope_analysis::Analyzer;
use oascope_capture::{Capture, Disclosure, Flavour};
use oascope_compare::Comparison;
use oascope_metrics::Catalog;

use crate::chart::{self, Chart, ChartStyle, Image};
use crate::error::{ExportError, Result};
use crate::options::ExportOptions;
use crate::progress::{Meter, covered};
use crate::rows::{RowFormat, write_rows};
use crate::{Format, html, notes, parquet, perfetto};

/// Writes a capture in `format`. Returns what the user should know about the result, if anything.
pub fn export(
    capture: &Capture,
    catalog: &Catalog,
    options: &ExportOptions,
    format: Format,
    mut out: impl Write + Send,
) -> Result<Vec<String>> {
    let (window, style) = (&options.window, &options.style);
    let selection = options.selection(capture)?;
    options.progress.report(0.0)?;
    let mut notes = Vec::new();
    match format {
        Format::Svg | Format::Png => {
            let image = if format == Format::Svg { Image::Svg } else { Image::Png };
            match options.chart {
                Chart::Timeline => {
                    let markers = options.all_markers(capture)?;
                    chart::timeline(capture, &options.counters, markers, window, style, image, out)?
                }
                Chart::Histogram => {
                    chart::histogram(capture, &options.counters, window, style, image, out)?
                }
                Chart::Roofline => {
                    let roofline =
                        Analyzer::new(capture, &options.analysis)?.roofline(window, catalog)?;
                    chart::roofline(capture, &roofline, window, style, image, out)?;
                }
            }
        }
        Format::Html => out.write_all(html::of_capture(capture, catalog, options)?.as_bytes())?,
        Format::Csv => {
            write_rows(capture, &selection, &options.rows(), RowFormat::Csv, &mut out)?;
        }
        Format::Json => {
            write_rows(capture, &selection, &options.rows(), RowFormat::Json, &mut out)?
        }
        Format::Parquet => {
            parquet::write(capture, &selection, &options.rows(), options.disclosure, out)?
        }
        Format::Perfetto => notes = perfetto::write(capture, catalog, options, out)?,
        Format::Igt => {
            cut(capture, options, Flavour::Igt, out)?;
            notes = notes::of_igt_recording(capture, window)?;
        }
        Format::Native => cut(capture, options, Flavour::Native, out)?,
    }
    options.progress.report(1.0)?;
    Ok(notes)
}

/// Writes a comparison as a chart or a report. `recorded` is a run of the baseline, and one of the candidate.
pub fn export_comparison(
    comparison: &Comparison,
    recorded: [&Capture; 2],
    style: &ChartStyle,
    disclosure: Disclosure,
    format: Format,
    mut out: impl Write,
) -> Result<()> {
    match format {
        Format::Svg => chart::comparison(comparison, style, Image::Svg, out),
        Format::Png => chart::comparison(comparison, style, Image::Png, out),
        Format::Html => Ok(out
            .write_all(html::of_comparison(comparison, recorded, style, disclosure)?.as_bytes())?),
        _ => Err(ExportError::unsuitable(
            "a comparison has no such format",
            "Export it as .svg, .png or .html.",
        )),
    }
}

fn cut(
    capture: &Capture,
    options: &ExportOptions,
    flavour: Flavour,
    out: impl Write,
) -> Result<()> {
    let (info, range) = (capture.info(), covered(capture, &options.window));
    let share = range.end.saturating_sub(range.start) as f64 / info.duration_ns as f64;
    let report_bytes = info.sets.first().map_or(0, |set| set.format.size());
    let expected_bytes = (share * info.reports as f64 * report_bytes as f64).max(1.0);
    let out = Watched { out, progress: options.progress, bytes: 0, expected_bytes };
    Ok(capture.cut_disclosing(&options.window, flavour, options.disclosure, out)?)
}

/// Tells progress by how much has been written.
struct Watched<'a, W> {
    out: W,
    progress: Meter<'a>,
    bytes: u64,
    expected_bytes: f64,
}

impl<W: Write> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress.report(self.bytes as f64 / self.expected_bytes)?;
        self.out.write(bytes).inspect(|written| self.bytes += *written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
