//! Joins the chain of layers, as Khronos's `vk_layer.h` lays down.

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::Once;

use super::api::{
    Calls, DeviceCreate, Driver, Function, GetProcAddr, Handle, Head, INITIALIZATION_FAILED,
    InstanceCalls, InstanceCreate, SUCCESS, Status, find, kind, text,
};
use super::device::{CALIBRATION, DEVICES, Device, examine, with_extension};
use super::hooks::{FIRST_FOR_TIMING, NAMES, hook};
use super::registry::Registry;
use super::timing::Timing;
use crate::collector;
use crate::process::{guarded, recorder};

const INTERFACE_VERSION: u32 = 2;
const VULKAN_1_1: u32 = 1 << 22 | 1 << 12;
/// Calibration needs it before Vulkan 1.1.
const PROPERTIES_2: &CStr = c"VK_KHR_get_physical_device_properties2";

static INSTANCES: Registry<Instance> = Registry::new();

struct Instance {
    handle: Handle,
    get_next: GetProcAddr,
    calls: Option<InstanceCalls>,
    /// The next layer's function for each hook that is the instance's. Asked for later, it could be our own.
    next: Vec<Function>,
}

#[repr(C)]
struct Negotiation {
    head: Head,
    version: u32,
    get_instance_proc: GetProcAddr,
    get_device_proc: GetProcAddr,
    get_physical_device_proc: Function,
}

