//! `oascope igt`, and oascope under the names of IGT's programs.

#[cfg(unix)]
mod control;
#[cfg(unix)]
mod fifo;
mod reader;
#[cfg(unix)]
mod recorder;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use oascope_device::Driver;

/// Take the command lines of IGT's i915-perf-* and xe-perf-* programs
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    program: Program,
}

#[derive(clap::Subcommand)]
enum Program {
    #[cfg(unix)]
    Recorder(recorder::Args),
    #[cfg(unix)]
    Control(control::Args),
    Reader(reader::Args),
}

pub fn run(args: Args) -> Result<ExitCode> {
    #[cfg(unix)]
    let driver = alias().map(|(driver, _)| driver);
    match args.program {
        #[cfg(unix)]
        Program::Recorder(args) => recorder::run(args, driver),
        #[cfg(unix)]
        Program::Control(args) => control::run(args, driver),
        Program::Reader(args) => reader::run(args),
    }
}

/// The command line, in which `xe-perf-recorder` has become `oascope igt recorder`.
pub fn command_line() -> Vec<OsString> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if let Some((_, program)) = alias() {
        words.splice(..1, ["oascope", "igt", &program].map(OsString::from));
    }
    words
}

/// The two parts of the name that we were started under, if it is one of IGT's.
fn alias() -> Option<(Driver, String)> {
    let path = std::env::args_os().next()?;
    let (prefix, program) = Path::new(&path).file_name()?.to_str()?.split_once("-perf-")?;
    let driver =
        [Driver::I915, Driver::Xe].into_iter().find(|driver| driver.to_string() == prefix)?;
    Some((driver, program.to_owned()))
}
