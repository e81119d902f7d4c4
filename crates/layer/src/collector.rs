//! Reads the times of finished work while the program makes no call in which we could: from a thread, and at exit.
//!
//! The thread lives only while work is pending and for a moment after, so it keeps no process alive. A forked child
//! has none, and [`guarded`] keeps that from the locks here.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use oascope_channel::Writer;

use crate::process::{guarded, lock};

const COLLECT_EVERY: Duration = Duration::from_millis(10);
const IDLE_ROUNDS: u32 = 100;
/// A driver may run the program's callback on our thread, and that could wait for the thread that exits.
const MAX_WAIT_AT_EXIT: Duration = Duration::from_secs(1);
const SIG_SETMASK: i32 = 2;

type Signals = [u64; 16];
type Source = fn() -> Option<()>;

unsafe extern "C" {
    safe fn atexit(call: extern "C" fn()) -> i32;
    safe fn pthread_sigmask(how: i32, new: &Signals, old: &mut Signals) -> i32;
}

static HAS_THREAD: AtomicBool = AtomicBool::new(false);
static STATE: Mutex<State> = Mutex::new(State { sources: Vec::new(), is_collecting: false });
static ROUND_ENDED: Condvar = Condvar::new();

struct State {
    /// None are left once the process exits, as the drivers may be gone.
    sources: Vec<Source>,
    /// The thread is.
    is_collecting: bool,
}

/// Zones that count as pending until this is dropped.
pub struct Awaited {
    ring: &'static Writer,
    count: i64,
}

impl Awaited {
    pub fn new(ring: &'static Writer, count: usize) -> Awaited {
        ring.add_pending(count as i64);
        if !HAS_THREAD.load(SeqCst) && !HAS_THREAD.swap(true, SeqCst) {
            start_thread(ring);
        }
        Awaited { ring, count: count as i64 }
    }
}

impl Drop for Awaited {
    fn drop(&mut self) {
        self.ring.add_pending(-self.count);
    }
}

/// Call once for an API, after its driver has started: what it does at exit then comes after what we do.
pub fn add_source(collect: Source) {
    lock(&STATE).sources.push(collect);
    atexit(collect_last);
}

/// It inherits a mask that blocks every signal, so it takes none that is meant for the program.
fn start_thread(ring: &'static Writer) {
    let mut programs = [0; 16];
    pthread_sigmask(SIG_SETMASK, &[u64::MAX; 16], &mut programs);
    // Without it, times are still read within the program's calls.
    let _ = thread::Builder::new().name("oascope-layer".into()).spawn(|| run(ring));
    pthread_sigmask(SIG_SETMASK, &programs, &mut [0; 16]);
}

fn run(ring: &Writer) {
    let mut idle_rounds = 0;
    loop {
        thread::sleep(COLLECT_EVERY);
        if ring.has_pending() {
            idle_rounds = 0;
            if guarded(collect_round).is_none() {
                return;
            }
        } else if idle_rounds < IDLE_ROUNDS {
            idle_rounds += 1;
        } else {
            HAS_THREAD.store(false, SeqCst);
            // Work that came just before that store has started no thread.
            if !ring.has_pending() || HAS_THREAD.swap(true, SeqCst) {
                return;
            }
        }
    }
}

fn collect_round() -> Option<()> {
    let sources = {
        let mut state = lock(&STATE);
        state.is_collecting = true;
        state.sources.clone()
    };
    for collect in sources {
        guarded(collect);
    }
    lock(&STATE).is_collecting = false;
    ROUND_ENDED.notify_all();
    Some(())
}

extern "C" fn collect_last() {
    guarded(|| {
        let mut state = lock(&STATE);
        let sources = std::mem::take(&mut state.sources);
        drop(ROUND_ENDED.wait_timeout_while(state, MAX_WAIT_AT_EXIT, |state| state.is_collecting));
        for collect in sources {
            collect();
        }
        Some(())
    });
}