/// `VkLayerInstanceCreateInfo` and `VkLayerDeviceCreateInfo`
#[repr(C)]
struct LayerCreate {
    head: Head,
    /// 0 where `link` is meant.
    function: u32,
    link: *const Link,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Link {
    next: *const Link,
    get_instance_proc: GetProcAddr,
    /// Only in a device's chain.
    get_device_proc: Option<GetProcAddr>,
}

#[unsafe(no_mangle)]
unsafe extern "system" fn vkNegotiateLoaderLayerInterfaceVersion(
    loader: *mut Negotiation,
) -> Status {
    // SAFETY: the loader passes its structure, whose functions are ours to fill in.
    unsafe {
        if (*loader).version < INTERFACE_VERSION {
            return INITIALIZATION_FAILED;
        }
        (*loader).version = INTERFACE_VERSION;
        (*loader).get_instance_proc = get_instance_proc;
        (*loader).get_device_proc = get_device_proc;
        (*loader).get_physical_device_proc = None;
    }
    SUCCESS
}

unsafe extern "system" fn get_instance_proc(instance: Handle, name: *const c_char) -> Function {
    // SAFETY: the loader passes a name and an instance or null, and casts the answer to that name's type.
    unsafe {
        let ours = match text(name) {
            b"vkGetInstanceProcAddr" => get_instance_proc as *const (),
            b"vkGetDeviceProcAddr" => get_device_proc as *const (),
            b"vkCreateInstance" => create_instance as *const (),
            b"vkCreateDevice" => create_device as *const (),
            other => {
                let next = (INSTANCES.of(instance)?.get_next)(instance, name)?;
                let position = position_of(other).filter(|&at| is_of_instance(NAMES[at]));
                return position.map_or(Some(next), hook);
            }
        };
        transmute::<*const (), Function>(ours)
    }
}

unsafe extern "system" fn get_device_proc(handle: Handle, name: *const c_char) -> Function {
    // SAFETY: as for an instance.
    unsafe {
        if text(name) == b"vkGetDeviceProcAddr" {
            return transmute::<*const (), Function>(get_device_proc as *const ());
        }
        let device = DEVICES.of(handle)?;
        let next = (device.get_next)(handle, name)?;
        let is_needed = |&at: &usize| at < FIRST_FOR_TIMING || device.timing.is_some();
        position_of(text(name)).filter(is_needed).map_or(Some(next), hook)
    }
}

/// These calls on a device belong to an extension of the instance, so the loader asks the instance for them.
fn is_of_instance(name: &str) -> bool {
    name.contains("DebugUtils")
}

fn position_of(name: &[u8]) -> Option<usize> {
    NAMES.iter().position(|ours| ours.as_bytes() == name)
}

/// Takes our link off the chain, which leaves the next layer's on top.
unsafe fn take_link(head: &Head, kind: u32) -> Option<Link> {
    // SAFETY: the loader made these structures, for layers to change in this way.
    unsafe {
        let info =
            head.chained::<LayerCreate>(kind).find(|&info| (*info).function == 0)?.cast_mut();
        let link = *(*info).link.as_ref()?;
        (*info).link = link.next;
        Some(link)
    }
}

unsafe extern "system" fn create_instance(
    info: &InstanceCreate,
    allocator: usize,
    out: *mut Handle,
) -> Status {
    type Create = unsafe extern "system" fn(&InstanceCreate, usize, *mut Handle) -> Status;
    // SAFETY: the arguments are as Vulkan demands, and `extensions` outlives the call.
    unsafe {
        let Some(link) = take_link(&info.head, kind::LOADER_INSTANCE_CREATE) else {
            return INITIALIZATION_FAILED;
        };
        let get_next = link.get_instance_proc;
        let Some(create) =
            transmute::<Function, Option<Create>>(find(get_next, 0, "vkCreateInstance"))
        else {
            return INITIALIZATION_FAILED;
        };
        let mut info = *info;
        let extensions = with_extension(info.extensions, info.extension_count, PROPERTIES_2);
        if info.application.as_ref().is_none_or(|program| program.api_version < VULKAN_1_1) {
            (info.extensions, info.extension_count) =
                (extensions.as_ptr(), extensions.len() as u32);
        }
        let status = create(&info, allocator, out);
        if status == SUCCESS {
            let (handle, calls) = (*out, InstanceCalls::load(get_next, *out));
            let next = NAMES
                .iter()
                .map(|name| find(get_next, handle, name).filter(|_| is_of_instance(name)));
            INSTANCES.add(handle, Instance { handle, get_next, calls, next: next.collect() });
        }
        status
    }
}

unsafe extern "system" fn create_device(
    physical: Handle,
    info: &DeviceCreate,
    allocator: usize,
    out: *mut Handle,
) -> Status {
    type Create = unsafe extern "system" fn(Handle, &DeviceCreate, usize, *mut Handle) -> Status;
    // SAFETY: the arguments are as Vulkan demands, and `extensions` outlives the call.
    unsafe {
        let (Some(Link { get_instance_proc, get_device_proc: Some(get_next), .. }), Some(instance)) =
            (take_link(&info.head, kind::LOADER_DEVICE_CREATE), INSTANCES.of(physical))
        else {
            return INITIALIZATION_FAILED;
        };
        let create = find(get_instance_proc, instance.handle, "vkCreateDevice");
        let Some(create) = transmute::<Function, Option<Create>>(create) else {
            return INITIALIZATION_FAILED;
        };
        let hardware = guarded(|| examine(instance.calls.as_ref()?, physical, info, recorder()?));
        let mut info = *info;
        let extensions = with_extension(info.extensions, info.extension_count, CALIBRATION);
        if hardware.is_some() {
            (info.extensions, info.extension_count) =
                (extensions.as_ptr(), extensions.len() as u32);
        }
        let status = create(physical, &info, allocator, out);
        if status == SUCCESS {
            let device = *out;
            let timing = guarded(|| {
                let hardware = hardware?;
                static FIRST: Once = Once::new();
                FIRST.call_once(|| collector::add_source(collect_all));
                Some(Timing::new(
                    Driver { device, calls: Calls::load(get_next, device)? },
                    hardware,
                    recorder()?,
                ))
            });
            let next = NAMES
                .iter()
                .zip(&instance.next)
                .map(|(name, or)| find(get_next, device, name).or(*or));
            DEVICES.add(device, Device { get_next, next: next.collect(), timing });
        }
        status
    }
}

fn collect_all() -> Option<()> {
    DEVICES.all().for_each(|device| device.timed(Timing::collect));
    Some(())
}
