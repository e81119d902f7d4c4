//! `oascope diagnose`

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use oascope_analysis::sets_to_diagnose;
use oascope_capture::{Capture, OpenOptions};
use oascope_record::private_folder;

use crate::analyze::{RuleArgs, print_findings};
use crate::args::{Format, FormatArgs};
use crate::record::session::Session;
use crate::record::{SourceArgs, duration};

/// With no command to wait for.
const USUAL_DURATION: Duration = Duration::from_secs(3);

/// Record the metric sets that the rules need, in turn, and print the ranked findings
#[derive(clap::Args)]
pub struct Args {
    /// Stop after this long [default: when the command ends, or 3s with none]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    duration: Option<Duration>,
    /// The length of each set's turn [default: 100ms]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    rotate_every: Option<Duration>,
    /// Keep the capture, to look closer later
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace FILE if it exists
    #[arg(short, long, requires = "output")]
    force: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    source: SourceArgs,
    /// Produce the duration as fast as possible
    #[arg(long, help_heading = "Simulator")]
    unpaced: bool,
    /// A command to run and diagnose
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let settings = args.rules.settings()?;
    let mut session = Session::new(args.source.metrics.catalog()?)?;
    let mut plan = args.source.plan();
    plan.duration = args.duration.or(args.command.is_empty().then_some(USUAL_DURATION));
    plan.rotate_every = args.rotate_every;
    plan.overwrite = args.force;
    plan.overwrite_late = true;
    plan.unpaced = args.unpaced;
    plan.command = args.command;
    plan.command_output_to_stderr = args.format.format != Format::Table;
    let sets = sets_to_diagnose(&session.catalog, &plan.target(&session.catalog)?)?;
    plan.sets = sets.iter().map(|set| set.symbol.clone()).collect();

    session.temporary = args.output.is_none();
    let mut options = OpenOptions::default();
    let (path, _scratch) = match args.output {
        Some(path) => (path, None),
        None => {
            let scratch = plan
                .with_command_rights(|| private_folder(&std::env::temp_dir()))?
                .context("cannot make a temporary folder; set TMPDIR, or name a file with -o")?;
            options.cache_folder = Some(scratch.path().to_owned());
            (scratch.path().join("diagnosis.oascope"), Some(scratch))
        }
    };
    let succeeded = session.record(&plan, &path)?;

    let catalog = Arc::new(session.catalog);
    options.catalog = Some(catalog.clone());
    let capture = plan.with_command_rights(|| Capture::open(&path, &options))??;
    print_findings(&capture, &settings, &catalog, args.format.format)?;
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
