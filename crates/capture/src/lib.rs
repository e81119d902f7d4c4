//! Capture files, their indexes and the queries on them.
//!
//! A [`Capture`] is an OA recording (IGT's or our own) or another profiler's table, behind one interface. Choose
//! counters with [`Capture::select`], then ask for a [`Window`]'s [`Capture::total`], its [`Capture::rows`] or its
//! [`Capture::series`]. A [`Writer`] makes recordings. `docs/formats.md` describes the files.

mod capture;
mod counters;
mod error;
mod explain;
mod format;
mod group;
mod imported;
mod index;
mod info;
mod options;
mod parallel;
mod plot;
mod query;
mod recording;
mod row;
mod selection;

pub use capture::Capture;
pub use counters::{CounterInfo, Origin};
pub use error::CaptureError;
pub use explain::{Explanation, Node, NodeKind};
pub use format::{
    ClientSample, ClientUse, ClockAnchor, Ending, Flavour, Header, Provenance, Writer,
};
pub use group::Totals;
pub use info::{Info, Marker, TableInfo, Warning};
pub use oascope_metrics::Context;
pub use options::{IndexedExtremes, OpenOptions, Progress};
pub use plot::{Histogram, Series, Span};
pub use query::{Grouping, Query, Window};
pub use recording::{ClientTrack, Correlation, RawField, RawReport};
pub use row::Row;
pub use selection::Selection;

type Result<T, E = CaptureError> = std::result::Result<T, E>;
