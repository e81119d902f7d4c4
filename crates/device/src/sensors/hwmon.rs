//! Finds hwmon's folders and channels, whose numbers change between boots and kernels.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Adapter;
use crate::adapter::entries;

const ALL_MONITORS: &str = "/sys/class/hwmon";

/// Only a discrete card has one.
pub fn of_gpu(adapter: &Adapter) -> Option<PathBuf> {
    named(&adapter.sysfs().join("hwmon"), adapter.module.as_deref()?)
}

pub fn of_cpu() -> Option<PathBuf> {
    named(Path::new(ALL_MONITORS), "coretemp")
}

fn named(parent: &Path, name: &str) -> Option<PathBuf> {
    let mut folders = entries(parent).into_iter().map(|entry| parent.join(entry));
    folders.find(|folder| read_text(&folder.join("name")).is_some_and(|text| text == name))
}

/// The number of the first channel of a kind, such as `temp`, that has this label. `""` stands for none.
pub fn channel(folder: &Path, kind: &str, label: &str) -> Option<u8> {
    let number = |name: &String| name.strip_prefix(kind)?.strip_suffix("_input")?.parse().ok();
    entries(folder).iter().filter_map(number).find(|number| {
        read_text(&folder.join(format!("{kind}{number}_label"))).unwrap_or_default() == label
    })
}

pub fn read_text(path: &Path) -> Option<String> {
    Some(fs::read_to_string(path).ok()?.trim().to_owned())
}
