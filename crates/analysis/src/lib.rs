//! Names what limits a GPU, with the evidence and what to try.
//!
//! The rules are data in `metrics/rules/`. They speak of roles, which are formulas over whatever counters a capture
//! has, and of parameters, which scale with the device unless [`Settings`] give them a value. An [`Analyzer`] binds
//! them to one capture.

mod analyzer;
mod coverage;
mod device_facts;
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
mod tracks;

use oascope_problem::{Curable, Cure, Problem};

pub use analyzer::Analyzer;
pub use coverage::sets_to_diagnose;
pub use finding::{
    Analysis, Comparison, Evidence, Finding, NotMeasured, Parameter, Part, RuleName, Severity,
    TimeShare,
};
pub use lane::Phase;
pub use presentation::{Presentation, UsualTrack};
pub use roofline::{Roofline, RooflinePoint};
pub use settings::{Settings, Thresholds};
pub use tracks::{zone_tracks, zones};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no rule has a parameter \"{name}\"")]
    UnknownParameter { name: String, suggestion: String },
    #[error("the parameter {name} cannot be {value}")]
    BadParameter { name: String, value: f64 },
    #[error(transparent)]
    NoRows(oascope_capture::CaptureError),
    #[error("no metric set of {platform} has the counters of any rule")]
    NoSets { platform: &'static str },
    #[error(transparent)]
    Capture(#[from] oascope_capture::CaptureError),
    #[error(transparent)]
    Metrics(#[from] oascope_metrics::MetricsError),
}

impl Curable for Error {
    fn problem(&self) -> Problem {
        let problem = Problem::failed(self);
        match self {
            Self::UnknownParameter { suggestion, .. } => {
                problem.advise(suggestion).cure(Cure::ListParameters)
            }
            Self::BadParameter { .. } => problem.advise("Give a number from 0 up."),
            Self::NoSets { platform } => Problem::missing_sets(self, platform),
            Self::Capture(error) | Self::NoRows(error) => error.problem(),
            Self::Metrics(error) => error.problem(),
        }
    }
}
