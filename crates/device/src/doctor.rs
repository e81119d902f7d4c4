//! Tries each thing that a recording needs, in the order in which a recording needs it.

use std::time::{Duration, Instant};

use oascope_metrics::{Catalog, Platform};
use oascope_problem::{Cure, Problem};
use serde::Serialize;

use crate::{Adapter, CpuClock, Event, Gpu, no_reports, no_sets};

const TRIAL_PERIOD_NS: u64 = 1_000_000;
const TRIAL_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Serialize, ts_rs::TS)]
#[ts(rename = "DoctorCheck")]
pub struct Check {
    pub name: &'static str,
    pub outcome: Outcome,
    pub detail: String,
    pub cure: Vec<Cure>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "DoctorOutcome")]
pub enum Outcome {
    Ok,
    Warning,
    Failed,
}

impl Check {
    pub fn failed(name: &'static str, Problem { cause, cure, .. }: &Problem) -> Check {
        Check { name, outcome: Outcome::Failed, detail: cause.clone(), cure: cure.clone() }
    }
}

/// The checks up to the first that fails. The last one samples the GPU for a few milliseconds.
pub fn examine(
    adapter: &Adapter,
    platform: Option<&'static Platform>,
    catalog: &Catalog,
) -> Vec<Check> {
    let mut checks = Checks(Vec::new());
    checks.run(adapter, platform, catalog);
    checks.0
}

struct Checks(Vec<Check>);

impl Checks {
    fn run(
        &mut self,
        adapter: &Adapter,
        platform: Option<&'static Platform>,
        catalog: &Catalog,
    ) -> Option<()> {
        self.require("driver", adapter.driver(), ToString::to_string)?;
        let describe =
            |gpu: &Gpu| format!("{} (PCI id {:#06x})", gpu.platform().title, adapter.pci_id);
        let gpu = self.require("device", Gpu::open(adapter, platform), describe)?;
        if let Some((caveat, cure)) = gpu.caveat_with_cure() {
            self.warn("kernel", Problem::failed(caveat).advise(cure));
        }
        if let Some(problem) = gpu.why_no_clients() {
            self.warn("clients", problem);
        }
        let leftovers: Vec<String> =
            gpu.leftover_configs().into_iter().map(|(uuid, _)| uuid).collect();
        if !leftovers.is_empty() {
            self.warn(
                "configurations",
                Problem::failed(format!(
                    "left in the kernel by a recorder that was killed: {}",
                    leftovers.join(", ")
                ))
                .advise("They do no harm, and the next recording reuses them.")
                .cure(Cure::RemoveLeftovers),
            );
        }
        self.require("permission", gpu.check_permission(), |()| "may sample the whole GPU".into())?;
        let platform = gpu.platform();
        let sets =
            catalog.sets(platform).map_err(Problem::from).and_then(|sets| match sets.is_empty() {
                true => Err(no_sets(platform.name)),
                false => Ok(sets),
            });
        let sets = self
            .require("metric sets", sets, |sets| format!("{} for {}", sets.len(), platform.name))?;
        let trial = sample_briefly(&gpu, catalog, &sets[0].symbol);
        self.require("stream", trial, |()| format!("reports of {} arrive", sets[0].symbol))
    }

    fn require<T>(
        &mut self,
        name: &'static str,
        result: Result<T, Problem>,
        describe: impl FnOnce(&T) -> String,
    ) -> Option<T> {
        self.0.push(match &result {
            Ok(value) => {
                Check { name, outcome: Outcome::Ok, detail: describe(value), cure: Vec::new() }
            }
            Err(problem) => Check::failed(name, problem),
        });
        result.ok()
    }

    fn warn(&mut self, name: &'static str, problem: Problem) {
        self.0.push(Check { outcome: Outcome::Warning, ..Check::failed(name, &problem) });
    }
}

fn sample_briefly(gpu: &Gpu, catalog: &Catalog, symbol: &str) -> Result<(), Problem> {
    let set = catalog.load(gpu.platform(), symbol)?;
    let exponent = gpu.device_for(&set)?.exponent_for(TRIAL_PERIOD_NS);
    let mut stream = gpu.open_stream(&[set], exponent, CpuClock::default())?;
    stream.correlate()?;
    let (started, mut arrived) = (Instant::now(), false);
    while !arrived && started.elapsed() < TRIAL_PATIENCE {
        stream.drain(&mut |event| arrived |= matches!(event, Event::Reports(_)))?;
    }
    arrived.then_some(()).ok_or_else(no_reports)
}
