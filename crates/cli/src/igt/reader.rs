//! The command line and the text of `i915-perf-reader` and `xe-perf-reader`, with our own arithmetic behind them.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context as _, Result};
use oascope_capture::{Capture, Context, Correlation, Grouping, Query, Row, Selection, Window};
use oascope_metrics::{Chip, Device, Generation, MetricSet, ReportHeader, Value};

use crate::open::OpenArgs;

/// With `--reports`, runs are held back until they have this many intervals, which are then read in one go.
const BATCH_INTERVALS: u64 = 1 << 16;

/// Print a recording's counters for each run of one context, as IGT's readers do
#[derive(clap::Args)]
pub struct Args {
    /// Symbols with commas between them, `all`, or `list` to see what there is
    #[arg(short, long, value_name = "A,B")]
    counters: Option<String>,
    /// Also print each report's values
    #[arg(short, long)]
    reports: bool,
    file: PathBuf,
    #[command(flatten)]
    open: OpenArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let capture = args.open.open(&args.file)?;
    let info = capture.info();
    let (Some(device), [set]) = (&info.device, &info.sets[..]) else {
        anyhow::bail!(
            "IGT's layout is for OA recordings of one metric set; use `oascope report` for this file"
        );
    };
    let mut out = BufWriter::with_capacity(1 << 16, crate::output::data_out());
    let mut counters = capture.select_measured().counters().to_vec();
    counters.retain(|counter| counter.origin == oascope_capture::Origin::Measured);
    counters.sort_by(|a, b| a.symbol.cmp(&b.symbol));
    let symbols: Vec<&str> = match args.counters.as_deref().unwrap_or_default() {
        "list" => {
            writeln!(out, "Available counters:")?;
            let width = counters.iter().map(|counter| counter.symbol.len() + 1).max().unwrap_or(0);
            for counter in &counters {
                writeln!(out, "{:width$} {}", format!("{}:", counter.symbol), counter.name)?;
            }
            out.flush()?;
            return Ok(ExitCode::SUCCESS);
        }
        "all" => counters.iter().map(|counter| counter.symbol.as_str()).collect(),
        listed => listed.split(',').filter(|symbol| !symbol.is_empty()).collect(),
    };
    let reader = Reader::new(&capture, device, &symbols, args.reports)?;
    reader.print_summary(set, &mut out)?;
    reader.print_runs(&mut out)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

struct Reader<'a> {
    capture: &'a Capture,
    device: &'a Device,
    selection: Selection,
    prints_values: bool,
    correlations: Vec<Correlation>,
    first_timestamp: u64,
    /// With `--reports`, the id of the report that starts each interval.
    report_ids: Option<Vec<u32>>,
}

impl<'a> Reader<'a> {
    fn new(
        capture: &'a Capture,
        device: &'a Device,
        symbols: &[&str],
        reports: bool,
    ) -> Result<Self> {
        let correlations = capture.correlations();
        anyhow::ensure!(
            !correlations.is_empty(),
            "the recording ties the GPU's time to no CPU clock; use `oascope report`, which needs none"
        );
        let mut report_ids = reports.then(Vec::new);
        if let Some(ids) = &mut report_ids {
            capture.report_headers(&Window::default(), |header| ids.push(header.id))?;
        }
        let first = capture.raw_reports(&Window::default(), 0, 1)?.into_iter().next();
        let (first, format) =
            first.zip(capture.info().format).context("the recording has no reports")?;
        Ok(Self {
            capture,
            device,
            selection: capture.select(symbols)?,
            prints_values: !symbols.is_empty(),
            correlations,
            first_timestamp: format
                .header(&first.bytes)
                .timestamp
                .wrapping_sub(ticks(device, first.time_ns)),
            report_ids,
        })
    }

