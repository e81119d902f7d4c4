//! How much of the GPU's memory is in use.

use super::reading::{Readings, Sensor, UNREADABLE};
use crate::linux::Node;
use crate::{Adapter, Driver};

const NO_NODE: &str =
    "the GPU's render node cannot be opened. `oascope doctor` tells how to get access";
const XE_HIDES_IT: &str = "before Linux 6.18, xe tells this only to a program with CAP_PERFMON. Use a newer kernel, or run oascope with sudo";
const I915_HIDES_IT: &str =
    "i915 tells this only to a program with CAP_PERFMON. Run oascope with sudo";
const UNTRACKED: &str = "i915 keeps no count of the system memory that an integrated GPU uses";

pub struct Memory {
    adapter: Adapter,
    /// Opened when the GPU is first awake.
    node: Option<Option<Node>>,
}

impl Memory {
    pub fn new(adapter: &Adapter) -> Memory {
        Memory { adapter: adapter.clone(), node: None }
    }

    pub fn read(&mut self, readings: &mut Readings) {
        readings.add(Sensor::MemoryUsed, self.used_bytes());
    }

    fn used_bytes(&mut self) -> Result<f64, &'static str> {
        let node = self.node.get_or_insert_with(|| Node::open(&self.adapter));
        let regions = node.as_ref().ok_or(NO_NODE)?.memory_in_use().ok_or(UNREADABLE)?;
        let is_card = regions.iter().any(|&(is_on_card, _)| is_on_card);
        let own = regions.iter().filter(|&&(is_on_card, _)| is_on_card == is_card);
        // The driver itself always uses some, so 0 means that the figure is withheld.
        match (own.map(|&(_, bytes)| bytes as f64).sum(), self.adapter.driver()) {
            (0.0, Ok(Driver::Xe)) => Err(XE_HIDES_IT),
            (0.0, _) => Err(if is_card { I915_HIDES_IT } else { UNTRACKED }),
            (bytes, _) => Ok(bytes),
        }
    }
}
