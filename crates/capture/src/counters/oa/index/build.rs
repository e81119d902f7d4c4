//! Builds or extends an index in one pass, on all cores.
//!
//! Records have no markers to find them by, so a job can walk its blocks only once it has the cursor from the job
//! before. The walk is a small part of the work: reading and evaluating overlap freely.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::node::FAN_OUT;
use super::tree::{Index, LEVELS, Tail};
use crate::counters::group::Group;
use crate::counters::oa::batch::Batch;
use crate::counters::oa::stream::{BLOCK_BYTES, Buffer, Stream};
use crate::counters::oa::walk::{Cursor, Event, Intervals};
use crate::counters::selection::Selection;
use crate::error::{CaptureError, Result};
use crate::options::Progress;
use crate::parallel::{in_order, worker_count};

const BLOCKS_PER_JOB: u64 = 4;
const MAX_LISTED_CONTEXTS: usize = 4096;

struct Worker<'a> {
    buffer: Buffer,
    intervals: [Intervals; BLOCKS_PER_JOB as usize],
    batch: Batch<'a>,
    from_previous: Receiver<Cursor>,
    to_next: Sender<Cursor>,
}

struct Block {
    number: u64,
    start: Cursor,
    end: Cursor,
    /// All its records are whole.
    complete: bool,
    events: Vec<Event>,
    group: Group,
}

impl Index {
    /// Takes in the blocks after the sealed ones.
    pub fn extend(
        &mut self,
        stream: &Stream,
        indexed: &Selection,
        progress: Option<&Progress>,
    ) -> Result<()> {
        let (first, end) = (self.sealed.blocks, stream.length / BLOCK_BYTES + 1);
        let jobs = (end - first).div_ceil(BLOCKS_PER_JOB) as usize;
        let (mut senders, receivers): (Vec<_>, Vec<_>) =
            (0..worker_count(jobs)).map(|_| channel()).unzip();
        senders[0].send(self.sealed.cursor).map_err(|_| CaptureError::Cancelled)?;
        senders.rotate_left(1);
        let workers = receivers.into_iter().zip(senders).map(|(from_previous, to_next)| {
            let batch = Batch::new(stream, Some(indexed));
            Worker {
                buffer: Buffer::default(),
                intervals: Default::default(),
                batch,
                from_previous,
                to_next,
            }
        });

        let shape = self.shape;
        let empty = Group::new(0, stream.rate, shape.sum_count, shape.counter_count);
        let work = |worker: &mut Worker, job: usize| {
            let start = first + job as u64 * BLOCKS_PER_JOB;
            worker.index(stream, start..end.min(start + BLOCKS_PER_JOB), &empty)
        };
        self.events.truncate(self.sealed.event_count);
        in_order(workers.collect(), jobs, work, |blocks| {
            blocks
                .into_iter()
                .try_for_each(|block| self.commit(block))
                .map_err(CaptureError::Index)?;
            let done = (self.sealed.blocks - first) as f64 / (end - first) as f64;
            if progress.is_none_or(|tell| tell(done)) {
                Ok(())
            } else {
                Err(CaptureError::Cancelled)
            }
        })?;
        self.levels.iter_mut().try_for_each(|level| level.flush()).map_err(CaptureError::Index)
    }

    fn commit(&mut self, block: Block) -> io::Result<()> {
        let sealed = &mut self.sealed;
        if block.number != sealed.blocks {
            // It lies past the end of the last whole record.
            return Ok(());
        }
        for event in block.events {
            if let Event::Context(context) = event {
                if sealed.contexts.len() >= MAX_LISTED_CONTEXTS
                    || sealed.contexts.contains(&context)
                {
                    continue;
                }
                sealed.contexts.extend(block.complete.then_some(context));
            }
            self.events.push(event);
        }
        let (mut group, mut number) = (block.group, block.number);
        let (row, intervals) =
            (self.shape.encode(&group, &block.start, 0, number), group.totals.intervals());
        if !block.complete {
            self.tail = Tail { row, intervals, cursor: block.end };
            return Ok(());
        }
        self.levels[0].append(&row)?;
        (sealed.blocks, sealed.cursor, sealed.event_count) =
            (number + 1, block.end, self.events.len());
        sealed.intervals += intervals;
        for level in 1..LEVELS {
            sealed.open_parents[level - 1].add(&group);
            if number % FAN_OUT != FAN_OUT - 1 {
                break;
            }
            (group, number) =
                (std::mem::take(&mut sealed.open_parents[level - 1]), number / FAN_OUT);
            self.levels[level].append(&self.shape.encode(
                &group,
                &Cursor::default(),
                level,
                number,
            ))?;
        }
        Ok(())
    }
}

impl Worker<'_> {
    fn index(
        &mut self,
        stream: &Stream,
        numbers: std::ops::Range<u64>,
        empty: &Group,
    ) -> Result<Vec<Block>> {
        stream.load(&mut self.buffer, numbers.start, numbers.end - numbers.start)?;
        // If the job before failed, its error is the one that is reported.
        let mut cursor = self.from_previous.recv().map_err(|_| CaptureError::Cancelled)?;
        let mut blocks = Vec::new();
        for (number, intervals) in numbers.zip(&mut self.intervals) {
            let (start, mut events) = (cursor, Vec::new());
            intervals.clear();
            let complete =
                stream.walk(number, &mut self.buffer, &mut cursor, intervals, &mut events)?;
            blocks.push(Block {
                number,
                start,
                end: cursor,
                complete,
                events,
                group: Group::default(),
            });
        }
        // After the last job nobody listens.
        self.to_next.send(cursor).ok();

        for (block, intervals) in blocks.iter_mut().zip(&self.intervals) {
            block.group = empty.clone();
            self.batch.for_each(&self.buffer.bytes, intervals, |batch, chunk| {
                batch.add_to(&mut block.group, chunk, 0..chunk.intervals.len());
            });
            for span in intervals.list.chunk_by(|a, b| a.context == b.context) {
                let event = Event::Context(span[0].context);
                if !block.events.contains(&event) {
                    block.events.push(event);
                }
            }
        }
        Ok(blocks)
    }
}
