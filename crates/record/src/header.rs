//! What a capture says about how it was made.

use std::time::SystemTime;

use oascope_capture::{ClockAnchor, Header, Provenance};
use oascope_device::CpuClock;

use crate::Plan;
use crate::source::Subject;

const VIDEO_ENGINE_CLASS: u32 = 2;

pub(crate) fn describe(plan: &Plan, subject: &Subject) -> Header {
    let setup = &subject.setup;
    let mut provenance = Provenance {
        driver: Some(subject.driver.to_string()),
        device_name: Some(setup.name.clone()),
        period_ns: Some(setup.period_ns),
        cpu_clock: Some(plan.cpu_clock.name().to_owned()),
        cs_timestamp_hz: Some(subject.correlation_hz),
        command: plan.command.iter().map(|word| word.display().to_string()).collect(),
        side_name: plan.side_name.clone(),
        host: kernel_fact("hostname"),
        anchor: anchor(plan.cpu_clock),
        ..Provenance::default()
    };
    match subject.simulation {
        Some((workload, seed)) => {
            provenance.simulated = Some(format!("{workload}, seed {seed}{}", plan.variation))
        }
        None => {
            provenance.context_ids_recycled = subject.context_ids_recycled;
            provenance.pci_address = Some(setup.device.clone());
            provenance.kernel = kernel_fact("osrelease");
        }
    }
    let mut header = Header::new(subject.device.clone(), subject.sets.clone(), provenance);
    if header.format.is_media() {
        header.engine_class = VIDEO_ENGINE_CLASS;
    }
    header
}

/// The present moment on each clock.
pub(crate) fn anchor(cpu_clock: CpuClock) -> Option<ClockAnchor> {
    let read = || {
        let [cpu_ns, boot_ns, monotonic_ns, raw_ns] =
            [cpu_clock, CpuClock::Boottime, CpuClock::Monotonic, CpuClock::MonotonicRaw]
                .map(CpuClock::now_ns);
        let unix_ns = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_nanos() as u64;
        let anchor = ClockAnchor {
            cpu_ns,
            boot_ns,
            unix_ns,
            monotonic_ns: Some(monotonic_ns),
            monotonic_raw_ns: Some(raw_ns),
        };
        Some((cpu_clock.now_ns() - cpu_ns, anchor))
    };
    // The thread can be preempted between two clocks, so the quickest reading counts.
    [read(), read(), read()]
        .into_iter()
        .flatten()
        .min_by_key(|reading| reading.0)
        .map(|reading| reading.1)
}

fn kernel_fact(name: &str) -> Option<String> {
    Some(std::fs::read_to_string(format!("/proc/sys/kernel/{name}")).ok()?.trim().to_owned())
}
