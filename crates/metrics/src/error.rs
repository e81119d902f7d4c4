use std::path::PathBuf;

/// Why a metric set, platform or device description could not be had. Each message names the cure.
#[derive(Debug, thiserror::Error)]
pub enum MetricsError {
    #[error("cannot read the metrics at {}: {cause}. Give a metric XML file or a folder of oa-PLATFORM.xml files", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },

    #[error("{file}:{line}: {problem}. Correct the file, or replace it with an intact copy")]
    BrokenFile { file: String, line: usize, problem: String },

    #[error("there is no platform called \"{name}\".{suggestion} `oascope sets` lists them")]
    UnknownPlatform { name: String, suggestion: String },

    #[error(
        "PCI id {pci_id:#06x} is no Intel GPU that oascope knows. If it is a newer chip of a known family, name that with --platform"
    )]
    UnknownPciId { pci_id: u32 },

    #[error(
        "Intel published no metric sets for {chip} (PCI id {pci_id:#06x}). To try those of a larger chip of its family, name that with --platform"
    )]
    ChipWithoutMetrics { chip: &'static str, pci_id: u32 },

    #[error(
        "platform {platform} has no metric set called \"{name}\".{suggestion} To get more sets, run `oascope metrics install`, or pass --metrics with a folder that holds oa-{platform}.xml"
    )]
    UnknownSet { platform: String, name: String, suggestion: String },

    #[error("no metric set of this platform has a counter called \"{name}\".{suggestion}")]
    UnknownCounter { name: String, suggestion: String },

    #[error(
        "set {set} reads {raw}, which reports of the format {format} do not hold. The set belongs to another platform or OA unit"
    )]
    FormatMismatch { set: String, raw: String, format: &'static str },

    #[error(
        "set {set} has no NOA register block for this revision and topology, so it cannot be recorded here. Choose another set"
    )]
    NoRegisterBlock { set: String },

    #[error("the GPU's topology is damaged: {0}")]
    BadTopology(&'static str),

    #[error("\"{text}\" is not a duration: {problem}. Write it like 250us, 1ms, 1.5s or 2m")]
    BadDuration { text: String, problem: &'static str },
}
