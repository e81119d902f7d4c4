use oascope_problem::{Curable, Problem};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no workload \"{name}\"")]
    UnknownWorkload { name: String, known: String },
    #[error("the simulator needs at least one metric set")]
    NoSet,
    #[error("one simulated GPU cannot measure sets of both {0} and {1}")]
    MixedPlatforms(&'static str, &'static str),
    #[error("an intensity of {0} is out of range")]
    BadIntensity(f64),
    #[error("a run noise of {0} % is out of range")]
    BadRunNoise(f64),
    #[error("a pass cannot be made {0} % longer")]
    BadPassChange(f64),
    #[error("the workload has no pass \"{name}\"")]
    UnknownPass { name: String, known: String },
    #[error(transparent)]
    Metrics(#[from] oascope_metrics::MetricsError),
}

impl Curable for Error {
    fn problem(&self) -> Problem {
        let problem = Problem::failed(self);
        match self {
            Self::UnknownWorkload { known, .. } | Self::UnknownPass { known, .. } => {
                problem.advise(format!("Choose one of: {known}."))
            }
            Self::BadIntensity(_) => {
                problem.advise("Give one from 0.01 to 100; 1 is the usual load.")
            }
            Self::BadRunNoise(_) => problem.advise("Give one from 0 to 10 %."),
            Self::BadPassChange(_) => problem.advise("Give from -99 to 10000 %."),
            Self::Metrics(error) => error.problem(),
            _ => problem,
        }
    }
}
