//! The GPU that is simulated for each platform.

use oascope_metrics::{Device, Generation, Platform, Topology};

/// A typical full configuration of a platform.
struct Part {
    pci_id: u32,
    slices: u32,
    cores_per_slice: u32,
    eus_per_core: u32,
    max_mhz: u64,
    memory_gbps: f64,
}

fn part(platform: &Platform) -> Part {
    let (pci_id, slices, cores_per_slice, eus_per_core, max_mhz, memory_gbps) = match platform.name
    {
        "hsw" => (0x0412, 1, 2, 10, 1200, 25.6),
        "bdw" => (0x1616, 1, 3, 8, 950, 25.6),
        "chv" => (0x22b0, 1, 2, 8, 600, 25.6),
        "sklgt2" => (0x1912, 1, 3, 8, 1150, 34.1),
        "sklgt3" => (0x1926, 2, 3, 8, 1050, 34.1),
        "sklgt4" => (0x193b, 3, 3, 8, 950, 34.1),
        "bxt" => (0x5a84, 1, 3, 6, 750, 38.4),
        "glk" => (0x3184, 1, 3, 6, 750, 38.4),
        "kblgt2" => (0x5912, 1, 3, 8, 1150, 38.4),
        "kblgt3" => (0x5926, 2, 3, 8, 1050, 34.1),
        "cflgt2" => (0x3e92, 1, 3, 8, 1200, 42.7),
        "cflgt3" => (0x3ea5, 2, 3, 8, 1200, 38.4),
        "cnl" => (0x5a52, 2, 2, 8, 1000, 38.4),
        "icl" => (0x8a52, 1, 8, 8, 1100, 59.7),
        "ehl" => (0x4571, 1, 4, 8, 850, 51.2),
        "tglgt1" => (0x9a60, 1, 2, 16, 1450, 51.2),
        "tglgt2" => (0x9a49, 1, 6, 16, 1300, 68.3),
        "rkl" => (0x4c8a, 1, 2, 16, 1300, 51.2),
        "dg1" => (0x4905, 1, 6, 16, 1650, 68.3),
        "adl" => (0x46a6, 1, 6, 16, 1400, 83.2),
        "adls" => (0x4680, 1, 2, 16, 1550, 76.8),
        "adln" => (0x46d0, 1, 2, 16, 1250, 38.4),
        "acmgt1" => (0x56a5, 2, 4, 16, 2450, 186.0),
        "acmgt2" => (0x5696, 4, 4, 16, 2050, 224.0),
        "acmgt3" => (0x56a0, 8, 4, 16, 2400, 560.0),
        "pvc" => (0x0bda, 7, 8, 8, 1550, 1228.8),
        "mtlgt2" => (0x7d45, 1, 4, 16, 1950, 119.5),
        "mtlgt3" => (0x7d55, 2, 4, 16, 2250, 119.5),
        "arlgt1" => (0x7d67, 1, 4, 16, 2000, 102.4),
        "arlgt2" => (0x7d51, 2, 4, 16, 2300, 134.4),
        "lnl" => (0x64a0, 2, 4, 8, 2000, 136.5),
        "bmg" => (0xe20b, 5, 4, 8, 2850, 456.0),
        _ => (0xb080, 2, 6, 8, 2500, 153.6),
    };
    Part { pci_id, slices, cores_per_slice, eus_per_core, max_mhz, memory_gbps }
}

const MIN_FREQUENCY_HZ: u64 = 300_000_000;

/// The simulated GPU of a platform.
pub fn device(platform: &'static Platform) -> Device {
    let Part { pci_id, slices, cores_per_slice, eus_per_core, max_mhz, .. } = part(platform);
    let generation = platform.generation;
    let topology = if generation < Generation::Gen12 {
        Topology::from_slices(&vec![(1 << cores_per_slice) - 1; slices as usize], eus_per_core)
    } else {
        Topology::from_masks((1 << (slices * cores_per_slice)) - 1, eus_per_core)
    };
    let timestamp_hz = match generation {
        Generation::Gen7 | Generation::Gen8 => 12_500_000,
        Generation::Gen9 if !matches!(platform.name, "bxt" | "glk") => 12_000_000,
        Generation::XeHp => 38_400_000,
        _ => 19_200_000,
    };
    let mut device = Device::new(platform, pci_id, timestamp_hz, topology);
    device.revision = Some(4);
    device.min_frequency_hz = Some(MIN_FREQUENCY_HZ);
    device.max_frequency_hz = Some(max_mhz * 1_000_000);
    if generation >= Generation::XeHp {
        device.compute_engines = Some(1);
    }
    if generation >= Generation::Xe2 {
        device.l3_bank_mask = Some(if platform.discrete { 0xff_ffff } else { 0xff });
    }
    device
}

/// How large the simulated GPU is, and the most that it can do in a clock.
pub(crate) struct Capacity {
    pub min_hz: f64,
    pub max_hz: f64,
    pub eus: f64,
    pub cores: f64,
    pub matrix_slots: f64,
    pub vertices: f64,
    pub pixels: f64,
    /// At the highest frequency, so that traffic stays below the peak at any frequency.
    pub memory_bytes: f64,
    /// Two like arithmetic pipes, not one for floats and one for integers.
    pub has_twin_fpus: bool,
}

impl Capacity {
    pub fn of(platform: &Platform) -> Self {
        let part = part(platform);
        let slices = f64::from(part.slices);
        let cores = slices * f64::from(part.cores_per_slice);
        let eus = cores * f64::from(part.eus_per_core);
        let max_hz = part.max_mhz as f64 * 1e6;
        let geometry_pipes = if platform.generation < Generation::XeHp { 1.0 } else { slices };
        Self {
            min_hz: MIN_FREQUENCY_HZ as f64,
            max_hz,
            eus,
            cores,
            // From Xe2 on, a saturated matrix pipe takes a slot every second clock.
            matrix_slots: if platform.generation < Generation::Xe2 { eus } else { eus / 2.0 },
            vertices: 3.0 * geometry_pipes,
            pixels: match platform.generation {
                generation if generation < Generation::Gen11 => 8.0 * slices,
                Generation::Gen11 => 2.0 * cores,
                Generation::Gen12 => 4.0 * cores,
                _ => 16.0 * slices,
            },
            memory_bytes: part.memory_gbps * 1e9 / max_hz,
            has_twin_fpus: platform.generation < Generation::Gen12,
        }
    }
}
