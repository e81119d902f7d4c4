//! One queue: the buffers that we add to its submits, and the timestamps that are on their way.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use oascope_channel::Name;

use super::api::{
    CommandBufferAllocate, CommandBufferBegin, CommandPoolCreate, Driver, FenceCreate, Handle,
    Head, STAGE_BOTTOM, SUCCESS, kind, made, succeeded,
};
use super::clock::Clock;
use super::commands::{Commands, Place, Timestamps};
use super::frames::FrameEnd;
use super::in_flight::InFlight;
use super::queries::{Queries, Run};
use super::registry::key_of;
use super::replay::{Edge, Mark, Replay};
use super::results::Results;
use crate::collector::Awaited;
use crate::process::Recorder;

/// Only a fence proves that our buffers may be used again. It takes a submit of its own, so it covers this many.
const BUFFERS_PER_FENCE: usize = 16;
const LAST_FENCE_TIMEOUT_NS: u64 = 1_000_000_000;
const POOL_RESETS_BUFFERS: u32 = 2;
const ONE_TIME_SUBMIT: u32 = 1;

pub struct Queue {
    pub handle: Handle,
    recorder: &'static Recorder,
    clock: Clock,
    replay: Replay,
    results: Results,
    pending: VecDeque<Pending>,
    command_pool: Handle,
    free_buffers: Vec<Handle>,
    unfenced: InUse,
    fenced: VecDeque<(Handle, InUse)>,
}

enum Pending {
    Submit {
        marks: Vec<Mark>,
        entries: Option<Range<u64>>,
        clock: Clock,
        flights: Vec<Arc<InFlight>>,
        _zones: Awaited,
    },
    Label(Option<Name>),
    Present(FrameEnd),
}

#[derive(Default)]
struct InUse {
    buffers: Vec<Handle>,
    runs: Vec<Run>,
}

/// What is known of a queue before its first submit.
#[derive(Clone, Copy)]
pub struct Description {
    pub handle: Handle,
    pub family: u32,
    pub name: Name,
    pub clock: Clock,
}

impl Queue {
    pub fn new(
        Description { handle, family, name, clock }: Description,
        driver: &Driver,
        memory_types: &[u32],
        recorder: &'static Recorder,
    ) -> Option<Queue> {
        let head = Head::new(kind::COMMAND_POOL_CREATE);
        let info = CommandPoolCreate { head, flags: POOL_RESETS_BUFFERS, family };
        // SAFETY: the device lives, and has a queue of this family.
        let create = |pool: &mut _| unsafe {
            (driver.calls.CreateCommandPool)(driver.device, &info, 0, pool)
        };
        Some(Queue {
            command_pool: made(create)?,
            handle,
            recorder,
            clock,
            replay: Replay::new(&recorder.ring, name),
            results: Results::new(driver, memory_types),
            pending: VecDeque::new(),
            free_buffers: Vec::new(),
            unfenced: InUse::default(),
            fenced: VecDeque::new(),
        })
    }

    /// The buffers to put before and after those that hold `timestamps`. The first is always needed, to reset their
    /// queries. The second comes only if they are to be read, and can be.
    pub fn surround(
        &mut self,
        Timestamps { marks, runs, flights }: Timestamps,
        is_read: bool,
        driver: &Driver,
        queries: &Queries,
    ) -> [Option<Handle>; 2] {
        let (mut first_run, mut last_run, calls) = (Vec::new(), Vec::new(), &driver.calls);
        let edge = |run| is_read.then(|| queries.take(driver, run, 1)).flatten();
        let (start, end) = (edge(&mut first_run), edge(&mut last_run));
        let runs: Vec<Run> = [first_run, runs, last_run].into_iter().flatten().collect();

        // SAFETY: the buffer is being recorded, and the queries are ours.
        let before = self.record(driver, |_, buffer| unsafe {
            for run in &runs {
                (calls.CmdResetQueryPool)(buffer, run.chunk.pool, run.first, run.queries);
            }
            start.inspect(|&(pool, query)| {
                (calls.CmdWriteTimestamp)(buffer, STAGE_BOTTOM, pool, query)
            });
        });
        let entries = before.and(start).and(end).and_then(|_| self.results.reserve(&runs));
        let after = entries.as_ref().zip(end).and_then(|(entries, (pool, query))| {
            // SAFETY: as above.
            self.record(driver, |results, buffer| unsafe {
                (calls.CmdWriteTimestamp)(buffer, STAGE_BOTTOM, pool, query);
                results.record_copy(driver, buffer, &runs, entries.start);
            })
        });
        if after.is_some() {
            self.clock.calibrate(driver, self.recorder);
        }
        self.pending.push_back(Pending::Submit {
            _zones: Awaited::new(
                &self.recorder.ring,
                1 + marks.iter().filter(|mark| mark.ends_zone()).count(),
            ),
            marks,
            flights,
            entries: after.and(entries),
            clock: self.clock,
        });
        self.unfenced.runs.extend(runs);
        [before, after]
    }

