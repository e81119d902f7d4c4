//! The byte layouts of OA reports.

mod header;
mod pairs;

use std::fmt;

use crate::{Generation, Platform};
use serde::{Deserialize, Serialize};

pub use header::{Context, ReportHeader};

/// Room for the raw counters of any format, rounded up to whole SIMD registers.
pub const MAX_SLOTS: usize = 72;

/// How far each raw counter advanced, by slot. Slots past the format's last are 0.
pub type Deltas = [u64; MAX_SLOTS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bank {
    GpuTime,
    GpuClock,
    A,
    B,
    C,
    Pec,
    /// Registers that only an API query can read. In a sampled stream they count as 0.
    PerfCnt,
}

impl Bank {
    const NAMES: [(Bank, &str); 7] = [
        (Bank::GpuTime, "GPU_TIME"),
        (Bank::GpuClock, "GPU_CLOCK"),
        (Bank::A, "A"),
        (Bank::B, "B"),
        (Bank::C, "C"),
        (Bank::Pec, "PEC"),
        (Bank::PerfCnt, "PERFCNT"),
    ];

    pub(crate) fn named(name: &str) -> Option<Bank> {
        Bank::NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }
}

/// A hardware counter as equations name it: `PEC 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RawCounter {
    pub bank: Bank,
    pub index: u8,
}

impl fmt::Display for RawCounter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", Bank::NAMES[self.bank as usize].1, self.index)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ReportFormat {
    /// Haswell.
    A45,
    /// Gen8 to Gen12.
    A32u40,
    /// XeHP.
    A24u40,
    /// Media units.
    Mpec8u32,
    Mpec8u64,
    /// Xe2 and later.
    Pec64u64,
}

/// Consecutive counters of one bank and width.
#[derive(Clone, Copy)]
struct Run {
    bank: Bank,
    first: usize,
    count: usize,
    offset: usize,
    bits: u32,
}

impl Run {
    /// The bytes of a counter that stand at its offset. The top byte of a 40-bit one stands apart.
    const fn stride(self) -> usize {
        if self.bits > 40 { 8 } else { 4 }
    }
}

const HIGH_BYTES_OFFSET: usize = 160;

const fn run(bank: Bank, first: usize, count: usize, offset: usize, bits: u32) -> Run {
    Run { bank, first, count, offset, bits }
}

const TIME_32: Run = run(Bank::GpuTime, 0, 1, 4, 32);
const CLOCK_32: Run = run(Bank::GpuClock, 0, 1, 12, 32);
const TIME_56: Run = run(Bank::GpuTime, 0, 1, 8, 56);
const CLOCK_64: Run = run(Bank::GpuClock, 0, 1, 24, 64);
const B_256: Run = run(Bank::B, 0, 8, 192, 32);
const C_256: Run = run(Bank::C, 0, 8, 224, 32);

const A45: [Run; 4] = [TIME_32, run(Bank::A, 0, 45, 12, 32), B_256, C_256];
const A32U40: [Run; 6] =
    [TIME_32, CLOCK_32, run(Bank::A, 0, 32, 16, 40), run(Bank::A, 32, 4, 144, 32), B_256, C_256];
const A24U40: [Run; 10] = [
    TIME_32,
    CLOCK_32,
    run(Bank::A, 0, 4, 16, 32),
    run(Bank::A, 4, 20, 32, 40),
    run(Bank::A, 24, 4, 112, 32),
    run(Bank::A, 28, 4, 128, 40),
    run(Bank::A, 32, 5, 144, 32),
    run(Bank::A, 37, 1, 184, 32),
    B_256,
    C_256,
];
const MPEC8U32: [Run; 5] = [
    TIME_56,
    CLOCK_64,
    run(Bank::A, 0, 8, 32, 32),
    run(Bank::B, 0, 8, 64, 32),
    run(Bank::C, 0, 8, 96, 32),
];
const MPEC8U64: [Run; 5] = [
    TIME_56,
    CLOCK_64,
    run(Bank::A, 0, 8, 32, 64),
    run(Bank::B, 0, 8, 96, 32),
    run(Bank::C, 0, 8, 128, 32),
];
const PEC64U64: [Run; 3] = [TIME_56, CLOCK_64, run(Bank::Pec, 0, 64, 32, 64)];

impl ReportFormat {
    pub const ALL: [ReportFormat; 6] =
        [Self::A45, Self::A32u40, Self::A24u40, Self::Mpec8u32, Self::Mpec8u64, Self::Pec64u64];

