//! The device's calls that we look in on.

use std::mem::transmute;

use super::api::{
    CommandBufferAllocate, CommandBufferBegin, CommandPoolCreate, DeviceQueue, Function, Handle,
    Head, INITIALIZATION_FAILED, Label, ObjectName, Present, RenderPassBegin, RenderPassCreate2,
    RenderPassMultiview, Rendering, SUCCESS, Status, Submit, Submit2, SubpassBegin, array, kind,
    text,
};
use super::device::{DEVICES, Device};
use super::frames;
use super::replay::Edge;
use super::submit::submit;
use super::timing::Timing;
use crate::process::guarded;

const BIND_COMPUTE: u32 = 1;
const LEVEL_SECONDARY: u32 = 1;
const OBJECT_RENDER_PASS: u32 = 18;
const OBJECT_PIPELINE: u32 = 19;

/// What a hook gives if there is nothing to pass its call on to, which the loader never lets happen.
trait Outcome {
    const FAILED: Self;
}

impl Outcome for () {
    const FAILED: () = ();
}

impl Outcome for Status {
    const FAILED: Status = INITIALIZATION_FAILED;
}

/// A hook's body sees the `device`, `pass_on` for the call as it came, and the `next` layer's function.
macro_rules! hooks {
    ($context:tt $([$($name:ident)+] $arguments:tt -> $result:ty $body:block)*) => {
        #[allow(non_camel_case_types, clippy::enum_variant_names)]
        enum Position { $($($name,)+)* }

        /// In the order of `Device::next`.
        pub const NAMES: &[&str] = &[$($(stringify!($name),)+)*];

        pub fn hook(position: usize) -> Function {
            let hooks = [$($($name as *const (),)+)*];
            // SAFETY: the loader casts each back to the type that its name has.
            unsafe { transmute::<*const (), Function>(hooks[position]) }
        }

        $($(hooks!(@one $context $name $arguments $result, $body);)+)*
    };
    (@one ($device:ident, $pass_on:ident, $next:ident) $name:ident
        ($owner:ident $(, $argument:ident: $type:ty)*) $result:ty, $body:block) => {
        #[allow(non_snake_case, unused_variables, clippy::unused_unit)]
        unsafe extern "system" fn $name($owner: Handle $(, $argument: $type)*) -> $result {
            type Next = unsafe extern "system" fn(Handle $(, $type)*) -> $result;
            // SAFETY: the arguments are as Vulkan demands of this call, and the next function has the same name.
            unsafe {
                let Some($device) = DEVICES.of($owner) else { return Outcome::FAILED };
                let Some($next) = $device.next[Position::$name as usize] else { return Outcome::FAILED };
                let $next = transmute::<unsafe extern "system" fn(), Next>($next);
                let $pass_on = || $next($owner $(, $argument)*);
                $body
            }
        }
    };
}

/// The hooks before this one in the list are all that frames need.
pub const FIRST_FOR_TIMING: usize = Position::vkDestroyDevice as usize;

impl Device {
    fn before<T>(&self, pass_on: impl Fn() -> T, work: impl FnOnce(&Timing) -> Option<()>) -> T {
        self.timed(work);
        pass_on()
    }

    fn after(&self, pass_on: impl Fn(), work: impl FnOnce(&Timing) -> Option<()>) {
        pass_on();
        self.timed(work);
    }

    fn on_success(&self, status: Status, work: impl FnOnce(&Timing) -> Option<()>) -> Status {
        if status == SUCCESS {
            self.timed(work);
        }
        status
    }

    fn dispatch(&self, buffer: Handle, pass_on: impl Fn()) {
        self.timed(|timing| timing.begin_dispatch(buffer));
        self.after(pass_on, |timing| timing.mark(buffer, Edge::End));
    }

    /// For work that has no zone of its own.
    fn work(&self, buffer: Handle, pass_on: impl Fn()) {
        self.before(pass_on, |timing| timing.before_work(buffer));
    }

    fn copy(&self, buffer: Handle, name: &str, pass_on: impl Fn()) {
        self.timed(|timing| timing.begin_copy(buffer, name));
        self.after(pass_on, |timing| timing.mark(buffer, Edge::End));
    }
}

