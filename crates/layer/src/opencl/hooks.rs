//! The calls that we look in on, and the entry points that the loader looks for.

use std::mem::transmute;
use std::sync::OnceLock;
use std::{ptr, slice};

use oascope_channel::{Kind, Loss};

use super::api::{
    Event, Handle, INVALID_VALUE, Info, NEXT, PROFILING, QUEUE_PROPERTIES, SUCCESS, Status,
    TABLE_LENGTH, next,
};
use super::queue::Launch;
use super::queues;
use crate::process::{guarded, recorder};

const LAYER_API_VERSION: u32 = 0x4240;
const KERNEL_FUNCTION_NAME: u32 = 0x1190;
const QUEUE_PROPERTIES_ARRAY: u32 = 0x1098;
const EVENT_QUEUE: u32 = 0x11D0;
const PROFILING_INFO_NOT_AVAILABLE: Status = -7;
const ON_DEVICE: u64 = 4;

#[unsafe(no_mangle)]
unsafe extern "system" fn clGetLayerInfo(
    what: u32,
    room: usize,
    out: *mut u8,
    size: *mut usize,
) -> Status {
    if what == LAYER_API_VERSION {
        // SAFETY: the loader passes room for the answer.
        unsafe { answer(&[100_u32], room, out, size) }
    } else {
        INVALID_VALUE
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn clInitLayer(
    count: u32,
    theirs: *const usize,
    our_count: &mut u32,
    our_table: &mut *const usize,
) -> Status {
    static OURS: OnceLock<[usize; TABLE_LENGTH]> = OnceLock::new();
    // SAFETY: the loader passes a table of this length.
    let theirs = unsafe { slice::from_raw_parts(theirs, count as usize) };
    let mut table = std::array::from_fn(|at| theirs.get(at).copied().unwrap_or(0));
    // Set up twice, we would call ourselves.
    if NEXT.set(table).is_err() {
        return INVALID_VALUE;
    }
    for (position, hook) in copy_hooks()
        .into_iter()
        .chain(other_hooks())
        .filter(|(position, _)| next(*position).is_some())
    {
        table[position] = hook as usize;
    }
    (*our_count, *our_table) =
        (count.min(TABLE_LENGTH as u32), OURS.get_or_init(|| table).as_ptr());
    SUCCESS
}

/// Defines hooks, and a function that lists their positions. A body sees `pass_on` for the call as it came, and the `next` layer's function.
macro_rules! hooks {
    ($list:ident($pass_on:ident, $next:ident) $($position:literal $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {
        fn $list() -> Vec<(usize, *const ())> {
            vec![$(($position, $name as *const ())),*]
        }

        $(#[allow(non_snake_case, unused_variables)]
        unsafe extern "system" fn $name($($argument: $type),*) -> $result {
            type Next = unsafe extern "system" fn($($type),*) -> $result;
            // SAFETY: the arguments are as OpenCL demands of this call, and the next function has the same position.
            unsafe {
                let Some($next) = next($position) else { return Default::default() };
                let $next = transmute::<usize, Next>($next);
                let $pass_on = || $next($($argument),*);
                $body
            }
        })*
    };
}

/// The position and name of each copy, its zone's name, whether it can block, and the arguments before its wait list.
macro_rules! copies {
    ($($position:literal $name:ident $title:literal $(if $blocking:ident)? ($($argument:ident: $type:ty),*))*) => {
        hooks! { copy_hooks(pass_on, next) $(
            $position $name(queue: Handle, $($argument: $type,)* wait_count: u32, waits: usize, event: *mut Handle) -> Status {
                let call = |event| next(queue, $($argument,)* wait_count, waits, event);
                let status = launch(queue, Kind::Copy, || Some($title.into()), event, call);
                $(if $blocking != 0 { guarded(queues::collect); })?
                status
            }
        )* }
    };
}

copies! {
    48 clEnqueueReadBuffer "Read buffer" if blocks (buffer: Handle, blocks: u32, at: usize, bytes: usize, host: usize)
    49 clEnqueueWriteBuffer "Write buffer" if blocks (buffer: Handle, blocks: u32, at: usize, bytes: usize, host: usize)
    50 clEnqueueCopyBuffer "Copy buffer" (from: Handle, to: Handle, from_at: usize, to_at: usize, bytes: usize)
    51 clEnqueueReadImage "Read image" if blocks
        (image: Handle, blocks: u32, at: usize, region: usize, row: usize, slice: usize, host: usize)
    52 clEnqueueWriteImage "Write image" if blocks
        (image: Handle, blocks: u32, at: usize, region: usize, row: usize, slice: usize, host: usize)
    53 clEnqueueCopyImage "Copy image" (from: Handle, to: Handle, from_at: usize, to_at: usize, region: usize)
    54 clEnqueueCopyImageToBuffer "Copy image to buffer" (from: Handle, to: Handle, from_at: usize, region: usize, to_at: usize)
    55 clEnqueueCopyBufferToImage "Copy buffer to image" (from: Handle, to: Handle, from_at: usize, to_at: usize, region: usize)
    86 clEnqueueReadBufferRect "Read buffer" if blocks (buffer: Handle, blocks: u32, at: usize, host_at: usize,
        region: usize, row: usize, slice: usize, host_row: usize, host_slice: usize, host: usize)
    87 clEnqueueWriteBufferRect "Write buffer" if blocks (buffer: Handle, blocks: u32, at: usize, host_at: usize,
        region: usize, row: usize, slice: usize, host_row: usize, host_slice: usize, host: usize)
    88 clEnqueueCopyBufferRect "Copy buffer" (from: Handle, to: Handle, from_at: usize, to_at: usize,
        region: usize, from_row: usize, from_slice: usize, to_row: usize, to_slice: usize)
    102 clEnqueueFillBuffer "Fill buffer" (buffer: Handle, pattern: usize, pattern_bytes: usize, at: usize, bytes: usize)
    103 clEnqueueFillImage "Fill image" (image: Handle, colour: usize, at: usize, region: usize)
    129 clEnqueueSVMMemcpy "Copy memory" if blocks (blocks: u32, to: usize, from: usize, bytes: usize)
    130 clEnqueueSVMMemFill "Fill memory" (to: usize, pattern: usize, pattern_bytes: usize, bytes: usize)
}

hooks! {
    other_hooks(pass_on, next)

    9 clCreateCommandQueue(context: Handle, device: Handle, properties: u64, status: usize) -> Handle {
        let timed = guarded(|| queues::recorder_of(device));
        let queue = timed.map_or(0, |_| next(context, device, properties | PROFILING, status));
        let Some(recorder) = timed.filter(|_| queue != 0) else { return pass_on() };
        guarded(|| queues::add(queue, recorder, (properties & PROFILING == 0).then(Vec::new)));
        queue
    }
    123 clCreateCommandQueueWithProperties(context: Handle, device: Handle, list: *const u64, status: usize) -> Handle {
        let timed = guarded(|| Some((queues::recorder_of(device)?, with_profiling(list)?)));
        let queue = timed.as_ref().map_or(0, |(_, (ours, _))| next(context, device, ours.as_ptr(), status));
        let Some((recorder, (_, own))) = timed.filter(|_| queue != 0) else { return pass_on() };
        guarded(|| queues::add(queue, recorder, own));
        queue
    }
    10 clRetainCommandQueue(queue: Handle) -> Status {
        guarded(|| queues::retain(queue));
        pass_on()
    }
    11 clReleaseCommandQueue(queue: Handle) -> Status {
        guarded(|| queues::release(queue));
        collecting(pass_on())
    }
    12 clGetCommandQueueInfo(queue: Handle, what: u32, room: usize, out: *mut u8, size: *mut usize) -> Status {
        let Some(own) = guarded(|| queues::own_properties(queue)) else { return pass_on() };
        match (what, Info::Queue.number::<u64>(queue, QUEUE_PROPERTIES)) {
            (QUEUE_PROPERTIES, Some(flags)) => answer(&[flags & !PROFILING], room, out, size),
            (QUEUE_PROPERTIES_ARRAY, _) if next(queue, what, 0, ptr::null_mut(), &mut 0) == SUCCESS => {
                answer(&own, room, out, size)
            }
            _ => pass_on(),
        }
    }
    45 clGetEventProfilingInfo(event: Handle, what: u32, room: usize, out: *mut u8, size: *mut usize) -> Status {
        let is_hidden = guarded(|| queues::own_properties(Info::Event.number(event, EVENT_QUEUE)?)).is_some();
        if is_hidden { PROFILING_INFO_NOT_AVAILABLE } else { pass_on() }
    }

    59 clEnqueueNDRangeKernel(queue: Handle, kernel: Handle, dimensions: u32, offset: usize, global: usize,
        local: usize, wait_count: u32, waits: usize, event: *mut Handle) -> Status {
        let call = |event| next(queue, kernel, dimensions, offset, global, local, wait_count, waits, event);
        launch(queue, Kind::Kernel, || Info::Kernel.text(kernel, KERNEL_FUNCTION_NAME), event, call)
    }
    60 clEnqueueTask(queue: Handle, kernel: Handle, wait_count: u32, waits: usize, event: *mut Handle) -> Status {
        let call = |event| next(queue, kernel, wait_count, waits, event);
        launch(queue, Kind::Kernel, || Info::Kernel.text(kernel, KERNEL_FUNCTION_NAME), event, call)
    }

    // A program that has waited may end at once, in any way.
    47 clFinish(queue: Handle) -> Status { collecting(pass_on()) }
    41 clWaitForEvents(count: u32, events: usize) -> Status { collecting(pass_on()) }
    42 clGetEventInfo(event: Handle, what: u32, room: usize, out: usize, size: usize) -> Status { collecting(pass_on()) }
    7 clReleaseContext(context: Handle) -> Status {
        guarded(queues::collect);
        pass_on()
    }
    56 clEnqueueMapBuffer(queue: Handle, buffer: Handle, blocks: u32, flags: u64, at: usize, bytes: usize,
        wait_count: u32, waits: usize, event: usize, status: usize) -> usize { collecting(pass_on()) }
    131 clEnqueueSVMMap(queue: Handle, blocks: u32, flags: u64, at: usize, bytes: usize,
        wait_count: u32, waits: usize, event: usize) -> Status { collecting(pass_on()) }
}

fn collecting<T>(result: T) -> T {
    guarded(queues::collect);
    result
}

/// Makes `call` with an event, and keeps a reference to that.
unsafe fn launch(
    queue: Handle,
    kind: Kind,
    name: impl FnOnce() -> Option<Vec<u8>>,
    their_event: *mut Handle,
    call: impl FnOnce(*mut Handle) -> Status,
) -> Status {
    let Some((queue, recorder)) = guarded(|| Some((queues::timed(queue)?, recorder()?))) else {
        return call(their_event);
    };
    if !recorder.ring.is_heard() {
        recorder.ring.lose(Loss::NoRoom);
        return call(their_event);
    }
    let mut our_event = 0;
    let event = if their_event.is_null() { &raw mut our_event } else { their_event };
    let start_ns = recorder.now_ns();
    let status = call(event);
    if status == SUCCESS {
        // SAFETY: the call has just made the event.
        guarded(|| unsafe {
            let (call_ns, event) = (start_ns..recorder.now_ns(), Event(*event));
            if !their_event.is_null() {
                event.retain()?;
            }
            let name = recorder.ring.name(&name().unwrap_or_else(|| b"Kernel".into()));
            queue.add(Launch { event, kind, name, call_ns });
            Some(())
        });
    }
    status
}

/// A list of properties with profiling on, and the program's own if it had that off. `None` for a queue on the device.
unsafe fn with_profiling(list: *const u64) -> Option<(Vec<u64>, Option<Vec<u64>>)> {
    let mut own = Vec::new();
    // SAFETY: the caller vouches for null, or for pairs that end in a 0.
    unsafe {
        while !list.is_null() && *list.add(own.len()) != 0 {
            own.extend_from_slice(slice::from_raw_parts(list.add(own.len()), 2));
        }
    }
    let (flags, others): (Vec<&[u64]>, _) =
        own.chunks(2).partition(|pair| pair[0] == QUEUE_PROPERTIES.into());
    let flags = flags.first().map_or(0, |pair| pair[1]);
    let ours = [&others.concat()[..], &[QUEUE_PROPERTIES.into(), flags | PROFILING, 0]].concat();
    own.extend((!list.is_null()).then_some(0));
    (flags & ON_DEVICE == 0).then_some((ours, (flags & PROFILING == 0).then_some(own)))
}

/// Answers as a `clGet...Info` function does.
unsafe fn answer<T>(value: &[T], room: usize, out: *mut u8, size: *mut usize) -> Status {
    let bytes = size_of_val(value);
    if !out.is_null() && room < bytes {
        return INVALID_VALUE;
    }
    // SAFETY: the caller vouches for each pointer that is not null.
    unsafe {
        if !out.is_null() {
            out.copy_from(value.as_ptr().cast(), bytes);
        }
        size.as_mut().into_iter().for_each(|size| *size = bytes);
    }
    SUCCESS
}
