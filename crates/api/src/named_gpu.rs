//! The GPU that a user names for a table. It is kept in the table's view, and so goes with sessions and packs.

use std::collections::BTreeMap;

use oascope_capture::OpenOptions;
use oascope_metrics::GpuModel;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub const VIEW_KEY: &str = "gpu";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct NamedGpu {
    pub name: Option<String>,
    pub constants: BTreeMap<String, f64>,
}

impl NamedGpu {
    /// A name that this release does not know must not keep the table from opening.
    pub fn in_view(view: &Value) -> NamedGpu {
        let mut named = NamedGpu::deserialize(&view[VIEW_KEY]).unwrap_or_default();
        named.name.take_if(|name| GpuModel::named(name).is_err());
        named
    }

    /// A choice for one file goes before the options for all.
    pub fn apply(&self, options: &mut OpenOptions) {
        if self.name.is_some() {
            options.platform.clone_from(&self.name);
        }
        options.constants.extend(self.constants.clone());
    }
}
