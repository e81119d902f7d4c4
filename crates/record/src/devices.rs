//! The devices that a plan can name.

use oascope_device::{Adapter, Driver, Gpu, Problem, no_sets};
use oascope_metrics::{Catalog, Chip, Platform};
use serde::Serialize;
use ts_rs::TS;

pub(crate) const SIMULATOR: &str = "sim:";

#[derive(Clone, Debug, Serialize, TS)]
pub struct DeviceList {
    /// Real ones by PCI address, then a simulator for each platform that has sets, newest first.
    pub devices: Vec<DeviceEntry>,
    /// Why no real GPU can be recorded. `None` if one can.
    pub problem: Option<Problem>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DeviceEntry {
    /// What goes into [`Plan::device`](crate::Plan::device).
    pub id: String,
    pub name: String,
    pub platform: Option<String>,
    pub pci_id: Option<u16>,
    pub driver: Option<Driver>,
    pub render_node: Option<String>,
    pub simulated: bool,
    /// Why it cannot be recorded.
    pub problem: Option<Problem>,
}

/// Opens no stream, so it disturbs no recording.
pub fn list_devices(catalog: &Catalog) -> DeviceList {
    let real = Adapter::all().into_iter().map(|adapter| {
        let platform = Platform::by_pci_id(adapter.pci_id.into()).ok();
        DeviceEntry {
            name: gpu_name(&adapter, platform),
            platform: platform.map(|platform| platform.name.to_owned()),
            pci_id: Some(adapter.pci_id),
            driver: adapter.driver().ok(),
            render_node: adapter.render_node.as_ref().map(|node| node.display().to_string()),
            simulated: false,
            problem: open_usable(&adapter, None, catalog).err(),
            id: adapter.address,
        }
    });
    let mut devices: Vec<_> = real.collect();
    let problems: Option<Vec<Problem>> =
        devices.iter().map(|device| device.problem.clone()).collect();
    devices.extend(catalog.platforms().into_iter().rev().map(|platform| DeviceEntry {
        id: format!("{SIMULATOR}{}", platform.name),
        name: simulator_name(platform),
        platform: Some(platform.name.to_owned()),
        pci_id: None,
        driver: None,
        render_node: None,
        simulated: true,
        problem: None,
    }));
    DeviceList { devices, problem: problems.map(foremost) }
}

pub(crate) fn gpu_name(adapter: &Adapter, platform: Option<&Platform>) -> String {
    let title = platform.map(|platform| platform.title);
    let name = title.or(Chip::by_pci_id(adapter.pci_id.into()).map(|chip| chip.name));
    name.map_or_else(|| format!("Intel GPU {:#06x}", adapter.pci_id), str::to_owned)
}

pub(crate) fn simulator_name(platform: &Platform) -> String {
    format!("Simulated {}", platform.title)
}

/// The GPU that is named, or else each usable one in order of address. Never empty.
pub(crate) fn choose_gpus(
    name: Option<&str>,
    platform: Option<&'static Platform>,
    catalog: &Catalog,
) -> Result<Vec<(Adapter, Gpu)>, Problem> {
    let adapters =
        name.map_or_else(|| Ok(Adapter::all()), |name| Adapter::named(name).map(|one| vec![one]))?;
    let (mut usable, mut problems) = (Vec::new(), Vec::new());
    for adapter in adapters {
        match open_usable(&adapter, platform, catalog) {
            Ok(gpu) => usable.push((adapter, gpu)),
            Err(problem) => problems.push(problem),
        }
    }
    if usable.is_empty() { Err(foremost(problems)) } else { Ok(usable) }
}

fn open_usable(
    adapter: &Adapter,
    platform: Option<&'static Platform>,
    catalog: &Catalog,
) -> Result<Gpu, Problem> {
    let gpu = Gpu::open(adapter, platform)?;
    gpu.check_permission()?;
    match catalog.platforms().contains(&gpu.platform()) {
        true => Ok(gpu),
        false => Err(no_sets(gpu.platform().name)),
    }
}

/// Of the reasons why each GPU is unusable, the one most worth curing.
fn foremost(problems: Vec<Problem>) -> Problem {
    use oascope_problem::ErrorCode::{NoCounters, NoDriver};

    let hopeless = |problem: &Problem| matches!(problem.code, NoCounters | NoDriver);
    problems.into_iter().min_by_key(hopeless).unwrap_or_else(Adapter::none_found)
}
