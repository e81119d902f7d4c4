//! Names what limits a GPU, with the evidence and what to try.
//!
//! The rules are data in `metrics/rules/`. They speak of roles, which are formulas over whatever counters a capture
//! has, and of parameters, which scale with the device unless [`Settings`] give them a value. An [`Analyzer`] binds
//! them to one capture.

mod analysis;
mod analyzer;
mod costs;
mod coverage;
mod error;
mod finding;
mod hitches;
mod inputs;
mod judge;
mod lane;
mod moments;
mod next_step;
mod not_measured;
mod presentation;
mod reading;
mod roofline;
mod rulebook;
mod settings;
mod speed_of_light;
mod tally;
mod thresholds;
mod tracks;
mod work;

pub use analysis::Analysis;
pub use analyzer::Analyzer;
pub use costs::{Remainder, TimeShare};
pub use coverage::sets_to_diagnose;
pub use error::Error;
pub use finding::{Comparison, Cost, Evidence, Finding, Parameter, Part, RuleName, Severity};
pub use hitches::{ExtraLoad, ExtraWork, HitchCause, JudgedHitch};
pub use lane::Phase;
pub use next_step::{Action, NextStep};
pub use not_measured::NotMeasured;
pub use presentation::{Presentation, UsualTrack};
pub use roofline::{Roof, Roofline, RooflinePoint};
pub use settings::Settings;
pub use speed_of_light::{UnitLoad, busiest_unit};
pub use thresholds::Thresholds;
pub use tracks::{zone_tracks, zones};
pub use work::{Work, WorkVerdict};
