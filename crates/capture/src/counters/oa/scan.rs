//! Reads the intervals of one block again, for what the index cannot answer.

use super::index::Node;
use super::recording::Recording;
use super::stream::Buffer;
use super::walk::Intervals;
use crate::counters::fold::{Fold, Overlap};
use crate::counters::group::Group;
use crate::error::Result;
use crate::zones::Sweep;

/// One block's reports, paired.
#[derive(Default)]
pub(super) struct Scan {
    pub buffer: Buffer,
    pub intervals: Intervals,
}

impl Recording {
    /// Reads a block, and keeps the intervals that `fold` takes.
    pub(super) fn scan(&self, block: &Node, fold: &Fold, scan: &mut Scan) -> Result<()> {
        let Scan { buffer, intervals } = scan;
        intervals.clear();
        self.stream.load(buffer, block.number, 1)?;
        self.stream.walk(
            block.number,
            buffer,
            &mut { *block.cursor },
            intervals,
            &mut Vec::new(),
        )?;
        let found = intervals.list.last().map(|last| (intervals.list.len() as u64, last.end));
        if found != Some((block.extent.intervals, block.extent.end)) {
            return Err(self.stream.changed());
        }
        if fold.overlap(&block.extent) != Overlap::All {
            intervals.retain(|one| fold.takes(one.start, one.end, one.context));
        }
        if let Some(chosen) = &fold.within {
            let row_of = |at| chosen.has(at).then_some(0);
            let mut sweep =
                Sweep::new(chosen.zones, chosen.contexts, fold.time_ns(&block.extent), row_of);
            intervals.retain(|one| {
                sweep.advance(fold.time_ns(&one.extent()), one.context).next().is_some()
            });
        }
        Ok(())
    }

    pub(super) fn new_group(&self, counter_count: usize) -> Group {
        Group::new(
            0,
            self.rate(),
            self.stream.set_count * self.stream.sums_per_set(),
            counter_count,
        )
    }
}
