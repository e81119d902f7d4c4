//! A tree over a recording's blocks. Each node holds the sums of raw deltas under it, which give any window's exact
//! value, and each counter's extremes, which keep a spike visible at any zoom.

mod build;
mod cache;
mod node;
mod store;

use std::collections::HashSet;
use std::io;
use std::ops::Range;

pub use cache::Cache;
pub use node::{Node, Rows};
pub use store::read_at;

use crate::group::Group;
use crate::recording::{Cursor, Event, Stream};
use crate::{Context, Selection};
use node::Shape;
use store::Store;

const FAN_OUT: u64 = 8;
/// A node of the top level covers 64 MiB.
const LEVELS: usize = 4;

/// Consecutive nodes of one level. Level 0 has one for each block.
#[derive(Clone, Debug)]
pub struct Place {
    level: usize,
    numbers: Range<u64>,
}

/// Levels hold only nodes that can no longer change. The block in which the file ends is kept apart, as `tail`.
pub struct Index {
    shape: Shape,
    levels: Vec<Store>,
    sealed: Sealed,
    tail: Tail,
    /// Those of the sealed blocks, then those of the tail.
    events: Vec<Event>,
}

#[derive(Default)]
struct Sealed {
    blocks: u64,
    intervals: u64,
    /// After the last of them.
    cursor: Cursor,
    event_count: usize,
    /// For each level above 0, the sum of the children of its next node.
    open_parents: [Group; LEVELS - 1],
    contexts: HashSet<Context>,
}

#[derive(Default)]
struct Tail {
    row: Vec<u64>,
    intervals: u64,
    /// After the last whole record.
    cursor: Cursor,
}

impl Index {
    pub fn in_memory(stream: &Stream, indexed: &Selection) -> Index {
        Index::new(
            Shape::new(stream, indexed, 0),
            (0..LEVELS).map(|_| Store::in_memory()).collect(),
        )
    }

    fn new(shape: Shape, levels: Vec<Store>) -> Index {
        Index {
            shape,
            levels,
            sealed: Sealed::default(),
            tail: Tail::default(),
            events: Vec::new(),
        }
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn end(&self) -> Cursor {
        self.tail.cursor
    }

    pub fn intervals(&self) -> u64 {
        self.sealed.intervals + self.tail.intervals
    }

    /// The nodes that have no parent, in order of time.
    pub fn roots(&self) -> Vec<Place> {
        let count = |level: usize| self.sealed.blocks / FAN_OUT.pow(level as u32);
        let orphans = (0..LEVELS).rev().flat_map(|level| {
            let first = if level + 1 < LEVELS { count(level + 1) * FAN_OUT } else { 0 };
            let starts = (first..count(level)).step_by(64);
            starts.map(move |start| Place { level, numbers: start..count(level).min(start + 64) })
        });
        orphans.chain([Place { level: 0, numbers: count(0)..count(0) + 1 }]).collect()
    }

    /// Fails where a row does not match its checksum.
    pub fn read(&self, place: &Place) -> io::Result<Rows> {
        let Range { start, end } = place.numbers;
        let words = if place.level == 0 && start == self.sealed.blocks {
            self.tail.row.clone()
        } else {
            let row_words = self.shape.row_words() as u64;
            self.levels[place.level].read(start * row_words..end * row_words)?
        };
        Rows::checked(words, self.shape, place)
    }
}
