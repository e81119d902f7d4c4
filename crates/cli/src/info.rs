//! `oascope info`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use jiff::Timestamp;
use oascope_capture::{CounterInfo, Origin};
use serde_json::json;

use crate::args::{Format, FormatArgs};
use crate::open::OpenArgs;
use crate::output::{print_csv, print_json};
use crate::table::{Align, Table};

/// Tell how a capture was recorded, or which counters it can give
#[derive(clap::Args)]
pub struct Args {
    /// A capture, an IGT recording, or a table from another profiler
    file: PathBuf,
    /// List its measured and derived counters, and why the others are not available
    #[arg(long)]
    counters: bool,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    open: OpenArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let capture = args.open.open(&args.file)?;
    if args.counters {
        print_counters(capture.counters(), args.output.format)?;
        return Ok(ExitCode::SUCCESS);
    }
    let info = capture.info();
    let mut facts = info.facts();
    let start = capture.unix_ns(0).and_then(|ns| Timestamp::from_nanosecond(ns.into()).ok());
    facts.extend(start.map(|time| ("Started".into(), format!("{time:.0}"))));
    let rows = facts.iter().map(|(label, value)| [label, value]);
    match args.output.format {
        Format::Json => print_json(&json!({
            "platform": info.platform,
            "set": info.set_name(),
            "simulated": info.simulated,
            "duration_ns": info.duration_ns,
            "period_ns": info.period_ns,
            "intervals": info.intervals,
            "warnings": info.warnings,
            "facts": facts.iter().cloned().collect::<serde_json::Value>(),
        }))?,
        Format::Csv => print_csv(&["fact", "value"], rows)?,
        Format::Table => {
            let mut table = Table::new([("", Align::Left); 2]);
            rows.for_each(|row| table.row(row));
            table.print()?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn print_counters(counters: &[CounterInfo], format: Format) -> std::io::Result<()> {
    const KEYS: [&str; 5] = ["symbol", "units", "origin", "name", "unavailable"];
    fn cells(counter: &CounterInfo) -> [Option<&str>; 5] {
        let origin = match counter.origin {
            Origin::Measured => "measured",
            Origin::Sampled => "sampled",
            Origin::User => "user",
            Origin::Derived => "derived",
        };
        let (symbol, unit) = (counter.symbol.as_str(), counter.unit.as_str());
        [
            Some(symbol),
            Some(unit),
            Some(origin),
            Some(&counter.name),
            counter.unavailable.as_deref(),
        ]
    }
    let rows = counters.iter().map(cells);
    match format {
        Format::Json => {
            let object = |row| KEYS.into_iter().zip(row).collect::<serde_json::Value>();
            print_json(&rows.map(object).collect::<Vec<_>>())
        }
        Format::Csv => print_csv(&KEYS, rows.map(|row| row.map(Option::unwrap_or_default))),
        Format::Table => {
            let mut table = Table::new([("", Align::Left); 4]);
            for (title, available) in [("Available", true), ("Not available", false)] {
                table.group(title);
                for [symbol, unit, origin, name, reason] in
                    rows.clone().filter(|row| row[4].is_none() == available)
                {
                    table.row(
                        [symbol, unit, origin, reason.or(name)].map(Option::unwrap_or_default),
                    );
                }
            }
            table.print()
        }
    }
}
