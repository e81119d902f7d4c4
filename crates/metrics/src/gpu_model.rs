//! What a model of GPU can do at most, from `metrics/parts.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::{Chip, Device, Generation, MetricsError, Platform};

/// The constants of AMD's formulas, with what each is.
pub const AMD_CONSTANTS: [(&str, &str); 9] = [
    ("CU_NUM", "Compute units"),
    ("SIMD_NUM", "SIMDs"),
    ("SE_NUM", "Shader engines"),
    ("XCD_NUM", "Dies"),
    ("MAX_WAVE_SIZE", "Threads in a wavefront"),
    ("L2_CHANNEL_NUM", "Channels of the L2 cache"),
    ("SCLK_MHZ", "Highest core clock, in MHz"),
    ("HBM_BW", "Memory bandwidth, in GB/s"),
    ("CDNA", "Generation of CDNA, 1 to 4"),
];

/// People write a model with or without these.
const BRAND_WORDS: [&str; 9] =
    ["intel", "amd", "arc", "pro", "instinct", "data", "center", "gpu", "graphics"];

#[derive(Clone, Debug, PartialEq)]
pub struct GpuModel {
    pub name: String,
    pub is_amd: bool,
    /// For formulas. What is unknown is left out.
    pub constants: BTreeMap<String, f64>,
    /// Where its peak memory bandwidth comes from.
    pub memory_source: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Parts {
    intel: Vec<IntelPart>,
    amd: BTreeMap<String, BTreeMap<String, f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct IntelPart {
    name: Option<String>,
    #[serde(default)]
    pci_ids: Vec<u32>,
    #[serde(default)]
    chips: Vec<String>,
    cores: Option<u32>,
    slices: Option<u32>,
    mtps: u32,
    bus_bits: u32,
    memory: String,
}

static PARTS: LazyLock<Parts> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../metrics/parts.toml")).expect("the tests load the parts")
});

impl GpuModel {
    /// The cards that can be named. A platform's name serves too.
    pub fn names() -> Vec<&'static str> {
        let intel = PARTS.intel.iter().filter_map(|part| part.name.as_deref());
        intel.chain(PARTS.amd.keys().map(String::as_str)).collect()
    }

    /// By a card's name, such as `Arc B580` or `mi300x`, or by a platform's.
    pub fn named(name: &str) -> Result<GpuModel, MetricsError> {
        let is_it = |known: &str| bare_name(known) == bare_name(name);
        if let Some((known, constants)) = PARTS.amd.iter().find(|(known, _)| is_it(known)) {
            return Ok(Self::of_amd(known, constants));
        }
        if let Some(part) = PARTS.intel.iter().find(|it| it.name.as_deref().is_some_and(is_it)) {
            return Ok(Self::of_intel(Platform::by_pci_id(part.pci_ids[0])?, Some(part)));
        }
        let platform = Platform::all().iter().find(|it| is_it(it.name) || is_it(it.title));
        let platform = platform.ok_or_else(|| MetricsError::UnknownGpu {
            name: name.to_owned(),
            known: Self::names().join(", "),
        })?;
        Ok(Self::of_intel(platform, IntelPart::of_all_chips(platform)))
    }

    pub fn of(device: &Device) -> GpuModel {
        let chip = Chip::by_pci_id(device.pci_id);
        let by_id = PARTS.intel.iter().find(|part| part.pci_ids.contains(&device.pci_id));
        let mut model =
            Self::of_intel(device.platform, by_id.or(chip.and_then(IntelPart::of_chip)));
        let own = device.variables().into_iter();
        model.constants.extend(own.filter_map(|(name, it)| Some((name.to_owned(), it? as f64))));
        model
    }

    fn of_amd(name: &str, constants: &BTreeMap<String, f64>) -> GpuModel {
        let mut constants = constants.clone();
        constants.insert("SIMD_NUM".into(), 4.0 * constants["CU_NUM"]);
        constants.insert("MAX_WAVE_SIZE".into(), 64.0);
        let memory_source = Some(format!("{name}: AMD's published figure"));
        GpuModel { name: name.to_owned(), is_amd: true, constants, memory_source }
    }

    fn of_intel(platform: &Platform, part: Option<&IntelPart>) -> GpuModel {
        let generation = match platform.generation {
            Generation::Gen7 => 7.5,
            Generation::Gen8 => 8.0,
            Generation::Gen9 => 9.0,
            Generation::Gen10 => 10.0,
            Generation::Gen11 => 11.0,
            Generation::Gen12 => 12.0,
            Generation::XeHp => 12.55,
            Generation::Xe2 => 20.0,
            Generation::Xe3 => 30.0,
        };
        let from_xe2 = platform.generation >= Generation::Xe2;
        let has_wide_eus = from_xe2 || platform.name == "pvc";
        let matrix_ops = match platform.name {
            "pvc" => 512.0,
            "acmgt1" | "acmgt2" | "acmgt3" | "arlgt2" => 128.0,
            _ if from_xe2 => 256.0,
            _ => 0.0,
        };
        let cores = part.and_then(|part| part.cores).map(f64::from);
        let constants = [
            ("Generation", Some(generation)),
            ("FlopsPerEuClock", Some(if has_wide_eus { 32.0 } else { 16.0 })),
            ("MatrixOpsPerEuClock", Some(matrix_ops)),
            // From Xe2 on, a saturated matrix pipe takes a slot every second clock.
            ("MatrixClocksPerSlot", Some(if from_xe2 { 2.0 } else { 1.0 })),
            ("PartMemoryGbps", part.map(IntelPart::peak_gbps)),
            ("XeCoreTotalCount", cores),
            ("EuCoresTotalCount", cores.map(|cores| cores * if has_wide_eus { 8.0 } else { 16.0 })),
            ("SliceTotalCount", part.and_then(|part| part.slices).map(f64::from)),
        ];
        let known = constants.into_iter().filter_map(|(name, it)| Some((name.to_owned(), it?)));
        GpuModel {
            name: part.and_then(|part| part.name.as_deref()).unwrap_or(platform.title).to_owned(),
            is_amd: false,
            constants: known.collect(),
            memory_source: part.map(IntelPart::source),
        }
    }
}

