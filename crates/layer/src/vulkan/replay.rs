//! Pairs a queue's marks into zones. A label or a suspended pass may end in a later buffer or submit than it began in.

use std::collections::VecDeque;

use oascope_channel::{Kind, Loss, Name, Writer};

/// Past this depth, the outermost label is taken to have no end.
const MAX_OPEN_LABELS: usize = 256;

#[derive(Clone, Copy)]
pub enum Edge {
    /// Of a pass, dispatch or copy. These do not nest.
    Begin(Kind, Name),
    End,
    BeginLabel(Name),
    EndLabel,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub edge: Edge,
    /// The next timestamp is its own.
    pub is_timed: bool,
}

impl Mark {
    pub fn ends_zone(&self) -> bool {
        matches!(self.edge, Edge::End | Edge::EndLabel)
    }
}

pub struct Replay {
    ring: &'static Writer,
    queue: Name,
    submit: Name,
    work: Option<Open>,
    labels: VecDeque<Open>,
    /// Those of `vkQueueBeginDebugUtilsLabelEXT`. Each starts with the next submit.
    queue_labels: VecDeque<Open>,
    latest_ns: u64,
}

struct Open {
    kind: Kind,
    name: Name,
    start_ns: Option<u64>,
}

impl Replay {
    pub fn new(ring: &'static Writer, queue: Name) -> Replay {
        let (labels, queue_labels) = Default::default();
        let submit = ring.name(b"Submit");
        Replay { ring, queue, submit, work: None, labels, queue_labels, latest_ns: 0 }
    }

    /// `next_ns` gives the time of the submit's start, of each timed mark, and of its end.
    pub fn submit(&mut self, marks: &[Mark], mut next_ns: impl FnMut() -> Option<u64>) {
        let start_ns = self.in_order(next_ns());
        for label in &mut self.queue_labels {
            label.start_ns = label.start_ns.or(start_ns);
        }
        for mark in marks {
            let ns = self.in_order(mark.is_timed.then(&mut next_ns).flatten());
            let ended = match mark.edge {
                Edge::Begin(kind, name) => {
                    self.work = Some(Open { kind, name, start_ns: ns });
                    None
                }
                Edge::BeginLabel(name) => {
                    open_label(&mut self.labels, name, ns);
                    None
                }
                Edge::End => self.work.take(),
                Edge::EndLabel => self.labels.pop_back(),
            };
            ended.inspect(|open| self.close(open, ns));
        }
        let end_ns = self.in_order(next_ns());
        self.close(&Open { kind: Kind::Submit, name: self.submit, start_ns }, end_ns);
    }

    /// Begins a label on the queue itself, or with `None` ends one.
    pub fn queue_label(&mut self, name: Option<Name>) {
        if let Some(name) = name {
            open_label(&mut self.queue_labels, name, None);
        } else if let Some(open) =
            self.queue_labels.pop_back().filter(|open| open.start_ns.is_some())
        {
            self.close(&open, Some(self.latest_ns));
        }
    }

    /// When the work so far was done.
    pub fn latest_ns(&self) -> u64 {
        self.latest_ns
    }

    /// A new calibration may move times back a little, which must not undo how zones nest.
    fn in_order(&mut self, ns: Option<u64>) -> Option<u64> {
        self.latest_ns = self.latest_ns.max(ns?);
        Some(self.latest_ns)
    }

    fn close(&self, open: &Open, end_ns: Option<u64>) {
        match open.start_ns.zip(end_ns) {
            Some((start_ns, end_ns)) => {
                self.ring.zone(open.kind, open.name, self.queue, start_ns..end_ns)
            }
            None => self.ring.lose(Loss::Untimed),
        }
    }
}

fn open_label(labels: &mut VecDeque<Open>, name: Name, start_ns: Option<u64>) {
    if labels.len() == MAX_OPEN_LABELS {
        labels.pop_front();
    }
    labels.push_back(Open { kind: Kind::Label, name, start_ns });
}
