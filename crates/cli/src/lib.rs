//! The `oascope` program. Each command is a module with `Args` and `run`.

mod analyze;
mod args;
mod catalogue;
mod check;
mod compare;
mod cure;
mod devices;
mod diagnose;
mod doctor;
mod explain;
mod export;
mod igt;
mod info;
mod install;
mod manual;
mod open;
mod output;
mod record;
mod registers;
mod report;
mod serve;
mod signals;
mod table;
mod top;
mod verify;

use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use oascope_capture::CaptureError;
use oascope_export::ExportError;

const FIRST_STEPS: &str = "\
First steps:
  oascope doctor                            see whether this machine can record
  oascope verify                            check its counters against known values
  oascope record -o run.oascope -- ./game   record around a command
  oascope report run.oascope                print its counters
  oascope serve run.oascope                 explore it in a browser
With no Intel GPU, record with --device sim:ptl --duration 2s.";

/// GPU counter profiler for Intel GPUs on Linux
#[derive(Parser)]
#[command(name = "oascope", version, after_help = FIRST_STEPS, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// In the order of the help: record, look, share, then the catalogue.
#[derive(Subcommand)]
enum Command {
    Record(record::Args),
    Top(top::Args),
    Devices(devices::Args),
    Doctor(doctor::Args),
    Verify(verify::Args),
    Report(report::Args),
    Info(info::Args),
    Analyze(analyze::Args),
    Diagnose(diagnose::Args),
    Explain(explain::Args),
    Compare(compare::Args),
    Serve(serve::Args),
    Export(export::Args),
    Sets(catalogue::SetsArgs),
    Counters(catalogue::CountersArgs),
    Registers(registers::Args),
    #[command(subcommand)]
    Metrics(MetricsCommand),
    Completions(manual::CompletionsArgs),
    #[command(hide = true)]
    ManPages(manual::ManPagesArgs),
    Igt(igt::Args),
}

/// Install more metric sets than are built in, or check a file of your own
#[derive(Subcommand)]
enum MetricsCommand {
    Install(install::Args),
    Check(check::Args),
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Record(args) => record::run(args),
        Command::Top(args) => top::run(args),
        Command::Devices(args) => devices::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Igt(args) => igt::run(args),
        Command::Report(args) => report::run(args),
        Command::Info(args) => info::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Diagnose(args) => diagnose::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Export(args) => export::run(args),
        Command::Sets(args) => catalogue::sets(args),
        Command::Counters(args) => catalogue::counters(args),
        Command::Registers(args) => registers::run(args),
        Command::Metrics(MetricsCommand::Install(args)) => install::run(args),
        Command::Metrics(MetricsCommand::Check(args)) => check::run(args),
        Command::Completions(args) => manual::completions(args, Cli::command()),
        Command::ManPages(args) => manual::man_pages(args, Cli::command()),
    }
}

pub fn main() -> ExitCode {
    match run(Cli::parse_from(igt::command_line()).command) {
        Ok(status) => status,
        // `oascope report … | head` is no failure.
        Err(error) if output_fault(&error) == Some(ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) if output_fault(&error) == Some(ErrorKind::StorageFull) => {
            output::error(format_args!("the output is incomplete: {error:#}. Free some space"));
            ExitCode::FAILURE
        }
        Err(error) => {
            output::error(cure::describe(&oascope_api::problem_of(error.as_ref())));
            ExitCode::from(if is_wrong_usage(&error) { 2 } else { 1 })
        }
    }
}

fn is_wrong_usage(error: &anyhow::Error) -> bool {
    error.is::<args::WrongUsage>()
        || matches!(error.downcast_ref(), Some(oascope_record::Error::Plan(_)))
}

fn output_fault(error: &anyhow::Error) -> Option<ErrorKind> {
    let io = match (error.downcast_ref(), error.downcast_ref()) {
        (Some(CaptureError::Output(io)), _) | (_, Some(ExportError::Output(io))) => Some(io),
        _ => error.downcast_ref::<std::io::Error>(),
    };
    io.map(std::io::Error::kind)
}
