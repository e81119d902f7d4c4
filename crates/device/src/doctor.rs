//! All that a recording needs. One fault hides no other, so that the user can mend them in one go.

use std::time::{Duration, Instant};

use oascope_metrics::{Catalog, Platform, SetHeader};
use oascope_problem::{Cure, ErrorCode, Problem};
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

/// Opens no stream, so it disturbs no recording and can be repeated freely.
pub fn checklist(
    adapter: &Adapter,
    platform: Option<&'static Platform>,
    catalog: &Catalog,
) -> Vec<Check> {
    let mut checks = Checks(Vec::new());
    checks.preconditions(adapter, platform, catalog);
    checks.0
}

/// The [`checklist`] and, if it passes, a trial of some milliseconds.
pub fn examine(
    adapter: &Adapter,
    platform: Option<&'static Platform>,
    catalog: &Catalog,
) -> Vec<Check> {
    let mut checks = Checks(Vec::new());
    if let Some((gpu, set)) = checks.preconditions(adapter, platform, catalog) {
        let trial = sample_briefly(&gpu, catalog, &set.symbol);
        checks.require("stream", trial, |()| format!("reports of {} arrive", set.symbol));
    }
    checks.0
}

struct Checks(Vec<Check>);

impl Checks {
    /// If all hold, the GPU and a set to try on it.
    fn preconditions(
        &mut self,
        adapter: &Adapter,
        platform: Option<&'static Platform>,
        catalog: &Catalog,
    ) -> Option<(Gpu, SetHeader)> {
        let driver = self.require("driver", adapter.driver(), |name| format!("bound to {name}"));
        let chip = platform.map_or_else(|| Platform::by_pci_id(adapter.pci_id.into()), Ok);
        let platform = self.require("chip", chip.map_err(Problem::from), |platform| {
            format!("{} (PCI id {:#06x})", platform.title, adapter.pci_id)
        });

        let opened = driver.and(platform).map(|platform| Gpu::open(adapter, Some(platform)));
        let has_no_counters = matches!(&opened, Some(Err(it)) if it.code == ErrorCode::NoCounters);
        let gpu = opened.and_then(|opened| {
            let node = adapter.render_node.clone().unwrap_or_default();
            self.require("device", opened, |_| format!("{} opens", node.display()))
        });
        gpu.iter().for_each(|gpu| self.warn_about(gpu));
        if has_no_counters {
            return None;
        }

        let permission = match &gpu {
            Some(gpu) => Some(gpu.check_permission()),
            None => driver.and_then(Gpu::foreseen_refusal).map(Err),
        };
        let permitted = permission
            .and_then(|it| self.require("permission", it, |()| "may sample the whole GPU".into()));
        let platform = platform?;
        let mut sets = self.require("metric sets", sets_of(platform, catalog), |sets| {
            format!("{} for {}", sets.len(), platform.name)
        })?;
        permitted.and(gpu).map(|gpu| (gpu, sets.swap_remove(0)))
    }

    fn warn_about(&mut self, gpu: &Gpu) {
        if let Some((caveat, cure)) = gpu.caveat_with_cure() {
            self.warn("kernel", Problem::failed(caveat).advise(cure));
        }
        if let Some(problem) = gpu.why_no_clients() {
            self.warn("clients", problem);
        }
        let leftovers: Vec<String> =
            gpu.leftover_configs().into_iter().map(|(uuid, _)| uuid).collect();
        if !leftovers.is_empty() {
            let uuids = leftovers.join(", ");
            self.warn(
                "configurations",
                Problem::failed(format!(
                    "left in the kernel by a recorder that was killed: {uuids}"
                ))
                .advise("They do no harm, and the next recording reuses them.")
                .cure(Cure::RemoveLeftovers),
            );
        }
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

/// Never empty.
fn sets_of(platform: &Platform, catalog: &Catalog) -> Result<Vec<SetHeader>, Problem> {
    let sets = catalog.sets(platform)?;
    if sets.is_empty() { Err(no_sets(platform.name)) } else { Ok(sets) }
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
