use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Which defaults the parameters take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Thresholds {
    /// In proportion to what this GPU can do.
    Scaled,
    /// Metal's absolute figures, whatever the GPU's size.
    Published,
}
