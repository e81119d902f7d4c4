//! What the threads that sample send to the thread that writes.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use oascope_capture::{ClockAnchor, Lack, RecordedZone, Sample};
use oascope_device::{Correlation, Event};

use crate::destination::Destination;
use crate::{Error, SavedRing};

/// Past this much unwritten data, reports are dropped and the capture gets a gap.
const MAX_BACKLOG_BYTES: usize = 1 << 30;

const MAX_SPARE_BUFFERS: usize = 8;

/// About what a value or a zone takes with its name.
const NAMED_BYTES: usize = 256;

pub(crate) enum Message {
    Record(Record),
    /// Everything up to this time has been sent.
    Elapsed(Duration),
    Dump(Dump),
}

pub(crate) struct Dump {
    pub destination: Destination,
    /// Empties the ring, but for what the next interval starts from.
    pub consume: bool,
    pub reply: Sender<Result<SavedRing, Error>>,
}

#[derive(Clone)]
pub(crate) enum Record {
    Reports(Vec<u8>),
    ReportsLost,
    BufferLost,
    Correlation(Correlation),
    Anchor(ClockAnchor),
    Set(usize),
    Sample(Sample),
    Lack(Box<Lack>),
    Zones(Vec<RecordedZone>),
}

impl Record {
    /// About what it takes in memory. Never 0, or a ring could hold any number.
    pub fn bytes(&self) -> usize {
        match self {
            Record::Reports(reports) => reports.len(),
            Record::Sample(sample) => (sample.values.len() + 1) * NAMED_BYTES,
            Record::Zones(zones) => (zones.len() + 1) * NAMED_BYTES,
            _ => size_of::<Record>(),
        }
    }
}

/// What both ends of the queue share.
#[derive(Default)]
pub(crate) struct Backlog {
    bytes: AtomicUsize,
    /// Buffers whose reports are written. In a fast recording, new ones would cost a page fault for every seven reports.
    spares: Mutex<Vec<Vec<u8>>>,
}

impl Backlog {
    /// For each record that is received. Gives the bytes that were waiting.
    pub fn remove(&self, record: &Record) -> usize {
        self.bytes.fetch_sub(record.bytes(), Ordering::Relaxed)
    }

    pub fn reuse(&self, buffer: Vec<u8>) {
        let mut spares = self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.len() < MAX_SPARE_BUFFERS {
            spares.push(buffer);
        }
    }

    fn copy_of(&self, reports: &[u8]) -> Vec<u8> {
        let spare = self.spares.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut buffer = spare.unwrap_or_default();
        reports.clone_into(&mut buffer);
        buffer
    }
}

/// The sending end.
#[derive(Clone)]
pub(crate) struct Queue<'a> {
    sender: Sender<Message>,
    backlog: &'a Backlog,
    /// The last thing that happened is that we dropped reports.
    overflowing: bool,
}

impl<'a> Queue<'a> {
    pub fn new(sender: Sender<Message>, backlog: &'a Backlog) -> Self {
        Self { sender, backlog, overflowing: false }
    }

    pub fn record_of(&self, event: Event) -> Record {
        match event {
            Event::Reports(reports) => Record::Reports(self.backlog.copy_of(reports)),
            Event::ReportsLost => Record::ReportsLost,
            Event::BufferLost => Record::BufferLost,
        }
    }

    /// False once the writer has failed.
    pub fn send(&self, message: Message) -> bool {
        self.sender.send(message).is_ok()
    }

    pub fn push(&self, record: Record) {
        self.backlog.bytes.fetch_add(record.bytes(), Ordering::Relaxed);
        self.send(Message::Record(record));
    }

    pub fn backlog_bytes(&self) -> usize {
        self.backlog.bytes.load(Ordering::Relaxed)
    }

    /// What to push in place of a record of the stream: itself, or the gap where it is dropped.
    pub fn admit(&mut self, record: Record) -> Option<Record> {
        // Room for half the backlog must come free, or a struggling disk would shred the capture.
        let was_overflowing = self.overflowing;
        self.overflowing = self.backlog_bytes() > MAX_BACKLOG_BYTES >> u32::from(was_overflowing);
        match self.overflowing {
            true => (!was_overflowing).then_some(Record::BufferLost),
            false => Some(record),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_disk_that_falls_too_far_behind_leaves_one_gap() {
        let backlog = Backlog::default();
        let mut queue = Queue::new(channel().0, &backlog);
        let full = MAX_BACKLOG_BYTES + 1;
        let gaps = [0, full, full, full / 2 + 1, 0].map(|bytes| {
            backlog.bytes.store(bytes, Ordering::Relaxed);
            queue.admit(Record::Reports(vec![7])).map(|record| matches!(record, Record::BufferLost))
        });
        assert_eq!(gaps, [Some(false), Some(true), None, None, Some(false)]);
    }
}
