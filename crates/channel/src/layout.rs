//! A ring is a file of 64-bit words: a header, then records. Both ends come from one build, so it has no versions.
//!
//! ```text
//! zone          ZONE | kind << 8 | name << 16 | queue << 40,   start in ns,   end in ns
//! name, note    NAME or NOTE | bytes << 16,   the text, padded to whole words
//! ```
//!
//! Names are numbered in the order of their records. The first is the process's.

/// Positions in the header.
pub mod header {
    /// Holds `MAGIC` once the ring is ready.
    pub const READY: usize = 0;
    /// How many words were ever written.
    pub const WRITTEN: usize = 1;
    /// A count for each `Loss`.
    pub const LOSSES: usize = 2;
    /// How many zones wait for their work to end, or for their times to be read.
    pub const PENDING: usize = 4;
    /// How many chunks were ever read, in one byte, which no write to a file can tear.
    pub const READ_CHUNKS: usize = 8;
    /// Not 0 once the recording has ended.
    pub const CLOSED: usize = 9;
    pub const WORDS: usize = 16;
}

pub const MAGIC: u64 = u64::from_le_bytes(*b"oascopeR");
pub const CHUNK_WORDS: u64 = 4096;
pub const CHUNKS: u8 = 128;
pub const RING_WORDS: u64 = CHUNK_WORDS * CHUNKS as u64;
pub const FILE_BYTES: u64 = (header::WORDS as u64 + RING_WORDS) * 8;
/// As much as a capture keeps of a name, and less than a chunk.
pub const MAX_TEXT_BYTES: usize = 10_000;
pub const MAX_NAMES: usize = 1 << 16;

pub const ZONE: u8 = 1;
pub const NAME: u8 = 2;
pub const NOTE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Frame,
    Submit,
    Pass,
    Label,
    Kernel,
    Copy,
}

impl Kind {
    pub(crate) const ALL: [Kind; 6] =
        [Kind::Frame, Kind::Submit, Kind::Pass, Kind::Label, Kind::Kernel, Kind::Copy];
}

/// Why a zone is missing.
#[derive(Clone, Copy)]
pub enum Loss {
    /// The recorder, or the layer, was too far behind.
    NoRoom,
    /// The API gave no time for one of its edges.
    Untimed,
}

/// Stands for a text that is sent once, before the first zone that bears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub(crate) u32);

/// A program's text, made safe for a terminal.
pub fn plain_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(char::is_control, " ")
}
