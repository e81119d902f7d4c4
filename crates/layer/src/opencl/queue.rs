//! One queue's commands, from their launch until their times are read.
//!
//! Any call about an event may run the program's callbacks, and those may call us again, so the locks must allow that.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;

use oascope_channel::{Kind, Loss, Name};

use super::api::{Event, Info};
use super::timeline::Timeline;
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
    pub event: Event,
    pub kind: Kind,
    pub name: Name,
    pub call_ns: Range<u64>,
}

pub struct Queue {
    /// Never held during a call to the driver.
    pending: Mutex<VecDeque<Launch>>,
    /// Never waited for.
    sender: Mutex<Sender>,
    recorder: &'static Recorder,
}

struct Sender {
    recorder: &'static Recorder,
    number: u32,
    timeline: Timeline,
    lane_names: Vec<Name>,
}

impl Queue {
    pub fn new(recorder: &'static Recorder, number: u32) -> Queue {
        let (pending, timeline, lane_names) = Default::default();
        Queue {
            pending,
            sender: Mutex::new(Sender { recorder, number, timeline, lane_names }),
            recorder,
        }
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.pending).is_empty()
    }

    /// Takes over a reference to the event.
    pub fn add(&self, launch: Launch) {
        let count = lock(&self.pending).len() + 1;
        if count < MAX_PENDING {
            lock(&self.pending).push_back(launch);
        } else {
            self.recorder.ring.lose(Loss::NoRoom);
            // SAFETY: the reference is ours.
            unsafe { launch.event.release() };
        }
        if count.is_multiple_of(COLLECT_EVERY) {
            self.collect();
        }
    }

    /// Sends the zones of the commands that have ended.
    pub fn collect(&self) -> Option<()> {
        let mut sender = self.sender.try_lock().ok()?;
        loop {
            let event = lock(&self.pending).front()?.event;
            // SAFETY: we hold a reference to the event, and only the holder of `sender` gives one up.
            unsafe {
                if Info::Event
                    .number::<i32>(event.0, EXECUTION_STATUS)
                    .is_some_and(|status| status > COMPLETE)
                {
                    return Some(());
                }
                let launch = lock(&self.pending).pop_front()?;
                if sender.send(launch).is_none() {
                    self.recorder.ring.lose(Loss::Untimed);
                }
                event.release();
            }
        }
    }
}

impl Sender {
    fn send(&mut self, Launch { event, kind, name, call_ns }: Launch) -> Option<()> {
        // SAFETY: we hold a reference to the event.
        let [queued, start, end] =
            QUEUED_START_END.map(|what| unsafe { Info::Profiling.number::<u64>(event.0, what) });
        // Some drivers answer with small constants.
        let (queued, ran) = (queued.filter(|&ns| ns != 0)?, start?..end?);
        (queued <= ran.start && ran.start <= ran.end).then_some(())?;
        let (lane, time_ns) = self.timeline.place(call_ns, queued, ran);
        (time_ns.end <= self.recorder.now_ns() + MAX_LEAD_NS).then_some(())?;

        let ring = &self.recorder.ring;
        for lane in self.lane_names.len()..=lane {
            let suffix = if lane == 0 { String::new() } else { format!(", lane {}", lane + 1) };
            self.lane_names
                .push(ring.name(format!("OpenCL queue {}{suffix}", self.number).as_bytes()));
        }
        ring.zone(kind, name, self.lane_names[lane], time_ns);
        Some(())
    }
}
