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
        host: kernel_fact("hostname"),
        anchor: SystemTime::UNIX_EPOCH.elapsed().ok().map(|unix| ClockAnchor {
            cpu_ns: plan.cpu_clock.now_ns(),
            boot_ns: CpuClock::Boottime.now_ns(),
            unix_ns: unix.as_nanos() as u64,
        }),
        ..Provenance::default()
    };
    match subject.simulation {
        Some((workload, seed)) => provenance.simulated = Some(format!("{workload}, seed {seed}")),
        None => {
            provenance.context_ids_recycled = subject.context_ids_recycled;
            provenance.pci_address = Some(setup.device.clone());
            provenance.kernel = kernel_fact("osrelease");
        }
    }
    let mut header = Header::new(subject.device.clone(), subject.sets.clone(), provenance);
    if subject.sets[0].format.is_media() {
        header.engine_class = VIDEO_ENGINE_CLASS;
    }
    header
}

fn kernel_fact(name: &str) -> Option<String> {
    Some(std::fs::read_to_string(format!("/proc/sys/kernel/{name}")).ok()?.trim().to_owned())
}