    /// A buffer that times the labels of one that holds nothing else.
    pub fn time_labels(
        &mut self,
        edges: &[Edge],
        driver: &Driver,
        queries: &Queries,
    ) -> Option<(Handle, Timestamps)> {
        let mut timestamps = Timestamps::default();
        let buffer = self.record(driver, |_, buffer| {
            let mut commands = Commands::new(buffer, false);
            commands.begin(Place::Outside, true);
            edges.iter().for_each(|&edge| commands.mark(edge, driver, queries));
            timestamps = commands.timestamps;
        })?;
        Some((buffer, timestamps))
    }

    fn record(
        &mut self,
        driver: &Driver,
        commands: impl FnOnce(&Results, Handle),
    ) -> Option<Handle> {
        let buffer = self.free_buffers.pop().or_else(|| self.allocate(driver))?;
        self.unfenced.buffers.push(buffer);
        let head = Head::new(kind::COMMAND_BUFFER_BEGIN);
        let info =
            CommandBufferBegin { head, flags: ONE_TIME_SUBMIT, inheritance: std::ptr::null() };
        // SAFETY: the buffer is new or a fence has passed since its use, and its pool is this queue's alone.
        unsafe {
            succeeded((driver.calls.BeginCommandBuffer)(buffer, &info))?;
            commands(&self.results, buffer);
            succeeded((driver.calls.EndCommandBuffer)(buffer)).map(|()| buffer)
        }
    }

    fn allocate(&self, Driver { device, calls }: &Driver) -> Option<Handle> {
        let head = Head::new(kind::COMMAND_BUFFER_ALLOCATE);
        let info = CommandBufferAllocate { head, pool: self.command_pool, level: 0, count: 1 };
        // SAFETY: the loader does not see this buffer, so we give it the device's key, as its interface asks.
        unsafe {
            let buffer = made(|buffer| (calls.AllocateCommandBuffers)(*device, &info, buffer))?;
            *key_of(buffer) = *key_of(*device);
            Some(buffer)
        }
    }

    /// Call within the program's own submit, when no other thread may use the queue.
    pub fn after_submit(&mut self, Driver { device, calls }: &Driver) {
        if self.unfenced.buffers.len() < BUFFERS_PER_FENCE {
            return;
        }
        let info = FenceCreate { head: Head::new(kind::FENCE_CREATE), flags: 0 };
        // SAFETY: the fences are ours, and each is destroyed only when it is not in use.
        unsafe {
            let has_passed =
                |(fence, _): &mut (Handle, _)| (calls.GetFenceStatus)(*device, *fence) == SUCCESS;
            while let Some((fence, in_use)) = self.fenced.pop_front_if(has_passed) {
                (calls.DestroyFence)(*device, fence, 0);
                self.free_buffers.extend(in_use.buffers);
            }
            let Some(fence) = made(|fence| (calls.CreateFence)(*device, &info, 0, fence)) else {
                return;
            };
            match (calls.QueueSubmit)(self.handle, 0, 0, fence) {
                SUCCESS => self.fenced.push_back((fence, mem::take(&mut self.unfenced))),
                _ => (calls.DestroyFence)(*device, fence, 0),
            }
        }
    }

    pub fn pending_count(&self) -> usize {
        self.pending.len()
    }

    /// Forgets what a submit that failed would have brought.
    pub fn keep_pending(&mut self, count: usize) {
        self.pending.truncate(count);
    }

    pub fn label(&mut self, name: Option<Name>) {
        self.pending.push_back(Pending::Label(name));
        self.collect();
    }

    /// The frame ends no sooner than the work that was submitted so far.
    pub fn present(&mut self, end: FrameEnd) {
        self.pending.push_back(Pending::Present(end));
    }

    /// Sends the zones of the submits that are done. It only reads memory.
    pub fn collect(&mut self) {
        while let Some(pending) = self.pending.front() {
            match pending {
                Pending::Label(name) => self.replay.queue_label(*name),
                Pending::Present(end) => end.not_before(self.replay.latest_ns()),
                Pending::Submit { marks, entries: None, .. } => self.replay.submit(marks, || None),
                Pending::Submit { marks, entries: Some(entries), clock, flights, .. } => {
                    let Some(ticks) = self.results.take(entries) else { return };
                    // The first and last are the submit's own, which no other queue writes.
                    let is_shared = flights.iter().any(|flight| flight.is_shared());
                    let is_sure =
                        |at| !is_shared || at == entries.start + 1 || at == entries.end - 1;
                    let mut ticks = ticks
                        .zip(entries.start + 1..)
                        .map(|(ticks, at)| ticks.filter(|_| is_sure(at)));
                    self.replay.submit(marks, || clock.ns(ticks.next()??));
                }
            }
            self.pending.pop_front();
        }
    }

    pub fn destroy(mut self, driver: &Driver) {
        let Driver { device, calls } = driver;
        // SAFETY: the program has waited for its work, and with it ours. Only our empty submits can be left.
        unsafe {
            for (fence, _) in &self.fenced {
                (calls.WaitForFences)(*device, 1, fence, 1, LAST_FENCE_TIMEOUT_NS);
                (calls.DestroyFence)(*device, *fence, 0);
            }
            (calls.DestroyCommandPool)(*device, self.command_pool, 0);
        }
        self.collect();
        // What is left was cut short, as when the device was lost.
        for pending in &mut self.pending {
            if let Pending::Submit { entries, .. } = pending {
                *entries = None;
            }
        }
        self.collect();
        self.results.destroy(driver);
    }
}
