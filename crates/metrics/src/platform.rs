//! The platforms that have a metric file, and what differs between them.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{MetricsError, suggestion};

/// Ordered from oldest to newest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, ts_rs::TS)]
pub enum Generation {
    Gen7,
    Gen8,
    Gen9,
    Gen10,
    Gen11,
    Gen12,
    /// Graphics versions 12.55 to 12.7x: DG2, PVC, MTL and ARL.
    XeHp,
    Xe2,
    Xe3,
}

/// The GPUs that share one metric file, named by its stem: `oa-ptl.xml` is `ptl`.
#[derive(Debug, PartialEq, Eq)]
pub struct Platform {
    pub name: &'static str,
    pub title: &'static str,
    pub generation: Generation,
    pub threads_per_eu: u32,
    /// Before Gen12, the bits that a slice takes in `$SubsliceMask`. From Gen12 on, Xe cores in a slice.
    pub cores_per_slice: u32,
    /// Has memory of its own.
    pub discrete: bool,
}

impl Platform {
    pub fn all() -> &'static [Platform] {
        PLATFORMS
    }

    /// Finds a platform by its name, in any letter case.
    pub fn named(name: &str) -> Result<&'static Platform, MetricsError> {
        PLATFORMS.iter().find(|platform| platform.name.eq_ignore_ascii_case(name)).ok_or_else(
            || MetricsError::UnknownPlatform {
                name: name.to_owned(),
                suggestion: suggestion(name, PLATFORMS.iter().map(|platform| platform.name)),
            },
        )
    }
}

impl Serialize for Platform {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for &'static Platform {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Platform::named(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

const fn integrated(
    name: &'static str,
    title: &'static str,
    generation: Generation,
    threads_per_eu: u32,
    cores_per_slice: u32,
) -> Platform {
    Platform { name, title, generation, threads_per_eu, cores_per_slice, discrete: false }
}

const fn discrete(
    name: &'static str,
    title: &'static str,
    generation: Generation,
    threads_per_eu: u32,
    cores_per_slice: u32,
) -> Platform {
    Platform { name, title, generation, threads_per_eu, cores_per_slice, discrete: true }
}

const PLATFORMS: &[Platform] = {
    use Generation::*;
    &[
        integrated("hsw", "Haswell", Gen7, 7, 2),
        integrated("bdw", "Broadwell", Gen8, 7, 3),
        integrated("chv", "Cherry View", Gen8, 7, 3),
        integrated("sklgt2", "Skylake GT2", Gen9, 7, 3),
        integrated("sklgt3", "Skylake GT3", Gen9, 7, 3),
        integrated("sklgt4", "Skylake GT4", Gen9, 7, 3),
        integrated("bxt", "Broxton", Gen9, 6, 3),
        integrated("glk", "Gemini Lake", Gen9, 6, 3),
        integrated("kblgt2", "Kaby Lake GT2", Gen9, 7, 3),
        integrated("kblgt3", "Kaby Lake GT3", Gen9, 7, 3),
        integrated("cflgt2", "Coffee Lake GT2", Gen9, 7, 3),
        integrated("cflgt3", "Coffee Lake GT3", Gen9, 7, 3),
        integrated("cnl", "Cannon Lake", Gen10, 7, 3),
        integrated("icl", "Ice Lake", Gen11, 7, 8),
        integrated("ehl", "Elkhart Lake", Gen11, 7, 8),
        integrated("tglgt1", "Tiger Lake GT1", Gen12, 7, 6),
        integrated("tglgt2", "Tiger Lake GT2", Gen12, 7, 6),
        integrated("rkl", "Rocket Lake", Gen12, 7, 6),
        discrete("dg1", "DG1", Gen12, 7, 6),
        integrated("adl", "Alder Lake P and Raptor Lake P", Gen12, 7, 6),
        integrated("adls", "Alder Lake S and Raptor Lake S", Gen12, 7, 6),
        integrated("adln", "Alder Lake N and Twin Lake", Gen12, 7, 6),
        discrete("acmgt1", "Alchemist G11", XeHp, 8, 4),
        discrete("acmgt2", "Alchemist G12", XeHp, 8, 4),
        discrete("acmgt3", "Alchemist G10", XeHp, 8, 4),
        discrete("pvc", "Ponte Vecchio", XeHp, 8, 8),
        integrated("mtlgt2", "Meteor Lake GT2", XeHp, 8, 4),
        integrated("mtlgt3", "Meteor Lake GT3", XeHp, 8, 4),
        integrated("arlgt1", "Arrow Lake GT1", XeHp, 8, 4),
        integrated("arlgt2", "Arrow Lake GT2", XeHp, 8, 4),
        integrated("lnl", "Lunar Lake", Xe2, 8, 4),
        discrete("bmg", "Battlemage", Xe2, 8, 4),
        integrated("ptl", "Panther Lake", Xe3, 10, 6),
    ]
};
