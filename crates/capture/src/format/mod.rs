//! The records of a recording: IGT's, and those that make it a native capture. See `docs/formats.md`.

mod documents;
mod header;
mod records;
mod tracks;
mod writer;

pub(crate) use documents::MarkerNote;
pub use documents::{ClockAnchor, Ending, Provenance, Score};
pub use header::Header;
pub(crate) use header::{Preamble, read_preamble};
pub(crate) use records::{
    ContextWord, Numbering, RECORD_HEADER_BYTES, record, record_header, u64_at,
};
pub(crate) use tracks::{CounterDefinition, SampleHead, SampleValue, ZoneEntry};
pub use tracks::{Lack, RecordedZone, Sample, SampledCounter};
pub use writer::{Flavour, Writer};
