//! The types and framing of records.

use bytemuck::{Pod, Zeroable};
use oascope_metrics::Context;

/// A `u32` type, two bytes of padding, and a `u16` size that includes these eight bytes.
pub(crate) const RECORD_HEADER_BYTES: usize = 8;

pub(crate) mod record {
    pub const SAMPLE: u32 = 1;
    pub const REPORTS_LOST: u32 = 2;
    pub const BUFFER_LOST: u32 = 3;

    // Ours start with "OA". IGT's readers skip them.
    pub const DESCRIPTION: u32 = 0x4f41_0001;
    pub const SET_SWITCH: u32 = 0x4f41_0002;
    pub const CONTEXT: u32 = 0x4f41_0003;
    /// No longer written: clients are sampled counters.
    pub const CLIENTS: u32 = 0x4f41_0004;
    pub const MARKER: u32 = 0x4f41_0005;
    pub const ENDING: u32 = 0x4f41_0006;
    pub const COUNTER: u32 = 0x4f41_0007;
    pub const SAMPLES: u32 = 0x4f41_0008;
    pub const ZONE_LABEL: u32 = 0x4f41_0009;
    pub const ZONES: u32 = 0x4f41_000a;
    pub const ANCHOR: u32 = 0x4f41_000b;
    pub const LACK: u32 = 0x4f41_000c;
}

/// IGT's two tool chains number their records differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    I915,
    Xe,
}

impl Numbering {
    pub fn of_first_record(kind: u32) -> Option<Numbering> {
        [Numbering::I915, Numbering::Xe].into_iter().find(|numbering| numbering.version() == kind)
    }

    pub fn driver(self) -> &'static str {
        match self {
            Numbering::I915 => "i915",
            Numbering::Xe => "xe",
        }
    }

    #[inline]
    pub fn version(self) -> u32 {
        match self {
            Numbering::I915 => 0x10000,
            Numbering::Xe => 4,
        }
    }

    pub fn device_info(self) -> u32 {
        self.version() + 1
    }

    pub fn topology(self) -> u32 {
        self.version() + 2
    }

    pub fn correlation(self) -> u32 {
        self.version() + 3
    }
}

/// The type and size of the record at the start of `bytes`.
#[inline]
pub(crate) fn record_header(bytes: &[u8]) -> (u32, usize) {
    let word = u64_at(bytes, 0);
    (word as u32, (word >> 48) as usize)
}

#[inline]
pub(crate) fn u64_at(bytes: &[u8], offset: usize) -> u64 {
    bytemuck::pod_read_unaligned::<u64>(&bytes[offset..offset + 8]).to_le()
}

pub(super) fn u32_at(bytes: &[u8], offset: usize) -> u32 {
    bytemuck::pod_read_unaligned::<u32>(&bytes[offset..offset + 4]).to_le()
}

/// A context as one word, in records and in the index: an id, 2³² for idle, or anything higher for unknown.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ContextWord(pub u64);

impl Default for ContextWord {
    fn default() -> ContextWord {
        Context::Unknown.into()
    }
}

impl From<Context> for ContextWord {
    #[inline]
    fn from(context: Context) -> ContextWord {
        ContextWord(match context {
            Context::Id(id) => id.into(),
            Context::Idle => 1 << 32,
            Context::Unknown => 2 << 32,
        })
    }
}

impl From<ContextWord> for Context {
    #[inline]
    fn from(ContextWord(word): ContextWord) -> Context {
        match word >> 32 {
            0 => Context::Id(word as u32),
            1 => Context::Idle,
            _ => Context::Unknown,
        }
    }
}
