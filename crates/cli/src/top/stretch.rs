//! What one interval of `top` comes to.

use std::collections::BTreeMap;

use anyhow::Result;
use oascope_analysis::{Analyzer, Finding, Settings};
use oascope_capture::{Capture, CounterInfo, Process, Row, Selection, Window};
use oascope_metrics::Catalog;
use serde::Serialize;

pub struct Stretch {
    selection: Selection,
    pub row: Row,
    /// The busiest first.
    pub processes: Vec<ProcessUse>,
    /// The strongest first.
    pub findings: Vec<Finding>,
    /// Why each sensor that has no value lacks one.
    pub unknown: BTreeMap<String, String>,
    pub peak_memory_gbps: Option<f64>,
    pub top_frequency_hz: Option<f64>,
    pub had_gap: bool,
    pub unix_ns: Option<u64>,
}

#[derive(Clone, Serialize)]
pub struct ProcessUse {
    pub pid: u32,
    pub name: String,
    /// By class of engines.
    pub busy_percent: BTreeMap<String, f64>,
}

impl Stretch {
    pub fn of(capture: &Capture, catalog: &Catalog) -> Result<Option<Stretch>> {
        let (selection, all) = (capture.select_all(), Window::default());
        let Some(row) = capture.total(&selection, &all, false)? else { return Ok(None) };
        let analysis = Analyzer::new(capture, &Settings::default())?.analyze(&all, catalog)?;
        let peak = analysis.parameters.iter().find(|it| it.name == "peak_memory_gbps");
        let sensors = capture.counters().iter().filter(|it| it.group.starts_with("Sensors"));
        let unknown = sensors.filter_map(|it| Some((it.symbol.clone(), it.unavailable.clone()?)));
        let device = capture.info().device.as_ref();
        Ok(Some(Stretch {
            processes: processes(selection.counters(), &row),
            peak_memory_gbps: peak.and_then(|parameter| parameter.value),
            findings: analysis.findings,
            unknown: unknown.collect(),
            top_frequency_hz: device.and_then(|it| it.max_frequency_hz).map(|hz| hz as f64),
            had_gap: !capture.gaps(&all).is_empty(),
            unix_ns: capture.unix_ns(row.end_ns),
            selection,
            row,
        }))
    }

    /// All but the clients, each with its position in the row.
    pub fn counters(&self) -> impl Iterator<Item = (usize, &CounterInfo)> {
        self.selection.counters().iter().enumerate().filter(|(_, it)| it.process.is_none())
    }

    /// A count as its rate.
    pub fn level(&self, symbol: &str) -> Option<f64> {
        let (at, counter) = self.counters().find(|(_, it)| it.symbol == symbol)?;
        let level = self.row.per_second(at).or(self.row.values[at].as_f64())?;
        Some(level * counter.unit.base().0)
    }
}

fn processes(counters: &[CounterInfo], row: &Row) -> Vec<ProcessUse> {
    let mut engines: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for (counter, value) in counters.iter().zip(&row.values) {
        if let (Some(Process { pid, name }), Some(engine), Some(percent)) =
            (counter.process.clone(), counter.engine.clone(), value.as_f64())
        {
            engines.entry((pid, name)).or_default().insert(engine, percent);
        }
    }
    let each = engines.into_iter();
    let mut processes: Vec<_> =
        each.map(|((pid, name), busy_percent)| ProcessUse { pid, name, busy_percent }).collect();
    let total = |process: &ProcessUse| process.busy_percent.values().sum::<f64>();
    processes.sort_by(|a, b| total(b).total_cmp(&total(a)));
    processes
}