    /// The timestamp's slot, in every format.
    pub const TIME_SLOT: usize = 0;

    /// The kernel's name for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::A45 => "A45_B8_C8",
            Self::A32u40 => "A32u40_A4u32_B8_C8",
            Self::A24u40 => "A24u40_A14u32_B8_C8",
            Self::Mpec8u32 => "MPEC8u32_B8_C8",
            Self::Mpec8u64 => "MPEC8u64_B8_C8",
            Self::Pec64u64 => "PEC64u64",
        }
    }

    /// Bytes in one report.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::A45 | Self::A32u40 | Self::A24u40 => 256,
            Self::Mpec8u32 => 128,
            Self::Mpec8u64 => 192,
            Self::Pec64u64 => 576,
        }
    }

    /// Comes from a media OA unit.
    pub fn is_media(self) -> bool {
        matches!(self, Self::Mpec8u32 | Self::Mpec8u64)
    }

    /// The value of i915's `OA_FORMAT` property, which an i915 recording stores too.
    pub fn i915_number(self) -> Option<u32> {
        match self {
            Self::A45 => Some(5),
            Self::A32u40 => Some(10),
            Self::A24u40 => Some(12),
            Self::Mpec8u64 => Some(13),
            Self::Mpec8u32 => Some(14),
            Self::Pec64u64 => None,
        }
    }

    /// The value of xe's `OA_FORMAT` property.
    pub fn xe_property(self) -> Option<u64> {
        match self {
            Self::A45 => None,
            Self::A32u40 | Self::A24u40 => Some(0x500),
            Self::Mpec8u64 => Some(0x104),
            Self::Mpec8u32 => Some(0x204),
            Self::Pec64u64 => Some(0x1_0105),
        }
    }

    /// The number that IGT's xe recordings store.
    pub fn xe_recording_number(self) -> Option<u32> {
        match self {
            Self::A45 => None,
            Self::A32u40 => Some(4),
            Self::A24u40 => Some(6),
            Self::Mpec8u64 => Some(9),
            Self::Mpec8u32 => Some(10),
            Self::Pec64u64 => Some(11),
        }
    }

    fn runs(self) -> &'static [Run] {
        match self {
            Self::A45 => &A45,
            Self::A32u40 => &A32U40,
            Self::A24u40 => &A24U40,
            Self::Mpec8u32 => &MPEC8U32,
            Self::Mpec8u64 => &MPEC8U64,
            Self::Pec64u64 => &PEC64U64,
        }
    }

    /// Each counter as a run of one, in slot order.
    fn fields(self) -> impl Iterator<Item = Run> {
        self.runs().iter().flat_map(|&run| {
            (0..run.count).map(move |i| Run {
                first: run.first + i,
                count: 1,
                offset: run.offset + i * run.stride(),
                ..run
            })
        })
    }

    /// The raw counters, in slot order.
    pub fn slots(self) -> impl Iterator<Item = RawCounter> {
        self.fields().map(|field| RawCounter { bank: field.bank, index: field.first as u8 })
    }

    pub fn slot_count(self) -> usize {
        self.runs().iter().map(|run| run.count).sum()
    }

    pub fn slot(self, raw: RawCounter) -> Option<usize> {
        self.slots().position(|candidate| candidate == raw)
    }

    /// The width at which each slot's counter wraps.
    pub fn slot_bits(self) -> impl Iterator<Item = u32> {
        self.fields().map(|field| field.bits)
    }

    /// The bytes of a report that hold each slot, and its top byte where that stands apart.
    pub fn slot_bytes(self) -> impl Iterator<Item = (std::ops::Range<usize>, Option<usize>)> {
        self.fields().map(|field| {
            let high = (field.bits == 40).then_some(HIGH_BYTES_OFFSET + field.first);
            (field.offset..field.offset + field.stride(), high)
        })
    }

    /// Where a report's timestamp starts.
    #[inline]
    pub fn timestamp_offset(self) -> usize {
        self.runs()[Self::TIME_SLOT].offset
    }

    #[inline]
    pub fn timestamp_mask(self) -> u64 {
        mask(if self.size() == 256 { TIME_32.bits } else { TIME_56.bits })
    }

    /// The free-running value of each raw counter. `report` must hold [`ReportFormat::size`] bytes.
    pub fn decode(self, report: &[u8]) -> [u64; MAX_SLOTS] {
        let mut values = [0; MAX_SLOTS];
        for (value, field) in values.iter_mut().zip(self.fields()) {
            *value = read_counter(field, report);
        }
        values
    }

    /// Writes a report. `values` are by slot and wrap at their widths; the timestamp is `values[TIME_SLOT]`.
    pub fn encode(self, id: u32, context: u32, values: &[u64], report: &mut [u8]) {
        report[..self.size()].fill(0);
        report[..4].copy_from_slice(&id.to_le_bytes());
        if let Some(offset) = self.context_offset() {
            report[offset..offset + 4].copy_from_slice(&context.to_le_bytes());
        }
        let mut values = values;
        for run in self.runs() {
            let (own, rest) = values.split_at(run.count.min(values.len()));
            values = rest;
            let bytes = &mut report[run.offset..run.offset + run.count * run.stride()];
            if run.stride() == 8 {
                for (field, value) in bytes.as_chunks_mut().0.iter_mut().zip(own) {
                    *field = (value & mask(run.bits)).to_le_bytes();
                }
                continue;
            }
            for (field, &value) in bytes.as_chunks_mut().0.iter_mut().zip(own) {
                *field = (value as u32).to_le_bytes();
            }
            if run.bits == 40 {
                for (byte, value) in report[HIGH_BYTES_OFFSET + run.first..].iter_mut().zip(own) {
                    *byte = (value >> 32) as u8;
                }
            }
        }
    }

    /// Masking absorbs one wrap. A second wrap leaves no trace, so never call this across a lost buffer.
    pub fn deltas(self, earlier: &[u8], later: &[u8]) -> Deltas {
        let (earlier, mut deltas) = (self.decode(earlier), self.decode(later));
        for ((delta, earlier), bits) in deltas.iter_mut().zip(earlier).zip(self.slot_bits()) {
            *delta = delta.wrapping_sub(earlier) & mask(bits);
        }
        deltas
    }

    /// Where a report holds the context id. Haswell's have none.
    #[inline]
    pub fn context_offset(self) -> Option<usize> {
        match self {
            Self::A45 => None,
            Self::A32u40 | Self::A24u40 => Some(8),
            _ => Some(16),
        }
    }

    #[inline(always)]
    pub fn header(self, report: &[u8]) -> ReportHeader {
        let words = report[..20].as_chunks().0;
        let word = |at: usize| u32::from_le_bytes(words[at / 4]);
        let timestamp = match self.size() {
            256 => u64::from(word(4)),
            _ => (u64::from(word(12)) << 32 | u64::from(word(8))) & self.timestamp_mask(),
        };
        ReportHeader { id: word(0), timestamp, context: self.context_offset().map_or(0, word) }
    }
}

