//! `oascope doctor`

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use oascope_device::{Adapter, Check, Gpu, Outcome, examine};
use oascope_metrics::Platform;
use serde::Serialize;

use crate::args::{Format, FormatArgs, MetricsArgs};
use crate::cure::wording;
use crate::output::{note, print_csv, print_json, stdout};

/// Check each thing that a recording needs, and print the cure. Fails unless a GPU can be recorded
#[derive(clap::Args)]
pub struct Args {
    /// A PCI address or a render node [default: every Intel GPU]
    #[arg(long)]
    device: Option<String>,
    /// Treat the GPU as this platform, if its PCI id is newer than oascope
    #[arg(long, value_name = "NAME")]
    platform: Option<String>,
    /// First remove the register configurations that killed recorders left in the kernel
    #[arg(long)]
    clean: bool,
    #[command(flatten)]
    metrics: MetricsArgs,
    #[command(flatten)]
    output: FormatArgs,
}

#[derive(Serialize)]
struct Finding {
    device: Option<String>,
    name: &'static str,
    outcome: Outcome,
    detail: String,
    cure: Option<String>,
}

impl Finding {
    fn new(adapter: Option<&Adapter>, Check { name, outcome, detail, cure }: Check) -> Self {
        let lines: Vec<_> = cure.iter().map(wording).collect();
        let cure = (!lines.is_empty()).then(|| lines.join("\n"));
        Self { device: adapter.map(|adapter| adapter.address.clone()), name, outcome, detail, cure }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let catalog = args.metrics.catalog()?;
    let platform = args.platform.as_deref().map(Platform::named).transpose()?;
    let adapters = args
        .device
        .as_deref()
        .map_or_else(|| Ok(Adapter::all()), |name| Adapter::named(name).map(|one| vec![one]))?;
    let (mut findings, mut can_record) = (Vec::new(), false);
    if adapters.is_empty() {
        findings.push(Finding::new(None, Check::failed("gpu", &Adapter::none_found())));
    }
    for adapter in &adapters {
        // Why a GPU does not open is among its checks.
        if args.clean
            && let Ok(gpu) = Gpu::open(adapter, platform)
        {
            let removed = gpu.remove_leftover_configs()?;
            note(format_args!("configurations removed from {}: {removed}", adapter.address));
        }
        let checks = examine(adapter, platform, &catalog);
        can_record |= checks.iter().all(|check| check.outcome != Outcome::Failed);
        findings.extend(checks.into_iter().map(|check| Finding::new(Some(adapter), check)));
    }
    match args.output.format {
        Format::Json => print_json(&findings)?,
        Format::Csv => {
            print_csv(&["device", "name", "outcome", "detail", "cure"], findings.iter().map(cells))?
        }
        Format::Table => print_findings(&findings)?,
    }
    Ok(if can_record { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn cells(check: &Finding) -> [&str; 5] {
    let (outcome, _) = label(check.outcome);
    [
        check.device.as_deref().unwrap_or_default(),
        check.name,
        outcome,
        &check.detail,
        check.cure.as_deref().unwrap_or_default(),
    ]
}

fn print_findings(findings: &[Finding]) -> io::Result<()> {
    let (mut out, bold) = (stdout(), Style::new().bold());
    let name_width = findings.iter().map(|finding| finding.name.len()).max().unwrap_or(0);
    for group in findings.chunk_by(|a, b| a.device == b.device) {
        writeln!(out, "{bold}{}{bold:#}", group[0].device.as_deref().unwrap_or("This machine"))?;
        for check in group {
            let (outcome, colour) = label(check.outcome);
            let style = colour.on_default();
            writeln!(
                out,
                "  {style}{outcome:7}{style:#}  {:name_width$}  {}",
                check.name, check.detail
            )?;
            for line in check.cure.iter().flat_map(|cure| cure.lines()) {
                writeln!(out, "  {:7}  {:name_width$}  {line}", "", "")?;
            }
        }
    }
    out.flush()
}

fn label(outcome: Outcome) -> (&'static str, AnsiColor) {
    match outcome {
        Outcome::Ok => ("ok", AnsiColor::Green),
        Outcome::Warning => ("warning", AnsiColor::Yellow),
        Outcome::Failed => ("failed", AnsiColor::Red),
    }
}