    fn print_summary(&self, set: &MetricSet, out: &mut impl Write) -> Result<()> {
        let (info, mut runs) = (self.capture.info(), 0u64);
        self.capture.rows(
            &Query::new(&self.selection, &Window::default(), Grouping::Span),
            |_| {
                runs += 1;
                Ok(())
            },
        )?;
        let (codename, version) = (codename(self.device), graphics_version(self.device));
        writeln!(
            out,
            "Recorded on device={:#x}({codename}) graphics_ver={version}",
            self.device.pci_id
        )?;
        let metric = format!("{} ({}) uuid={}", set.symbol, set.name, set.guid);
        writeln!(out, "Metric used : {}", crate::output::printable(&metric))?;
        writeln!(out, "Reports: {}\nContext switches: {runs}", info.reports)?;
        writeln!(out, "Timestamp correlation points: {}", self.correlations.len())?;
        let ends = [self.correlations[0], self.correlations[self.correlations.len() - 1]];
        let timestamps = [0, info.duration_ns].map(|time_ns| self.timestamp(time_ns));
        for (label, [first, last]) in [
            ("Timestamp correlation CPU range:", ends.map(|end| end.cpu_ns)),
            ("Timestamp correlation GPU range (64b):", ends.map(|end| end.cs_ticks)),
            ("Timestamp correlation GPU range (32b):", ends.map(|end| end.cs_ticks & 0xffff_ffff)),
            ("OA data timestamp range:", timestamps),
            ("OA raw data timestamp range:", timestamps),
        ] {
            writeln!(out, "{label:38} {first:#018x}-{last:#018x}")?;
        }
        // Scripts may look for these two lines, so they are IGT's to the letter.
        if info.warnings.iter().any(|warning| warning.kind == "guid-differs") {
            writeln!(out, "WARNING: Recording used a different HW configuration.")?;
            writeln!(out, "WARNING: This could lead to inconsistent counter values.")?;
        }
        Ok(())
    }

    fn print_runs(&self, out: &mut impl Write) -> Result<()> {
        let query = Query::new(&self.selection, &Window::default(), Grouping::Span);
        let Some(report_ids) = &self.report_ids else {
            return self
                .capture
                .rows(&query, |run| self.print_run(run, out))
                .map_err(bare_io_error);
        };
        let (mut ids, mut held, mut held_intervals) = (report_ids.iter().copied(), Vec::new(), 0);
        let printed = self.capture.rows(&query, |run| {
            held.push(run.clone());
            held_intervals += run.intervals;
            // The next run starts later than this one's last interval, unless that took no time.
            if held_intervals >= BATCH_INTERVALS && run.end_ns > run.start_ns {
                self.print_batch(&std::mem::take(&mut held), Some(run.end_ns), &mut ids, out)?;
                held_intervals = 0;
            }
            Ok(())
        });
        printed.map_err(bare_io_error)?;
        Ok(self.print_batch(&held, None, &mut ids, out)?)
    }

    fn print_batch(
        &self,
        runs: &[Row],
        to_ns: Option<u64>,
        ids: &mut impl Iterator<Item = u32>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let Some(first) = runs.first() else { return Ok(()) };
        let window = Window { from_ns: first.start_ns, to_ns, ..Window::default() };
        let mut places =
            runs.iter().flat_map(|run| (0..run.intervals).map(move |place| (run, place)));
        let printed =
            self.capture.rows(&Query::new(&self.selection, &window, Grouping::Report), |row| {
                let Some(((run, place), id)) = places.next().zip(ids.next()) else { return Ok(()) };
                if place == 0 {
                    self.print_run(run, out)?;
                }
                let header = ReportHeader { id, timestamp: 0, context: 0 };
                let reason = header.reason_names(self.device.platform.generation).next();
                writeln!(out, " report{place} = {}", reason.unwrap_or("unknown"))?;
                self.print_values(row, out)
            });
        printed.map_err(|error| bare_io_error(error).downcast().unwrap_or_else(io::Error::other))
    }

    fn print_run(&self, run: &Row, out: &mut impl Write) -> io::Result<()> {
        let [cpu_start, cpu_end] = [run.start_ns, run.end_ns].map(|time_ns| self.cpu_ns(time_ns));
        let [gpu_start, gpu_end] =
            [run.start_ns, run.end_ns].map(|time_ns| self.timestamp(time_ns));
        writeln!(
            out,
            "Time: CPU={cpu_start:#018x}-{cpu_end:#018x} GPU={gpu_start:#018x}-{gpu_end:#018x}"
        )?;
        let (id, remark) = match run.context {
            Context::Id(id) => (id, ""),
            // Haswell names no context, which IGT shows as idle.
            Context::Unknown if self.device.platform.generation != Generation::Gen7 => {
                (u32::MAX, "(unknown)")
            }
            _ => (u32::MAX, "(idle)"),
        };
        writeln!(out, "hw_id={id:#x} {remark}")?;
        self.print_values(run, out)
    }