impl IntelPart {
    fn of_chip(chip: &Chip) -> Option<&'static IntelPart> {
        PARTS.intel.iter().find(|part| part.chips.iter().any(|name| name == chip.name))
    }

    /// `None` unless all the platform's chips take the same memory.
    fn of_all_chips(platform: &Platform) -> Option<&'static IntelPart> {
        let chips = Chip::all().iter().filter(|chip| chip.platform() == Some(platform));
        let parts: Vec<_> = chips.map(Self::of_chip).collect::<Option<_>>()?;
        parts.first().copied().filter(|first| parts.iter().all(|it| std::ptr::eq(*it, *first)))
    }

    fn peak_gbps(&self) -> f64 {
        f64::from(self.mtps) * f64::from(self.bus_bits) / 8000.0
    }

    fn source(&self) -> String {
        let Self { name, mtps, bus_bits, memory, .. } = self;
        let memory = format!("{memory} at {mtps} MT/s on {bus_bits} bits");
        match name {
            Some(name) => format!("{name}: {memory}"),
            None => format!("{memory}, the fastest that this chip takes; yours may be slower"),
        }
    }
}

fn bare_name(name: &str) -> String {
    let name = name.to_lowercase().replace("(r)", "").replace("(tm)", "");
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !BRAND_WORDS.contains(word)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Topology;

    #[test]
    fn memory_peaks_come_to_the_published_figures() {
        for (pci_id, published_gbps) in [
            (0x22b0, Some(25.6)),
            (0x8a52, Some(59.7)),
            (0x9a49, Some(68.3)),
            (0x46d0, Some(38.4)),
            (0x7d55, Some(119.5)),
            (0x64a0, Some(136.5)),
            (0x56a0, Some(560.0)),
            (0x56a1, Some(512.0)),
            (0x56a5, Some(186.0)),
            (0x56a6, Some(124.0)),
            (0x5696, Some(224.0)),
            (0xe20b, Some(456.0)),
            (0xe20c, Some(380.0)),
            (0xe212, Some(224.0)),
            (0xe223, Some(608.0)),
            (0x0bda, Some(1228.8)),
            (0x0bd5, Some(3276.8 / 2.0)),
            (0x4571, None),
            (0x5697, None),
        ] {
            let platform = Platform::by_pci_id(pci_id).unwrap();
            let device = Device::new(platform, pci_id, 19_200_000, Topology::from_masks(1, 8));
            let gbps = GpuModel::of(&device).constants.remove("PartMemoryGbps");
            assert_eq!(gbps.map(|it| (10.0 * it).round() / 10.0), published_gbps, "{pci_id:#06x}");
        }
    }

    #[test]
    fn matrix_peaks_come_to_the_published_int8_figures() {
        for (name, ghz, tops) in [("B580", 2.85, 233.0), ("B60", 2.4, 197.0), ("B70", 2.8, 367.0)] {
            let of = GpuModel::named(name).unwrap().constants;
            let fp16_gflops = of["EuCoresTotalCount"] * of["MatrixOpsPerEuClock"] * ghz;
            assert_eq!((2.0 * fp16_gflops / 1e3).round(), tops, "{name}");
        }
    }

    #[test]
    fn a_name_is_found_however_it_is_written() {
        for (typed, name) in [
            ("Intel(R) Arc(TM) B580 Graphics", "Arc B580"),
            ("max-1550", "Data Center GPU Max 1550"),
            ("mi250", "Instinct MI250"),
            ("AMD Instinct MI250X", "Instinct MI250X"),
            ("BMG", "Battlemage"),
        ] {
            assert_eq!(GpuModel::named(typed).unwrap().name, name);
        }
        assert!(GpuModel::names().iter().all(|name| GpuModel::named(name).unwrap().name == *name));
        assert!(GpuModel::named("Arc").is_err());
    }

    #[test]
    fn a_platform_has_a_memory_peak_only_where_its_chips_agree() {
        let peak = |name| GpuModel::named(name).unwrap().constants.remove("PartMemoryGbps");
        assert_eq!((peak("lnl"), peak("bmg")), (Some(136.528), None));
    }

    #[test]
    fn the_table_names_only_chips_that_exist() {
        for part in &PARTS.intel {
            assert!(part.pci_ids.iter().all(|&id| Chip::by_pci_id(id).is_some()));
            for name in &part.chips {
                assert!(Chip::all().iter().any(|chip| chip.name == name), "{name}");
            }
        }
    }
}
