//! The devices that a plan can name.

use oascope_device::{Adapter, Driver, Gpu, Problem, no_sets};
use oascope_metrics::{Catalog, Chip, Platform};
use oascope_problem::ErrorCode;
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

pub(crate) struct Choice {
    pub adapter: Adapter,
    pub gpu: Gpu,
    /// A line on each Intel GPU that was passed over.
    pub others: Vec<String>,
}

/// The GPU that is named, or else the usable one with the lowest address.
pub(crate) fn choose_gpu(
    name: Option<&str>,
    platform: Option<&'static Platform>,
    catalog: &Catalog,
) -> Result<Choice, Problem> {
    let adapters =
        name.map_or_else(|| Ok(Adapter::all()), |name| Adapter::named(name).map(|one| vec![one]))?;
    let open = |adapter| (open_usable(&adapter, platform, catalog), adapter);
    let mut tried: Vec<_> = adapters.into_iter().map(open).collect();
    tried.sort_by_key(|(gpu, _)| gpu.as_ref().err().map(is_hopeless));
    let mut tried = tried.into_iter();
    let (gpu, adapter) = tried.next().ok_or_else(Adapter::none_found)?;
    // A virtual function is a share of a GPU, and there can be dozens.
    let others = tried.filter(|(_, other)| !other.virtual_function);
    let others: Vec<_> = others.map(|(gpu, other)| passed_over(&other, gpu.err())).collect();
    match gpu {
        Ok(gpu) => Ok(Choice { adapter, gpu, others }),
        Err(problem) => Err(with_others(problem, &others)),
    }
}

/// The GPU that is named, or else the one with the lowest address that has its driver. Nothing is opened.
pub(crate) fn choose_adapter(name: Option<&str>) -> Result<Adapter, Problem> {
    let first = || {
        let all = Adapter::all().into_iter();
        all.min_by_key(|it| (it.driver().is_err(), it.virtual_function))
            .ok_or_else(Adapter::none_found)
    };
    name.map_or_else(first, Adapter::named)
}

fn passed_over(adapter: &Adapter, problem: Option<Problem>) -> String {
    let name = gpu_name(adapter, Platform::by_pci_id(adapter.pci_id.into()).ok());
    let address = &adapter.address;
    match problem {
        None => format!(
            "there is another Intel GPU, {name}; to record that one, choose the device {address}"
        ),
        Some(problem) => format!("there is another Intel GPU, {name} at {address}, but {problem}"),
    }
}

/// The user may have meant one of the others, and would then cure the wrong thing.
pub(crate) fn with_others(problem: Problem, others: &[String]) -> Problem {
    let note = |other: &String| format!("Note that {}.", other.trim_end_matches('.'));
    others.iter().map(note).fold(problem, Problem::advise)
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
    problems.into_iter().min_by_key(is_hopeless).unwrap_or_else(Adapter::none_found)
}

fn is_hopeless(problem: &Problem) -> bool {
    matches!(problem.code, ErrorCode::NoCounters | ErrorCode::NoDriver)
}
