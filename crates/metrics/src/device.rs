//! The facts about one GPU that equations use.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Chip, Generation, Platform, TickRate, Topology};

/// A fact that is `None` is unknown, and so is every counter that needs it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    pub platform: &'static Platform,
    pub pci_id: u32,
    pub revision: Option<u32>,
    /// The rate of the timestamp in a report.
    pub timestamp_hz: u64,
    pub min_frequency_hz: Option<u64>,
    pub max_frequency_hz: Option<u64>,
    pub topology: Topology,
    pub l3_bank_mask: Option<u64>,
    pub compute_engines: Option<u32>,
}

/// The variables that are not a question about one numbered unit.
const VARIABLES: &[&str] = &[
    "GpuTimestampFrequency",
    "GpuMinFrequency",
    "GpuMaxFrequency",
    "SkuRevisionId",
    "QueryMode",
    "EuCoresTotalCount",
    "VectorEngineTotalCount",
    "EuThreadsCount",
    "VectorEngineThreadsCount",
    "EuSlicesTotalCount",
    "SliceTotalCount",
    "SliceMask",
    "EuSubslicesTotalCount",
    "XeCoreTotalCount",
    "SubsliceMask",
    "DualSubsliceMask",
    "XeCoreMask",
    "L3BankTotalCount",
    "L3NodeTotalCount",
    "SqidiTotalCount",
    "ComputeEngineTotalCount",
    "CopyEngineTotalCount",
    "GeometryPipeTotalCount",
    "DepthPipeTotalCount",
    "ColorPipeTotalCount",
];

impl Device {
    /// A device of which only the essentials are known. Set the other fields where they are.
    pub fn new(
        platform: &'static Platform,
        pci_id: u32,
        timestamp_hz: u64,
        topology: Topology,
    ) -> Device {
        Device {
            platform,
            pci_id,
            revision: None,
            timestamp_hz,
            min_frequency_hz: None,
            max_frequency_hz: None,
            topology,
            l3_bank_mask: None,
            compute_engines: None,
        }
    }

    /// The value of `$name` in an equation. `None` if the fact, or the name, is unknown.
    pub fn variable(&self, name: &str) -> Option<u64> {
        let cores = self.core_mask();
        let slice_count = u64::from(self.slice_mask().count_ones());
        Some(match name {
            "GpuTimestampFrequency" => self.timestamp_hz,
            "GpuMinFrequency" => self.min_frequency_hz?,
            "GpuMaxFrequency" => self.max_frequency_hz?,
            "SkuRevisionId" => self.revision?.into(),
            "QueryMode" => 0,
            "EuCoresTotalCount" | "VectorEngineTotalCount" => self.eu_count(),
            "EuThreadsCount" | "VectorEngineThreadsCount" => self.platform.threads_per_eu.into(),
            "EuSlicesTotalCount" | "SliceTotalCount" | "GeometryPipeTotalCount" => slice_count,
            "DepthPipeTotalCount" | "ColorPipeTotalCount" => 2 * slice_count,
            "SliceMask" | "GtSliceMask" => self.slice_mask(),
            "EuSubslicesTotalCount" | "EuDualSubslicesTotalCount" | "XeCoreTotalCount" => {
                self.core_count()
            }
            "SubsliceMask" | "DualSubsliceMask" | "XeCoreMask" | "GtSubsliceMask"
            | "GtDualSubsliceMask" | "GtXeCoreMask" => cores as u64,
            "VectorEnginePerXeCoreCount" => self.eu_count().checked_div(self.core_count())?,
            "EuDualSubslicesSlice0123Count" => {
                (cores & ((1 << (4 * self.platform.cores_per_slice)) - 1)).count_ones().into()
            }
            "L3BankTotalCount" => self.l3_bank_mask?.count_ones().into(),
            "L3NodeTotalCount" => self.l3_groups(4)?,
            "SqidiTotalCount" => {
                let nodes = self.l3_groups(4)?;
                let chip = Chip::by_pci_id(self.pci_id).map(|chip| chip.name);
                if matches!(chip, Some("PTL-U" | "WCL")) { 2 } else { nodes }
            }
            "CopyEngineTotalCount" => self.l3_groups(8)?,
            "ComputeEngineTotalCount" => self.compute_engines?.into(),
            _ => self.unit_exists(name)?.into(),
        })
    }