#[inline(always)]
const fn mask(bits: u32) -> u64 {
    u64::MAX >> (64 - bits)
}

/// The counter of a run of one.
fn read_counter(field: Run, report: &[u8]) -> u64 {
    let mut bytes = [0; 8];
    bytes[..field.stride()].copy_from_slice(&report[field.offset..][..field.stride()]);
    if field.bits == 40 {
        bytes[4] = report[HIGH_BYTES_OFFSET + field.first];
    }
    u64::from_le_bytes(bytes) & mask(field.bits)
}

impl Platform {
    /// The format of the render OA unit's reports.
    pub fn render_format(&self) -> ReportFormat {
        match self.generation {
            Generation::Gen7 => ReportFormat::A45,
            Generation::XeHp => ReportFormat::A24u40,
            Generation::Xe2 | Generation::Xe3 => ReportFormat::Pec64u64,
            _ => ReportFormat::A32u40,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_that_wraps_still_counts_forward() {
        for format in ReportFormat::ALL {
            let (mut earlier, mut later) = (vec![0; format.size()], vec![0; format.size()]);
            format.encode(0, 0, &[u64::MAX - 2; MAX_SLOTS], &mut earlier);
            format.encode(
                0,
                0,
                &std::array::from_fn::<_, MAX_SLOTS, _>(|slot| slot as u64),
                &mut later,
            );
            let expected: Vec<_> = (3..).take(format.slot_count()).collect();
            assert_eq!(format.deltas(&earlier, &later)[..format.slot_count()], expected);
        }
    }

    #[test]
    fn xehp_keeps_a36_and_a37_among_the_high_bytes() {
        let mut report = [0; 256];
        (report[160], report[184], report[164]) = (36, 37, 1);
        let values = ReportFormat::A24u40.decode(&report);
        let a =
            |index| values[ReportFormat::A24u40.slot(RawCounter { bank: Bank::A, index }).unwrap()];
        assert_eq!([a(0), a(4), a(24), a(36), a(37)], [0, 1 << 32, 0, 36, 37]);
    }
}
