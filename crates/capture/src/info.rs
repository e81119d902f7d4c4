//! What is known about a capture as a whole.

use std::path::PathBuf;
use std::sync::Arc;

use oascope_metrics::{Context, Device, GpuModel, MetricSet, ReportFormat, format_duration};
use oascope_tables::Rule;
use serde::Serialize;
use ts_rs::TS;

use crate::disclosure::Disclosure;
use crate::format::{Ending, Provenance};
use crate::zones::Process;

/// The device name of a table that gives none.
pub const UNKNOWN_GPU: &str = "Unknown GPU";

#[derive(Clone, Debug, Default)]
pub struct Info {
    pub path: PathBuf,
    /// A platform's name, or `table`.
    pub platform: String,
    pub device_name: String,
    /// A table has no device, sets or report format.
    pub device: Option<Device>,
    pub sets: Vec<Arc<MetricSet>>,
    pub format: Option<ReportFormat>,
    /// `i915` or `xe`: whose numbering the records have.
    pub record_flavour: Option<&'static str>,
    pub simulated: bool,
    /// It was recorded with no OA stream, so like a table it has no device, sets or report format.
    pub sensors_only: bool,
    /// From the first report to the last, gaps included.
    pub duration_ns: u64,
    /// Without repeats. In a table, rows.
    pub reports: u64,
    pub intervals: u64,
    pub period_ns: Option<u64>,
    pub warnings: Vec<Warning>,
    /// In order of appearance. A recording lists its first 4,096.
    pub contexts: Vec<Context>,
    /// The driver hands out context ids anew at each turn, so they name no program. `contexts` then has none.
    pub context_ids_recycled: bool,
    pub provenance: Option<Provenance>,
    pub ending: Option<Ending>,
    pub table: Option<TableInfo>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Warning {
    /// A stable word for scripts, such as `gap` or `truncated`.
    pub kind: String,
    pub message: String,
}

impl Warning {
    pub fn new(kind: &str, message: impl Into<String>) -> Warning {
        Warning { kind: kind.to_owned(), message: message.into() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableInfo {
    pub dialect: String,
    /// The rows stand where the file's timestamps put them. If not, they are laid end to end.
    pub timed: bool,
    /// The rows' lengths are measured. If not, times only number the rows, and there are no rates.
    pub durations_known: bool,
    pub unsettled: Vec<UnsettledColumn>,
    /// Whether its tool measures AMD's GPUs or Intel's. `None` for a plain table, which may be of either.
    pub is_amd: Option<bool>,
    /// What the user says that it was measured on.
    pub named_gpu: Option<GpuModel>,
    /// Every row belongs to a kernel.
    pub is_of_kernels: bool,
}

/// A column of which the file does not say whether it is a count or a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct UnsettledColumn {
    pub symbol: String,
    /// What the user has chosen.
    #[ts(type = "\"sum\" | \"time_weighted_mean\" | null")]
    pub rule: Option<Rule>,
}

impl Info {
    /// False for a table that does not say how long its rows took.
    pub fn has_durations(&self) -> bool {
        self.table.as_ref().is_none_or(|table| table.durations_known)
    }

    /// Whether a process is the recorded command, going by its name, or is simulated.
    pub fn is_profiled(&self, process: &Process) -> bool {
        /// The kernel keeps no more of a name.
        const NAME_BYTES: usize = 15;
        let program = self.provenance.as_ref().and_then(Provenance::program);
        self.simulated
            || program.is_some_and(|name| {
                process.name == name || name.get(..NAME_BYTES) == Some(&process.name)
            })
    }

    /// The sets' symbols, joined by commas, or a table's dialect.
    pub fn set_name(&self) -> String {
        match &self.table {
            Some(table) => table.dialect.clone(),
            None if self.sensors_only => "Sensors".to_owned(),
            None => self.sets.iter().map(|set| set.symbol.as_str()).collect::<Vec<_>>().join(","),
        }
    }

    /// How it was recorded, as labels and values for people.
    pub fn facts(&self) -> Vec<(String, String)> {
        self.disclosed_facts(Disclosure::Everything)
    }

    pub fn disclosed_facts(&self, disclosure: Disclosure) -> Vec<(String, String)> {
        let made = self.provenance.clone().unwrap_or_default().disclosed(disclosure);
        let (device, ending) = (self.device.as_ref(), self.ending.as_ref());
        let is_table = self.table.is_some();
        let parts = if self.sensors_only { "Readings" } else { "Reports" };
        let has_times = self.has_durations();
        [
            ("Simulated", made.simulated),
            ("Device", Some(self.device_name.clone())),
            ("Platform", device.map(|device| device.platform.name.to_owned())),
            ("PCI id", device.map(|device| format!("{:#06x}", device.pci_id))),
            ("PCI address", made.pci_address),
            ("Driver", made.driver),
            (if is_table { "Table" } else { "Metric set" }, Some(self.set_name())),
            ("Report format", self.format.map(|format| format.name().to_owned())),
            ("Period", self.period_ns.map(format_duration)),
            ("Duration", has_times.then(|| format_duration(self.duration_ns))),
            (if is_table { "Rows" } else { parts }, Some(self.reports.to_string())),
            ("Command", (!made.command.is_empty()).then(|| made.command.join(" "))),
            ("Side", made.side_name),
            ("Score", ending.and_then(|end| end.score).map(|score| score.value.to_string())),
            ("Exit status", ending.and_then(|end| end.exit_status).map(|code| code.to_string())),
            ("Ended", ending.map(|end| end.reason.clone()).filter(|reason| !reason.is_empty())),
            ("Host", made.host),
            ("Kernel", made.kernel),
            ("CPU clock", made.cpu_clock),
        ]
        .into_iter()
        .filter_map(|(label, value)| Some((label.to_owned(), value?)))
        .collect()
    }
}
