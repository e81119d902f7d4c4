//! The program's queues.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Once};

use super::api::{Handle, Info, keep_next_loaded};
use super::queue::Queue;
use crate::collector;
use crate::process::{Recorder, lock, recorder};

const DEVICE_VENDOR_ID: u32 = 0x1001;
const DEVICE_TYPE: u32 = 0x1000;
const DEVICE_NAME: u32 = 0x102B;
const DEVICE_ID_INTEL: u32 = 0x4251;
const TYPE_GPU: u64 = 4;

static QUEUES: Mutex<Queues> =
    Mutex::new(Queues { live: BTreeMap::new(), draining: Vec::new(), count: 0 });

struct Queues {
    live: BTreeMap<Handle, Live>,
    /// Released by the program, with commands still under way.
    draining: Vec<Arc<Queue>>,
    count: u32,
}

struct Live {
    queue: Arc<Queue>,
    references: u32,
    /// What the program asked for, if that was not profiling.
    own_properties: Option<Vec<u64>>,
}

/// `None` if the device's work is not to be timed.
pub unsafe fn recorder_of(device: Handle) -> Option<&'static Recorder> {
    let recorder = recorder()?;
    // SAFETY: the program has just passed this device, and a null one is answered with an error.
    unsafe {
        // Intel's runtime for CPUs has Intel's id too.
        let is_gpu = Info::Device.number::<u64>(device, DEVICE_TYPE)? & TYPE_GPU != 0;
        let vendor = Info::Device.number(device, DEVICE_VENDOR_ID).filter(|_| is_gpu).unwrap_or(0);
        let name = Info::Device.text(device, DEVICE_NAME)?;
        let pci_id = Info::Device.number(device, DEVICE_ID_INTEL);
        recorder.records(vendor, pci_id, &String::from_utf8_lossy(&name)).then_some(recorder)
    }
}

pub fn add(
    handle: Handle,
    recorder: &'static Recorder,
    own_properties: Option<Vec<u64>>,
) -> Option<()> {
    static FIRST: Once = Once::new();
    FIRST.call_once(|| {
        keep_next_loaded();
        collector::add_source(collect);
    });
    let mut queues = lock(&QUEUES);
    queues.count += 1;
    let queue = Arc::new(Queue::new(recorder, queues.count));
    queues.live.insert(handle, Live { queue, references: 1, own_properties });
    Some(())
}

pub fn timed(handle: Handle) -> Option<Arc<Queue>> {
    Some(lock(&QUEUES).live.get(&handle)?.queue.clone())
}

pub fn own_properties(handle: Handle) -> Option<Vec<u64>> {
    lock(&QUEUES).live.get(&handle)?.own_properties.clone()
}

pub fn retain(handle: Handle) -> Option<()> {
    lock(&QUEUES).live.get_mut(&handle).map(|live| live.references += 1)
}

pub fn release(handle: Handle) -> Option<()> {
    let mut queues = lock(&QUEUES);
    let live = queues.live.get_mut(&handle)?;
    live.references -= 1;
    if live.references == 0 {
        let live = queues.live.remove(&handle)?;
        queues.draining.push(live.queue);
    }
    Some(())
}

pub fn collect() -> Option<()> {
    let all: Vec<Arc<Queue>> = {
        let Queues { live, draining, .. } = &mut *lock(&QUEUES);
        draining.retain(|queue| !queue.is_empty());
        let live = live.values().map(|live| &live.queue).filter(|queue| !queue.is_empty());
        live.chain(draining.iter()).cloned().collect()
    };
    for queue in all {
        queue.collect();
    }
    Some(())
}
