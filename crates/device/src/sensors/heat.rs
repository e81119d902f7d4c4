//! Temperatures and fans.

use std::path::{Path, PathBuf};

use super::hwmon::{self, channel, read_text};
use super::reading::{Readings, Sensor, UNREADABLE};
use crate::adapter::{entries, read_number};

/// The driver counts whole turns since the last read, so over less time the speed moves in coarse steps.
const FAN_EVERY_NS: u64 = 900_000_000;
const FAN_NUMBERS: [u8; 3] = [1, 2, 3];

const INTEGRATED: &str =
    "an integrated GPU has no thermometer of its own. The nearest is CpuPackageTemperature";
const NO_THERMOMETER: &str = "the driver offers no temperature for this GPU. A card needs Linux 6.12 on i915, and 6.15 on xe";
const STILL: &str =
    "this fan has not been seen to turn, and the driver also lists fans that are not wired";

pub struct Heat {
    gpu: Result<PathBuf, &'static str>,
    memory: Option<PathBuf>,
    cpu_package: Option<PathBuf>,
    fans: Vec<Fan>,
    /// `None` before the fans' first read, which gives the mean since anyone last looked.
    since_fans_ns: Option<u64>,
}

struct Fan {
    number: u8,
    path: PathBuf,
    has_turned: bool,
    rpm: Option<u64>,
}

impl Heat {
    pub fn new(own: Option<&Path>, is_integrated: bool) -> Heat {
        let input = |folder: Option<&Path>, label: &str| {
            Some(folder?.join(format!("temp{}_input", channel(folder?, "temp", label)?)))
        };
        let cpu = is_integrated.then(hwmon::of_cpu).flatten();
        let files = own.map(entries).unwrap_or_default();
        let fan = |number| {
            let name = Some(format!("fan{number}_input")).filter(|name| files.contains(name))?;
            Some(Fan { number, path: own?.join(name), has_turned: false, rpm: None })
        };
        let reason = if is_integrated { INTEGRATED } else { NO_THERMOMETER };
        Heat {
            gpu: input(own, "pkg").or_else(|| input(own, "")).ok_or(reason),
            memory: input(own, "vram"),
            cpu_package: input(cpu.as_deref(), "Package id 0"),
            fans: FAN_NUMBERS.into_iter().filter_map(fan).collect(),
            since_fans_ns: None,
        }
    }

    /// All that can be told without touching the GPU.
    pub fn read_cpu(&self, readings: &mut Readings) {
        if let Some(path) = &self.cpu_package {
            readings.add(Sensor::CpuPackageTemperature, celsius(path));
        }
        if let Err(reason) = self.gpu {
            readings.add(Sensor::Temperature, Err(reason));
        }
    }

    pub fn read_gpu(&mut self, elapsed_ns: u64, readings: &mut Readings) {
        if let Ok(path) = &self.gpu {
            readings.add(Sensor::Temperature, celsius(path));
        }
        if let Some(path) = &self.memory {
            readings.add(Sensor::MemoryTemperature, celsius(path));
        }
        let since_ns = self.since_fans_ns.map(|ns| ns + elapsed_ns);
        let is_due = since_ns.is_none_or(|ns| ns >= FAN_EVERY_NS);
        self.since_fans_ns = if is_due { Some(0) } else { since_ns };
        for fan in &mut self.fans {
            if is_due {
                fan.rpm = read_number(&fan.path).filter(|_| since_ns.is_some());
                fan.has_turned |= fan.rpm > Some(0);
            }
            if let Some(rpm) = fan.rpm {
                let speed = if fan.has_turned { Ok(rpm as f64) } else { Err(STILL) };
                readings.add(Sensor::Fan(fan.number), speed);
            }
        }
    }
}

fn celsius(path: &Path) -> Result<f64, &'static str> {
    let millidegrees = read_text(path).and_then(|text| text.parse::<i32>().ok());
    millidegrees.map(|millidegrees| f64::from(millidegrees) / 1000.0).ok_or(UNREADABLE)
}
