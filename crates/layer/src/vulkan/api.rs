//! As much of Vulkan's ABI as the layer touches, after Khronos's `vulkan_core.h`. A structure that we only read may
//! end at the last field that we need.

use std::ffi::{CStr, c_char};
use std::{mem, ptr, slice};

/// Any object. One that can be dispatched is a pointer.
pub type Handle = u64;
pub type Status = i32;
pub type Function = Option<unsafe extern "system" fn()>;
pub type GetProcAddr = unsafe extern "system" fn(Handle, *const c_char) -> Function;

pub const SUCCESS: Status = 0;
pub const INITIALIZATION_FAILED: Status = -3;
pub const STAGE_TRANSFER: u32 = 0x1000;
pub const STAGE_BOTTOM: u32 = 0x2000;
pub const STAGE_HOST: u32 = 0x4000;
pub const STAGE_ALL: u32 = 0x1_0000;

/// `VkStructureType`
pub mod kind {
    pub const SUBMIT: u32 = 4;
    pub const MEMORY_ALLOCATE: u32 = 5;
    pub const FENCE_CREATE: u32 = 8;
    pub const QUERY_POOL_CREATE: u32 = 11;
    pub const BUFFER_CREATE: u32 = 12;
    pub const COMMAND_POOL_CREATE: u32 = 39;
    pub const COMMAND_BUFFER_ALLOCATE: u32 = 40;
    pub const COMMAND_BUFFER_BEGIN: u32 = 42;
    pub const MEMORY_BARRIER: u32 = 46;
    pub const LOADER_INSTANCE_CREATE: u32 = 47;
    pub const LOADER_DEVICE_CREATE: u32 = 48;
    pub const INHERITANCE_RENDERING: u32 = 1_000_044_004;
    pub const RENDER_PASS_MULTIVIEW: u32 = 1_000_053_000;
    pub const DEVICE_GROUP_SUBMIT: u32 = 1_000_060_005;
    pub const DEVICE_GROUP_DEVICE_CREATE: u32 = 1_000_070_001;
    pub const CALIBRATED_TIMESTAMP: u32 = 1_000_184_000;
    pub const SUBMIT_2: u32 = 1_000_314_004;
    pub const COMMAND_BUFFER_SUBMIT: u32 = 1_000_314_006;
}

/// How every extensible structure starts.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Head {
    pub kind: u32,
    pub next: *const Head,
}

impl Head {
    pub fn new(kind: u32) -> Head {
        Head { kind, next: ptr::null() }
    }

    /// The structures of a kind that extend this one. They must be `T`s.
    pub unsafe fn chained<T>(&self, kind: u32) -> impl Iterator<Item = *const T> {
        // SAFETY: Vulkan has each link be null or point to a structure with a head.
        let follow = |head: &Head| unsafe { head.next.as_ref().map(|next| (head.next, *next)) };
        let chain = std::iter::successors(follow(self), move |(_, head)| follow(head));
        chain.filter(move |(_, head)| head.kind == kind).map(|(address, _)| address.cast())
    }
}

/// An array as C passes it, whose pointer may be anything when it is empty.
pub unsafe fn array<'a, T>(first: *const T, count: u32) -> &'a [T] {
    // SAFETY: the caller vouches for `count` items.
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(first, count as usize) } }
}

pub unsafe fn text<'a>(first: *const c_char) -> &'a [u8] {
    // SAFETY: the caller vouches for a C string.
    if first.is_null() { &[] } else { unsafe { CStr::from_ptr(first) }.to_bytes() }
}

macro_rules! structures {
    ($($name:ident { $($field:ident: $type:ty),* })*) => {$(
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $name { pub head: Head, $(pub $field: $type),* }
    )*};
}

type Texts = *const *const c_char;

structures! {
    Application { name: usize, version: u32, engine: usize, engine_version: u32, api_version: u32 }
    InstanceCreate {
        flags: u32, application: *const Application, layer_count: u32, layers: Texts,
        extension_count: u32, extensions: Texts
    }
    DeviceCreate {
        flags: u32, queue_count: u32, queues: usize, layer_count: u32, layers: Texts,
        extension_count: u32, extensions: Texts, features: usize
    }
    DeviceGroupCreate { device_count: u32 }
    DeviceQueue { flags: u32, family: u32, index: u32 }
    CommandPoolCreate { flags: u32, family: u32 }
    CommandBufferAllocate { pool: Handle, level: u32, count: u32 }
    CommandBufferBegin { flags: u32, inheritance: *const Inheritance }
    Inheritance { render_pass: Handle }
    InheritanceRendering { flags: u32, view_mask: u32 }
    RenderPassMultiview { count: u32, view_masks: *const u32 }
    RenderPassCreate2 { flags: u32, attachment_count: u32, attachments: usize, count: u32, subpasses: *const Subpass2 }
    Subpass2 { flags: u32, bind_point: u32, view_mask: u32, rest: [u64; 7] }
    RenderPassBegin { render_pass: Handle, framebuffer: Handle, offset: [i32; 2], size: [u32; 2] }
    SubpassBegin { contents: u32 }
    Rendering { flags: u32, offset: [i32; 2], size: [u32; 2], layer_count: u32, view_mask: u32 }
    Label { name: *const c_char }
    ObjectName { object_type: u32, object: Handle, name: *const c_char }
    Submit {
        wait_count: u32, waits: usize, wait_stages: usize, count: u32, buffers: *const Handle,
        signal_count: u32, signals: usize
    }
    Submit2 {
        flags: u32, wait_count: u32, waits: usize, count: u32, buffers: *const CommandBufferSubmit,
        signal_count: u32, signals: usize
    }
    CommandBufferSubmit { buffer: Handle, device_mask: u32 }
    Present { wait_count: u32, waits: usize, count: u32, swapchains: *const Handle }
    FenceCreate { flags: u32 }
    QueryPoolCreate { flags: u32, query_type: u32, count: u32, statistics: u32 }
    BufferCreate { flags: u32, bytes: u64, usage: u32, sharing: u32, family_count: u32, families: usize }
    MemoryAllocate { bytes: u64, memory_type: u32 }
    MemoryBarrier { source_access: u32, destination_access: u32 }
    CalibratedTimestamp { domain: u32 }
}

