//! What a render node tells whatever the state of the OA unit.

use std::fs::File;
use std::os::fd::AsFd;

use super::{i915, xe};
use crate::{Adapter, Driver};

/// Opening or asking it resumes a suspended GPU. Holding it does not.
pub struct Node {
    file: File,
    driver: Driver,
}

impl Node {
    pub fn open(adapter: &Adapter) -> Option<Node> {
        let file = File::options().read(true).write(true).open(adapter.render_node.as_ref()?);
        Some(Node { file: file.ok()?, driver: adapter.driver().ok()? })
    }

    /// For each region: whether it is on the card, and its bytes in use, or 0 where those are withheld.
    pub fn memory_in_use(&self) -> Option<Vec<(bool, u64)>> {
        match self.driver {
            Driver::I915 => i915::memory_in_use(self.file.as_fd()).ok(),
            Driver::Xe => xe::memory_in_use(self.file.as_fd()).ok(),
        }
    }

    /// The rate of the cycles in which xe gives a client's engine times.
    pub fn cycles_hz(&self) -> Option<u64> {
        (self.driver == Driver::Xe).then(|| xe::cycles_hz(self.file.as_fd()))?
    }
}
