//! What the Linux kernel's sources say about the registers that metric sets write.
//!
//! Names come from the i915 and xe register headers and from the comments on the drivers' allow-lists. Bit fields come
//! from i915's `i915_reg.h` as of Linux 5.x, which also gives Gen12's registers the layouts of the older ones.

use serde::Serialize;

use crate::{Generation, Platform, Register};

/// A documented part of a register's value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
pub struct BitField {
    pub name: String,
    pub low_bit: u32,
    pub bits: u32,
    pub value: u32,
    /// The name of this value, where the field is a choice.
    pub meaning: Option<&'static str>,
}

/// Registers at consecutive addresses, named by their position.
struct Run {
    first_address: u32,
    count: u32,
    generations: (Generation, Generation),
    name: fn(u32) -> String,
    layout: fn(u32) -> Vec<Field>,
}

struct Field {
    name: String,
    low_bit: u32,
    bits: u32,
    choices: &'static [&'static str],
}

impl Register {
    /// `None` where the kernel gives none.
    pub fn name(&self, platform: &Platform) -> Option<String> {
        let (run, position) = locate(self.address, platform)?;
        Some((run.name)(position))
    }

    /// From the lowest bit up. Bits that no field covers are undocumented.
    pub fn fields(&self, platform: &Platform) -> Vec<BitField> {
        let layout = locate(self.address, platform).map(|(run, position)| (run.layout)(position));
        let read = |Field { name, low_bit, bits, choices }| {
            let value = self.value >> low_bit & ((1 << bits) - 1);
            BitField { name, low_bit, bits, value, meaning: choices.get(value as usize).copied() }
        };
        layout.into_iter().flatten().map(read).collect()
    }
}

fn locate(address: u32, platform: &Platform) -> Option<(&'static Run, u32)> {
    RUNS.iter().find_map(|run| {
        let offset = address.checked_sub(run.first_address)?;
        let applies = (run.generations.0..=run.generations.1).contains(&platform.generation);
        (applies && offset % 4 == 0 && offset / 4 < run.count).then_some((run, offset / 4))
    })
}

const fn run(
    first_address: u32,
    count: u32,
    generations: (Generation, Generation),
    name: fn(u32) -> String,
    layout: fn(u32) -> Vec<Field>,
) -> Run {
    Run { first_address, count, generations, name, layout }
}

