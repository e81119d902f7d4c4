//! Counters from raw OA reports.

mod batch;
mod clock;
mod cut;
mod describe;
mod equations;
mod fold;
mod index;
mod interval_rows;
mod raw;
mod recording;
mod scan;
mod stream;
mod walk;
mod zone_groups;

pub use clock::Correlation;
pub(crate) use cut::Extras;
pub use raw::{RawField, RawReport};
pub(crate) use recording::Recording;
pub use stream::is_recording;
