use oascope_metrics::{MetricSet, MetricsError};
use serde::Serialize;
use ts_rs::TS;

pub(crate) const LOOK_IN_DMESG: &str =
    "After `echo 2 > /sys/module/drm/parameters/debug`, `dmesg` shows the driver's own reason.";

/// Why a GPU cannot be sampled, and what to do about it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS, thiserror::Error)]
#[error("{reason}\n{cure}")]
#[ts(rename = "DeviceProblem")]
pub struct Problem {
    pub kind: ProblemKind,
    pub reason: String,
    pub cure: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "DeviceProblemKind")]
pub enum ProblemKind {
    NoGpu,
    NoDriver,
    /// The render node is missing or cannot be opened.
    NoAccess,
    /// The node opens, but the driver keeps counters for the privileged.
    Permission,
    UnknownChip,
    /// The device or the kernel has no OA unit to offer.
    NoCounters,
    NoSets,
    /// Another program holds the OA unit.
    Busy,
    NoReports,
    /// The driver refused or failed a call for another reason.
    Driver,
}

impl Problem {
    pub(crate) fn new(
        kind: ProblemKind,
        reason: impl Into<String>,
        cure: impl Into<String>,
    ) -> Self {
        Self { kind, reason: reason.into(), cure: cure.into() }
    }

    /// An open stream has stayed silent.
    pub fn no_reports() -> Self {
        Self::new(
            ProblemKind::NoReports,
            "the OA stream opened, but no report arrived",
            "Record for several periods at least. If none comes even then, look in `dmesg` for the driver's errors.",
        )
    }

    /// Two sets cannot take turns on one stream.
    pub fn mixed_units(one: &MetricSet, other: &MetricSet) -> Self {
        let reason = format!("{} and {} belong to different OA units", one.symbol, other.symbol);
        Self::new(
            ProblemKind::NoSets,
            reason,
            "Record them into two captures, which may run at the same time.",
        )
    }

    /// Nothing tells which counters a platform has.
    pub fn no_sets(platform: &str) -> Self {
        Self::new(
            ProblemKind::NoSets,
            format!("no metric set is installed for {platform}"),
            "Run `oascope metrics install`, or name a file of sets with --metrics.",
        )
    }
}

impl From<MetricsError> for Problem {
    /// Each of these messages is a cause and then, from its first full stop, a cure.
    fn from(error: MetricsError) -> Self {
        let kind = match error {
            MetricsError::UnknownPciId { .. } | MetricsError::ChipWithoutMetrics { .. } => {
                ProblemKind::UnknownChip
            }
            MetricsError::BadTopology(_) => ProblemKind::Driver,
            _ => ProblemKind::NoSets,
        };
        let message = error.to_string();
        match message.split_once(". ") {
            Some((reason, cure)) => Self::new(kind, reason, format!("{cure}.")),
            None => Self::new(kind, message, LOOK_IN_DMESG),
        }
    }
}
