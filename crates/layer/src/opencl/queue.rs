//! One queue's commands, from their launch until their times are read.
//!
//! Any call about an event may run the program's callbacks, and those may call us again, so no lock is held during one.
//! Several threads may then read a command's times at once. The first to be done sends them.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use oascope_channel::{Kind, Loss, Name};

use super::api::{Event, Info};
use super::timeline::Timeline;
use crate::collector::Awaited;
use crate::process::{Recorder, lock};

const EXECUTION_STATUS: u32 = 0x11D3;
const COMPLETE: i32 = 0;
const QUEUED_START_END: [u32; 3] = [0x1280, 0x1282, 0x1283];
/// A program that never waits still has its events released.
const COLLECT_EVERY: usize = 32;
const MAX_PENDING: usize = 1 << 18;
/// A command cannot end after we find it done. This allows for the error of the offset.
const MAX_LEAD_NS: u64 = 10_000_000;

pub struct Launch {
    /// The reference is given up when this is dropped.
    pub event: Event,
    pub kind: Kind,
    pub name: Name,
    pub call_ns: Range<u64>,
}

pub struct Queue {
    state: Mutex<State>,
    recorder: &'static Recorder,
}

struct State {
    pending: VecDeque<(Arc<Launch>, Awaited)>,
    number: u32,
    timeline: Timeline,
    lane_names: Vec<Name>,
}

impl Drop for Launch {
    fn drop(&mut self) {
        // SAFETY: the reference is ours.
        unsafe { self.event.release() };
    }
}

impl Launch {
    /// When it was queued, started and ended. `None` while it is under way.
    fn times(&self) -> Option<[Option<u64>; 3]> {
        // SAFETY: we hold a reference to the event.
        unsafe {
            let status = Info::Event.number::<i32>(self.event.0, EXECUTION_STATUS);
            let read = || QUEUED_START_END.map(|what| Info::Profiling.number(self.event.0, what));
            status.is_none_or(|status| status <= COMPLETE).then(read)
        }
    }
}

impl Queue {
    pub fn new(recorder: &'static Recorder, number: u32) -> Queue {
        let (pending, timeline, lane_names) = Default::default();
        Queue { state: Mutex::new(State { pending, number, timeline, lane_names }), recorder }
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.state).pending.is_empty()
    }

    pub fn add(&self, launch: Launch) {
        let count = lock(&self.state).pending.len() + 1;
        if count < MAX_PENDING {
            let entry = (Arc::new(launch), Awaited::new(&self.recorder.ring, 1));
            lock(&self.state).pending.push_back(entry);
        } else {
            self.recorder.ring.lose(Loss::NoRoom);
        }
        if count.is_multiple_of(COLLECT_EVERY) {
            self.collect();
        }
    }

    /// Sends the zones of the commands that have ended.
    pub fn collect(&self) {
        thread_local!(static IS_COLLECTING: Cell<bool> = const { Cell::new(false) });
        // The driver may hold a lock of its own around a callback that we have made it run.
        if !IS_COLLECTING.replace(true) {
            while self.collect_oldest().is_some() {}
            IS_COLLECTING.set(false);
        }
    }

    fn collect_oldest(&self) -> Option<()> {
        // This copy outlives the lock below, so the event is not released under it.
        let launch = lock(&self.state).pending.front()?.0.clone();
        let times = launch.times()?;
        let mut state = lock(&self.state);
        if let Some(_awaited) = state.pending.pop_front_if(|first| Arc::ptr_eq(&first.0, &launch))
            && state.send(&launch, times, self.recorder).is_none()
        {
            self.recorder.ring.lose(Loss::Untimed);
        }
        Some(())
    }
}

impl State {
    fn send(
        &mut self,
        launch: &Launch,
        [queued, start, end]: [Option<u64>; 3],
        recorder: &Recorder,
    ) -> Option<()> {
        // Some drivers answer with small constants.
        let (queued, ran) = (queued.filter(|&ns| ns != 0)?, start?..end?);
        (queued <= ran.start && ran.start <= ran.end).then_some(())?;
        let (lane, time_ns) = self.timeline.place(launch.call_ns.clone(), queued, ran);
        (time_ns.end <= recorder.now_ns() + MAX_LEAD_NS).then_some(())?;

        let ring = &recorder.ring;
        for lane in self.lane_names.len()..=lane {
            let suffix = if lane == 0 { String::new() } else { format!(", lane {}", lane + 1) };
            self.lane_names
                .push(ring.name(format!("OpenCL queue {}{suffix}", self.number).as_bytes()));
        }
        ring.zone(launch.kind, launch.name, self.lane_names[lane], time_ns);
        Some(())
    }
}
