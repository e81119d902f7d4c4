//! `oascope verify`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use oascope_problem::{Cure, Problem};
use oascope_record::Plan;
use oascope_verify::{Verification, verify_capture, verify_device};

use crate::args::{Format, FormatArgs};
use crate::open::OpenArgs;
use crate::output::{note, print_csv, print_json, stdout, warn};
use crate::table::{Align, Table};

const CHECK_FAILED: u8 = 3;

/// Check a GPU, or a recording of TestOa, against values known in advance. Status 3 if a check fails
#[derive(clap::Args)]
pub struct Args {
    /// A recording of TestOa [default: record the GPU for two seconds]
    file: Option<PathBuf>,
    /// A PCI address or a render node [default: the one that `record` would take]
    #[arg(long, conflicts_with = "file")]
    device: Option<String>,
    /// Also write the result to this file, for a bug report. It holds no names or paths
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    open: OpenArgs,
    #[command(flatten)]
    printing: FormatArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let verification = match &args.file {
        Some(file) => verify_capture(&args.open.open(file)?)?,
        None => {
            let platform = args.open.overrides.platform.clone();
            let plan = Plan { device: args.device, platform, ..Plan::default() };
            let (verification, warnings) = verify_device(plan, &args.open.metrics.catalog()?)?;
            warnings.into_iter().for_each(warn);
            verification
        }
    };
    if verification.device.simulated {
        warn("this is the simulator, which proves nothing about a GPU");
    }
    match args.printing.format {
        Format::Json => print_json(&verification)?,
        Format::Csv => {
            print_csv(&["outcome", "name", "measured", "expected"], rows(&verification))?
        }
        Format::Table => print_table(&verification)?,
    }
    match &args.output {
        Some(path) => save(&verification, path, args.force)?,
        None if !verification.passed => note("-o FILE writes this down for a bug report"),
        None => {}
    }
    Ok(if verification.passed { ExitCode::SUCCESS } else { ExitCode::from(CHECK_FAILED) })
}

fn rows(verification: &Verification) -> impl Iterator<Item = [&str; 4]> {
    let checked = verification.checks.iter().map(|check| {
        [if check.passed { "ok" } else { "FAILED" }, check.name, &check.measured, &check.expected]
    });
    checked.chain(verification.unchecked.iter().map(|it| ["unchecked", it.name, it.reason, ""]))
}

fn print_table(verification: &Verification) -> Result<()> {
    let Verification { device, checks, .. } = verification;
    let mut out = stdout();
    let label = if device.simulated { " · SIMULATED" } else { "" };
    writeln!(out, "{} (PCI id {}) · TestOa{label}", device.title, device.pci_id)?;
    let mut table = Table::new(["", "Check", "Measured", "Expected"].map(|it| (it, Align::Left)));
    rows(verification).for_each(|row| table.row(row));
    table.write(&mut out)?;
    match checks.iter().filter(|check| !check.passed).count() {
        0 => writeln!(out, "\nPassed: all {} checks hold.", checks.len())?,
        failed => writeln!(
            out,
            "\nFailed: {failed} of {} checks. Do not trust oascope's numbers for this GPU, and please tell us.",
            checks.len()
        )?,
    }
    Ok(out.flush()?)
}

fn save(verification: &Verification, path: &Path, overwrite: bool) -> Result<()> {
    oascope_record::refuse_dash(path)?;
    let file = match if overwrite { File::create(path) } else { File::create_new(path) } {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let exists = Problem::failed(format!("{} exists already", path.display()));
            return Err(exists.advise("Choose another name.").cure(Cure::Overwrite).into());
        }
        file => file,
    };
    let text = serde_json::to_string_pretty(verification)?;
    file.and_then(|mut file| writeln!(file, "{text}"))
        .with_context(|| format!("cannot write {}", path.display()))
}
