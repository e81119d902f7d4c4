//! `oascope analyze`

mod answer;
mod print;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use oascope_analysis::{Analyzer, Settings, Thresholds};
use oascope_capture::{Capture, Window};
use oascope_metrics::Catalog;

use crate::args::{Format, FormatArgs, WrongUsage};
use crate::open::{OpenArgs, WindowArgs};
use print::Printer;

const MAX_JUDGED_NAMES: usize = 100;

/// Say what limits the GPU, what that costs, and what to try
#[derive(clap::Args)]
pub struct Args {
    /// A capture, an IGT recording or another profiler's table
    file: PathBuf,
    #[command(flatten)]
    window: WindowArgs,
    /// Print the leading bottleneck over time, judged in N slices
    #[arg(long, group = "view", value_name = "N", num_args = 0..=1, require_equals = true,
        default_missing_value = "100", value_parser = clap::value_parser!(u32).range(1..))]
    phases: Option<u32>,
    /// Print operations against bytes for each kernel or context, and the ceilings
    #[arg(long, group = "view")]
    roofline: bool,
    /// List every threshold, with its value for this GPU and its source
    #[arg(long, group = "view")]
    list_params: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    open: OpenArgs,
}

/// What `analyze` and `diagnose` judge by.
#[derive(clap::Args)]
pub struct RuleArgs {
    /// Where the thresholds start from [default: scaled; published for a table of Metal's inputs]
    #[arg(long, ignore_case = true)]
    thresholds: Option<Start>,
    /// Set a threshold or ceiling, such as peak_memory_gbps=89.6. May be repeated
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = assignment)]
    parameters: Vec<(String, f64)>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Start {
    /// In proportion to what this GPU can do
    Scaled,
    /// Metal's absolute figures
    Published,
}

impl RuleArgs {
    pub fn is_given(&self) -> bool {
        self.thresholds.is_some() || !self.parameters.is_empty()
    }

    pub fn settings(&self) -> Result<Settings, WrongUsage> {
        let settings = Settings {
            thresholds: self.thresholds.map(|start| match start {
                Start::Scaled => Thresholds::Scaled,
                Start::Published => Thresholds::Published,
            }),
            parameters: self.parameters.iter().cloned().collect(),
        };
        settings
            .check()
            .map_err(|error| WrongUsage(crate::cure::describe(&oascope_api::problem_of(&error))))?;
        Ok(settings)
    }
}

fn assignment(text: &str) -> Result<(String, f64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    let value = value
        .trim()
        .parse()
        .map_err(|_| "the value is a plain number, with a decimal point and no unit")?;
    Ok((name.trim().to_lowercase(), value))
}

pub fn run(args: Args) -> Result<ExitCode> {
    let settings = args.rules.settings()?;
    let capture = args.open.open(&args.file)?;
    let window = args.window.window(&capture)?;
    let catalog = args.open.metrics.catalog()?;
    let analyzer = Analyzer::new(&capture, &settings)?;
    let printer = Printer { capture: &capture, format: args.format.format };
    if let Some(slices) = args.phases {
        printer.phases(&analyzer.phases(&window, slices as usize)?)?;
    } else if args.roofline {
        let roofline = analyzer.roofline(&window, &catalog)?;
        if let Some(reason) = &roofline.not_measured {
            anyhow::bail!("a roofline needs operations, bytes and time: {reason}");
        }
        printer.roofline(&roofline)?;
    } else if args.list_params {
        printer.parameters(&analyzer.analyze(&window, &catalog)?.parameters)?;
    } else {
        let (analysis, work) = analyzer.answer(&window, &catalog, MAX_JUDGED_NAMES)?;
        printer.answer(&analysis, &work)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints the findings for a whole capture.
pub fn print_findings(
    capture: &Capture,
    settings: &Settings,
    catalog: &Catalog,
    format: Format,
) -> Result<()> {
    let (analyzer, all) = (Analyzer::new(capture, settings)?, Window::default());
    let (analysis, work) = analyzer.answer(&all, catalog, MAX_JUDGED_NAMES)?;
    Ok(Printer { capture, format }.answer(&analysis, &work)?)
}