    /// Every variable but those about one numbered unit, such as `$GtXeCore3`, which follow from the masks.
    pub fn variables(&self) -> BTreeMap<&'static str, Option<u64>> {
        VARIABLES.iter().map(|&name| (name, self.variable(name))).collect()
    }

    /// Nanoseconds in a number of timestamp ticks, rounded down as `GpuTime` is.
    pub fn ticks_to_ns(&self, ticks: u64) -> u64 {
        TickRate(self.timestamp_hz).ns(ticks)
    }

    /// The first tick at or after a time.
    pub fn ns_to_ticks(&self, ns: u64) -> u64 {
        TickRate(self.timestamp_hz).ticks(ns)
    }

    /// The time between timer reports at an OA exponent.
    pub fn period_ns(&self, exponent: u32) -> u64 {
        self.ticks_to_ns(2 << exponent.min(31))
    }

    /// The OA exponent whose period is nearest, by ratio, to the one asked for.
    pub fn exponent_for(&self, period_ns: u64) -> u32 {
        let ticks = period_ns as f64 * self.timestamp_hz as f64 / 1e9;
        (ticks.log2().round() - 1.0).clamp(0.0, 31.0) as u32
    }

    fn eu_count(&self) -> u64 {
        let eus: u32 = self.topology.eus_by_subslice().sum();
        // Older kernels report each SIMD16 EU of Xe2 as two bits.
        let doubled = self.platform.generation >= Generation::Xe2
            && self.topology.eus_by_subslice().any(|eus| eus > 8);
        u64::from(if doubled { eus / 2 } else { eus })
    }

    fn core_count(&self) -> u64 {
        self.topology.eus_by_subslice().count() as u64
    }

    /// Subslices or Xe cores, `cores_per_slice` bits to a slice.
    fn core_mask(&self) -> u128 {
        let width = self.platform.cores_per_slice;
        (0..)
            .zip(self.topology.subslice_masks())
            .fold(0, |all, (slice, mask)| all | mask << (slice * width))
    }

    fn slice_mask(&self) -> u64 {
        if self.platform.generation < Generation::Gen12 {
            let slices = self.topology.subslice_masks().enumerate();
            return slices.fold(0, |all, (slice, mask)| all | u64::from(mask != 0) << slice);
        }
        let (cores, width) = (self.core_mask(), self.platform.cores_per_slice);
        (0..128)
            .filter(|core| cores >> core & 1 == 1)
            .fold(0, |all, core| all | 1 << (core / width))
    }

    /// How many groups of `width` L3 banks have a bank left.
    fn l3_groups(&self, width: usize) -> Option<u64> {
        let banks = self.l3_bank_mask?;
        Some((0..64).step_by(width).filter(|bit| banks >> bit & ((1 << width) - 1) != 0).count()
            as u64)
    }

    /// Answers `GtSliceN`, `GtXeCoreN` and `GtSliceMXeCoreN`.
    fn unit_exists(&self, name: &str) -> Option<bool> {
        let number = |digits: &str| digits.parse::<u16>().ok().map(u32::from);
        let has_core = |core: u32| self.core_mask().unbounded_shr(core) & 1 == 1;
        if let Some(core) = name.strip_prefix("GtXeCore") {
            return Some(has_core(number(core)?));
        }
        let rest = name.strip_prefix("GtSlice")?;
        let width = self.platform.cores_per_slice;
        Some(match rest.split_once("XeCore").or_else(|| rest.split_once("DualSubslice")) {
            Some((slice, core)) => {
                let (slice, core) = (number(slice)?, number(core)?);
                core < width && has_core(slice * width + core)
            }
            None => self.slice_mask().unbounded_shr(number(rest)?) & 1 == 1,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn device(platform: &str, topology: Topology) -> Device {
        Device::new(Platform::named(platform).unwrap(), 0, 19_200_000, topology)
    }

    #[test]
    fn slices_follow_from_the_flat_core_mask() {
        let dg2 = device("acmgt3", Topology::from_masks(0x0e03, 16));
        let values = [
            "SliceMask",
            "SliceTotalCount",
            "GtSlice1",
            "GtSlice2",
            "GtSlice2XeCore0",
            "GtSlice2XeCore1",
            "GtSlice7XeCore3",
            "VectorEngineTotalCount",
        ]
        .map(|name| dg2.variable(name).unwrap());
        assert_eq!(values, [0b101, 2, 0, 1, 0, 1, 0, 80]);
    }

    #[test]
    fn haswell_packs_two_subslices_to_a_slice_and_skylake_three() {
        let topology = Topology::from_slices(&[0b11, 0b11], 10);
        assert_eq!(device("hsw", topology.clone()).variable("SubsliceMask"), Some(0xf));
        assert_eq!(device("sklgt3", topology).variable("SubsliceMask"), Some(0b11011));
    }

    #[test]
    fn an_old_kernels_doubled_xe2_eus_are_halved() {
        for reported in [8, 16] {
            let lnl = device("lnl", Topology::from_masks(0xff, reported));
            assert_eq!(lnl.variable("EuCoresTotalCount"), Some(64));
        }
    }

    #[test]
    fn l3_counts_are_unknown_without_the_bank_mask() {
        let mut bmg = device("bmg", Topology::from_masks(0xfffff, 8));
        let names =
            ["L3BankTotalCount", "L3NodeTotalCount", "SqidiTotalCount", "CopyEngineTotalCount"];
        assert_eq!(names.map(|name| bmg.variable(name)), [None; 4]);
        bmg.l3_bank_mask = Some(0x3_0f3f);
        assert_eq!(names.map(|name| bmg.variable(name).unwrap()), [12, 4, 4, 3]);
    }

    #[test]
    fn a_period_is_two_to_the_exponent_plus_one() {
        let ptl = device("ptl", Topology::from_masks(1, 8));
        assert_eq!(ptl.exponent_for(1_000_000), 13);
        assert_eq!(ptl.period_ns(13), 853_333);
    }
}
