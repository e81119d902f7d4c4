//! Energy, and from it power, which no file gives. A card has hwmon; an integrated GPU has only the CPU's RAPL.

use std::path::{Path, PathBuf};

use super::hwmon::{channel, read_text};
use super::reading::{Readings, Scope, Sensor, UNREADABLE};
use crate::adapter::{entries, read_number};

const POWERCAP: &str = "/sys/class/powercap";
/// Over less time, the steps in which the counters move would be most of the value.
const MIN_ELAPSED_NS: u64 = 20_000_000;
/// The driver widens a 32-bit register only when it is read. At 400 W that wraps in 11 minutes.
const MAX_ELAPSED_NS: u64 = 600_000_000_000;
/// More than any Intel GPU draws, and less than one does at rest when xe has not set its scale.
const MAX_WATTS: f64 = 2000.0;

const NO_COUNTER: &str = "the driver offers no energy counter for this GPU. A newer kernel may";
const NO_RAPL: &str = "an integrated GPU's energy comes from the CPU's RAPL zone `uncore`, which this machine lacks. Try `sudo modprobe intel_rapl_msr`";
const RAPL_CLOSED: &str = "an integrated GPU's energy comes from the CPU's RAPL counters, which only root may read. Run oascope with sudo";
const STANDS_STILL: &str = "the card's energy counters stay at 0. Try a newer kernel or firmware";
const ABSURD: &str = "the energy counter runs faster than any GPU can draw, as when xe could not read its scale. Try newer firmware for the card";
const NO_LIMIT: &str =
    "the driver shows neither a sustained nor a burst power limit. A newer kernel may";

pub struct Energy {
    hwmon: Option<PathBuf>,
    /// A card's is chosen when the card is first awake.
    gpu: Option<Result<(Scope, Meter), &'static str>>,
    limit_watts: Option<Result<f64, &'static str>>,
    cpu_package: Option<Meter>,
}

struct Meter {
    path: PathBuf,
    /// The highest value before it starts again from 0.
    range_uj: Option<u64>,
    last_uj: Option<u64>,
}

impl Energy {
    pub fn new(hwmon: Option<PathBuf>, has_rapl: bool) -> Energy {
        let zone = |name| has_rapl.then(|| rapl_zone(name));
        let gpu = match zone("uncore") {
            _ if hwmon.is_some() => None,
            Some(meter) => Some(meter.map(|meter| (Scope::Chip, meter))),
            None => Some(Err(NO_COUNTER)),
        };
        Energy {
            hwmon,
            gpu,
            limit_watts: None,
            cpu_package: zone("package-0").and_then(Result::ok),
        }
    }

    pub fn read(&mut self, elapsed_ns: u64, is_suspended: bool, readings: &mut Readings) {
        let watts = |joules: f64| joules * 1e9 / elapsed_ns as f64;
        if let Some(joules) = self.cpu_package.as_mut().and_then(|it| it.joules(elapsed_ns)) {
            readings.add(Sensor::CpuPackagePower, joules.map(watts));
        }
        if is_suspended && self.hwmon.is_some() {
            self.gpu = None;
            return;
        }
        if let Some(hwmon) = self.hwmon.as_ref().filter(|_| self.gpu.is_none()) {
            let found = card_channel(hwmon);
            // Each limit costs a round trip to the firmware.
            self.limit_watts.get_or_insert_with(|| limit_watts(hwmon, found.map_or(1, |it| it.1)));
            self.gpu = Some(found.map(|(scope, number)| {
                (scope, Meter::new(hwmon.join(format!("energy{number}_input")), None))
            }));
        }
        let (scope, joules) = match &mut self.gpu {
            Some(Ok((scope, meter))) => (*scope, meter.joules(elapsed_ns)),
            Some(Err(reason)) => (Scope::Chip, Some(Err(*reason))),
            None => return,
        };
        if let Some(joules) = joules {
            readings.add(Sensor::Power(scope), joules.map(watts));
            readings.add(Sensor::Energy(scope), joules);
        }
        self.limit_watts.inspect(|&limit| readings.add(Sensor::PowerLimit, limit));
    }
}

/// The card's counter holds the package's, so they are never added. Some kernels leave the card's at 0.
fn card_channel(hwmon: &Path) -> Result<(Scope, u8), &'static str> {
    let labels = [(Scope::Card, "card"), (Scope::Chip, "pkg"), (Scope::Chip, "")];
    let with_number = |(scope, label)| Some((scope, channel(hwmon, "energy", label)?));
    let channels: Vec<_> = labels.into_iter().filter_map(with_number).collect();
    let counts = |(_, number): &(Scope, u8)| {
        read_number(hwmon.join(format!("energy{number}_input"))).is_some_and(|uj| uj > 0)
    };
    let reason = if channels.is_empty() { NO_COUNTER } else { STANDS_STILL };
    channels.into_iter().find(counts).ok_or(reason)
}

/// The sustained limit, or else that for bursts. `crit` is twice as high, and `rated_max` can be junk.
fn limit_watts(hwmon: &Path, channel: u8) -> Result<f64, &'static str> {
    let read = |name| read_number(hwmon.join(format!("power{channel}_{name}")));
    let microwatts = ["max", "cap"].into_iter().filter_map(read).find(|&limit| limit > 0);
    microwatts.map(|microwatts| microwatts as f64 / 1e6).ok_or(NO_LIMIT)
}

/// `intel-rapl-mmio` only repeats the package.
fn rapl_zone(name: &str) -> Result<Meter, &'static str> {
    let zones = entries(POWERCAP).into_iter().filter(|entry| entry.starts_with("intel-rapl:0"));
    let mut folders = zones.map(|entry| Path::new(POWERCAP).join(entry));
    let folder = folders.find(|it| read_text(&it.join("name")).is_some_and(|text| text == name));
    let folder = folder.ok_or(NO_RAPL)?;
    let path = folder.join("energy_uj");
    read_number(&path).ok_or(RAPL_CLOSED)?;
    Ok(Meter::new(path, read_number(folder.join("max_energy_range_uj"))))
}

impl Meter {
    fn new(path: PathBuf, range_uj: Option<u64>) -> Meter {
        Meter { path, range_uj, last_uj: None }
    }

    /// Since the last call. `None` where the two readings cannot tell.
    fn joules(&mut self, elapsed_ns: u64) -> Option<Result<f64, &'static str>> {
        // A read that fails in the driver gives 0.
        let now_uj = read_number(&self.path).filter(|&uj| uj > 0);
        let before_uj = std::mem::replace(&mut self.last_uj, now_uj);
        let Some(now_uj) = now_uj else { return Some(Err(UNREADABLE)) };
        let before_uj =
            before_uj.filter(|_| (MIN_ELAPSED_NS..MAX_ELAPSED_NS).contains(&elapsed_ns))?;
        let after_a_wrap = || self.range_uj?.checked_sub(before_uj)?.checked_add(now_uj);
        let joules = now_uj.checked_sub(before_uj).or_else(after_a_wrap)? as f64 / 1e6;
        Some(if joules * 1e9 / elapsed_ns as f64 > MAX_WATTS { Err(ABSURD) } else { Ok(joules) })
    }
}
