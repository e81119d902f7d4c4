//! Capture files, their indexes and the queries on them.
//!
//! A [`Capture`] is a set of tracks of two kinds. *Counters* are values over time, from OA reports or from samples.
//! Choose some with [`Capture::select`], then ask for a [`Window`]'s [`Capture::total`], its [`Capture::rows`] or its
//! [`Capture::series`]. *Zones* are named stretches of time: [`Capture::zones`] lists them, and windows and rows can
//! go by them. A [`Writer`] makes recordings. `docs/formats.md` describes the files.

mod capture;
mod contexts;
mod counters;
mod disclosure;
mod error;
mod explain;
mod fact;
mod format;
mod frames;
mod info;
mod options;
mod parallel;
mod period_advice;
mod plot;
mod recorded;
mod rows;
mod traces;
mod window;
mod zone_tracks;
mod zones;

pub use capture::Capture;
pub use counters::group::Totals;
pub use counters::info::{CounterInfo, Origin};
pub use counters::oa::{Correlation, RawField, RawReport, is_recording};
pub use counters::row::Row;
pub use counters::selection::Selection;
pub use disclosure::Disclosure;
pub use error::CaptureError;
pub use explain::{Explanation, Node, NodeKind};
pub use fact::Fact;
pub use format::{
    ClockAnchor, Ending, Flavour, Header, Lack, Provenance, RecordedZone, Sample, SampledCounter,
    Score, Writer,
};
pub use frames::{FrameStatistics, Frames, Hitch};
pub use info::{Info, TableInfo, UNKNOWN_GPU, UnsettledColumn, Warning};
pub use oascope_metrics::Context;
pub use oascope_tables::Rule;
pub use options::{IndexedExtremes, OpenOptions, Progress};
pub use period_advice::PeriodAdvice;
pub use plot::{Histogram, Series};
pub use rows::Query;
pub use window::{Grouping, Window, Within, ZoneGrouping};
pub use zones::{
    Process, TimeRange, TrackRole, Zone, ZoneKind, ZoneLabel, ZoneList, ZoneName, ZoneSummary,
    ZoneTrack, short_names,
};
