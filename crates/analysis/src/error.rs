use oascope_problem::{Curable, Cure, Problem};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no rule has a parameter \"{name}\"")]
    UnknownParameter { name: String, suggestion: String },
    #[error("the parameter {name} cannot be {value}")]
    BadParameter { name: String, value: f64, range: &'static str },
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
            Self::BadParameter { range, .. } => problem.advise(format!("Give a number {range}.")),
            Self::NoSets { platform } => Problem::missing_sets(self, platform),
            Self::Capture(error) | Self::NoRows(error) => error.problem(),
            Self::Metrics(error) => error.problem(),
        }
    }
}
