//! What the rules know about a device beyond its own variables.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use oascope_metrics::{Chip, Device, Generation};
use serde::Deserialize;

/// A row of `metrics/rules/memory-peaks.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KnownPart {
    name: Option<String>,
    #[serde(default)]
    pci_ids: Vec<u32>,
    #[serde(default)]
    chips: Vec<String>,
    mtps: u32,
    bus_bits: u32,
    memory: String,
}

static PARTS: LazyLock<Vec<KnownPart>> = LazyLock::new(|| {
    let text = include_str!("../../../metrics/rules/memory-peaks.toml");
    let tables: BTreeMap<String, Vec<KnownPart>> =
        toml::from_str(text).expect("the tests load the table of parts");
    tables.into_values().flatten().collect()
});

impl KnownPart {
    pub fn of(device: &Device) -> Option<&'static KnownPart> {
        let chip = Chip::by_pci_id(device.pci_id)?.name;
        PARTS.iter().find(|part| {
            part.pci_ids.contains(&device.pci_id) || part.chips.iter().any(|name| name == chip)
        })
    }

    pub fn peak_gbps(&self) -> f64 {
        f64::from(self.mtps) * f64::from(self.bus_bits) / 8000.0
    }

    pub fn source(&self) -> String {
        let Self { name, mtps, bus_bits, memory, .. } = self;
        let memory = format!("{memory} at {mtps} MT/s on {bus_bits} bits");
        match name {
            Some(name) => format!("{name}: {memory}"),
            None => format!("{memory}, the fastest that this chip takes; yours may be slower"),
        }
    }
}

/// The variables that rules can name. Those that are unknown are left out.
pub(crate) fn variables(device: &Device) -> BTreeMap<String, f64> {
    let platform = device.platform;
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
    let has_wide_eus = platform.generation >= Generation::Xe2 || platform.name == "pvc";
    let added = [
        ("Generation", Some(generation)),
        ("FlopsPerEuClock", Some(if has_wide_eus { 32.0 } else { 16.0 })),
        ("PartMemoryGbps", KnownPart::of(device).map(KnownPart::peak_gbps)),
    ];
    let own = device.variables().into_iter().map(|(name, value)| (name, value.map(|v| v as f64)));
    own.chain(added).filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}

#[cfg(test)]
mod tests {
    use oascope_metrics::{Platform, Topology};

    use super::*;

    #[test]
    fn peaks_come_to_the_published_figures() {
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
            (0x0bda, Some(1228.8)),
            (0x4571, None),
            (0x5697, None),
        ] {
            let platform = Platform::by_pci_id(pci_id).unwrap();
            let device = Device::new(platform, pci_id, 19_200_000, Topology::from_masks(1, 8));
            let gbps = KnownPart::of(&device).map(|part| (10.0 * part.peak_gbps()).round() / 10.0);
            assert_eq!(gbps, published_gbps, "{pci_id:#06x}");
        }
    }

    #[test]
    fn the_table_names_only_chips_that_exist() {
        for part in PARTS.iter() {
            assert!(part.pci_ids.iter().all(|&id| Chip::by_pci_id(id).is_some()));
            for name in &part.chips {
                assert!(Chip::all().iter().any(|chip| chip.name == name), "{name}");
            }
        }
    }
}
