use serde::{Deserialize, Serialize};

/// How a counter behaves when a window grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "CounterKind")]
pub enum Kind {
    /// Adds up, so it is drawn and compared as a rate per second.
    Count,
    /// A percentage, frequency or other ratio, used as it is.
    Ratio,
    /// The length of the window itself: `GpuTime`.
    Duration,
}
