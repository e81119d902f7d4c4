//! `oascope export`

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use oascope_capture::{Capture, Disclosure, IndexedExtremes, is_recording};
use oascope_compare::{Options, Run, Side, compare, open_runs};
use oascope_export::{
    Chart, ChartStyle, ExportOptions, Format, Meter, Theme, export, export_comparison,
};
use oascope_problem::{Cure, Problem};
use oascope_tables::{Table, TableError};
use oascope_workspace::{companions, write_file};

use crate::analyze::RuleArgs;
use crate::args::WrongUsage;
use crate::open::{CounterArgs, OpenArgs, WindowArgs};
use crate::output::{self, StatusLine};
use crate::report::RowArgs;

/// Write a chart, a report, data, a trace, or a part of a capture
#[derive(clap::Args)]
#[command(mut_arg("by", |by| by.help("What a row is [default: report]")))]
pub struct Args {
    /// A capture, an IGT recording or a counter table
    file: PathBuf,
    /// Its extension chooses: svg, png, html, csv, json, parquet, pftrace, record (IGT) or oascope
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace OUT even if it is a recording, a trace, or a table that is not oascope's
    #[arg(short, long)]
    force: bool,
    /// Keep the whole command line, the host, folders and other processes in OUT
    #[arg(long)]
    include_private: bool,
    #[command(flatten)]
    counters: CounterArgs,
    #[command(flatten)]
    window: WindowArgs,
    #[command(flatten)]
    open: OpenArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    rows: DataArgs,
    #[command(flatten, next_help_heading = "Findings and the roofline")]
    rules: RuleArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Charts and reports")]
struct LookArgs {
    /// [default: timeline]
    #[arg(long, ignore_case = true, conflicts_with = "baseline")]
    chart: Option<ChartName>,
    /// Show how FILE differs from this. Either can be a folder of repeated runs
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// [default: light]
    #[arg(long, ignore_case = true)]
    theme: Option<ThemeName>,
    /// In pixels, such as 1920x1080, or only a width [default: 1200 for SVG, 2400 for PNG]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, Option<u32>)>,
    /// [default: the name of FILE]
    #[arg(long)]
    title: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Data and traces")]
struct DataArgs {
    #[command(flatten)]
    grouping: RowArgs,
    /// Add the extremes over each row's single intervals
    #[arg(long)]
    stats: bool,
    /// Add each row's start on the CPU's clock and in UTC. Parquet always has them
    #[arg(long)]
    absolute_time: bool,
    /// For a trace of an IGT recording: the clock that its recorder was given [default: mono]
    #[arg(long, value_name = "CLOCK", value_parser = ["mono", "mono_raw", "boot"])]
    cpu_clock: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ChartName {
    Timeline,
    Histogram,
    Roofline,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ThemeName {
    Light,
    Dark,
}

fn size(text: &str) -> Result<(u32, Option<u32>), &'static str> {
    let pixels = |text: &str| text.trim().parse().map_err(|_| "write it as 1920x1080, or as 1920");
    match text.split_once(['x', 'X', '×']) {
        Some((width, height)) => Ok((pixels(width)?, Some(pixels(height)?))),
        None => Ok((pixels(text)?, None)),
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let format = Format::of(&args.output).map_err(|error| WrongUsage(error.to_string()))?;
    args.refuse_misplaced_options(format)?;
    args.refuse_to_replace_measurements(format)?;
    match &args.look.baseline {
        Some(baseline) => args.export_comparison(baseline, format)?,
        None => args.export_capture(format)?,
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    /// An option that would be passed over is a mistake, which the user should hear of.
    fn refuse_misplaced_options(&self, format: Format) -> Result<(), WrongUsage> {
        use Format::{Csv, Html, Json, Parquet, Perfetto, Png, Svg};
        let (look, rows) = (&self.look, &self.rows);
        let charts = (&[Svg, Png][..], ".svg and .png");
        let pictures = (&[Svg, Png, Html][..], ".svg, .png and .html");
        let data = (&[Csv, Json, Parquet][..], ".csv, .json and .parquet");
        let grouped = (&[Csv, Json, Parquet, Perfetto][..], ".csv, .json, .parquet and .pftrace");
        let judged = (&[Svg, Png, Html, Perfetto][..], ".svg, .png, .html and .pftrace");
        let options = [
            ("chart", look.chart.is_some(), charts),
            ("size", look.size.is_some(), charts),
            ("baseline", look.baseline.is_some(), pictures),
            ("theme", look.theme.is_some(), pictures),
            ("title", look.title.is_some(), pictures),
            ("by or --every", rows.grouping.grouping().is_some(), grouped),
            ("param or --thresholds", self.rules.is_given(), judged),
            ("stats", rows.stats, data),
            ("absolute-time", rows.absolute_time, data),
            ("cpu-clock", rows.cpu_clock.is_some(), (&[Perfetto][..], ".pftrace")),
        ];
        match options
            .into_iter()
            .find(|(_, given, (formats, _))| *given && !formats.contains(&format))
        {
            Some((name, _, (_, formats))) => {
                Err(WrongUsage(format!("--{name} is only for {formats}")))
            }
            None => Ok(()),
        }
    }

    /// What was measured cannot be made again, as any other export can.
    fn refuse_to_replace_measurements(&self, format: Format) -> Result<(), Problem> {
        let path = &self.output;
        // The input is refused later, with or without --force.
        if self.force
            || !path.is_file()
            || path.canonicalize().ok() == self.file.canonicalize().ok()
        {
            return Ok(());
        }
        let what = if is_recording(path) {
            "a recording"
        } else if is_profilers_table(path, format) {
            "another profiler's table"
        } else if self.is_trace(path) {
            "a trace"
        } else {
            return Ok(());
        };
        let problem = Problem::failed(format!("{} exists already, and is {what}", path.display()));
        Err(problem.advise("Choose another name.").cure(Cure::Overwrite))
    }

    /// What opens, and is neither a recording nor a table.
    fn is_trace(&self, path: &Path) -> bool {
        let options = self.open.options().unwrap_or_default();
        !is_our_csv(path) && Table::read(path).is_err() && Capture::open(path, &options).is_ok()
    }

    fn disclosure(&self) -> Disclosure {
        Disclosure::including_private(self.include_private)
    }

    fn style(&self) -> ChartStyle {
        let (width, height) = self.look.size.map_or((None, None), |(w, h)| (Some(w), h));
        let is_dark = self.look.theme == Some(ThemeName::Dark);
        let theme = if is_dark { Theme::Dark } else { Theme::Light };
        ChartStyle { theme, width, height, title: self.look.title.clone() }
    }

    fn export_capture(&self, format: Format) -> Result<()> {
        let is_drawn = matches!(format, Format::Svg | Format::Png | Format::Html);
        let extremes = if is_drawn { IndexedExtremes::Measured } else { IndexedExtremes::None };
        let (capture, catalog) =
            (self.open.open_indexing(&self.file, extremes)?, self.open.metrics.catalog()?);
        let mut options = ExportOptions {
            window: self.window.window(&capture)?,
            counters: self.counters.names().into_iter().map(|name| vec![name]).collect(),
            grouping: self.rows.grouping.grouping(),
            stats: self.rows.stats,
            absolute_time: self.rows.absolute_time,
            cpu_clock: self.rows.cpu_clock.clone(),
            style: self.style(),
            disclosure: self.disclosure(),
            analysis: self.rules.settings()?,
            chart: match self.look.chart {
                None | Some(ChartName::Timeline) => Chart::Timeline,
                Some(ChartName::Histogram) => Chart::Histogram,
                Some(ChartName::Roofline) => Chart::Roofline,
            },
            ..ExportOptions::default()
        };

        let interrupted = watch_for_interruption()?;
        let status = Mutex::new(StatusLine::default());
        let show = |text| status.lock().unwrap_or_else(PoisonError::into_inner).show(text);
        let shown_percent = AtomicU8::new(u8::MAX);
        let listener = |fraction: f64| {
            let percent = (100.0 * fraction) as u8;
            if shown_percent.swap(percent, Relaxed) != percent {
                show(format!("Exporting: {percent} %"));
            }
            !interrupted.load(Relaxed)
        };
        options.progress = Meter::new(&listener);
        let inputs = [vec![self.file.clone()], companions(&self.file)].concat();
        let inputs: Vec<_> = inputs.iter().map(PathBuf::as_path).collect();
        let notes = write_file(&self.output, &inputs, |out| {
            anyhow::Ok(export(&capture, &catalog, &options, format, out)?)
        });
        show(String::new());
        notes?.iter().for_each(output::note);
        if matches!(format, Format::Igt | Format::Native) && !options.counters.is_empty() {
            output::note("a recording holds whole reports, so it has every counter");
        }
        Ok(())
    }

    fn export_comparison(&self, baseline: &Path, format: Format) -> Result<()> {
        let opening = self.open.options()?;
        let opened = [open_runs(baseline, &opening)?, open_runs(&self.file, &opening)?];
        let options = Options {
            counters: self.counters.names(),
            catalog: opening.catalog.clone(),
            ..Options::default()
        };
        let (before, after) = (&opened[0].captures, &opened[1].captures);
        let mut comparison =
            compare(&self.side(baseline, before)?, &self.side(&self.file, after)?, &options)?;
        comparison.warnings.extend(opened.iter().flat_map(|runs| runs.warnings.clone()));
        comparison.warnings.iter().for_each(|warning| output::warn(&warning.message));
        if !self.include_private {
            crate::compare::hide_folders(&mut comparison, [baseline, &self.file]);
        }

        let inputs: Vec<_> =
            before.iter().chain(after).map(|run| run.info().path.as_path()).collect();
        let interrupted = watch_for_interruption()?;
        write_file(&self.output, &inputs, |out| {
            export_comparison(
                &comparison,
                [&before[0], &after[0]],
                &self.style(),
                self.disclosure(),
                format,
                out,
            )?;
            if interrupted.load(Relaxed) {
                Err(oascope_export::ExportError::Cancelled.into())
            } else {
                Ok(())
            }
        })
    }

    fn side<'a>(&self, path: &Path, captures: &'a [Capture]) -> Result<Side<'a>> {
        let run = |capture| Ok(Run::new(capture, self.window.window(capture)?));
        Ok(Side::new(path.display().to_string(), captures.iter().map(run).collect::<Result<_>>()?))
    }
}

/// Our own CSV can be long, and need not be read to be known.
fn is_our_csv(path: &Path) -> bool {
    const OUR_START: &[u8] = b"start_ns,end_ns,";
    let mut start = [0; OUR_START.len()];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == OUR_START
}

fn is_profilers_table(path: &Path, format: Format) -> bool {
    !is_our_csv(path)
        && match Table::read(path) {
            // The commas in an earlier chart or report could pass for a table.
            Ok(table) if table.dialect.is_plain() => format == Format::Csv,
            Ok(table) => !table.dialect.is_ours(),
            Err(error) => matches!(error, TableError::Refused { .. }),
        }
}

/// From here on Ctrl-C only sets the flag, so that the unfinished file can be removed.
fn watch_for_interruption() -> Result<Arc<AtomicBool>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let termination = {
        let _entered = runtime.enter();
        crate::signals::survive_size_limit()?;
        oascope_api::termination()?
    };
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = interrupted.clone();
    std::thread::spawn(move || {
        runtime.block_on(termination);
        flag.store(true, Relaxed);
    });
    Ok(interrupted)
}
