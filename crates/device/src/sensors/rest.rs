//! The GTs of a GPU, and whether they sleep. A separate media GT has a clock and a sleep of its own.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::hwmon::read_text;
use crate::adapter::{entries, read_number};
use crate::{Adapter, Driver};

/// Being read wakes a GT for a moment, which must not count as work.
pub(super) const MAX_AWAKE_PERCENT_AT_REST: f64 = 2.0;

#[derive(Clone)]
pub(super) struct Gt {
    pub driver: Driver,
    pub actual_mhz: PathBuf,
    pub requested_mhz: PathBuf,
    pub folder: PathBuf,
    residency_ms: PathBuf,
    last_residency_ms: Option<u64>,
}

pub(super) fn is_suspended(adapter: &Adapter) -> bool {
    let status = read_text(&adapter.sysfs().join("power/runtime_status"));
    status.is_some_and(|status| status.starts_with("suspend"))
}

/// The main one first.
pub(super) fn gts(adapter: &Adapter) -> Vec<Gt> {
    let numbered = |parent: &Path, stem: &str| -> Vec<PathBuf> {
        let is_one =
            |name: &String| name.strip_prefix(stem).is_some_and(|it| it.parse::<u8>().is_ok());
        entries(parent).into_iter().filter(is_one).map(|name| parent.join(name)).collect()
    };
    let gt = |driver, folder: PathBuf, files: [&str; 3]| {
        let [actual_mhz, requested_mhz, residency_ms] = files.map(|name| folder.join(name));
        Gt { driver, actual_mhz, requested_mhz, folder, residency_ms, last_residency_ms: None }
    };
    match (adapter.driver(), adapter.drm_node("card")) {
        (Ok(Driver::Xe), _) => {
            let files = ["freq0/act_freq", "freq0/cur_freq", "gtidle/idle_residency_ms"];
            let tiles = numbered(&adapter.sysfs(), "tile").into_iter();
            tiles.flat_map(|it| numbered(&it, "gt")).map(|it| gt(Driver::Xe, it, files)).collect()
        }
        (Ok(Driver::I915), Some(card)) => {
            let folders = numbered(&card.join("gt"), "gt");
            if folders.is_empty() {
                let files = ["gt_act_freq_mhz", "gt_cur_freq_mhz", "power/rc6_residency_ms"];
                return vec![gt(Driver::I915, card, files)];
            }
            let files = ["rps_act_freq_mhz", "rps_cur_freq_mhz", "rc6_residency_ms"];
            folders.into_iter().map(|folder| gt(Driver::I915, folder, files)).collect()
        }
        _ => Vec::new(),
    }
}

impl Gt {
    /// Since the last call, `elapsed_ns` ago.
    pub fn awake_percent(&mut self, elapsed_ns: u64) -> Option<f64> {
        let now_ms = read_number(&self.residency_ms);
        let (before_ms, now_ms) =
            (std::mem::replace(&mut self.last_residency_ms, now_ms)?, now_ms?);
        let asleep_ms = match self.driver {
            Driver::I915 => (now_ms as u32).wrapping_sub(before_ms as u32).into(),
            Driver::Xe => now_ms.checked_sub(before_ms)?,
        };
        // The count is in whole milliseconds, so it can pass the time between the reads.
        Some((100.0 - asleep_ms as f64 * 1e8 / elapsed_ns.max(1) as f64).max(0.0))
    }

    pub fn forget(&mut self) {
        self.last_residency_ms = None;
    }
}

/// Tells when to leave a GPU's clients unread. On xe, reading one wakes the GPU; on i915 it does not.
pub(crate) struct Rest {
    adapter: Adapter,
    xe_gts: Vec<Gt>,
    last_look: Instant,
}

impl Rest {
    pub fn new(adapter: &Adapter) -> Rest {
        let xe_gts = gts(adapter).into_iter().filter(|gt| gt.driver == Driver::Xe).collect();
        Rest { adapter: adapter.clone(), xe_gts, last_look: Instant::now() }
    }

    /// Whether the GPU sleeps, and has done no work to speak of since the last call.
    pub fn goes_on(&mut self) -> bool {
        let elapsed_ns =
            std::mem::replace(&mut self.last_look, Instant::now()).elapsed().as_nanos();
        if self.xe_gts.is_empty() {
            return false;
        }
        if is_suspended(&self.adapter) {
            self.xe_gts.iter_mut().for_each(Gt::forget);
            return true;
        }
        let at_work = self.xe_gts.iter_mut().map(|gt| {
            let has_worked = gt.awake_percent(elapsed_ns as u64) > Some(MAX_AWAKE_PERCENT_AT_REST);
            has_worked
                || read_text(&gt.folder.join("gtidle/idle_status")).as_deref() != Some("gt-c6")
        });
        // Every GT is read, so that each has its residency for the next call.
        at_work.filter(|&works| works).count() == 0
    }
}