hooks! {
    (device, pass_on, next)

    [vkCreateSwapchainKHR](owner, info: usize, allocator: usize, swapchain: usize) -> Status {
        guarded(frames::new_swapchain);
        pass_on()
    }
    [vkAcquireNextImageKHR](owner, chain: Handle, timeout: u64, signal: Handle, fence: Handle, image: usize) -> Status {
        guarded(frames::acquire);
        pass_on()
    }
    [vkAcquireNextImage2KHR](owner, info: usize, image: usize) -> Status {
        guarded(frames::acquire);
        pass_on()
    }
    [vkQueuePresentKHR](queue, info: &Present) -> Status {
        let hand_out = |end: &_| device.timing.as_ref().and_then(|timing| timing.hand_out(end, queue)).is_some();
        guarded(|| frames::present(array(info.swapchains, info.count), hand_out));
        device.before(pass_on, Timing::collect)
    }

    [vkDestroyDevice](owner, allocator: usize) -> () { device.before(pass_on, Timing::destroy) }
    [vkGetDeviceQueue](owner, family: u32, index: u32, queue: *mut Handle) -> () {
        device.after(pass_on, |timing| timing.add_queue(*queue, family))
    }
    [vkGetDeviceQueue2](owner, info: &DeviceQueue, queue: *mut Handle) -> () {
        device.after(pass_on, |timing| timing.add_queue(*queue, info.family))
    }
    [vkCreateCommandPool](owner, info: &CommandPoolCreate, allocator: usize, pool: *mut Handle) -> Status {
        device.on_success(pass_on(), |timing| timing.add_pool(*pool, info.flags, info.family))
    }
    [vkDestroyCommandPool](owner, pool: Handle, allocator: usize) -> () {
        device.before(pass_on, |timing| timing.remove_pool(pool))
    }
    [vkAllocateCommandBuffers](owner, info: &CommandBufferAllocate, buffers: *mut Handle) -> Status {
        device.on_success(pass_on(), |timing| {
            timing.add_buffers(info.pool, array(buffers, info.count), info.level == LEVEL_SECONDARY)
        })
    }
    [vkFreeCommandBuffers](owner, pool: Handle, count: u32, buffers: *const Handle) -> () {
        device.before(pass_on, |timing| timing.remove_buffers(pool, array(buffers, count)))
    }
    [vkCreateRenderPass](owner, info: &Head, allocator: usize, pass: *mut Handle) -> Status {
        device.on_success(pass_on(), |timing| {
            let multiview = *info.chained::<RenderPassMultiview>(kind::RENDER_PASS_MULTIVIEW).next()?;
            timing.add_render_pass(*pass, array(multiview.view_masks, multiview.count).iter().copied())
        })
    }
    [vkCreateRenderPass2 vkCreateRenderPass2KHR]
    (owner, info: &RenderPassCreate2, allocator: usize, pass: *mut Handle) -> Status {
        device.on_success(pass_on(), |timing| {
            timing.add_render_pass(*pass, array(info.subpasses, info.count).iter().map(|one| one.view_mask))
        })
    }
    [vkDestroyRenderPass vkDestroyPipeline](owner, object: Handle, allocator: usize) -> () {
        device.before(pass_on, |timing| timing.forget(object))
    }
    [vkSetDebugUtilsObjectNameEXT](owner, info: &ObjectName) -> Status {
        device.before(pass_on, |timing| match info.object_type {
            OBJECT_RENDER_PASS | OBJECT_PIPELINE => timing.name_object(info.object, text(info.name)),
            _ => None,
        })
    }

    [vkBeginCommandBuffer](buffer, info: &CommandBufferBegin) -> Status {
        device.before(pass_on, |timing| timing.begin(buffer, info))
    }
    [vkCmdExecuteCommands](buffer, count: u32, secondaries: *const Handle) -> () {
        device.before(pass_on, |timing| timing.execute(buffer, array(secondaries, count)))
    }
    [vkCmdBeginDebugUtilsLabelEXT](buffer, label: &Label) -> () {
        device.after(pass_on, |timing| {
            timing.mark(buffer, Edge::BeginLabel(timing.recorder.ring.name(text(label.name))))
        })
    }
    [vkCmdEndDebugUtilsLabelEXT](buffer) -> () {
        device.before(pass_on, |timing| timing.mark(buffer, Edge::EndLabel))
    }
    [vkCmdBeginRenderPass](buffer, info: &RenderPassBegin, contents: u32) -> () {
        device.before(pass_on, |timing| timing.begin_pass(buffer, info.render_pass, info.size, contents))
    }
    [vkCmdBeginRenderPass2 vkCmdBeginRenderPass2KHR](buffer, info: &RenderPassBegin, subpass: &SubpassBegin) -> () {
        device.before(pass_on, |timing| timing.begin_pass(buffer, info.render_pass, info.size, subpass.contents))
    }
    [vkCmdBeginRendering vkCmdBeginRenderingKHR](buffer, info: &Rendering) -> () {
        device.before(pass_on, |timing| timing.begin_rendering(buffer, info))
    }
    [vkCmdNextSubpass](buffer, contents: u32) -> () {
        device.after(pass_on, |timing| timing.next_subpass(buffer, contents))
    }
    [vkCmdNextSubpass2 vkCmdNextSubpass2KHR](buffer, subpass: &SubpassBegin, end: usize) -> () {
        device.after(pass_on, |timing| timing.next_subpass(buffer, subpass.contents))
    }
    [vkCmdEndRenderPass vkCmdEndRendering vkCmdEndRenderingKHR](buffer) -> () {
        device.after(pass_on, |timing| timing.end_pass(buffer))
    }
    [vkCmdEndRenderPass2 vkCmdEndRenderPass2KHR vkCmdEndRendering2EXT vkCmdEndRendering2KHR](buffer, end: usize) -> () {
        device.after(pass_on, |timing| timing.end_pass(buffer))
    }
    [vkCmdBindPipeline](buffer, bind_point: u32, pipeline: Handle) -> () {
        if bind_point == BIND_COMPUTE {
            device.timed(|timing| timing.bind_compute(buffer, pipeline));
        }
        pass_on()
    }
    [vkCmdDispatch](buffer, x: u32, y: u32, z: u32) -> () { device.dispatch(buffer, pass_on) }
    [vkCmdDispatchIndirect](buffer, source: Handle, offset: u64) -> () { device.dispatch(buffer, pass_on) }
    [vkCmdDispatchBase vkCmdDispatchBaseKHR](buffer, x0: u32, y0: u32, z0: u32, x: u32, y: u32, z: u32) -> () {
        device.dispatch(buffer, pass_on)
    }
    [vkCmdCopyBuffer](buffer, from: Handle, to: Handle, count: u32, regions: usize) -> () {
        device.copy(buffer, "Copy buffer", pass_on)
    }
    [vkCmdCopyImage](buffer, from: Handle, layout: u32, to: Handle, to_layout: u32, count: u32, regions: usize) -> () {
        device.copy(buffer, "Copy image", pass_on)
    }
    [vkCmdBlitImage]
    (buffer, from: Handle, layout: u32, to: Handle, to_layout: u32, count: u32, regions: usize, filter: u32) -> () {
        device.copy(buffer, "Blit image", pass_on)
    }
    [vkCmdCopyBufferToImage](buffer, from: Handle, to: Handle, layout: u32, count: u32, regions: usize) -> () {
        device.copy(buffer, "Copy buffer to image", pass_on)
    }
    [vkCmdCopyImageToBuffer](buffer, from: Handle, layout: u32, to: Handle, count: u32, regions: usize) -> () {
        device.copy(buffer, "Copy image to buffer", pass_on)
    }
    [vkCmdCopyBuffer2 vkCmdCopyBuffer2KHR](buffer, info: usize) -> () { device.copy(buffer, "Copy buffer", pass_on) }
    [vkCmdCopyImage2 vkCmdCopyImage2KHR](buffer, info: usize) -> () { device.copy(buffer, "Copy image", pass_on) }
    [vkCmdBlitImage2 vkCmdBlitImage2KHR](buffer, info: usize) -> () { device.copy(buffer, "Blit image", pass_on) }
    [vkCmdCopyBufferToImage2 vkCmdCopyBufferToImage2KHR](buffer, info: usize) -> () {
        device.copy(buffer, "Copy buffer to image", pass_on)
    }
    [vkCmdCopyImageToBuffer2 vkCmdCopyImageToBuffer2KHR](buffer, info: usize) -> () {
        device.copy(buffer, "Copy image to buffer", pass_on)
    }

    // A label that opens a buffer must start before these.
    [vkCmdPipelineBarrier](buffer, from: u32, to: u32, flags: u32, count: u32, barriers: usize,
        buffer_count: u32, buffers: usize, image_count: u32, images: usize) -> () { device.work(buffer, pass_on) }
    [vkCmdWaitEvents](buffer, event_count: u32, events: usize, from: u32, to: u32, count: u32, barriers: usize,
        buffer_count: u32, buffers: usize, image_count: u32, images: usize) -> () { device.work(buffer, pass_on) }
    [vkCmdPipelineBarrier2 vkCmdPipelineBarrier2KHR vkCmdResolveImage2 vkCmdResolveImage2KHR vkCmdCopyMicromapEXT
        vkCmdCopyAccelerationStructureKHR vkCmdCopyAccelerationStructureToMemoryKHR
        vkCmdCopyMemoryToAccelerationStructureKHR vkCmdTraceRaysIndirect2KHR]
    (buffer, info: usize) -> () { device.work(buffer, pass_on) }
    [vkCmdWaitEvents2 vkCmdWaitEvents2KHR vkCmdBuildAccelerationStructuresKHR]
    (buffer, count: u32, first_list: usize, second_list: usize) -> () { device.work(buffer, pass_on) }
    [vkCmdBuildAccelerationStructuresIndirectKHR]
    (buffer, count: u32, infos: usize, addresses: usize, strides: usize, limits: usize) -> () {
        device.work(buffer, pass_on)
    }
    [vkCmdBuildMicromapsEXT vkCmdExecuteGeneratedCommandsEXT vkCmdExecuteGeneratedCommandsNV]
    (buffer, number: u32, info: usize) -> () { device.work(buffer, pass_on) }
    [vkCmdTraceRaysKHR](buffer, rays: usize, miss: usize, hit: usize, callable: usize, x: u32, y: u32, z: u32) -> () {
        device.work(buffer, pass_on)
    }
    [vkCmdTraceRaysIndirectKHR](buffer, rays: usize, miss: usize, hit: usize, callable: usize, address: u64) -> () {
        device.work(buffer, pass_on)
    }
    [vkCmdClearColorImage vkCmdClearDepthStencilImage]
    (buffer, image: Handle, layout: u32, value: usize, count: u32, ranges: usize) -> () { device.work(buffer, pass_on) }
    [vkCmdResolveImage](buffer, from: Handle, layout: u32, to: Handle, to_layout: u32, count: u32, regions: usize) -> () {
        device.work(buffer, pass_on)
    }
    [vkCmdFillBuffer](buffer, to: Handle, at: u64, bytes: u64, word: u32) -> () { device.work(buffer, pass_on) }
    [vkCmdUpdateBuffer](buffer, to: Handle, at: u64, bytes: u64, data: usize) -> () { device.work(buffer, pass_on) }
    [vkCmdCopyQueryPoolResults]
    (buffer, pool: Handle, first: u32, count: u32, to: Handle, at: u64, stride: u64, flags: u32) -> () {
        device.work(buffer, pass_on)
    }

    [vkQueueSubmit](queue, count: u32, batches: *const Submit, fence: Handle) -> Status {
        let pass_on = |batches: &[Submit]| next(queue, batches.len() as u32, batches.as_ptr(), fence);
        submit(device.timing.as_ref(), queue, array(batches, count), pass_on)
    }
    [vkQueueSubmit2 vkQueueSubmit2KHR](queue, count: u32, batches: *const Submit2, fence: Handle) -> Status {
        let pass_on = |batches: &[Submit2]| next(queue, batches.len() as u32, batches.as_ptr(), fence);
        submit(device.timing.as_ref(), queue, array(batches, count), pass_on)
    }
    [vkQueueBeginDebugUtilsLabelEXT](queue, label: &Label) -> () {
        device.before(pass_on, |timing| {
            timing.with_queue(queue, |queue| queue.label(Some(timing.recorder.ring.name(text(label.name)))))
        })
    }
    [vkQueueEndDebugUtilsLabelEXT](queue) -> () {
        device.before(pass_on, |timing| timing.with_queue(queue, |queue| queue.label(None)))
    }

    // A program that has waited may end at once, in any way.
    [vkQueueWaitIdle vkDeviceWaitIdle](owner) -> Status { device.on_success(pass_on(), Timing::collect) }
    [vkGetFenceStatus](owner, fence: Handle) -> Status { device.on_success(pass_on(), Timing::collect) }
    [vkWaitForFences](owner, count: u32, fences: usize, all: u32, timeout: u64) -> Status {
        device.on_success(pass_on(), Timing::collect)
    }
    [vkWaitSemaphores vkWaitSemaphoresKHR](owner, info: usize, timeout: u64) -> Status {
        device.on_success(pass_on(), Timing::collect)
    }
}
