//! What both layers share in a process: its ring, its clock, and the guard that keeps our faults from it.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use oascope_channel::{Settings, Writer};

pub const CLOCK_MONOTONIC: i32 = 1;
const INTEL: u32 = 0x8086;

unsafe extern "C" {
    safe fn clock_gettime(clock: i32, time: &mut [u64; 2]) -> i32;
    safe fn pthread_atfork(before: usize, parent: usize, child: extern "C" fn()) -> i32;
}

static RECORDER: OnceLock<Option<Recorder>> = OnceLock::new();
static STOPPED: AtomicBool = AtomicBool::new(false);

pub struct Recorder {
    pub settings: Settings,
    pub ring: Writer,
}

/// Reports in at the first call. `None` where nobody records, or there is no room for a ring.
pub fn recorder() -> Option<&'static Recorder> {
    let connect = || {
        // The library has its own copy of std, so this silences no one else.
        panic::set_hook(Box::new(|_| {}));
        let settings = Settings::from_value(&std::env::var(Settings::VARIABLE).ok()?)?;
        let name = std::fs::read("/proc/self/comm").unwrap_or_default();
        let ring = Writer::create(&settings.folder, name.trim_ascii_end()).ok()?;
        // A child would share the ring, and locks that no thread of its own holds. After `exec` it starts anew.
        pthread_atfork(0, 0, stop);
        Some(Recorder { settings, ring })
    };
    RECORDER.get_or_init(connect).as_ref()
}

extern "C" fn stop() {
    STOPPED.store(true, Relaxed);
}

/// Does our own work, unless some has failed before.
pub fn guarded<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    if STOPPED.load(Relaxed) {
        return None;
    }
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        stop();
        let ring = &RECORDER.get()?.as_ref()?.ring;
        ring.note("met a fault in oascope's layer, which measured nothing from then on");
        None
    })
}

/// After a panic nothing is measured, so what it left half done does no harm.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read_ns(clock: i32) -> u64 {
    let mut time = [0; 2];
    clock_gettime(clock, &mut time);
    time[0] * 1_000_000_000 + time[1]
}

impl Recorder {
    /// On the capture's clock.
    pub fn now_ns(&self) -> u64 {
        read_ns(self.settings.clock_id)
    }

    /// Moves a recent time from `CLOCK_MONOTONIC` to the capture's clock.
    pub fn on_our_clock(&self, monotonic_ns: u64) -> u64 {
        if self.settings.clock_id == CLOCK_MONOTONIC {
            return monotonic_ns;
        }
        // An interruption between the two readings can only shrink their difference.
        let lead = || (self.now_ns() as i64) - read_ns(CLOCK_MONOTONIC) as i64;
        monotonic_ns.saturating_add_signed(lead().max(lead()))
    }

    /// Whether a device's work shows in the counters. If not, its zones would get the counters of other work.
    pub fn records(&self, vendor: u32, pci_id: Option<u32>, device_name: &str) -> bool {
        let is_ours = |ours| vendor == INTEL && pci_id.is_none_or(|id| id == ours);
        let records = self.settings.pci_id.is_none_or(is_ours);
        if !records {
            self.ring.note(&format!(
                "used {device_name}, which is not the GPU that was recorded, so its work there has no zones"
            ));
        }
        records
    }
}