#[rustfmt::skip]
const RUNS: &[Run] = {
    use Generation::*;
    &[
        run(0x0d00, 1, (Gen8, XeHp), |_| "RPM_CONFIG0".into(), unknown),
        run(0x0d04, 1, (Gen8, Gen9), |_| "RPM_CONFIG1".into(), unknown),
        run(0x0d04, 1, (Gen10, Xe3), |_| "RPM_CONFIG1".into(), |_| vec![field("GT_NOA_ENABLE", 9, 1)]),
        run(0x0d08, 1, (Gen8, Gen11), |_| "RCP_CONFIG".into(), unknown),
        run(0x0d0c, 9, (Gen8, XeHp), |i| format!("NOA_CONFIG{i}"), unknown),
        run(0x20cc, 1, (Gen8, XeHp), |_| "WAIT_FOR_RC6_EXIT".into(), unknown),
        run(0x2710, 8, (Gen7, Gen11), |i| format!("OASTARTTRIG{}", i + 1), start_trigger),
        run(0x2740, 8, (Gen7, Gen11), |i| format!("OAREPORTTRIG{}", i + 1), report_trigger),
        run(0x2770, 16, (Gen7, Gen11), |i| paired("OACEC", i), event_counter),
        run(0x2b2c, 1, (Gen12, Xe3), |_| "OAG_OA_PESS".into(), unknown),
        run(0x5194, 1, (Xe2, Xe3), |_| "SYS_MEM_LAT_MEASURE_MERTF_GRP_3D".into(), unknown),
        run(0x8704, 1, (Xe2, Xe3), |_| "LMEM_LAT_MEASURE_MCFG_GRP".into(), unknown),
        run(0x91b8, 4, (Gen7, Gen11), |i| format!("OA_PERFCNT{}_{}", i / 2 + 1, either(i, "LO", "HI")), unknown),
        run(0x9840, 1, (Gen7, XeHp), |_| "GDT_CHICKEN_BITS".into(), |_| vec![field("GT_NOA_ENABLE", 7, 1)]),
        run(0x986c, 1, (Gen7, Gen11), |_| "NOA_DATA".into(), unknown),
        run(0x9884, 1, (Gen10, XeHp), |_| "NOA_WRITE_HIGH".into(), unknown),
        run(0x9888, 1, (Gen7, XeHp), |_| "NOA_WRITE".into(), unknown),
        run(0x9e80, 10, (Gen7, Gen7), |i| format!("HSW_MBVID2_NOA{i}"), unknown),
        run(0x9ec0, 1, (Gen7, Gen7), |_| "HSW_MBVID2_MISR0".into(), unknown),
        run(0xb1bc, 1, (Xe2, Xe3), |_| "L3_BANK_LAT_MEASURE_LBCF_GFX".into(), unknown),
        run(0xd0e0, 6, (Xe2, Xe3), |_| "VISACTL".into(), unknown),
        run(0xd900, 8, (Gen12, Xe3), |i| format!("OAG_OASTARTTRIG{}", i + 1), start_trigger),
        run(0xd920, 8, (Gen12, Xe3), |i| format!("OAG_OAREPORTTRIG{}", i + 1), report_trigger),
        run(0xd940, 16, (Gen12, Xe3), |i| paired("OAG_CEC", i), event_counter),
        run(0xdc00, 16, (Gen12, Xe3), |i| paired("OAG_SCEC", i), negatable_event_counter),
        run(0xdc40, 1, (Gen12, Xe3), |_| "OAG_SPCTR_CNF".into(), unknown),
        run(0xdc44, 1, (Gen12, Xe3), |_| "OAA_DBG_REG".into(), unknown),
        run(0xdc48, 1, (XeHp, Xe3), |_| "OAA_ENABLE_REG".into(), unknown),
        run(0xdd00, 1, (XeHp, Xe3), |_| "OAG_LCE0_0".into(), unknown),
        run(0xdd48, 1, (XeHp, Xe3), |_| "OAA_LENABLE_REG".into(), unknown),
        run(0xe180, 1, (Gen7, Gen11), |_| "HALF_SLICE_CHICKEN2".into(), unknown),
        run(0xe18c, 1, (Xe2, Xe3), |_| "SAMPLER_MODE".into(), unknown),
        run(0xe458, 2, (Gen8, Xe3), |i| format!("EU_PERF_CNTL{}", 4 * i), unknown),
        run(0xe558, 2, (Gen8, Xe3), |i| format!("EU_PERF_CNTL{}", 4 * i + 1), unknown),
        run(0xe590, 1, (Xe2, Xe3), |_| "TDL_LSC_LAT_MEASURE_TDL_GFX".into(), unknown),
        run(0xe658, 2, (Gen8, Xe3), |i| format!("EU_PERF_CNTL{}", 4 * i + 2), unknown),
        run(0xe758, 1, (Gen8, Xe3), |_| "EU_PERF_CNTL3".into(), unknown),
        // The kernel names the two ends of these runs, and the rest follow by counting.
        run(0x13000, 512, (Xe2, Xe3), |i| format!("{}_PESL{}", halved("PES", i % 128), i / 128), unknown),
        run(0x393200, 16, (Xe2, Xe3), |i| format!("{}_MPES_SAG", halved("MPES", i)), unknown),
        run(0x394200, 16, (Xe2, Xe3), |i| format!("{}_MPES_SCMI0", halved("MPES", i)), unknown),
        run(0x394a00, 16, (Xe2, Xe3), |i| format!("{}_MPES_SCMI1", halved("MPES", i)), unknown),
        run(0x38d100, 6, (XeHp, XeHp), |_| "VISACTL".into(), unknown),
        run(0x393000, 8, (XeHp, Xe3), |i| format!("OAM_STARTTRIG{}", i + 1), unknown),
        run(0x393020, 8, (XeHp, Xe3), |i| format!("OAM_REPORTTRIG{}", i + 1), unknown),
        run(0x393040, 16, (XeHp, Xe3), |i| paired("OAM_CEC", i), unknown),
        run(0x393200, 16, (XeHp, XeHp), |i| format!("MPES{}", i / 2), unknown),
    ]
};

