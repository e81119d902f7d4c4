//! The register addresses that each driver lets a configuration write.

use std::fmt;
use std::ops::RangeInclusive;

use oascope_metrics::{Generation, Platform, RegisterType};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
pub enum Driver {
    I915,
    Xe,
}

impl Driver {
    /// The drivers that can run a platform, the kernel's default first.
    pub fn for_platform(platform: &Platform) -> &'static [Driver] {
        match platform.generation {
            Generation::Gen12 | Generation::XeHp => &[Driver::I915, Driver::Xe],
            older if older < Generation::Gen12 => &[Driver::I915],
            _ => &[Driver::Xe],
        }
    }
}

impl fmt::Display for Driver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Driver::I915 => "i915",
            Driver::Xe => "xe",
        })
    }
}

type List = &'static [RangeInclusive<u32>];

const FLEX: [u32; 7] = [0xe458, 0xe558, 0xe658, 0xe758, 0xe45c, 0xe55c, 0xe65c];

const GEN7_BOOLEAN: List = &[0x2710..=0x272c, 0x2740..=0x275c, 0x2770..=0x27ac];
const GEN12_BOOLEAN: List = &[0x2b2c..=0x2b2c, 0xd900..=0xd97c, 0xdc00..=0xdc44];
const XEHP_BOOLEAN: List = &[0xdc48..=0xdc48, 0xdd00..=0xdd48];
const MEDIA_BOOLEAN: List = &[0x39_3000..=0x39_307c, 0x39_3200..=0x39_323c];
const XE2_MEDIA_BOOLEAN: List = &[0x39_4200..=0x39_423c, 0x39_4a00..=0x39_4a3c];

const GEN7_MUX: List = &[0x91b8..=0x91cc, 0x9800..=0x9888, 0xe180..=0xe180];
const HSW_MUX: List = &[0x9e80..=0x9ea4, 0x9ec0..=0x9ec0, 0x2_5100..=0x2_ff90];
const CHV_MUX: List = &[0x18_2300..=0x18_23a4];
const GEN8_MUX: List = &[0xd00..=0xd2c, 0x20cc..=0x20cc];
const GEN11_MUX: List = &[0x91c8..=0x91dc, 0xd00..=0xd2c, 0x20cc..=0x20cc];
const GEN12_MUX: List = &[0xd00..=0xd04, 0xd0c..=0xd2c, 0x9840..=0x9840, 0x9884..=0x9888];
const BEFORE_MTL_MUX: List = &[0x20cc..=0x20cc];
const MTL_MUX: List = &[0x38_d100..=0x38_d114];
const XE2_MUX: List = &[
    0x5194..=0x5194,
    0x8704..=0x8704,
    0xb01c..=0xb01c,
    0xb1bc..=0xb1bc,
    0xd0e0..=0xd0f4,
    0xe18c..=0xe18c,
    0xe590..=0xe590,
    0x1_3000..=0x1_37fc,
    0x14_5194..=0x14_5194,
    0x14_5340..=0x14_537c,
];

/// Whether a current kernel accepts a write to `address`. One refused write fails the whole set.
///
/// i915 keeps a list for each type of register. xe takes all types in one array, so it ignores `kind`.
pub fn accepts_register(
    driver: Driver,
    platform: &Platform,
    kind: RegisterType,
    address: u32,
) -> bool {
    use Generation::*;

    let on = |list: List| list.iter().any(|range| range.contains(&address));
    let generation = platform.generation;
    let media_tile = has_media_tile(platform);
    let mux = match generation {
        Gen7 => on(GEN7_MUX) || on(HSW_MUX),
        Gen8 if platform.name == "chv" => on(GEN7_MUX) || on(CHV_MUX),
        Gen8 | Gen9 => on(GEN7_MUX) || on(GEN8_MUX),
        Gen10 | Gen11 => on(GEN7_MUX) || on(GEN11_MUX),
        Gen12 | XeHp => on(GEN12_MUX) || on(if media_tile { MTL_MUX } else { BEFORE_MTL_MUX }),
        _ => on(XE2_MUX),
    };
    let flex = generation >= Gen8 && FLEX.contains(&address);
    let accepted = match (driver, kind) {
        (Driver::I915, RegisterType::Noa) => mux,
        (Driver::I915, RegisterType::Flex) => flex,
        (Driver::I915, RegisterType::Oa) if generation < Gen12 => on(GEN7_BOOLEAN),
        (Driver::I915, RegisterType::Oa) => {
            on(GEN12_BOOLEAN)
                || generation == XeHp && on(XEHP_BOOLEAN)
                || media_tile && on(MEDIA_BOOLEAN)
        }
        (Driver::Xe, _) => {
            let boolean = on(GEN12_BOOLEAN) || on(XEHP_BOOLEAN) || on(MEDIA_BOOLEAN);
            mux || flex || boolean || generation >= Xe2 && on(XE2_MEDIA_BOOLEAN)
        }
    };
    accepted && Driver::for_platform(platform).contains(&driver)
}

/// From Meteor Lake on, the video engines are a GT of their own with their own OA unit.
pub(crate) fn has_media_tile(platform: &Platform) -> bool {
    platform.generation > Generation::XeHp
        || platform.generation == Generation::XeHp && !platform.discrete
}

#[cfg(test)]
mod tests {
    use oascope_metrics::RegisterType::{Flex, Noa, Oa};

    use super::Driver::{I915, Xe};
    use super::*;

    #[test]
    fn each_list_belongs_to_its_platforms() {
        let cases = [
            (I915, "hsw", Flex, 0xe458, false),
            (I915, "bdw", Flex, 0xe458, true),
            (I915, "bdw", Noa, 0xe458, false),
            (I915, "bdw", Noa, 0xd28, true),
            (I915, "chv", Noa, 0xd28, false),
            (I915, "kblgt2", Noa, 0x91dc, false),
            (I915, "icl", Noa, 0x91dc, true),
            (I915, "icl", Oa, 0x27ac, true),
            (I915, "icl", Oa, 0x27b0, false),
            (I915, "tglgt2", Oa, 0xdc48, false),
            (Xe, "tglgt2", Oa, 0xdc48, true),
            (I915, "acmgt3", Noa, 0x20cc, true),
            (I915, "acmgt3", Oa, 0x39_3200, false),
            (I915, "mtlgt3", Noa, 0x20cc, false),
            (I915, "arlgt1", Oa, 0x39_3200, true),
            (Xe, "ptl", Oa, 0x1_37fc, true),
            (Xe, "ptl", Noa, 0x9888, false),
            (I915, "ptl", Noa, 0x1_3000, false),
            (Xe, "kblgt2", Noa, 0x9888, false),
        ];
        for (driver, platform, kind, address, expected) in cases {
            let accepted =
                accepts_register(driver, Platform::named(platform).unwrap(), kind, address);
            assert_eq!(accepted, expected, "{driver} {platform} {kind:?} {address:#x}");
        }
    }
}