    fn print_values(&self, row: &Row, out: &mut impl Write) -> io::Result<()> {
        for (counter, value) in
            self.selection.counters().iter().zip(&row.values).filter(|_| self.prints_values)
        {
            match value {
                Value::Float(number) => writeln!(out, "   {}: {number:.6}", counter.symbol)?,
                other => writeln!(out, "   {}: {other}", counter.symbol)?,
            }
        }
        Ok(())
    }

    /// As it stands in the report.
    fn timestamp(&self, time_ns: u64) -> u64 {
        let mask = self.capture.info().format.map_or(u64::MAX, |format| format.timestamp_mask());
        self.first_timestamp.wrapping_add(ticks(self.device, time_ns)) & mask
    }

    /// Interpolates in ticks, which rounds as IGT does.
    fn cpu_ns(&self, time_ns: u64) -> u64 {
        let now = i128::from(ticks(self.device, time_ns));
        let after =
            self.correlations.partition_point(|point| i128::from(point.report_ticks) <= now);
        let start = after.min(self.correlations.len() - 1).saturating_sub(1);
        let [from, to, ..] = self.correlations[start..] else {
            return self.capture.cpu_ns(time_ns).unwrap_or(0);
        };
        let (cpu_ns, length) =
            (i128::from(to.cpu_ns - from.cpu_ns), i128::from(to.report_ticks - from.report_ticks));
        let passed_ns = (now - i128::from(from.report_ticks)).saturating_mul(cpu_ns) / length;
        passed_ns.saturating_add(from.cpu_ns.into()).clamp(0, u64::MAX.into()) as u64
    }
}

/// Times are ticks rounded down to nanoseconds, so rounding up gives the ticks again.
fn ticks(device: &Device, time_ns: u64) -> u64 {
    (u128::from(time_ns) * u128::from(device.timestamp_hz)).div_ceil(1_000_000_000) as u64
}

/// So that a closed pipe ends the program quietly.
fn bare_io_error(error: oascope_capture::CaptureError) -> anyhow::Error {
    match error {
        oascope_capture::CaptureError::Output(error) => error.into(),
        error => error.into(),
    }
}

fn graphics_version(device: &Device) -> u32 {
    use Generation::*;
    let versions =
        [(Xe3, 30), (Xe2, 20), (Gen12, 12), (Gen11, 11), (Gen10, 10), (Gen9, 9), (Gen8, 8)];
    let reached =
        versions.into_iter().find(|(generation, _)| device.platform.generation >= *generation);
    reached.map_or(7, |(_, version)| version)
}

/// IGT's name for the chip, by how our name for it starts.
fn codename(device: &Device) -> &'static str {
    #[rustfmt::skip]
    const CODENAMES: [(&str, &str); 32] = [
        ("HSW", "haswell"), ("BDW", "broadwell"), ("CHV", "cherryview"), ("SKL", "skylake"), ("BXT", "broxton"),
        ("GLK", "geminilake"), ("KBL", "kabylake"), ("AML", "kabylake"), ("CFL", "coffeelake"), ("WHL", "coffeelake"),
        ("CML", "cometlake"), ("CNL", "cannonlake"), ("ICL", "icelake"), ("EHL", "elkhartlake"), ("JSL", "jasperlake"),
        ("TGL", "tigerlake"), ("RKL", "rocketlake"), ("DG1", "dg1"), ("ADL-S", "alderlake_s"), ("ADL-P", "alderlake_p"),
        ("ADL-N", "alderlake_n"), ("RPL-S", "raptorlake_s"), ("RPL", "alderlake_p"), ("DG2", "dg2"), ("ATS", "ats_m"),
        ("PVC", "pontevecchio"), ("MTL", "meteorlake"), ("ARL", "meteorlake"), ("BMG", "battlemage"),
        ("LNL", "lunarlake"), ("PTL", "pantherlake"), ("WCL", "pantherlake"),
    ];
    let chip = Chip::by_pci_id(device.pci_id).map_or("", |chip| chip.name);
    match CODENAMES.into_iter().find(|(start, _)| chip.starts_with(start)) {
        Some(("AML", _)) if device.platform.name == "cflgt2" => "coffeelake",
        Some((_, codename)) => codename,
        None => device.platform.name,
    }
}
