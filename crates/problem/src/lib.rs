//! What went wrong and how to put it right, kept apart all the way to the user.
//!
//! A library returns a [`Problem`], or an error of its own that displays the cause and implements [`Curable`]. It
//! names no option or button: the command line and the app each word a [`Cure`] in their own way.

use std::error::Error;
use std::fmt::{self, Display};

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Problem {
    pub code: ErrorCode,
    /// Starts in lower case, and has no full stop.
    pub cause: String,
    /// The best first. Empty if none is known.
    pub cure: Vec<Cure>,
}

/// What a program branches on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    Failed,
    /// The caller broke the protocol or a limit.
    BadRequest,
    Cancelled,
    /// Going on would lose a recording.
    Unsaved,
    /// Installing the upstream metric files would help.
    MissingMetrics,
    NoGpu,
    NoDriver,
    /// The render node is missing or cannot be opened.
    NoAccess,
    /// The node opens, but the driver keeps counters for the privileged.
    Permission,
    UnknownChip,
    /// The device or the kernel has no OA unit to offer.
    NoCounters,
    /// Another program holds the OA unit.
    Busy,
    NoReports,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cure {
    /// Whole sentences that hold in any front end.
    Advice {
        text: String,
    },
    /// A shell command, ready to copy. `purpose` completes "To …".
    Run {
        purpose: String,
        command: String,
    },
    /// Give this program CAP_PERFMON.
    GrantPerfmon,
    /// Install Intel's metric files, of which this one is wanted.
    InstallSets {
        file: String,
    },
    /// Install them from a copy, with no download.
    InstallFromFile,
    /// Take the chip for one of a known family.
    NamePlatform,
    UseSimulator,
    Overwrite,
    /// Remove the configurations that killed recorders left in the kernel.
    RemoveLeftovers,
    ListDevices,
    ListPlatforms,
    ListSets {
        platform: String,
    },
    ListParameters,
}

/// An error that knows its cure.
pub trait Curable: Error {
    fn problem(&self) -> Problem;
}

impl Problem {
    pub fn new(code: ErrorCode, cause: impl Display) -> Self {
        Self { code, cause: cause.to_string(), cure: Vec::new() }
    }

    pub fn failed(cause: impl Display) -> Self {
        Self::new(ErrorCode::Failed, cause)
    }

    pub fn missing_sets(cause: impl Display, platform: &str) -> Self {
        Self::new(ErrorCode::MissingMetrics, cause).cure(Cure::install_sets(platform))
    }

    pub fn cure(mut self, cure: Cure) -> Self {
        self.cure.push(cure);
        self
    }

    /// Blank advice, such as a suggestion that found no name, adds nothing.
    pub fn advise(self, text: impl AsRef<str>) -> Self {
        match text.as_ref().trim() {
            "" => self,
            text => self.cure(Cure::Advice { text: text.to_owned() }),
        }
    }

    pub fn run(self, purpose: impl Into<String>, command: impl Into<String>) -> Self {
        self.cure(Cure::Run { purpose: purpose.into(), command: command.into() })
    }

    /// Puts what was being done, or the file, before the cause.
    pub fn context(self, context: impl Display) -> Self {
        Self { cause: format!("{context}: {}", self.cause), ..self }
    }
}

impl Cure {
    pub fn install_sets(platform: &str) -> Self {
        Self::InstallSets { file: format!("oa-{platform}.xml") }
    }

    /// Its words, if they are the same in every front end.
    pub fn common_wording(&self) -> Option<String> {
        match self {
            Self::Advice { text } => Some(text.clone()),
            Self::Run { purpose, command } => Some(format!("To {purpose}, run `{command}`.")),
            _ => None,
        }
    }
}

/// For logs and other programs. A front end adds the cures that only it can word.
impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cures: Vec<_> = self.cure.iter().filter_map(Cure::common_wording).collect();
        match cures.is_empty() {
            true => out.write_str(&self.cause),
            false => write!(out, "{}. {}", self.cause, cures.join(" ")),
        }
    }
}

impl Error for Problem {}

impl Curable for Problem {
    fn problem(&self) -> Problem {
        self.clone()
    }
}
