use std::path::PathBuf;

use oascope_problem::{Curable, Cure, ErrorCode, Problem};

/// Why a metric set, platform or device description could not be had.
#[derive(Debug, thiserror::Error)]
pub enum MetricsError {
    #[error("cannot read the metrics at {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },

    #[error("{file}:{line}: {problem}")]
    BrokenFile { file: String, line: usize, problem: String },

    #[error("there is no platform called \"{name}\"")]
    UnknownPlatform { name: String, suggestion: String },

    #[error("\"{name}\" is no GPU that oascope knows")]
    UnknownGpu { name: String, known: String },

    #[error("PCI id {pci_id:#06x} is no Intel GPU that oascope knows")]
    UnknownPciId { pci_id: u32 },

    #[error("there are no metric sets for {chip} (PCI id {pci_id:#06x})")]
    ChipWithoutMetrics { chip: &'static str, pci_id: u32 },

    #[error("platform {platform} has no metric set called \"{name}\"")]
    UnknownSet { platform: String, name: String, suggestion: String },

    #[error("no metric set of this platform has a counter called \"{name}\"")]
    UnknownCounter { name: String, suggestion: String },

    #[error("set {set} reads {raw}, which reports of the format {format} do not hold")]
    FormatMismatch { set: String, raw: String, format: &'static str },

    #[error(
        "set {set} has no NOA register block for this revision and topology, so it cannot be recorded here"
    )]
    NoRegisterBlock { set: String },

    #[error("the GPU's topology is damaged: {0}")]
    BadTopology(&'static str),
}

impl Curable for MetricsError {
    fn problem(&self) -> Problem {
        let problem = Problem::failed(self);
        let unknown_chip = |advice| {
            Problem::new(ErrorCode::UnknownChip, self).advise(advice).cure(Cure::NamePlatform)
        };
        match self {
            Self::Unreadable { .. } => {
                problem.advise("Give a metric XML file or a folder of oa-PLATFORM.xml files.")
            }
            Self::BrokenFile { .. } => {
                problem.advise("Correct the file, or replace it with an intact copy.")
            }
            Self::UnknownPlatform { suggestion, .. } => {
                problem.advise(suggestion).cure(Cure::ListPlatforms)
            }
            Self::UnknownGpu { known, .. } => {
                problem.advise(format!("Name a platform, such as lnl, or one of {known}."))
            }
            Self::UnknownPciId { .. } => unknown_chip("It may be a newer chip of a known family."),
            Self::ChipWithoutMetrics { .. } => {
                unknown_chip("Those of a related chip may give wrong numbers here.")
            }
            Self::UnknownSet { platform, suggestion, .. } => {
                Problem::new(ErrorCode::MissingMetrics, self)
                    .advise(suggestion)
                    .cure(Cure::install_sets(platform))
            }
            Self::UnknownCounter { suggestion, .. } => problem.advise(suggestion),
            Self::FormatMismatch { .. } => {
                problem.advise("The set belongs to another platform or OA unit.")
            }
            Self::NoRegisterBlock { .. } => problem.advise("Choose another set."),
            _ => problem,
        }
    }
}

impl From<MetricsError> for Problem {
    fn from(error: MetricsError) -> Self {
        error.problem()
    }
}
