//! The program's devices, and whether their work can be timed.

use std::ffi::{CStr, c_char};
use std::{mem, ptr};

use super::api::{
    DeviceCreate, DeviceGroupCreate, DeviceProperties, Extension, Function, GetProcAddr, Handle,
    InstanceCalls, MemoryProperties, QueueFamily, array, kind, text,
};
use super::registry::Registry;
use super::timing::{Hardware, Timing};
use crate::process::{Recorder, guarded};

pub const CALIBRATION: &CStr = c"VK_EXT_calibrated_timestamps";

pub static DEVICES: Registry<Device> = Registry::new();

pub struct Device {
    pub get_next: GetProcAddr,
    /// The next layer's function for each of our hooks.
    pub next: Vec<Function>,
    /// `None` where only frames are measured.
    pub timing: Option<Timing>,
}

impl Device {
    pub fn timed(&self, work: impl FnOnce(&Timing) -> Option<()>) {
        guarded(|| work(self.timing.as_ref()?));
    }
}

/// Tells the user why, where a device's work will have no zones.
pub unsafe fn examine(
    calls: &InstanceCalls,
    physical: Handle,
    info: &DeviceCreate,
    recorder: &Recorder,
) -> Option<Hardware> {
    // SAFETY: the caller vouches for the device and `info`. Each answer has room, and zeros are valid in all of them.
    unsafe {
        let (mut properties, mut memory): (DeviceProperties, MemoryProperties) = mem::zeroed();
        (calls.GetPhysicalDeviceProperties)(physical, &mut properties);
        (calls.GetPhysicalDeviceMemoryProperties)(physical, &mut memory);
        let name = String::from_utf8_lossy(text(properties.name.as_ptr()));
        if !recorder.records(properties.vendor, Some(properties.pci_id), &name)
            || recorder.settings.frames_only
        {
            return None;
        }

        let extensions = listed(mem::zeroed::<Extension>(), |count, list| {
            (calls.EnumerateDeviceExtensionProperties)(physical, 0, count, list);
        });
        let can_calibrate =
            extensions.iter().any(|one| text(one.name.as_ptr()) == CALIBRATION.to_bytes());
        let mut groups = info.head.chained::<DeviceGroupCreate>(kind::DEVICE_GROUP_DEVICE_CREATE);
        if !can_calibrate || groups.any(|group| (*group).device_count > 1) {
            let why = if can_calibrate {
                "in a group of devices"
            } else {
                "whose driver lacks VK_EXT_calibrated_timestamps"
            };
            recorder.ring.note(&format!("used {name}, {why}, so only its frames were measured"));
            return None;
        }
        Some(Hardware {
            ns_per_tick: properties.ns_per_tick,
            families: listed(QueueFamily::default(), |count, list| {
                (calls.GetPhysicalDeviceQueueFamilyProperties)(physical, count, list);
            }),
            memory_types: memory
                .types
                .iter()
                .take(memory.type_count as usize)
                .map(|one| one[0])
                .collect(),
        })
    }
}

/// Asks for the count, and then for the items.
fn listed<T: Clone>(blank: T, ask: impl Fn(&mut u32, *mut T)) -> Vec<T> {
    let mut count = 0;
    ask(&mut count, ptr::null_mut());
    let mut items = vec![blank; count as usize];
    ask(&mut count, items.as_mut_ptr());
    items.truncate(count as usize);
    items
}

/// The program's list of extensions, with one more unless it is there.
pub unsafe fn with_extension(
    first: *const *const c_char,
    count: u32,
    name: &'static CStr,
) -> Vec<*const c_char> {
    // SAFETY: the caller vouches for the list.
    unsafe {
        let list = array(first, count);
        let is_there = list.iter().any(|&one| text(one) == name.to_bytes());
        list.iter().copied().chain((!is_there).then_some(name.as_ptr())).collect()
    }
}