#[repr(C, align(8))]
pub struct DeviceProperties {
    versions: [u32; 2],
    pub vendor: u32,
    pub pci_id: u32,
    device_type: u32,
    pub name: [c_char; 256],
    before: [u32; 111],
    pub ns_per_tick: f32,
    after: [u32; 25],
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QueueFamily {
    pub flags: u32,
    queue_count: u32,
    pub timestamp_bits: u32,
    granularity: [u32; 3],
}

#[repr(C)]
pub struct MemoryProperties {
    pub type_count: u32,
    /// The flags and heap of each.
    pub types: [[u32; 2]; 32],
    heap_count: u32,
    heaps: [[u64; 2]; 16],
}

#[derive(Default)]
#[repr(C)]
pub struct MemoryRequirements {
    pub bytes: u64,
    alignment: u64,
    pub type_bits: u32,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Extension {
    pub name: [c_char; 256],
    pub version: u32,
}

const _: () = assert!(size_of::<DeviceProperties>() == 824 && size_of::<Subpass2>() == 88);
const _: () = assert!(mem::offset_of!(DeviceProperties, ns_per_tick) == 720);

/// Asks the next layer for a function.
pub unsafe fn find(get: GetProcAddr, owner: Handle, name: &str) -> Function {
    // SAFETY: the name ends in a 0, and the caller vouches for the rest.
    unsafe { get(owner, format!("{name}\0").as_ptr().cast()) }
}

macro_rules! functions {
    ($(#[$about:meta])* $table:ident { $($name:ident($($argument:ty),*) $(-> $result:ty)?;)* }) => {
        $(#[$about])*
        #[allow(non_snake_case)]
        pub struct $table {
            $(pub $name: unsafe extern "system" fn($($argument),*) $(-> $result)?),*
        }

        impl $table {
            #[allow(clippy::missing_transmute_annotations)]
            pub unsafe fn load(get: GetProcAddr, owner: Handle) -> Option<$table> {
                // SAFETY: each function has the type that Vulkan gives its name.
                unsafe {
                    Some($table { $($name: mem::transmute(find(get, owner, concat!("vk", stringify!($name)))?)),* })
                }
            }
        }
    };
}

functions! {
    /// What we ask of an instance.
    InstanceCalls {
        GetPhysicalDeviceProperties(Handle, *mut DeviceProperties);
        GetPhysicalDeviceMemoryProperties(Handle, *mut MemoryProperties);
        GetPhysicalDeviceQueueFamilyProperties(Handle, &mut u32, *mut QueueFamily);
        EnumerateDeviceExtensionProperties(Handle, usize, &mut u32, *mut Extension) -> Status;
    }
}

functions! {
    /// What we ask of a device on our own behalf.
    Calls {
        GetCalibratedTimestampsEXT(Handle, u32, &[CalibratedTimestamp; 2], &mut [u64; 2], &mut u64) -> Status;
        CreateQueryPool(Handle, &QueryPoolCreate, usize, &mut Handle) -> Status;
        DestroyQueryPool(Handle, Handle, usize);
        CreateCommandPool(Handle, &CommandPoolCreate, usize, &mut Handle) -> Status;
        DestroyCommandPool(Handle, Handle, usize);
        AllocateCommandBuffers(Handle, &CommandBufferAllocate, &mut Handle) -> Status;
        BeginCommandBuffer(Handle, &CommandBufferBegin) -> Status;
        EndCommandBuffer(Handle) -> Status;
        CreateFence(Handle, &FenceCreate, usize, &mut Handle) -> Status;
        DestroyFence(Handle, Handle, usize);
        GetFenceStatus(Handle, Handle) -> Status;
        WaitForFences(Handle, u32, &Handle, u32, u64) -> Status;
        QueueSubmit(Handle, u32, usize, Handle) -> Status;
        CreateBuffer(Handle, &BufferCreate, usize, &mut Handle) -> Status;
        DestroyBuffer(Handle, Handle, usize);
        GetBufferMemoryRequirements(Handle, Handle, &mut MemoryRequirements);
        AllocateMemory(Handle, &MemoryAllocate, usize, &mut Handle) -> Status;
        FreeMemory(Handle, Handle, usize);
        BindBufferMemory(Handle, Handle, Handle, u64) -> Status;
        MapMemory(Handle, Handle, u64, u64, u32, &mut *mut u64) -> Status;
        CmdWriteTimestamp(Handle, u32, Handle, u32);
        CmdResetQueryPool(Handle, Handle, u32, u32);
        CmdCopyQueryPoolResults(Handle, Handle, u32, u32, Handle, u64, u64, u32);
        CmdFillBuffer(Handle, Handle, u64, u64, u32);
        CmdPipelineBarrier(Handle, u32, u32, u32, u32, &MemoryBarrier, u32, usize, u32, usize);
    }
}

/// A device with its functions.
pub struct Driver {
    pub device: Handle,
    pub calls: Calls,
}

pub fn succeeded(status: Status) -> Option<()> {
    (status == SUCCESS).then_some(())
}

/// The object that a call makes.
pub fn made(call: impl FnOnce(&mut Handle) -> Status) -> Option<Handle> {
    let mut handle = 0;
    succeeded(call(&mut handle)).map(|()| handle)
}
