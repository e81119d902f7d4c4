//! The options with which a command opens a capture and picks from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use oascope_api::Overrides;
use oascope_capture::{
    Capture, Grouping, IndexedExtremes, OpenOptions, Origin, Row, Selection, Window, Within,
};
use oascope_metrics::{Formula, FormulaSet, parse_duration};
use oascope_workspace::{Folders, UserCounters};

use crate::args::{MetricsArgs, WrongUsage};
use crate::output::{printable, warn};

#[derive(clap::Args)]
pub struct OpenArgs {
    #[command(flatten)]
    pub metrics: MetricsArgs,
    #[command(flatten)]
    pub overrides: Overrides,
    /// Add the kernels of a Chrome trace of the same run, from unitrace, PyTorch or opencl-intercept-layer. May be repeated
    #[arg(long = "zones", value_name = "FILE", help_heading = "Opening")]
    traces: Vec<PathBuf>,
}

impl OpenArgs {
    pub fn options(&self) -> Result<OpenOptions> {
        let saved = match Folders::of_user() {
            Ok(folders) => UserCounters::new(&folders.config).read()?,
            Err(_) => FormulaSet::default(),
        };
        let mut options = self.overrides.open_options(saved);
        options.catalog = Some(Arc::new(self.metrics.catalog()?));
        options.indexed_extremes = IndexedExtremes::None;
        Ok(options)
    }

    /// Prints the capture's warnings.
    pub fn open(&self, path: &Path) -> Result<Capture> {
        self.open_indexing(path, IndexedExtremes::None)
    }

    /// For a command that goes on to ask for extremes or series.
    pub fn open_indexing(&self, path: &Path, extremes: IndexedExtremes) -> Result<Capture> {
        let mut options = self.options()?;
        options.indexed_extremes = extremes;
        let mut capture = Capture::open(path, &options)?;
        self.traces.iter().try_for_each(|trace| capture.add_trace(trace))?;
        capture.info().warnings.iter().for_each(|warning| warn(&warning.message));
        let unsettled = || capture.info().table.iter().flat_map(|table| &table.unsettled);
        if let Some(column) = unsettled().find(|column| column.rule.is_none()) {
            let name = column.symbol.replace('\'', r"'\''");
            warn(format!(
                "or give --column '{name}=sum' for a count, or --column '{name}=mean' for a level"
            ));
        }
        for (name, _) in &self.overrides.column_rules {
            if !unsettled().any(|column| column.symbol.eq_ignore_ascii_case(name)) {
                warn(format!(
                    "--column {name} has no effect: the file has no such column, or settles it itself"
                ));
            }
        }
        // A saved counter may be meant for other captures, but one defined here is meant for this one.
        for Formula { symbol, .. } in &self.overrides.definitions {
            let counter = capture.select(&[symbol])?.counters()[0].clone();
            if counter.origin == Origin::Measured {
                bail!(
                    "{} is measured in this file, so --define cannot replace it. Choose another name",
                    counter.symbol
                );
            }
        }
        Ok(capture)
    }
}

#[derive(clap::Args)]
pub struct WindowArgs {
    /// Leave out the intervals that start before this time, counted from the first report
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    from: Option<u64>,
    /// Leave out the intervals that start at this time or later
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    to: Option<u64>,
    /// Only this context: its id, `idle`, or a table's kernel name
    #[arg(long)]
    context: Option<String>,
    #[command(flatten)]
    within: WithinArgs,
}

#[derive(clap::Args)]
pub struct WithinArgs {
    /// Only the frames, passes or kernels whose name holds this, and the intervals in which nothing else ran
    #[arg(long, value_name = "NAME")]
    within: Option<String>,
}

impl WithinArgs {
    pub fn within(&self) -> Option<Within> {
        self.within.as_deref().map(|name| Within::Holding(name.into()))
    }
}

impl WindowArgs {
    pub fn window(&self, capture: &Capture) -> Result<Window> {
        let (from_ns, to_ns) = (self.from.unwrap_or(0), self.to);
        if to_ns.is_some_and(|to_ns| to_ns <= from_ns) {
            bail!(WrongUsage("--to must be later than --from".into()));
        }
        let context = self.context.as_ref().map(|text| capture.parse_context(text)).transpose()?;
        Ok(Window { from_ns, to_ns, context, within: self.within.within() })
    }
}

#[derive(clap::Args)]
pub struct CounterArgs {
    /// Only these counters, in any letter case
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    counters: Vec<String>,
}

impl CounterArgs {
    pub fn names(&self) -> Vec<String> {
        crate::args::typed_names(&self.counters)
    }
}

/// The window's one row, which must hold an interval.
pub fn total(
    capture: &Capture,
    selection: &Selection,
    window: &Window,
    extremes: bool,
) -> Result<Row> {
    let total = capture.total(selection, window, extremes)?;
    Ok(total.ok_or_else(|| capture.lack_of_rows(window, Grouping::Total))?)
}

/// The line over a table: where the values come from.
pub fn title(capture: &Capture) -> String {
    let info = capture.info();
    let set = info.set_name();
    let parts = [info.device_name.as_str(), &set, if info.simulated { "SIMULATED" } else { "" }];
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).map(printable).collect();
    parts.join(" · ")
}
