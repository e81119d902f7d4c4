//! `oascope report`

mod frames;
mod place;
mod rows;
mod total;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use oascope_capture::{Grouping, IndexedExtremes, Query, ZoneGrouping};
use oascope_export::{RowFormat, RowOptions, write_rows};
use oascope_metrics::parse_duration;

use crate::args::{Format, FormatArgs};
use crate::open::{CounterArgs, OpenArgs, WindowArgs};
use crate::output::note;

/// Print a capture's counters: in total, over time, or by context, frame, pass or kernel
#[derive(clap::Args)]
pub struct Args {
    /// A capture, an IGT recording, or a table from another profiler
    file: PathBuf,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    window: WindowArgs,
    #[command(flatten)]
    counters: CounterArgs,
    /// Add every derived counter that the capture can feed
    #[arg(long, conflicts_with = "counters")]
    derived: bool,
    /// Add the lowest and highest value among each row's single intervals
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    open: OpenArgs,
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct RowArgs {
    /// What a row is [default: total]
    #[arg(long, ignore_case = true)]
    by: Option<By>,
    /// A row for each time bucket of this length that holds an interval
    #[arg(long, value_name = "DURATION", value_parser = bucket_length)]
    every: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    /// The whole capture
    Total,
    /// A run of consecutive intervals in one context
    Span,
    /// A context, over all its spans
    Context,
    /// An interval between two reports, or a table's sample or dispatch
    Report,
    /// A frame
    Frame,
    /// A frame, pass, kernel or other zone
    Zone,
    /// All zones of one name, the most time first
    Name,
    /// All zones of one process
    Process,
}

impl RowArgs {
    /// `None` where the user named no rows.
    pub fn grouping(&self) -> Option<Grouping> {
        let by = self.by.map(|by| match by {
            By::Total => Grouping::Total,
            By::Span => Grouping::Span,
            By::Context => Grouping::Context,
            By::Report => Grouping::Report,
            By::Frame => Grouping::Zones(ZoneGrouping::Frame),
            By::Zone => Grouping::Zones(ZoneGrouping::Zone),
            By::Name => Grouping::Zones(ZoneGrouping::Name),
            By::Process => Grouping::Zones(ZoneGrouping::Process),
        });
        self.every.map(Grouping::Every).or(by)
    }
}

fn bucket_length(text: &str) -> Result<u64> {
    let ns = parse_duration(text)?;
    anyhow::ensure!(ns > 0, "a bucket must last at least 1ns");
    Ok(ns)
}

pub fn run(args: Args) -> Result<ExitCode> {
    let grouping = args.rows.grouping().unwrap_or(Grouping::Total);
    // Rows of single intervals read every report anyway.
    let indexed = args.stats && grouping != Grouping::Report;
    let extremes = if indexed { IndexedExtremes::Measured } else { IndexedExtremes::None };
    let capture = args.open.open_indexing(&args.file, extremes)?;
    // A trace has nothing but zones.
    let by_name =
        (capture.info().platform == "trace").then_some(Grouping::Zones(ZoneGrouping::Name));
    let grouping = args.rows.grouping().or(by_name).unwrap_or(grouping);
    let window = args.window.window(&capture)?;
    let names = args.counters.names();
    let selection = if args.derived { capture.select_all() } else { capture.select(&names)? };
    let selection =
        if names.is_empty() { capture.fit(selection, &window, grouping) } else { selection };
    match (args.output.format, grouping) {
        (Format::Table, Grouping::Total) => {
            total::print(&capture, &selection, &window, args.stats)?
        }
        (Format::Table, _) => {
            let query = Query::new(&selection, &window, grouping).with_extremes(args.stats);
            rows::print(&capture, query, !names.is_empty())?;
            if grouping == Grouping::Zones(ZoneGrouping::Frame) {
                frames::print(&capture, &window)?;
            }
            if let Grouping::Zones(by) = grouping
                && let Some(advice) = capture.period_advice(&window, by)?
            {
                let remedy = match advice.period_ns {
                    Some(ns) => format!("Record again with --period {}us", ns / 1000),
                    None => {
                        "No period is short enough for it. Try --by process, or a zone around many"
                            .into()
                    }
                };
                note(format_args!(
                    "\"{}\" has {:.0} % of its time to itself, as it is brief. {remedy}",
                    advice.name,
                    100.0 * advice.own_share
                ));
            }
        }
        (format, _) => {
            let options =
                RowOptions { window, grouping, stats: args.stats, ..RowOptions::default() };
            let format = if format == Format::Csv { RowFormat::Csv } else { RowFormat::Json };
            write_rows(&capture, &selection, &options, format, &mut crate::output::data_out())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
