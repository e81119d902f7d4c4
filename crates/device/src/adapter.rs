//! Finds GPUs through sysfs, without opening any.

use std::fs;
use std::path::{Path, PathBuf};

use oascope_metrics::Platform;
use oascope_problem::{Cure, ErrorCode, Problem};

use crate::Driver;

const PCI_DEVICES: &str = "/sys/bus/pci/devices";
const INTEL: u64 = 0x8086;
const DISPLAY_CLASS: u64 = 0x03;

/// An Intel GPU on the PCI bus, usable or not.
#[derive(Debug, Clone)]
pub struct Adapter {
    /// Such as `0000:00:02.0`. Unlike the number of a node, it is the same after every boot.
    pub address: String,
    pub pci_id: u16,
    pub revision: u8,
    /// The kernel module bound to it, which need not be one that we speak to.
    pub module: Option<String>,
    pub render_node: Option<PathBuf>,
    pub virtual_function: bool,
}

impl Adapter {
    /// Every Intel GPU, in order of address. There is none on systems other than Linux.
    pub fn all() -> Vec<Adapter> {
        entries(PCI_DEVICES).into_iter().filter_map(Self::at).collect()
    }

    /// The GPU at a PCI address, with or without its domain, or behind a render node.
    pub fn named(name: &str) -> Result<Adapter, Problem> {
        let all = Self::all();
        // Links such as /dev/dri/by-path/pci-0000:00:02.0-render lead to the node.
        let node = fs::read_link(name).unwrap_or_else(|_| name.into());
        let address = name.to_ascii_lowercase();
        let is_named = |adapter: &&Adapter| {
            [address.clone(), format!("0000:{address}")].contains(&adapter.address)
                || adapter
                    .render_node
                    .as_ref()
                    .is_some_and(|ours| ours.file_name() == node.file_name())
        };
        all.iter().find(is_named).cloned().ok_or_else(|| {
            let addresses: Vec<&str> = all.iter().map(|adapter| adapter.address.as_str()).collect();
            let problem = Problem::new(
                ErrorCode::NoGpu,
                format!("{name} is not an Intel GPU of this machine"),
            );
            match addresses.as_slice() {
                [] => Problem { cure: Self::none_found().cure, ..problem },
                _ => problem
                    .advise(format!("Choose one of {}.", addresses.join(", ")))
                    .cure(Cure::ListDevices),
            }
        })
    }

    /// What to say when [`Adapter::all`] is empty.
    pub fn none_found() -> Problem {
        let reason = if cfg!(target_os = "linux") {
            "no Intel GPU was found"
        } else {
            "live capture needs Linux"
        };
        Problem::new(ErrorCode::NoGpu, reason)
            .advise("Record on a machine that has one.")
            .cure(Cure::UseSimulator)
    }

    pub fn driver(&self) -> Result<Driver, Problem> {
        let address = &self.address;
        match self.module.as_deref() {
            Some("i915") => Ok(Driver::I915),
            Some("xe") => Ok(Driver::Xe),
            Some(other) => Err(Problem::new(
                ErrorCode::NoDriver,
                format!("{address} is bound to {other}, not to i915 or xe"),
            )
            .advise(
                "Bind it to i915 or xe. If it is passed to a virtual machine, record in there.",
            )),
            None => Err(self.unbound()),
        }
    }

    fn unbound(&self) -> Problem {
        let Self { address, pci_id, .. } = self;
        let cause = format!("no driver is bound to {address} (PCI id {pci_id:#06x})");
        let platform = Platform::by_pci_id((*pci_id).into()).ok();
        let driver = platform.map_or(Driver::Xe, |platform| Driver::for_platform(platform)[0]);
        Problem::new(ErrorCode::NoDriver, cause).advise(match platform {
            Some(platform) if platform.name == "pvc" => {
                "Mainline Linux has no driver for Ponte Vecchio. It needs Intel's own for data centre GPUs, with which oascope is untested.".to_owned()
            }
            _ => format!(
                "Use a newer kernel, or boot with {driver}.force_probe={pci_id:04x}; `dmesg` tells why it was left."
            ),
        })
    }

    pub(crate) fn sysfs(&self) -> PathBuf {
        Path::new(PCI_DEVICES).join(&self.address)
    }

    /// The sysfs folder of one of its DRM nodes, by the start of its name.
    pub(crate) fn drm_node(&self, stem: &str) -> Option<PathBuf> {
        let drm = self.sysfs().join("drm");
        entries(&drm).into_iter().find(|name| name.starts_with(stem)).map(|name| drm.join(name))
    }

    fn at(address: String) -> Option<Adapter> {
        let folder = Path::new(PCI_DEVICES).join(&address);
        let number = |name| read_number(folder.join(name));
        if number("vendor")? != INTEL || number("class")? >> 16 != DISPLAY_CLASS {
            return None;
        }
        let driver = fs::read_link(folder.join("driver")).ok();
        let mut adapter = Adapter {
            address,
            pci_id: number("device")?.try_into().ok()?,
            revision: number("revision")?.try_into().ok()?,
            module: driver.and_then(|link| Some(link.file_name()?.to_str()?.to_owned())),
            render_node: None,
            virtual_function: fs::read_link(folder.join("physfn")).is_ok(),
        };
        adapter.render_node = adapter
            .drm_node("renderD")
            .and_then(|node| Some(Path::new("/dev/dri").join(node.file_name()?)));
        Some(adapter)
    }
}

/// The sorted names in a folder; none if it cannot be read.
pub(crate) fn entries(folder: impl AsRef<Path>) -> Vec<String> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        listing.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// The decimal or `0x` number that a file of sysfs or procfs holds.
pub(crate) fn read_number(path: impl AsRef<Path>) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    match text.trim().strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => text.trim().parse().ok(),
    }
}
