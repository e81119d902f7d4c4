//! What can be read, and what one round of reading gives.

pub(super) const UNREADABLE: &str = "the driver refused to give it. `dmesg` may tell why";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sensor {
    /// In watts.
    Power(Scope),
    /// In joules, since the last reading.
    Energy(Scope),
    /// In watts.
    PowerLimit,
    /// In watts. It holds the CPU's and an integrated GPU's.
    CpuPackagePower,
    /// In °C, as are the next two.
    Temperature,
    MemoryTemperature,
    CpuPackageTemperature,
    /// In turns a minute, by its number from 1.
    Fan(u8),
    /// In hertz, by the number of the GT.
    ActualFrequency(usize),
    RequestedFrequency(usize),
    /// In percent of the time, as are the next two.
    Awake(usize),
    Throttled,
    /// By the kernel's name for the reason.
    ThrottledBy(String),
    /// In bytes.
    MemoryUsed,
}

/// How much of the hardware an energy counter covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Card,
    Chip,
}

impl Sensor {
    /// Those of which every recording says why, if it lacks them.
    pub const MAIN: [Sensor; 6] = [
        Sensor::Power(Scope::Chip),
        Sensor::Energy(Scope::Chip),
        Sensor::Temperature,
        Sensor::ActualFrequency(0),
        Sensor::Throttled,
        Sensor::MemoryUsed,
    ];
}

#[derive(Debug, Default)]
pub struct Readings {
    pub values: Vec<(Sensor, f64)>,
    /// Why a sensor has no value, and the cure.
    pub lacks: Vec<(Sensor, &'static str)>,
}

impl Readings {
    pub(super) fn add(&mut self, sensor: Sensor, reading: Result<f64, &'static str>) {
        match reading {
            Ok(value) => self.values.push((sensor, value)),
            Err(reason) => self.lacks.push((sensor, reason)),
        }
    }

    pub(super) fn mentions(&self, sensor: &Sensor) -> bool {
        self.values.iter().any(|value| value.0 == *sensor)
            || self.lacks.iter().any(|lack| lack.0 == *sensor)
    }
}
