//! The command line of `i915-perf-control` and `xe-perf-control`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use oascope_device::Driver;

use super::fifo;

/// Tell a running recorder to save its ring, or to quit
#[derive(clap::Args)]
pub struct Args {
    /// Write the recorder's ring to this file
    #[arg(short, long, value_name = "PATH")]
    dump: Option<PathBuf>,
    /// Stop the recorder
    #[arg(short, long)]
    quit: bool,
    /// The recorder's FIFO [default: /tmp/.i915-perf-record or /tmp/.xe-perf-record]
    #[arg(short = 'f', long, value_name = "PATH")]
    command_fifo: Option<PathBuf>,
}

/// `driver` is the one in the program's name, if it has one.
pub fn run(args: Args, driver: Option<Driver>) -> Result<ExitCode> {
    let drivers = driver.map_or(vec![Driver::I915, Driver::Xe], |driver| vec![driver]);
    let paths = args
        .command_fifo
        .map_or_else(|| drivers.into_iter().map(fifo::usual_path).collect(), |path| vec![path]);
    let recorder = paths.iter().find_map(|path| fifo::connect(path)).with_context(|| {
        format!(
            "no recorder of this user is listening at {}; start one, or name its FIFO with -f",
            paths[0].display()
        )
    })?;
    if let Some(path) = &args.dump {
        fifo::send_dump(&recorder, path)?;
    }
    if args.quit {
        fifo::send_quit(&recorder)?;
    }
    Ok(ExitCode::SUCCESS)
}
