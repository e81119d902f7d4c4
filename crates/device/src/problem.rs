//! Problems that both the backends and the recorder meet.

use oascope_metrics::MetricSet;
use oascope_problem::{ErrorCode, Problem};

/// An open stream has stayed silent.
pub fn no_reports() -> Problem {
    Problem::new(ErrorCode::NoReports, "the OA stream opened, but no report arrived").advise(
        "Record for several periods at least. If none comes even then, look in `dmesg` for the driver's errors.",
    )
}

/// Two sets cannot take turns on one stream.
pub fn mixed_units(one: &MetricSet, other: &MetricSet) -> Problem {
    Problem::failed(format!("{} and {} belong to different OA units", one.symbol, other.symbol))
        .advise("Record them into two captures, which may run at the same time.")
}

/// Nothing tells which counters a platform has.
pub fn no_sets(platform: &str) -> Problem {
    Problem::missing_sets(format!("no metric set is installed for {platform}"), platform)
}
