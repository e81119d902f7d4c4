//! A tree over a recording's blocks. Each node holds the sums of raw deltas under it, which give any window's exact
//! value, and each counter's extremes, which keep a spike visible at any zoom.
//!
//! A node is stored only once all its children are, and never changes after that. So the index of a growing file is
//! only appended to, and the nodes that have no parent yet cover the file exactly once:
//!
//! ```text
//! level 2   [             64 blocks             ]
//! level 1   [8][8][8][8][8][8][8][8]             [8][8]
//! level 0   a node for each 128 KiB block ...           [1][1][1] tail
//! roots:    the node of level 2, two of level 1, three of level 0, and the tail, which each refresh reads again
//! ```

use std::collections::HashSet;
use std::io;
use std::ops::Range;

use oascope_metrics::Context;

use super::node::{FAN_OUT, Place, Rows, Shape};
use super::store::Store;
use crate::counters::group::Group;
use crate::counters::oa::stream::Stream;
use crate::counters::oa::walk::{Cursor, Event};
use crate::counters::selection::Selection;

/// A node of the top level covers 64 MiB.
pub(super) const LEVELS: usize = 4;

/// Levels hold only nodes that can no longer change. The block in which the file ends is kept apart, as `tail`.
pub struct Index {
    pub(super) shape: Shape,
    pub(super) levels: Vec<Store>,
    pub(super) sealed: Sealed,
    pub(super) tail: Tail,
    /// Those of the sealed blocks, then those of the tail.
    pub(super) events: Vec<Event>,
}

#[derive(Default)]
pub(super) struct Sealed {
    pub(super) blocks: u64,
    pub(super) intervals: u64,
    /// After the last of them.
    pub(super) cursor: Cursor,
    pub(super) event_count: usize,
    /// For each level above 0, the sum of the children of its next node.
    pub(super) open_parents: [Group; LEVELS - 1],
    pub(super) contexts: HashSet<Context>,
}

#[derive(Default)]
pub(super) struct Tail {
    pub(super) row: Vec<u64>,
    pub(super) intervals: u64,
    /// After the last whole record.
    pub(super) cursor: Cursor,
}

impl Index {
    pub fn in_memory(stream: &Stream, indexed: &Selection) -> Index {
        Index::new(
            Shape::new(stream, indexed, 0),
            (0..LEVELS).map(|_| Store::in_memory()).collect(),
        )
    }

    pub(super) fn new(shape: Shape, levels: Vec<Store>) -> Index {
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
