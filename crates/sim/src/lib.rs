//! A simulated GPU that writes true OA reports.
//!
//! A [`Workload`] plays frames and passes, which set physical quantities such as time spent shading and bytes moved.
//! Each counter symbol has a meaning in those quantities, and a set's own equations say what the raw slots must count
//! for its counters to read so. There are no threads or clocks here: the caller moves time.
//!
//! ```
//! use oascope_sim::{Settings, Simulator, Workload};
//!
//! let settings = Settings::built_in("ptl", "RenderBasic")?.workload(Workload::MemoryBound).seed(7);
//! let mut reports = Vec::new();
//! Simulator::new(settings)?.advance_to(100_000_000, &mut reports);
//! assert!(reports.len() / 576 > 100);
//! # Ok::<(), oascope_sim::Error>(())
//! ```

mod meanings;
mod part;
mod passes;
mod quantity;
mod scene;
mod simulator;
mod wiring;
mod workload;

use oascope_problem::{Curable, Problem};

pub use part::device;
pub use simulator::{Client, Settings, Simulator, Zone};
pub use workload::Workload;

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
    #[error(transparent)]
    Metrics(#[from] oascope_metrics::MetricsError),
}

impl Curable for Error {
    fn problem(&self) -> Problem {
        let problem = Problem::failed(self);
        match self {
            Self::UnknownWorkload { known, .. } => {
                problem.advise(format!("Choose one of: {known}."))
            }
            Self::BadIntensity(_) => {
                problem.advise("Give one from 0.01 to 100; 1 is the usual load.")
            }
            Self::Metrics(error) => error.problem(),
            _ => problem,
        }
    }
}
