//! What the threads that sample send to the thread that writes.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

use oascope_capture::{ClockAnchor, Lack, RecordedZone, Sample};
use oascope_device::{Correlation, Event};

use crate::destination::Destination;
use crate::{Error, SavedRing};

/// Past this much unwritten data, reports are dropped and the capture gets a gap.
const MAX_BACKLOG_BYTES: usize = 1 << 30;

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

impl From<Event<'_>> for Record {
    fn from(event: Event) -> Record {
        match event {
            Event::Reports(reports) => Record::Reports(reports.to_vec()),
            Event::ReportsLost => Record::ReportsLost,
            Event::BufferLost => Record::BufferLost,
        }
    }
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

/// The sending end.
#[derive(Clone)]
pub(crate) struct Queue<'a> {
    sender: Sender<Message>,
    backlog_bytes: &'a AtomicUsize,
    /// The last thing that happened is that we dropped reports.
    overflowing: bool,
}

impl<'a> Queue<'a> {
    /// The receiver takes each record off `backlog_bytes`.
    pub fn new(sender: Sender<Message>, backlog_bytes: &'a AtomicUsize) -> Self {
        Self { sender, backlog_bytes, overflowing: false }
    }

    /// False once the writer has failed.
    pub fn send(&self, message: Message) -> bool {
        self.sender.send(message).is_ok()
    }

    pub fn push(&self, record: Record) {
        self.backlog_bytes.fetch_add(record.bytes(), Ordering::Relaxed);
        self.send(Message::Record(record));
    }

    pub fn backlog_bytes(&self) -> usize {
        self.backlog_bytes.load(Ordering::Relaxed)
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
        let backlog = AtomicUsize::new(0);
        let mut queue = Queue::new(channel().0, &backlog);
        let full = MAX_BACKLOG_BYTES + 1;
        let gaps = [0, full, full, full / 2 + 1, 0].map(|bytes| {
            backlog.store(bytes, Ordering::Relaxed);
            queue.admit(Record::Reports(vec![7])).map(|record| matches!(record, Record::BufferLost))
        });
        assert_eq!(gaps, [Some(false), Some(true), None, None, Some(false)]);
    }
}