fn either(position: u32, even: &'static str, odd: &'static str) -> &'static str {
    if position.is_multiple_of(2) { even } else { odd }
}

fn paired(stem: &str, position: u32) -> String {
    format!("{stem}{}_{}", position / 2, position % 2)
}

fn halved(stem: &str, position: u32) -> String {
    format!("{stem}_{}{}", position / 2, either(position, "", "_UPPER"))
}

fn field(name: impl Into<String>, low_bit: u32, bits: u32) -> Field {
    Field { name: name.into(), low_bit, bits, choices: &[] }
}

fn unknown(_: u32) -> Vec<Field> {
    Vec::new()
}

/// A trigger takes four registers: a threshold, its logic, and two of signal selects.
fn trigger(position: u32, beside_threshold: Option<Field>, beside_logic: Field) -> Vec<Field> {
    let selects =
        |first: u32| (0..8).map(|i| field(format!("NOA_SELECT_{}", first + i), 4 * i, 4)).collect();
    match position % 4 {
        0 => [field("THRESHOLD", 0, 16)].into_iter().chain(beside_threshold).collect(),
        1 => vec![
            field("INVERT_A", 0, 16),
            field("INVERT_B", 16, 4),
            field("INVERT_C", 20, 2),
            field("INVERT_D", 22, 1),
            field("THRESHOLD_ENABLE", 23, 1),
            beside_logic,
        ],
        2 => selects(8),
        _ => selects(0),
    }
}

fn start_trigger(position: u32) -> Vec<Field> {
    trigger(position, None, field("EVENT_SELECT", 28, 4))
}

fn report_trigger(position: u32) -> Vec<Field> {
    trigger(
        position,
        Some(field("EDGE_LEVEL_TRIGGER_SELECT", 16, 16)),
        field("REPORT_TRIGGER_ENABLE", 31, 1),
    )
}

fn event_counter(position: u32) -> Vec<Field> {
    const COMPARISONS: &[&str] = &[
        "any equal",
        "greater than",
        "equal",
        "greater or equal",
        "less than",
        "not equal",
        "less or equal",
    ];
    if position.is_multiple_of(2) {
        vec![
            Field { choices: COMPARISONS, ..field("COMPARE", 0, 3) },
            field("COMPARE_VALUE", 3, 16),
            Field { choices: &["NOA", "previous", "boolean"], ..field("SELECT", 19, 2) },
        ]
    } else {
        vec![field("MASK", 0, 16), field("CONSIDERATIONS", 16, 16)]
    }
}

fn negatable_event_counter(position: u32) -> Vec<Field> {
    event_counter(position)
        .into_iter()
        .chain(position.is_multiple_of(2).then(|| field("NEGATE", 21, 11)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RegisterType;

    fn write(address: u32, value: u32) -> Register {
        Register { kind: RegisterType::Oa, address, value }
    }

    #[test]
    fn names_depend_on_the_generation() {
        let name = |platform, address| write(address, 0).name(Platform::named(platform).unwrap());
        assert_eq!(name("sklgt2", 0x27ac).as_deref(), Some("OACEC7_1"));
        assert_eq!(name("sklgt2", 0xe55c).as_deref(), Some("EU_PERF_CNTL5"));
        assert_eq!(name("ptl", 0x13000).as_deref(), Some("PES_0_PESL0"));
        assert_eq!(name("ptl", 0x137fc).as_deref(), Some("PES_63_UPPER_PESL3"));
        assert_eq!(name("ptl", 0x394a3c).as_deref(), Some("MPES_7_UPPER_MPES_SCMI1"));
        for (platform, address) in
            [("ptl", 0x27ac), ("sklgt2", 0x13000), ("sklgt2", 0x2712), ("hsw", 0x25100)]
        {
            assert_eq!(name(platform, address), None);
        }
    }

    #[test]
    fn fields_split_a_value() {
        let fields = write(0x2770, 0x0010_0082).fields(Platform::named("sklgt2").unwrap());
        let read: Vec<_> =
            fields.iter().map(|field| (field.name.as_str(), field.value, field.meaning)).collect();
        assert_eq!(
            read,
            [
                ("COMPARE", 2, Some("equal")),
                ("COMPARE_VALUE", 0x10, None),
                ("SELECT", 2, Some("boolean"))
            ]
        );
    }
}
