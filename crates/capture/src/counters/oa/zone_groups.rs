//! Sums the intervals that rows of zones have to themselves.

use std::collections::HashMap;
use std::ops::Range;

use super::batch::Batch;
use super::index::Node;
use super::recording::Recording;
use super::scan::Scan;
use crate::counters::fold::{Chosen, Fold};
use crate::counters::group::Group;
use crate::error::Result;
use crate::parallel::{in_order, worker_count};
use crate::zones::Sweep;

impl Recording {
    /// For each of `row_count` rows, its own intervals in `time_ns`, and how much of its time lies in them.
    pub fn fold_zones(
        &self,
        fold: &Fold,
        &Chosen { zones, contexts, .. }: &Chosen,
        time_ns: Range<u64>,
        row_count: usize,
        row_of: &(dyn Fn(u32) -> Option<u32> + Sync),
    ) -> Result<Vec<(Group, u64)>> {
        let has_rows = |node: &Node| {
            let Range { start, end } = fold.time_ns(&node.extent);
            let shared_ns = start.max(time_ns.start)..end.min(time_ns.end);
            node.extent.intervals > 0
                && !shared_ns.is_empty()
                && zones.any_overlapping(shared_ns, |at| row_of(at).is_some())
        };
        let mut jobs = Vec::new();
        self.descend_all(&mut |node| {
            let wanted = has_rows(node);
            jobs.extend((wanted && node.level <= 1).then(|| node.place()));
            Ok(wanted && node.level > 1)
        })?;
        let counter_count = fold.extremes().map_or(0, |selection| selection.numbers.len());
        let empty = (self.new_group(counter_count), 0);

        let work = |(scan, batch): &mut (Scan, Batch), job: usize| {
            let mut rows: HashMap<u32, (Group, u64)> = HashMap::new();
            self.descend(jobs[job].clone(), &mut |node| {
                let wanted = has_rows(node);
                if !wanted || node.level > 0 {
                    return Ok(wanted);
                }
                self.scan(node, fold, scan)?;
                let mut sweep = Sweep::new(zones, contexts, fold.time_ns(&node.extent), row_of);
                batch.for_each(&scan.buffer.bytes, &scan.intervals, |batch, chunk| {
                    let mut owned: Vec<(u32, usize, u64)> = Vec::new();
                    for (at, interval) in chunk.intervals.iter().enumerate() {
                        let owners =
                            sweep.advance(fold.time_ns(&interval.extent()), interval.context);
                        owned.extend(owners.map(|(row, own_ns)| (row, at, own_ns)));
                    }
                    owned.sort_unstable();
                    for run in owned.chunk_by(|a, b| a.0 == b.0 && a.1 + 1 == b.1) {
                        let (row, first, _) = run[0];
                        let (group, own_ns) = rows.entry(row).or_insert_with(|| empty.clone());
                        batch.add_to(group, chunk, first..first + run.len());
                        *own_ns += run.iter().map(|one| one.2).sum::<u64>();
                    }
                });
                Ok(true)
            })?;
            Ok(rows)
        };
        let workers = (0..worker_count(jobs.len()))
            .map(|_| (Scan::default(), Batch::new(&self.stream, fold.extremes())));
        let mut rows = vec![empty.clone(); row_count];
        in_order(workers.collect(), jobs.len(), work, |found| {
            for (row, (group, own_ns)) in found {
                rows[row as usize].0.add(&group);
                rows[row as usize].1 += own_ns;
            }
            Ok(())
        })?;
        Ok(rows)
    }
}
