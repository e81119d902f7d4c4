//! The counter that stands for each sensor.

use oascope_capture::{Rule, SampledCounter};
use oascope_device::{Scope, Sensor};
use oascope_metrics::Unit;

/// By the kernel's names. A chip may have others.
const THROTTLE_REASONS: [(&str, &str); 8] = [
    ("pl1", "the sustained power limit (PL1)"),
    ("pl2", "the burst power limit (PL2)"),
    ("pl4", "the peak power limit (PL4)"),
    ("thermal", "heat"),
    ("ratl", "the average temperature (RATL)"),
    ("prochot", "a hot processor (PROCHOT)"),
    ("vr_thermalert", "a hot voltage regulator"),
    ("vr_tdc", "the voltage regulator's current limit"),
];

pub fn describe(sensor: &Sensor) -> SampledCounter {
    let whose = |scope| match scope {
        Scope::Card => "the whole card, with its memory and fans",
        Scope::Chip => "the GPU itself, without its memory or the CPU",
    };
    match *sensor {
        Sensor::Power(scope) => {
            level("GpuPower", "Power", "W", &format!("The power drawn by {}.", whose(scope)))
        }
        Sensor::Energy(scope) => SampledCounter {
            rule: Rule::Sum,
            ..level("GpuEnergy", "Energy", "J", &format!("The energy used by {}.", whose(scope)))
        },
        Sensor::PowerLimit => level(
            "GpuPowerLimit",
            "Power limit",
            "W",
            "The sustained power limit, or with none that for bursts, as it was at the start.",
        ),
        Sensor::CpuPackagePower => level(
            "CpuPackagePower",
            "CPU package power",
            "W",
            "The power drawn by the CPU and the integrated GPU together, which share one limit.",
        ),
        Sensor::Temperature => {
            level("GpuTemperature", "Temperature", "°C", "The temperature of the GPU's chip.")
        }
        Sensor::MemoryTemperature => level(
            "GpuMemoryTemperature",
            "Memory temperature",
            "°C",
            "The temperature of the card's memory.",
        ),
        Sensor::CpuPackageTemperature => level(
            "CpuPackageTemperature",
            "CPU package temperature",
            "°C",
            "The temperature of the package that holds the CPU and the integrated GPU. It is not the GPU's own.",
        ),
        Sensor::Fan(number) => level(
            &format!("GpuFan{number}"),
            &format!("Fan {number}"),
            "rpm",
            "The speed of one of the card's fans.",
        ),
        Sensor::ActualFrequency(gt) => of_gt(
            gt,
            level(
                "GpuActualFrequency",
                "Actual frequency",
                "hz",
                "The frequency that the hardware ran at while it was awake.",
            ),
        ),
        Sensor::RequestedFrequency(gt) => of_gt(
            gt,
            level(
                "GpuRequestedFrequency",
                "Requested frequency",
                "hz",
                "The frequency that the driver asked for while the hardware was awake.",
            ),
        ),
        Sensor::Awake(gt) => of_gt(
            gt,
            level(
                "GpuAwake",
                "Awake",
                "percent",
                "The share of the time out of sleep, which is at least the busy time. An OA stream holds it at 100 %.",
            ),
        ),
        Sensor::Throttled => level(
            "GpuThrottled",
            "Throttled",
            "percent",
            "The share of the readings at which power, heat or current held the frequency down.",
        ),
        Sensor::ThrottledBy(ref reason) => throttled_by(reason),
        Sensor::MemoryUsed => level(
            "GpuMemoryUsed",
            "Memory in use",
            "bytes",
            "The card's memory in use by all programs; on an integrated GPU, the system memory that it holds.",
        ),
    }
}

/// Whether some machine could have a sensor of this name, in any letter case.
pub fn is_sensor(name: &str) -> bool {
    use Sensor::*;

    let others = [
        PowerLimit,
        CpuPackagePower,
        MemoryTemperature,
        CpuPackageTemperature,
        Fan(1),
        Fan(2),
        Fan(3),
    ];
    let of_gts = [0, 1].map(|gt| [ActualFrequency(gt), RequestedFrequency(gt), Awake(gt)]);
    let reasons = THROTTLE_REASONS.map(|(reason, _)| ThrottledBy(reason.to_owned()));
    let mut all = Sensor::MAIN.iter().chain(&others).chain(of_gts.as_flattened()).chain(&reasons);
    all.any(|sensor| describe(sensor).symbol.eq_ignore_ascii_case(name.trim()))
}

fn level(symbol: &str, name: &str, unit: &str, description: &str) -> SampledCounter {
    SampledCounter {
        symbol: symbol.to_owned(),
        name: name.to_owned(),
        description: description.to_owned(),
        group: "Sensors".to_owned(),
        unit: Unit::new(unit),
        rule: Rule::TimeWeightedMean,
        client: None,
    }
}

fn of_gt(gt: usize, mut counter: SampledCounter) -> SampledCounter {
    if gt > 0 {
        counter.symbol += &format!("Gt{gt}");
        counter.name += &format!(" (GT {gt})");
        counter.description += " On a chip of one tile, GT 1 holds the video engines.";
    }
    counter
}

fn throttled_by(reason: &str) -> SampledCounter {
    let known = THROTTLE_REASONS.iter().find(|known| known.0 == reason);
    let cause = known.map_or(reason, |known| known.1);
    let description =
        format!("The share of the readings at which {cause} held the frequency down.");
    SampledCounter {
        group: "Sensors/Throttling".to_owned(),
        ..level(
            &format!("GpuThrottled_{reason}"),
            &format!("Throttled by {cause}"),
            "percent",
            &description,
        )
    }
}
