//! Puts our command buffers around the program's, in a copy of its submit.

use std::collections::HashSet;
use std::mem;

use super::api::{
    CommandBufferSubmit, Handle, Head, SUCCESS, Status, Submit, Submit2, array, kind,
};
use super::commands::{Place, Timestamps};
use super::in_flight::InFlight;
use super::queue::Queue;
use super::timing::Timing;
use crate::process::guarded;

/// A batch of `vkQueueSubmit` or `vkQueueSubmit2`.
pub trait Batch: Copy {
    type Entry: Copy;
    fn empty() -> Self;
    fn head(&self) -> &Head;
    fn entries(&mut self) -> (&mut *const Self::Entry, &mut u32);
    fn entry(buffer: Handle) -> Self::Entry;
    fn buffer(entry: Self::Entry) -> Handle;
}

impl Batch for Submit {
    type Entry = Handle;

    fn empty() -> Self {
        // SAFETY: it holds only numbers and pointers.
        Submit { head: Head::new(kind::SUBMIT), ..unsafe { mem::zeroed() } }
    }

    fn head(&self) -> &Head {
        &self.head
    }

    fn entries(&mut self) -> (&mut *const Handle, &mut u32) {
        (&mut self.buffers, &mut self.count)
    }

    fn entry(buffer: Handle) -> Handle {
        buffer
    }

    fn buffer(entry: Handle) -> Handle {
        entry
    }
}

impl Batch for Submit2 {
    type Entry = CommandBufferSubmit;

    fn empty() -> Self {
        // SAFETY: it holds only numbers and pointers.
        Submit2 { head: Head::new(kind::SUBMIT_2), ..unsafe { mem::zeroed() } }
    }

    fn head(&self) -> &Head {
        &self.head
    }

    fn entries(&mut self) -> (&mut *const CommandBufferSubmit, &mut u32) {
        (&mut self.buffers, &mut self.count)
    }

    fn entry(buffer: Handle) -> CommandBufferSubmit {
        CommandBufferSubmit { head: Head::new(kind::COMMAND_BUFFER_SUBMIT), buffer, device_mask: 0 }
    }

    fn buffer(entry: CommandBufferSubmit) -> Handle {
        entry.buffer
    }
}

/// Calls `pass_on` exactly once: with our copy if all goes well, and otherwise with the program's own batches.
pub unsafe fn submit<B: Batch>(
    timing: Option<&Timing>,
    queue: Handle,
    batches: &[B],
    pass_on: impl Fn(&[B]) -> Status,
) -> Status {
    let mut status = None;
    guarded(|| {
        let timing = timing.filter(|_| !batches.is_empty())?;
        timing.with_queue(queue, |queue| {
            queue.collect();
            let pending = queue.pending_count();
            let mut copy = Rewritten { timing, queue, batches: Vec::new(), lists: Vec::new() };
            // SAFETY: the caller vouches for the batches.
            batches.iter().for_each(|&batch| unsafe { copy.add(batch) });
            match *status.insert(pass_on(&copy.batches)) {
                SUCCESS => queue.after_submit(&timing.driver),
                _ => queue.keep_pending(pending),
            }
        })
    });
    status.unwrap_or_else(|| pass_on(batches))
}

struct Rewritten<'a, B: Batch> {
    timing: &'a Timing,
    queue: &'a mut Queue,
    batches: Vec<B>,
    /// What the batches point to.
    lists: Vec<Vec<B::Entry>>,
}

impl<B: Batch> Rewritten<'_, B> {
    unsafe fn add(&mut self, mut batch: B) {
        // SAFETY: the caller vouches for the batch's list and chain.
        let (entries, has_device_masks) = unsafe {
            let masks = batch.head().chained::<Head>(kind::DEVICE_GROUP_SUBMIT).next();
            let (first, count) = batch.entries();
            (array(*first, *count), masks.is_some())
        };
        let is_read = self.timing.recorder.ring.is_heard() && !has_device_masks;
        let Some(parts) = self.parts(entries, is_read) else { return self.batches.push(batch) };
        let mut list = Vec::new();
        for (own, timestamps) in parts {
            let [before, after] = match is_read || !timestamps.marks.is_empty() {
                true => self.queue.surround(
                    timestamps,
                    is_read,
                    &self.timing.driver,
                    &self.timing.queries,
                ),
                false => [None; 2],
            };
            list.extend(before.map(B::entry));
            list.extend(own.iter().filter(|_| !has_device_masks));
            list.extend(after.map(B::entry));
        }
        if has_device_masks {
            // It has a mask for each buffer, so it stays as it is, and the resets go in a batch before it.
            self.push(B::empty(), list);
            self.batches.push(batch);
        } else {
            self.push(batch, list);
        }
    }

    /// Cuts a batch wherever a buffer comes again, since its queries must be read and reset in between. Gives each
    /// part's buffers. `None` if there is nothing that we follow, as in a protected batch.
    fn parts(
        &mut self,
        entries: &[B::Entry],
        is_read: bool,
    ) -> Option<Vec<(Vec<B::Entry>, Timestamps)>> {
        let Rewritten { timing, queue, .. } = self;
        let (mut parts, mut part) = (Vec::new(), (Vec::new(), Timestamps::default()));
        let (mut seen, mut is_suspended) = (HashSet::new(), false);
        for &entry in entries {
            let buffer = B::buffer(entry);
            if !seen.insert(buffer) && !is_suspended {
                parts.push(mem::take(&mut part));
                seen = HashSet::from([buffer]);
            }
            let (list, timestamps) = &mut part;
            list.push(entry);
            timing.with_commands(buffer, |commands| {
                timestamps.append(&commands.timestamps);
                let latest =
                    commands.in_flight.as_mut().filter(|_| !commands.timestamps.runs.is_empty());
                timestamps
                    .flights
                    .extend(latest.map(|latest| InFlight::join(latest, queue.handle)));
                if commands.place != Place::Start {
                    is_suspended = commands.place == Place::Suspended;
                }
                // Only now is it known whether a buffer with no work lies between the parts of a pass.
                let labels = &commands.held_back;
                if !labels.is_empty()
                    && is_read
                    && !is_suspended
                    && let Some((ours, timed)) =
                        queue.time_labels(labels, &timing.driver, &timing.queries)
                {
                    list.push(B::entry(ours));
                    timestamps.append(&timed);
                } else {
                    timestamps.add_untimed(labels);
                }
            })?;
        }
        parts.push(part);
        (!entries.is_empty()).then_some(parts)
    }

    fn push(&mut self, mut batch: B, list: Vec<B::Entry>) {
        let (first, count) = batch.entries();
        (*first, *count) = (list.as_ptr(), list.len() as u32);
        self.lists.push(list);
        self.batches.push(batch);
    }
}
