//! Names what limits a GPU, with the evidence and what to try.
//!
//! The rules are data in `metrics/rules/`. They speak of roles, which are formulas over whatever counters a capture
//! has, and of parameters, which scale with the device unless [`Settings`] give them a value. An [`Analyzer`] binds
//! them to one capture.

mod analyzer;
mod coverage;
mod device_facts;
mod error;
mod finding;
mod inputs;
mod judge;
mod lane;
mod moments;
mod not_measured;
mod presentation;
mod reading;
mod roofline;
mod rulebook;
mod settings;
mod thresholds;
mod tracks;

pub use analyzer::Analyzer;
pub use coverage::sets_to_diagnose;
pub use error::Error;
pub use finding::{
    Analysis, Comparison, Evidence, Finding, NotMeasured, Parameter, Part, RuleName, Severity,
    TimeShare,
};
pub use lane::Phase;
pub use presentation::{Presentation, UsualTrack};
pub use roofline::{Roofline, RooflinePoint};
pub use settings::Settings;
pub use thresholds::Thresholds;
pub use tracks::{zone_tracks, zones};
